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
	"github.com/lifecheck/lifecheck/internal/result"
)

// Entry is one way to get a statistic wrong.
type Entry struct {
	ID result.MistakeID
	// text has a place for the clauses, one for each statistic.
	text string
	// Clause says what the mistake does to one statistic.
	Clause func(stat.Name) string
	// Value is what the program prints, or "" where the mistake does not apply. It is
	// nil where nothing is printed.
	Value func(*History, stat.Name) stat.Value
	// Audited mistakes are tried by an audit.
	Audited bool
}

// Gives reports whether the mistake leads to the printed value, which is "" for none.
func (entry *Entry) Gives(h *History, name stat.Name, printed stat.Value) bool {
	switch {
	case entry.Value == nil || printed == "":
		return entry.Value == nil && printed == ""
	case name.Kind.OfRun() || name.Kind == stat.Generation:
		// These are not measured on a board, so only their absence can be told.
		return entry == Right
	}
	return name.Agrees(printed, entry.Value(h, name))
}

// Mistake puts the entry into words, with a Clause for each statistic that it spoils.
func (entry *Entry) Mistake(clauses []string) result.Mistake {
	text := fmt.Sprintf(entry.text, mistake.Join(clauses, "and"))
	return result.Mistake{ID: entry.ID, Kind: result.KindStats, Text: text}
}

// Right is the way with no mistake. It is not in the Table.
var Right = &Entry{Value: func(h *History, name stat.Name) stat.Value { return h.measureAt(name, h.last) }}

// NotPrinted leaves the statistic out.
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
			dead := func(c engine.Point) bool { return h.board(h.last).Get(c) == engine.Dead }
			return h.countAmong(name, plan.CellsWhere(&h.Right, dead))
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
	return otherLine(mistake.StatWrongLine, "It counts %s. "+
		"Rows and columns are numbered from 1: check whether your array counts from 0 or from 1.", instead)
}

const otherGenerationText = "It takes %s. Count the same board that you print."

func otherGeneration(which string, generation func(*History) int) *Entry {
	return &Entry{ID: mistake.StatOtherGeneration, text: otherGenerationText, Audited: true,
		Clause: func(n stat.Name) string { return n.Describe() + " from " + which },
		Value:  func(h *History, n stat.Name) stat.Value { return h.measureAt(n, generation(h)) }}
}

func neverReset(from int) *Entry {
	return &Entry{ID: mistake.StatNeverReset, Clause: stat.Name.Describe,
		text: "It adds up %s over all the generations. Set each count back to 0 before you count a board.",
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
	return &Entry{ID: mistake.StatEdgeLeftOut, Clause: stat.Name.Describe,
		text: "It leaves cells on the edge of the grid out of %s. " +
			"Make the counting loops reach every row and column.",
		Value: func(h *History, n stat.Name) stat.Value {
			onEdge := func(c engine.Point) bool { return h.Right.SidesOf(c)&sides != 0 }
			return h.countAmong(n, slices.DeleteFunc(h.Right.CellsOf(h.generations[h.last]), onEdge))
		}}
}
