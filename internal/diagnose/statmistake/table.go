// Package statmistake is the table of ways to get a statistic wrong: each entry has an id, a
// text for the student, and the value that it would print. These mistakes change no board;
// those that do are in package mistake.
package statmistake

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// History is the boards of one run, from generation 0 to one past the last.
type History struct {
	*plan.Setting
	listed      []engine.Point
	generations []model.Bits
	last        int
	boards      map[int]*engine.Board
}

func NewHistory(p *plan.Plan, s *plan.Setting, r search.Run) *History {
	generations := p.History(s.Setup, r)
	h := &History{Setting: s, listed: r.Start.Cells, generations: generations, boards: map[int]*engine.Board{}}
	h.last = len(generations) - 2
	for g := range h.last {
		stable := s.Until.Stable && slices.Equal(generations[g], generations[g+1])
		extinct := s.Until.Extinct && generations[g].Population() == 0
		if stable || extinct {
			h.last = g
			break
		}
	}
	return h
}

func (h *History) board(g int) *engine.Board {
	if g >= 0 && h.boards[g] == nil {
		// The bits came from this grid, so they fit it; without a board nothing is measured.
		h.boards[g], _ = h.BoardOf(h.generations[g])
	}
	return h.boards[g]
}

// measureAt measures generation g.
func (h *History) measureAt(name stat.Name, g int) stat.Value {
	if name.Check(h.Like.Automaton.Grid) != nil {
		return ""
	}
	return Measure(name, h.Like.Automaton, h.board(g), h.board(g-1))
}

// countAmong measures a count on the board that has just these cells.
func (h *History) countAmong(name stat.Name, cells []engine.Point) stat.Value {
	board, err := h.BoardOf(h.Right.BitsOf(cells))
	if err != nil || !isCount(name) {
		return ""
	}
	return Measure(name, h.Like.Automaton, board, nil)
}

func isCount(name stat.Name) bool {
	return name.Kind == stat.Population || name.Kind == stat.Percent || name.Kind.Indexed()
}

// Entry is one way to get a statistic wrong.
type Entry struct {
	ID result.MistakeID
	// text has a place for the clauses, one for each statistic.
	text   string
	Clause func(stat.Name) string
	// Value is what the program prints, or "" where the mistake does not apply. It is
	// nil where nothing is printed.
	Value func(*History, stat.Name) stat.Value
	// Audited mistakes are tried by an audit.
	Audited bool
}

func (entry *Entry) Gives(h *History, name stat.Name, printed stat.Value) bool {
	switch {
	case entry.Value == nil || printed == "":
		return entry.Value == nil && printed == ""
	case name.Kind.OfRun() || name.Kind == stat.Generation:
		// These are not measured on a board, so only their absence can be told.
		return entry == &Right
	}
	return name.Agrees(printed, entry.Value(h, name))
}

func (entry *Entry) Mistake(clauses []string) result.Mistake {
	return result.Mistake{ID: entry.ID, Kind: result.KindStats, Text: fmt.Sprintf(entry.text, mistake.Join(clauses, "and"))}
}

var Right = Entry{Value: func(h *History, name stat.Name) stat.Value { return h.measureAt(name, h.last) }}

var NotPrinted = &Entry{ID: mistake.StatNotPrinted, Clause: stat.Name.Describe,
	text: "It does not print %s. Print each statistic after the board, with a label that names it."}

