package c

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// callWriter writes one call as a function. The code serves C and C++ alike: standins/driver/driver.h gives
// its macros their meaning in each.
type callWriter struct {
	declarations
	functions []function
	// prefix starts every name that the code declares.
	prefix string
	// types comes before the function, and body inside it.
	types, body strings.Builder
	count       int
	// values holds the variables, the boards and the objects of classes that have been made so far.
	values map[string]value
	// aliases holds the variables that stand for a literal or a given name, which have no type of their own.
	aliases map[string]call.Expr
	// missing is the text for the first thing that was not found, and latest that for the last that was.
	missing, latest string
	// unfit is the signature of a function that has the missing name, and may have a board of its own type.
	unfit string
}

// value is the code for something that a call has worked out. It is "" for the result of a void function.
type value struct {
	code string
	// class is nil unless the value was made by a constructor.
	class *class
	// declared is a board's type.
	declared string
}

// callCode is one call's part of the driver.
type callCode struct {
	// text is the function, and failure is what to say if that does not compile.
	text, failure string
}

func callName(index int) string { return fmt.Sprint("lifecheck_call", index) }

func writeCall(index int, c call.Call, d declarations, functions []function) callCode {
	w := &callWriter{
		declarations: d, functions: functions, prefix: callName(index),
		values: map[string]value{}, aliases: map[string]call.Expr{},
	}
	var last value
	for _, step := range c.Steps {
		last = w.step(step)
	}
	if w.missing != "" {
		return callCode{text: missingCall(index, w.missing, w.unfit), failure: w.missing}
	}
	if last.code == "" {
		w.line("lifecheck_show_nothing();")
	} else {
		w.line("LIFECHECK_SHOW(%s, %d);", last.code, source.OneIf(c.Gives == call.BoardType))
	}
	if board, made := w.values[call.Board]; made {
		w.line("LIFECHECK_CHECK(%s);", strings.Trim(board.code, "(*)"))
	}
	const form = "%sstatic void %s(void) {\n    LIFECHECK_TRY\n%s    LIFECHECK_CATCH\n}\n"
	return callCode{text: fmt.Sprintf(form, w.types.String(), w.prefix, w.body.String()), failure: w.latest}
}

// missingCall writes a call that only says what is missing. unfit, unless it is "", has its marks held.
func missingCall(index int, missing, unfit string) string {
	body := fmt.Sprintf("lifecheck_stop(\"missing\", %s);", quote(missing))
	if unfit != "" {
		body = fmt.Sprintf("lifecheck_say(\"unfit\", %s); %s", quote(unfit), body)
	}
	return fmt.Sprintf("static void %s(void) { %s }\n", callName(index), body)
}

