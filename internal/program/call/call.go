// Package call is the language in which a scenario names the functions to grade, and the protocol by
// which a driver is told to call them. It knows no scenario and no answer, and it runs nothing.
//
// A driver is built once, for a Plan. It then runs in a folder that holds RequestFile, makes the calls
// that the file lists, in that order, and writes what came of them to ReplyFile. It takes no arguments,
// and nothing that it prints is read.
//
// # The request
//
// The first line is the input file's name, which may be empty. The rest is whole numbers, set apart by
// white space: the rows, the columns, the generations and the margin; each cell's state, from 0, row by
// row; how many calls to make; and the index in the Plan of each.
//
//	life.txt
//	2 3 5 0
//	0 1 0
//	1 1 0
//	2 0 4
//
// A call for which ForEachCell is true is made once for each cell, row by row, but for the cells in the
// margin: that many rows and columns on every side. Any other call is made once.
// Each time starts with no variables, and with a board and a blank that are made anew. Within one time,
// every mention of board is the same object. A board has the type that the function declares: in booleans,
// a live cell is true; in numbers, a cell is its value in Plan.Cells if those are numbers, and else its state; in
// characters or strings, it is the text of that value. A language without types gets lists of the values.
// Where Cells.InRow is set, a board is its one row, unless the function declares a list of rows.
//
// Where a class that is made with no arguments is absent, as Solution is in some languages, its methods
// are sought as functions.
//
// # The reply
//
// Each line is a word, and for some words a space and a text, in UTF-8. In a text, a line break is
// written as a tab. The driver flushes the file after "ready", "call" and "end", so that a crash or a hang
// is laid to the right call.
//
//	ready          The driver has started, and none of the student's code has run yet.
//	call INDEX     The lines up to "end" are about this call.
//	value JSON     The call's value: one line, or one for each cell.
//	changed        After the value above, board no longer held the start.
//	missing TEXT   The function, class or field is absent, or takes other arguments. The text has the
//	               signature that was sought and the nearest that was found, as NotFound words it.
//	raised TEXT    The student's code threw an exception or ended the program. The text has its kind, its
//	               message and its place. The cells that are left are skipped.
//	lacks TEXT     The call had to do without this, such as a library. A mark that it loses is held.
//	asks TEXT      The code asked a question, which nobody answers. A mark that the call loses is held.
//	unfit TEXT     The code may want its board in a type or with values that it did not get. Held likewise.
//	note TEXT      What the driver did to make the call work, such as "took count_neighbors for countNeighbors".
//	end            The call is over.
//	broken TEXT    The driver itself has failed. That is an error, and never a grade.
//
// A value is a number, true, false, a string (a character too), null for nothing, an array of values, or
// {"type": "NAME"} for anything else. The driver does not judge a value: it writes what came back.
// A reply with no "ready" is the driver's failure too, unless the language can run a student's code before
// its driver starts (C++ can): such a driver writes "ready" from the earliest constructor that it can.
package call

import (
	"fmt"
	"slices"
	"strings"
)

// Plan is all that a driver is built from. It holds no pointer, so that it can be printed as a cache's key.
type Plan struct {
	Calls []Call
	Cells Cells
}

// Call is a few steps. The value of the last, which assigns nothing, is the call's.
type Call struct {
	Steps []Step
	// Gives is the type that the value should have. Parse leaves it for its caller to set.
	Gives Type
}

// Step works out Value, and assigns it to Target: a Variable, a Field, or None.
type Step struct{ Target, Value Expr }

// Expr is an expression.
type Expr struct {
	Kind Kind
	// Text is a name of ASCII letters, digits and underscores, or a literal's value. Only that of a String
	// can hold anything else, so a driver must quote it.
	Text string
	// Operands holds the object of a Method or a Field, and then the arguments of a Function or a Method.
	Operands []Expr
}

// Kind says what an Expr is.
type Kind string

// The kinds of expression.
const (
	None Kind = ""
	// Number is a whole number in decimal, and Boolean is "true" or "false".
	Number  Kind = "number"
	Boolean Kind = "boolean"
	String  Kind = "string"
	// Given is one of the names below.
	Given Kind = "given"
	// Variable was assigned by an earlier step.
	Variable Kind = "variable"
	// Function calls a function, or makes an object of a class, in whatever file, package or class it is.
	Function Kind = "function"
	Method   Kind = "method"
	Field    Kind = "field"
)

// The names whose values lifecheck gives. Row and Column count from 1, and Size is the pair of Rows and Columns.
const (
	Board       = "board"
	Blank       = "blank"
	Rows        = "rows"
	Columns     = "columns"
	Size        = "size"
	Generations = "generations"
	Input       = "input"
	Row         = "row"
	Column      = "column"
	Row0        = "row0"
	Column0     = "column0"
)

var givens = []string{Board, Blank, Rows, Columns, Size, Generations, Input, Row, Column, Row0, Column0}

// Arguments returns those of a Function or a Method.
func (e Expr) Arguments() []Expr {
	if e.Kind == Method || e.Kind == Field {
		return e.Operands[1:]
	}
	return e.Operands
}

// Exprs returns every expression of the call, each after its operands, in the order of the steps.
func (c Call) Exprs() []Expr {
	var all []Expr
	var add func(Expr)
	add = func(e Expr) {
		for _, operand := range e.Operands {
			add(operand)
		}
		if e.Kind != None {
			all = append(all, e)
		}
	}
	for _, step := range c.Steps {
		add(step.Value)
		add(step.Target)
	}
	return all
}

// Uses reports whether the call has one of the given names.
func (c Call) Uses(names ...string) bool {
	isOne := func(e Expr) bool { return e.Kind == Given && slices.Contains(names, e.Text) }
	return slices.ContainsFunc(c.Exprs(), isOne)
}

// ForEachCell reports whether the call is made for every cell.
func (c Call) ForEachCell() bool { return c.Uses(Row, Column, Row0, Column0) }

// String spells the whole plan, so that two can be compared.
func (p Plan) String() string { return fmt.Sprintf("%#v", p) }

// Names returns the functions, classes, methods and fields that the calls seek, each once.
func (p Plan) Names() []string {
	var names []string
	for _, c := range p.Calls {
		for _, e := range c.Exprs() {
			isSought := e.Kind == Function || e.Kind == Method || e.Kind == Field
			if isSought && !slices.Contains(names, e.Text) {
				names = append(names, e.Text)
			}
		}
	}
	return names
}

// Fold returns what is left of a name without its case and its underscores. Where no name is
// exactly the one that is sought, a driver takes one that folds to the same, with a note.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// NotFound words the text of "missing". nearest may be empty.
func NotFound(sought, nearest string) string {
	if nearest == "" {
		return "found no " + sought
	}
	return "found no " + sought + "; the nearest is " + nearest
}
