package call

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const example = `write calls, fields and assignments, as in "g = Life(board); g.step(); g.cells"`

var plainName = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*$`)

// Parse reads a call such as "g = Life(input); g.advance(generations); g.getGrid()".
func Parse(text string) (Call, error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() {\n"+text+"\n}", 0)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && strings.Contains(" "+text, " new ") {
		return Call{}, errors.New("leave out `new`: Life(board) makes an object in every language")
	} else if ok {
		return Call{}, fmt.Errorf("it cannot be read (%s); %s", list[0].Msg, example)
	}
	if err != nil || len(file.Decls) != 1 {
		return Call{}, errors.New("it cannot be read; " + example)
	}
	var r reader
	var c Call
	for _, statement := range file.Decls[0].(*ast.FuncDecl).Body.List {
		if _, empty := statement.(*ast.EmptyStmt); empty {
			continue
		}
		step, err := r.step(statement)
		if err != nil {
			return Call{}, err
		}
		c.Steps = append(c.Steps, step)
	}
	switch {
	case !slices.ContainsFunc(c.Exprs(), func(e Expr) bool { return e.Kind == Function }):
		return Call{}, errors.New("it calls no function; " + example)
	case c.Steps[len(c.Steps)-1].Target.Kind != None:
		return Call{}, errors.New("it ends with an assignment; end it with the value to grade")
	}
	return c, nil
}

// reader knows the variables that the steps so far have assigned.
type reader struct{ variables []string }

func (r *reader) step(statement ast.Stmt) (step Step, err error) {
	if s, ok := statement.(*ast.ExprStmt); ok {
		step.Value, err = r.expr(s.X)
		return step, err
	}
	s, ok := statement.(*ast.AssignStmt)
	isPlain := ok && (s.Tok == token.ASSIGN || s.Tok == token.DEFINE)
	if !isPlain || len(s.Lhs)+len(s.Rhs) != 2 {
		return step, errors.New("it has a statement of another kind; " + example)
	}
	if step.Value, err = r.expr(s.Rhs[0]); err != nil {
		return step, err
	}
	if name, ok := s.Lhs[0].(*ast.Ident); ok {
		if slices.Contains(r.variables, name.Name) {
			return step, fmt.Errorf("it assigns to %s twice; use another name", name.Name)
		}
		r.variables = append(r.variables, name.Name)
	}
	step.Target, err = r.expr(s.Lhs[0])
	if err == nil && step.Target.Kind != Variable && step.Target.Kind != Field {
		err = fmt.Errorf("it assigns to %s; assign to a field, or to a name of your own", types.ExprString(s.Lhs[0]))
	}
	return step, err
}

func (r *reader) expr(node ast.Expr) (Expr, error) {
	switch n := ast.Unparen(node).(type) {
	case *ast.Ident:
		return r.name(n.Name)
	case *ast.BasicLit, *ast.UnaryExpr:
		return literal(types.ExprString(n))
	case *ast.SelectorExpr:
		return r.named(Field, n.Sel.Name, n.X)
	case *ast.CallExpr:
		if f, ok := n.Fun.(*ast.Ident); ok && !n.Ellipsis.IsValid() {
			return r.named(Function, f.Name, n.Args...)
		}
		if f, ok := n.Fun.(*ast.SelectorExpr); ok && !n.Ellipsis.IsValid() {
			return r.named(Method, f.Sel.Name, append([]ast.Expr{f.X}, n.Args...)...)
		}
	}
	return Expr{}, fmt.Errorf("%s is no call, field, name or literal; %s", types.ExprString(node), example)
}

func (r *reader) named(kind Kind, name string, operands ...ast.Expr) (Expr, error) {
	if !plainName().MatchString(name) {
		return Expr{}, fmt.Errorf("the name %q may have only the letters A to Z, digits and underscores", name)
	}
	e := Expr{Kind: kind, Text: name}
	for i, node := range operands {
		isObject := i == 0 && kind != Function
		operand, err := r.expr(node)
		_, isName := node.(*ast.Ident)
		switch {
		case err != nil && isObject && isName:
			return Expr{}, fmt.Errorf("%s is no object yet; write %[1]s() to make one, "+
				"or leave it out: a function is found in any file or class", types.ExprString(node))
		case err != nil:
			return Expr{}, err
		case isObject && !slices.Contains([]Kind{Variable, Function, Method, Field}, operand.Kind):
			return Expr{}, fmt.Errorf("%s is not an object of the student's, so it has no %s", operand, name)
		}
		e.Operands = append(e.Operands, operand)
	}
	return e, nil
}

func (r *reader) name(name string) (Expr, error) {
	switch {
	case slices.Contains([]string{"true", "false", "True", "False"}, name):
		return Expr{Kind: Boolean, Text: strings.ToLower(name)}, nil
	case slices.Contains(givens, name):
		return Expr{Kind: Given, Text: name}, nil
	case slices.Contains(r.variables, name):
		return r.named(Variable, name)
	}
	return Expr{}, fmt.Errorf("%s has no value; use %s, or a name that an earlier step assigns",
		name, strings.Join(givens, ", "))
}

func literal(text string) (Expr, error) {
	if n, err := strconv.ParseInt(text, 10, 32); err == nil {
		return Expr{Kind: Number, Text: strconv.FormatInt(n, 10)}, nil
	}
	if s, err := strconv.Unquote(text); err == nil && !strings.ContainsFunc(s, isUnprintable) {
		return Expr{Kind: String, Text: s}, nil
	}
	return Expr{}, fmt.Errorf("%s is not a whole number of at most nine digits, or printable text in quotes", text)
}

func isUnprintable(r rune) bool { return !strconv.IsPrint(r) || r == '\uFFFD' }

// String writes the expression as a scenario has it.
func (e Expr) String() string { return e.with(nil) }

func (e Expr) with(values map[string]string) string {
	if value, known := values[e.Text]; known && e.Kind == Given {
		return value
	}
	text := e.Text
	switch e.Kind {
	case String:
		return strconv.Quote(text)
	case Method, Field:
		text = e.Operands[0].with(values) + "." + text
	}
	if e.Kind != Function && e.Kind != Method {
		return text
	}
	var arguments []string
	for _, argument := range e.Arguments() {
		arguments = append(arguments, argument.with(values))
	}
	return text + "(" + strings.Join(arguments, ", ") + ")"
}

// String writes the call as a scenario has it.
func (c Call) String() string { return c.With(nil) }

// With writes the call with values in the place of the given names that have one.
func (c Call) With(values map[string]string) string {
	steps := make([]string, len(c.Steps))
	for i, step := range c.Steps {
		steps[i] = step.Value.with(values)
		if step.Target.Kind != None {
			steps[i] = step.Target.with(values) + " = " + steps[i]
		}
	}
	return strings.Join(steps, "; ")
}
