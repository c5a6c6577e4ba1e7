package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Call is one of program.calls.
type Call struct {
	Name string
	// Index is its place in Program.Plan, and Code what is there.
	Index int
	Code  call.Call
	Gives Gives
	// Stat is set where Gives is GivesStat.
	Stat stat.Name
	// Among names the state whose neighbours are counted, as in "neighbours head", or is "" for all that live.
	Among string
	// After is the generation that its value is of, unless AfterAll says that this is the case's last.
	After    int64
	AfterAll bool
	// Share is its part of a case's points. Those of a case add up to 1.
	Share float64
}

// Gives says what a call's value is.
type Gives string

// The values of a call.
const (
	GivesBoard      Gives = "board"
	GivesCell       Gives = "cell"
	GivesNeighbours Gives = "neighbours"
	GivesStat       Gives = "statistic"
)

// HasCalls reports whether the case grades functions, and not what a program prints.
func (c *Case) HasCalls() bool { return c.Program != nil && len(c.Program.Calls) > 0 }

// GenerationOf returns the generation that a call's value is of.
func (c *Case) GenerationOf(one Call) int64 {
	if one.AfterAll {
		return c.Generations
	}
	return one.After
}

// Counted words one of the neighbours that a call counts, and several.
func (one Call) Counted() (singular, plural string) {
	if one.Among == "" {
		return "live neighbour", "live neighbours"
	}
	return "neighbour in the state " + one.Among, "neighbours in the state " + one.Among
}

// ForCall returns the case as a whole program that makes only one call, and shows its value last. Answers,
// diagnoses and audits need then know nothing of calls. Counts of neighbours stand for the step that they decide.
func (c *Case) ForCall(one Call) *Case {
	other, p := *c, *c.Program
	p.Calls, other.Program, other.Expect = []Call{one}, &p, nil
	other.Generations, other.Output = c.GenerationOf(one), Output{Glyphs: c.Output.Glyphs}
	switch one.Gives {
	case GivesNeighbours:
		other.Generations++
	case GivesStat:
		other.Output.Stats = []Stat{{Of: one.Stat}}
	}
	return &other
}

// Margin is how many rows and columns on each side a call for every cell leaves out. Courses
// with a dead frame ask only about the cells inside it.
func (c *Case) Margin() int {
	if c.Automaton.Edges == engine.EdgesFrame {
		return 1
	}
	return 0
}

// Request returns what a driver needs in order to make some of the case's calls.
func (c *Case) Request(calls []Call, inputFile string) call.Request {
	r := call.Request{Input: inputFile, Generations: int(c.Generations), Margin: c.Margin()}
	for row := range c.Automaton.Grid.Rows {
		states := make([]int, c.Automaton.Grid.Columns)
		for column := range states {
			states[column] = int(c.Seed.Board.Get(engine.Point{Row: row, Column: column}))
		}
		r.Start = append(r.Start, states)
	}
	for _, one := range calls {
		r.Calls = append(r.Calls, one.Index)
	}
	return r
}

// CallsUse reports whether one of the calls has one of the names that package call gives values to.
func (p *Program) CallsUse(names ...string) bool {
	return slices.ContainsFunc(p.Calls, func(one Call) bool { return one.Code.Uses(names...) })
}

const (
	maxCalls = 50
	// A board is made anew for each cell's call, so that work grows with the square of the cells.
	maxCalledCells  = 1 << 16
	maxPerCellCells = 1 << 12
	// Drivers hold the generations in an int of 32 bits.
	maxAfter = 1 << 30
	afterAll = -1
)

var callKeys = []key{
	{Name: "calls", Doc: "The functions to grade, in the place of a whole program.",
		Form: yamlform.ListOf("a list of calls", yamlform.MapOf("a map with name, call and gives",
			key{Name: "name", Form: yamlform.ScalarOf("a short name", yamlform.AnyText, readName), Required: true,
				Doc: "The call's name in reports."},
			key{Name: "call", Form: yamlform.ScalarOf("a call", yamlform.StringSchema(), readCall), Required: true,
				Doc: `Calls, fields and assignments, set apart by ";". The last is the value.`},
			key{Name: "gives", Required: true,
				Doc: "What the value is: board, cell, neighbours, neighbours STATE or a statistic.",
				Form: yamlform.ScalarOf("board, cell, neighbours or a statistic",
					yamlform.StringSchema(givesWords()...), readGives)},
			key{Name: "after", Doc: "The generation that the value is of: a number, or generations. The default is 0.",
				Form: yamlform.ScalarOf("a number, or generations",
					yamlform.Schema{Type: yamlform.Types{"string", "integer"}}, readAfter)},
			key{Name: "weight", Form: weightForm, Doc: "Its share of a case's points. The default is 1."},
		)).Sized(1, maxCalls)},
	{Name: "cells", Form: cellsForm,
		Doc: "The values of cells in the boards that calls get. The default is 1 and 0, or the states' glyphs."},
}