// quote writes a string constant in which no byte can be taken for code.
func quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || strings.IndexByte(`"\?`, c) >= 0 {
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

func (w *callWriter) line(format string, args ...any) {
	fmt.Fprintf(&w.body, "    "+format+"\n", args...)
}

func (w *callWriter) newName() string {
	w.count++
	return fmt.Sprint(w.prefix, "_", w.count)
}

func (w *callWriter) notFound(e call.Expr, nearest string) value {
	if w.missing == "" {
		w.missing = call.NotFound(e.Sought(), nearest)
	}
	return value{}
}

// found records that what the student declared was taken for e.
func (w *callWriter) found(e call.Expr, name, signature string) {
	w.latest = call.NotFound(e.Sought(), signature)
	if name != e.Text {
		w.line("lifecheck_say(\"note\", %s);", quote("took "+name+" for "+e.Text))
	}
}

func (w *callWriter) resolve(e call.Expr) call.Expr {
	if alias, known := w.aliases[e.Text]; known && e.Kind == call.Variable {
		return alias
	}
	return e
}

func isUntyped(e call.Expr) bool {
	return slices.Contains([]call.Kind{call.Given, call.Number, call.Boolean, call.String}, e.Kind)
}

func (w *callWriter) step(s call.Step) value {
	e := w.resolve(s.Value)
	switch {
	case s.Target.Kind == call.Field:
		field, declared := w.evaluate(s.Target), w.newName()
		w.line("typedef __typeof__(%s) %s;", field.code, declared)
		w.line("LIFECHECK_ASSIGN(%s, %s);", field.code, w.argument(e, declared, "", w.latest))
	case s.Target.Kind == call.Variable && isUntyped(e):
		w.aliases[s.Target.Text] = e
	case s.Target.Kind == call.Variable:
		w.values[s.Target.Text] = w.evaluate(e)
	default:
		return w.evaluate(e)
	}
	return value{}
}

func (w *callWriter) evaluate(e call.Expr) value {
	switch e.Kind {
	case call.Function:
		return w.invoke(e, w.functions, value{})
	case call.Method:
		object := w.evaluate(e.Operands[0])
		isOther := func(f function) bool {
			isKnown := object.class != nil && !object.class.hasBase
			return f.class == "" || f.isConstructor() || isKnown && f.scope != object.class.scope
		}
		return w.invoke(e, slices.DeleteFunc(slices.Clone(w.functions), isOther), object)
	case call.Field:
		object := w.evaluate(e.Operands[0])
		name := w.fieldOf(object.class, e.Text)
		if name == "" {
			return w.notFound(e, "")
		}
		w.found(e, name, name)
		return value{code: fmt.Sprintf("LIFECHECK_OBJECT(%s).%s", object.code, name)}
	}
	return w.values[e.Text]
}

// invoke calls the candidate that suits e, on object if it is a method.
func (w *callWriter) invoke(e call.Expr, candidates []function, object value) value {
	f, bound, found := choose(candidates, e)
	if !found {
		if i := slices.IndexFunc(candidates, func(f function) bool { return f.hasOwnBoard(e) }); i >= 0 {
			w.unfit = candidates[i].signature
		}
		return w.notFound(e, nearest(candidates, e.Text))
	}
	arguments := strings.Join(w.arguments(f, bound, call.NotFound(e.Sought(), f.signature)), ", ")
	w.found(e, f.name, f.signature)
	callee := "LIFECHECK_GLOBAL " + f.qualify(f.name)
	switch {
	case f.isConstructor():
		return w.construct(f.scope, arguments)
	case e.Kind == call.Method:
		callee = fmt.Sprintf("LIFECHECK_OBJECT(%s).%s", object.code, f.name)
	case f.class != "" && !f.isStatic:
		key := "the " + f.class
		if _, made := w.values[key]; !made {
			w.values[key] = w.construct(f.scope, "")
		}
		callee = w.values[key].code + "." + f.name
	}
	if f.isVoid {
		w.line("%s(%s);", callee, arguments)
		return value{}
	}
	result := w.newName()
	w.line("LIFECHECK_AUTO %s = %s(%s);", result, callee, arguments)
	return value{code: result}
}

func (w *callWriter) construct(s scope, arguments string) value {
	object := value{code: w.newName()}
	object.class = w.classes[slices.IndexFunc(w.classes, func(c *class) bool { return c.scope == s })]
	w.line("LIFECHECK_AUTO %s = %s(%s);", object.code, s.qualify(""), arguments)
	return object
}

// arguments returns the code of each. missing is what to say if a parameter cannot take its own.
func (w *callWriter) arguments(f function, bound []call.Expr, missing string) (codes []string) {
	side := call.Rows
	if f.takesRow {
		side = call.Columns
	}
	isSize := func(e call.Expr) bool { return e.Kind == call.Given && e.Text == side }
	if slices.ContainsFunc(bound, isSize) {
		w.line("lifecheck_knows_size = 1;")
	}
	earlier := map[string]string{}
	for i, e := range bound {
		p, e := f.parameters[i], w.resolve(e)
		if !isUntyped(e) {
			codes = append(codes, w.evaluate(e).code)
			continue
		}
		codes = append(codes, w.argument(e, w.declareType(f.scope, p, earlier), p.typedef("", nil), missing))
		earlier[p.name] = codes[i]
	}
	return codes
}

// declareType names a parameter's type. It does so within the function's scope, whose names the type may use.
func (w *callWriter) declareType(s scope, p parameter, earlier map[string]string) string {
	name := w.newName()
	if s == (scope{}) {
		w.line("%s", p.typedef(name, earlier))
		return name
	}
	text := p.typedef(name, nil)
	if s.class != "" {
		text = fmt.Sprintf("struct %s_in : %s { %s };", name, s.class, text)
		name += "_in::" + name
	}
	if s.namespace != "" {
		text = fmt.Sprintf("namespace %s { %s }", s.namespace, text)
	}
	w.types.WriteString(text + "\n")
	return scope{namespace: s.namespace}.qualify(name)
}

// argument returns the code for e as a value of the type typeName. declared is how the student wrote that type.
func (w *callWriter) argument(e call.Expr, typeName, declared, missing string) string {
	if !isUntyped(e) {
		return w.evaluate(e).code
	}
	holder, isBoard := w.newName(), typeOf(e) == call.BoardType
	if board, made := w.values[e.Text]; made && isBoard {
		if board.declared != declared {
			w.line("lifecheck_say(\"unfit\", \"two types for the board in one call\");")
		}
		return board.code
	}
	content := "lifecheck_" + e.Text
	switch e.Kind {
	case call.String:
		content = quote(e.Text)
	case call.Number:
		content = e.Text
	case call.Boolean:
		content = fmt.Sprint(source.OneIf(e.Text == "true"))
	}
	w.line("%s(%s, %s, %s);", holderMacros[typeOf(e)], typeName, holder, content)
	w.line("if (!%s) { lifecheck_stop(\"missing\", %s); return; }", holder, quote(missing))
	code := "(*" + holder + ")"
	if isBoard {
		w.values[e.Text] = value{code: code, declared: declared}
	}
	return code
}

var holderMacros = map[call.Type]string{
	call.BoardType: "LIFECHECK_BOARD", call.NumberType: "LIFECHECK_NUMBER", call.TextType: "LIFECHECK_TEXT",
}