// Table has the likelier first.
var Table = []*Entry{
	NotPrinted,
	otherLine(mistake.StatSwapped, "It counts %s. Check which index is the row and which the column.", crosswise),
	wrongLine(func(n stat.Name) stat.Name { n.Index++; return n }),
	wrongLine(func(n stat.Name) stat.Name { n.Index--; return n }),
	unaudited(wrongLine(func(n stat.Name) stat.Name { n.Index++; return crosswise(n) })),
	unaudited(wrongLine(func(n stat.Name) stat.Name { n.Index--; return crosswise(n) })),
	otherGeneration("the generation before", func(h *History) int { return h.last - 1 }),
	otherGeneration("the starting board", func(*History) int { return 0 }),
	otherGeneration("the generation after", func(h *History) int { return h.last + 1 }),
	{ID: mistake.StatOtherGeneration, text: otherGenerationText,
		Clause: func(n stat.Name) string { return n.Describe() + " from the input" },
		Value:  func(h *History, n stat.Name) stat.Value { return h.countAmong(n, h.listed) }},
	neverReset(0), neverReset(1),
	{ID: mistake.StatDeadCells, text: "It counts dead cells for %s. Count the live ones.", Clause: stat.Name.Describe,
		Value: func(h *History, name stat.Name) stat.Value {
			return h.countAmong(name, plan.CellsWhere(&h.Right, func(c engine.Point) bool { return h.board(h.last).Get(c) == engine.Dead }))
		}},
	edgeLeftOut(model.Bottom), edgeLeftOut(model.Right), edgeLeftOut(model.Bottom | model.Right),
	edgeLeftOut(model.Top), edgeLeftOut(model.Left), edgeLeftOut(model.Top | model.Left), edgeLeftOut(model.AllSides),
}

func crosswise(n stat.Name) stat.Name {
	n.Kind = map[stat.Kind]stat.Kind{stat.Row: stat.Column, stat.Column: stat.Row}[n.Kind]
	return n
}

func unaudited(entry *Entry) *Entry {
	entry.Audited = false
	return entry
}

func otherLine(id result.MistakeID, text string, instead func(stat.Name) stat.Name) *Entry {
	return &Entry{ID: id, text: text, Audited: true,
		Clause: func(n stat.Name) string { return fmt.Sprintf("%s in place of %s", instead(n), n) },
		Value: func(h *History, n stat.Name) stat.Value {
			if !n.Kind.Indexed() {
				return ""
			}
			return h.measureAt(instead(n), h.last)
		}}
}

func wrongLine(instead func(stat.Name) stat.Name) *Entry {
	return otherLine(mistake.StatWrongLine, "It counts %s. Rows and columns are numbered from 1: check whether your array counts from 0 or from 1.", instead)
}

const otherGenerationText = "It takes %s. Count the same board that you print."

func otherGeneration(which string, generation func(*History) int) *Entry {
	return &Entry{ID: mistake.StatOtherGeneration, text: otherGenerationText, Audited: true,
		Clause: func(n stat.Name) string { return n.Describe() + " from " + which },
		Value:  func(h *History, n stat.Name) stat.Value { return h.measureAt(n, generation(h)) }}
}

func neverReset(from int) *Entry {
	return &Entry{ID: mistake.StatNeverReset, text: "It adds up %s over all the generations. Set each count back to 0 before you count a board.", Clause: stat.Name.Describe,
		Value: func(h *History, n stat.Name) stat.Value {
			var sum float64
			for g := from; g <= h.last; g++ {
				x, ok := h.measureAt(n, g).Number()
				if !ok {
					return ""
				}
				sum += x
			}
			return stat.Decimal(sum)
		}}
}

func edgeLeftOut(sides model.Sides) *Entry {
	return &Entry{ID: mistake.StatEdgeLeftOut, text: "It leaves cells on the edge of the grid out of %s. Make the counting loops reach every row and column.", Clause: stat.Name.Describe,
		Value: func(h *History, n stat.Name) stat.Value {
			return h.countAmong(n, slices.DeleteFunc(h.Right.CellsOf(h.generations[h.last]), func(c engine.Point) bool { return h.Right.SidesOf(c)&sides != 0 }))
		}}
}

// OfBoard reports whether one board is enough to measure a statistic.
func OfBoard(name stat.Name) bool {
	return !name.Kind.OfRun() && !name.Kind.OfStep() && name.Kind != stat.Generation
}

// Measure returns "" for what cannot be measured.
func Measure(name stat.Name, a engine.Automaton, board, previous *engine.Board) stat.Value {
	if board == nil {
		return ""
	}
	v, err := name.Measure(stat.Subject{Automaton: a, Board: board, Previous: previous})
	if err != nil {
		return ""
	}
	return v
}
