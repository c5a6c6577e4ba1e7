package c

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// parameter is a declaration cut at its name, which may be "". The driver puts a name of its own between
// the halves, and so leaves it to the compiler to say what the type is.
type parameter struct {
	before, after source.Tokens
	name          string
	hasDefault    bool
}

var (
	numberWords = strings.Fields("int long short unsigned signed bool _Bool char float double size_t")
	// qualifiers are left out of a parameter's type, so that the driver can fill a variable of it.
	qualifiers = strings.Fields("const volatile register restrict __restrict static")
)

func readParameters(ts source.Tokens) (parameters []parameter) {
	if len(ts) == 0 || len(ts) == 1 && ts.At(0) == "void" {
		return nil
	}
	start, depth := 0, 0
	for i := range ts {
		depth += source.OneIf(ts.IsOneOf(i, "(", "<", "[", "{")) - source.OneIf(ts.IsOneOf(i, ")", ">", "]", "}"))
		if depth == 0 && ts.At(i) == "," {
			parameters, start = append(parameters, readParameter(ts[start:i])), i+1
		}
	}
	return append(parameters, readParameter(ts[start:]))
}

func readParameter(ts source.Tokens) (p parameter) {
	ts = slices.DeleteFunc(slices.Clone(ts), func(t source.Token) bool { return slices.Contains(qualifiers, t.Text) })
	if at := slices.IndexFunc(ts, func(t source.Token) bool { return t.Text == "=" }); at >= 0 {
		ts, p.hasDefault = ts[:at], true
	}
	// The name ends at the first bracket that follows the type: "int b[ROWS]", "int (*b)[COLS]".
	end, depth := 0, 0
	for ; end < len(ts) && (depth > 0 || !ts.IsOneOf(end, "[", ")")); end++ {
		depth += source.OneIf(ts.At(end) == "<") - source.OneIf(ts.At(end) == ">")
	}
	p.before, p.after = ts[:end], ts[end:]
	isType := ts.IsOneOf(end-1, numberWords...) || ts.IsOneOf(end-2, ":", "struct", "enum")
	if end > 1 && ts.Is(end-1, source.Word) && !isType {
		p.before, p.name = ts[:end-1], ts.At(end-1)
	}
	return p
}

// typedef declares the parameter's type under a name. sizes gives the code for each earlier parameter,
// on which the type may depend: "int rows, int columns, int b[rows][columns]".
func (p parameter) typedef(name string, sizes map[string]string) string {
	after := slices.Clone(p.after)
	if after.Are(0, "[", "]") {
		name, after = "(*"+name+")", after[2:]
	}
	text := "typedef " + joined(p.before) + " " + name
	for _, t := range after {
		if code, known := sizes[t.Text]; known {
			t.Text = "(" + code + ")"
		}
		text += t.Text
	}
	return text + ";"
}

// looksLike guesses what a parameter takes. It only chooses among overloads.
func (p parameter) looksLike() call.Type {
	all := slices.Concat(p.before, p.after)
	switch text := joined(p.before); {
	case has(all, "<") || has(p.after, "[") && !has(all, "char") || strings.Count(text, "*") > 1:
		return call.BoardType
	case has(all, "string", "string_view") || has(all, "char") && has(all, "*"):
		return call.TextType
	case has(all, numberWords...) && !has(all, "*", "["):
		return call.NumberType
	}
	return call.BoardType
}

var (
	// int rows, int num_cols; int boardSize, int *boardColSize; int m, int n
	sizeName = lazy.Regexp(`rows|cols|columns|height|width|size|count|len|^(?:[mnhw]|n[rc]|(?:n|num|max)(?:row|col))$`)
	// int width
	columnsName = lazy.Regexp(`col|width|^(?:[wxc]|nc)$`)
)

func given(name string) call.Expr { return call.Expr{Kind: call.Given, Text: name} }

// bind returns an argument for each parameter that needs one. Since an array does not know its size, a
// function may take the rows and the columns besides the arguments of the call.
func (f function) bind(arguments []call.Expr) (bound []call.Expr, fits bool) {
	isSize := func(e call.Expr) bool { return e.Kind == call.Given && e.Text == call.Size }
	if at := slices.IndexFunc(arguments, isSize); at >= 0 {
		arguments = slices.Replace(slices.Clone(arguments), at, at+1, given(call.Rows), given(call.Columns))
	}
	if n := len(arguments); n == len(f.parameters) || n < len(f.parameters) && f.parameters[n].hasDefault {
		return arguments, true
	}
	takesBoard := slices.ContainsFunc(arguments, func(e call.Expr) bool { return typeOf(e) == call.BoardType })
	// Where the call has no number, those that the function takes can only be sizes: "int row, int col".
	takesNumber := slices.ContainsFunc(arguments, func(e call.Expr) bool { return typeOf(e) == call.NumberType })
	var sizes []int
	for i, p := range f.parameters {
		isSpareNumber := !takesNumber && p.looksLike() == call.NumberType
		if isSpareNumber || sizeName().MatchString(strings.ToLower(p.name)) {
			sizes = append(sizes, i)
		}
	}
	if !takesBoard || len(arguments)+len(sizes) != len(f.parameters) {
		return nil, false
	}
	if len(sizes) == 1 && f.takesRow {
		return slices.Insert(slices.Clone(arguments), sizes[0], given(call.Columns)), true
	}
	if len(sizes) != 2 {
		return nil, false
	}
	first, second := given(call.Rows), given(call.Columns)
	if columnsName().MatchString(strings.ToLower(f.parameters[sizes[0]].name)) {
		first, second = second, first
	}
	return slices.Insert(slices.Insert(slices.Clone(arguments), sizes[0], first), sizes[1], second), true
}

// typeOf returns what an argument is, taking all that comes from the student's code for a board.
func typeOf(e call.Expr) call.Type {
	isGiven := e.Kind == call.Given
	switch {
	case e.Kind == call.String, isGiven && e.Text == call.Input:
		return call.TextType
	case e.Kind == call.Number, e.Kind == call.Boolean, isGiven && e.Text != call.Board && e.Text != call.Blank:
		return call.NumberType
	}
	return call.BoardType
}

// mismatches counts the signs that an overload is not the one for these bound arguments.
func (f function) mismatches(bound []call.Expr) (n int) {
	for i, argument := range bound {
		p := f.parameters[i]
		copiesObject := f.isConstructor() && has(p.before, f.name)
		n += source.OneIf(p.looksLike() != typeOf(argument) || copiesObject)
	}
	return n
}