func givesWords() []string {
	return append([]string{string(GivesBoard), string(GivesCell), string(GivesNeighbours)}, statExamples()...)
}

func readCall(text string) (call.Call, error) {
	c, err := call.Parse(text)
	if err != nil && strings.Count(text, "(") > strings.Count(text, ")") {
		// Within { }, YAML ends a text that has no quotes at its first comma.
		return c, fmt.Errorf("the call %s lacks a \")\"; put the whole call in quotes", message.Quote(text))
	} else if err != nil {
		return c, fmt.Errorf("in the call %s, %w", message.Quote(text), err)
	}
	return c, nil
}

func isNeighbours(word string) bool { return word == "neighbours" || word == "neighbors" }

func readGives(text string) (Call, error) {
	word := Gives(strings.Replace(yamlform.Fold(text), "neighbors", "neighbours", 1))
	if words := strings.Fields(strings.ToLower(text)); len(words) == 2 && isNeighbours(words[0]) {
		return Call{Gives: GivesNeighbours, Among: words[1]}, nil
	}
	if word == GivesBoard || word == GivesCell || word == GivesNeighbours {
		return Call{Gives: word}, nil
	}
	name, err := readStatName(text)
	if err != nil {
		return Call{}, fmt.Errorf("a call cannot give %s; %s", message.Quote(text), message.Hint(text, givesWords()))
	}
	return Call{Gives: GivesStat, Stat: name}, nil
}

func readAfter(text string) (int64, error) {
	if yamlform.Fold(text) == "generations" {
		return afterAll, nil
	}
	after, err := yamlform.WholeIn(0, maxAfter)(text)
	if err != nil {
		return 0, yamlform.NotA(text, `a number of generations, or the word "generations"`)
	}
	return after, nil
}

// impliedGenerations returns the last generation that a case's calls ask about, and whether
// that is all that they need to know, so that the key generations may be left out.
func (d *caseDraft) impliedGenerations() (last int64, enough bool) {
	items := d.keys.Get("program").Get("calls").List()
	for _, item := range items {
		after := yamlform.As(item.Get("after"), readAfter, 0)
		if after == afterAll {
			return 0, false
		}
		last = max(last, after)
	}
	return last, len(items) > 0
}

func (l *loader) calls(d *caseDraft, program *yamlform.Value) {
	p, list := d.Program, program.Get("calls")
	if list == nil {
		if cells := program.Get("cells"); cells != nil {
			l.Fail(cells.At, `"cells" goes only with program.calls; for printed boards, set output.alive and dead`)
		}
		return
	}
	p.Plan.Cells = l.cells(d, program.Get("cells"))
	var total float64
	for i, item := range list.List() {
		one := l.call(d, item)
		if slices.ContainsFunc(p.Calls, func(other Call) bool { return other.Name == one.Name }) && item.Valid() {
			l.Fail(item.Get("name").At, "two calls are named %s; give each its own name", message.Quote(one.Name))
		}
		one.Index, total = i, total+one.Share
		p.Calls, p.Plan.Calls = append(p.Calls, one), append(p.Plan.Calls, one.Code)
	}
	if total == 0 && list.Valid() {
		l.Fail(list.At, "the weights of the calls are all 0, so nothing could earn marks; give one a weight")
	}
	for i := range p.Calls {
		p.Calls[i].Share /= total
	}
	l.checkCallable(d, program)
}

var valueTypes = map[Gives]call.Type{
	GivesBoard: call.BoardType, GivesCell: call.CellType, GivesNeighbours: call.NumberType, GivesStat: call.NumberType,
}

func (l *loader) call(d *caseDraft, v *yamlform.Value) Call {
	one := yamlform.As(v.Get("gives"), readGives, Call{})
	one.Name, one.Code = yamlform.As(v.Get("name"), readName, ""), yamlform.As(v.Get("call"), readCall, call.Call{})
	one.Share = yamlform.As(v.Get("weight"), yamlform.ReadWeight, 1)
	one.After = yamlform.As(v.Get("after"), readAfter, 0)
	one.AfterAll, one.After = one.After == afterAll, max(one.After, 0)
	one.Code.Gives = valueTypes[one.Gives]
	if one.Stat.Kind == stat.Pattern {
		one.Code.Gives = call.TextType
	}
	if v.Valid() {
		l.checkCall(d, one, v)
	}
	return one
}
