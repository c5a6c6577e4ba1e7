package c

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
)

// scope is where something is declared: in a namespace and in a class, each of which may be "".
type scope struct{ namespace, class string }

// qualify returns a name within the scope as code outside it must write it.
func (s scope) qualify(name string) string {
	parts := slices.DeleteFunc([]string{s.namespace, s.class, name}, func(part string) bool { return part == "" })
	return strings.Join(parts, "::")
}

// function is the declaration of a function, a method or a constructor.
type function struct {
	scope
	name       string
	parameters []parameter
	// signature is the declaration as the student wrote it.
	signature                   string
	isStatic, isVoid, isDefined bool
	// isElsewhere marks "void Life::step() {", which only defines what a class has declared.
	isElsewhere bool
	// takesRow says that a board is one row, and so has one size.
	takesRow bool
}

func (f function) isConstructor() bool { return f.class != "" && f.name == lastName(f.class) }

func lastName(qualified string) string { return qualified[strings.LastIndex(qualified, ":")+1:] }

// class is a class or a struct. Its scope names it.
type class struct {
	scope
	hasBase bool
	fields  []string
}

// declarations are what some units declare outside the bodies of functions.
type declarations struct {
	functions []function
	classes   []*class
}

// names lists the classes, and the functions that have a body.
func (d declarations) names() (names []string) {
	for _, f := range d.functions {
		if f.isDefined {
			names = append(names, f.name)
		}
	}
	for _, c := range d.classes {
		names = append(names, lastName(c.class))
	}
	return names
}

func declares(u *source.Unit) []string { return declarationsOf(u).names() }

func declarationsOf(units ...*source.Unit) (d declarations) {
	for _, u := range units {
		d.read(u.Text, withoutDirectives(u))
	}
	return d
}

// withoutDirectives returns the tokens that are not on a line of the preprocessor's.
func withoutDirectives(u *source.Unit) (code source.Tokens) {
	directiveEnd := 0
	for i, t := range u.Tokens {
		if u.Tokens.At(i) == "#" && t.Start >= directiveEnd {
			directiveEnd = t.Start
			for line := range strings.Lines(u.Text[t.Start:]) {
				directiveEnd += len(line)
				if !strings.HasSuffix(line, "\\\n") {
					break
				}
			}
		}
		if t.Start >= directiveEnd && t.Kind != source.Included {
			code = append(code, t)
		}
	}
	return code
}

// maxScopes bounds the work on a file that is no program.
const maxScopes = 20

// read goes through the statements outside functions. It reads what compiles, and survives what does not.
func (d *declarations) read(text string, ts source.Tokens) {
	open := []*class{{}}
	start := 0
	for i := 0; i < len(ts) && len(open) < maxScopes; i++ {
		within, head := open[len(open)-1], ts[max(start, i-source.MaxBracketed):i]
		if ts.Is(i-1, source.Word) && ts.IsOneOf(i, ";", ",", "=", "[", "{") {
			within.fields = append(within.fields, ts.At(i-1))
		}
		switch {
		case ts.At(i) == "{":
			if inner := d.opens(within.scope, head); inner != nil {
				open = append(open, inner)
			} else {
				i = closingBrace(ts, i)
			}
		case ts.At(i) == "}":
			open = open[:max(len(open)-1, 1)]
		case ts.At(i) == ";", ts.At(i) == ":" && ts.IsOneOf(i-1, "public", "private", "protected"):
		case startsFunction(ts, i) && !has(head, "=", "typedef", "friend", "~") && head.At(0) != ",":
			var f function
			f, i = readFunction(text, ts, i-len(head), i)
			f.scope = within.scope
			d.functions = append(d.functions, f)
		default:
			continue
		}
		start = i + 1
	}
}

func has(ts source.Tokens, texts ...string) bool {
	return slices.ContainsFunc(ts, func(t source.Token) bool { return slices.Contains(texts, t.Text) })
}

// startsFunction matches "step(", and not "int (*" or "__attribute__((".
func startsFunction(ts source.Tokens, i int) bool {
	return ts.Is(i, source.Word) && ts.Closing(i+1) > 0 && !ts.IsOneOf(i+2, "*", "&", "(")
}

func closingBrace(ts source.Tokens, open int) int {
	end := open + 1
	for end < len(ts) && ts[end].Depth > ts[open].Depth {
		end++
	}
	return end
}

// opens returns the class or the namespace that a brace opens after head, or nil.
func (d *declarations) opens(outer scope, head source.Tokens) *class {
	if head.At(0) == "extern" {
		return &class{scope: outer}
	}
	for i := range head {
		switch {
		case has(head, "=", "enum"):
		case head.At(i) == "namespace":
			return &class{scope: scope{namespace: outer.qualify(joined(head[i+1:]))}}
		case head.IsOneOf(i, "class", "struct") && !has(head[i:], ">") || head.Are(i-1, ">", "class"):
			name := scope{class: outer.class}.qualify(head.At(i + 1))
			inner := &class{scope: scope{outer.namespace, name}, hasBase: has(head[i:], ":")}
			d.classes = append(d.classes, inner)
			return inner
		}
	}
	return nil
}

// readFunction reads the declaration from start whose name is at a token, and returns the index of its last token.
func readFunction(text string, ts source.Tokens, start, name int) (f function, end int) {
	end = ts.Closing(name + 1)
	f = function{
		name: ts.At(name), parameters: readParameters(ts[name+2 : end]),
		signature: strings.Join(strings.Fields(text[ts[start].Start:ts[end].End()]), " "),
		isStatic:  has(ts[start:name], "static"), isVoid: ts.At(name-1) == "void",
		isElsewhere: ts.Are(name-2, ":", ":"),
	}
	for end < len(ts) && !ts.IsOneOf(end, "{", ";") {
		end++
	}
	f.isDefined = ts.At(end) == "{" || ts.At(end-1) == "default"
	if ts.At(end) == "{" {
		end = closingBrace(ts, end)
	}
	return f, end
}

// joined writes tokens as code, with a space wherever the source has any.
func joined(ts source.Tokens) string {
	var text strings.Builder
	for i, t := range ts {
		if i > 0 && ts[i-1].End() != t.Start {
			text.WriteByte(' ')
		}
		text.WriteString(t.Text)
	}
	return text.String()
}
