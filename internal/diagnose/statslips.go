package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// story is the boards of one run, from generation 0 to one past the last.
type story struct {
	*setting
	listed  []engine.Point
	history []model.Bits
	last    int
	boards  map[int]*engine.Board
}

func (p *plan) story(s *setting, r search.Run) *story {
	history := p.History(s.Setup, r)
	st := &story{setting: s, listed: r.Start.Cells, history: history, last: len(history) - 2, boards: map[int]*engine.Board{}}
	for g := range st.last {
		if s.Until.Stable && slices.Equal(history[g], history[g+1]) || s.Until.Extinct && history[g].Population() == 0 {
			st.last = g
			break
		}
	}
	return st
}

func (s *story) board(g int) *engine.Board {
	if g >= 0 && s.boards[g] == nil {
		// The bits came from this grid, so they fit it; without a board nothing is measured.
		s.boards[g], _ = s.boardOf(s.history[g])
	}
	return s.boards[g]
}

// at measures generation g.
func (s *story) at(name stat.Name, g int) stat.Value {
	if name.Check(s.like.Automaton.Grid) != nil {
		return ""
	}
	return measure(name, s.like.Automaton, s.board(g), s.board(g-1))
}

// among measures a count on the board that has just these cells.
func (s *story) among(name stat.Name, cells []engine.Point) stat.Value {
	board, err := s.boardOf(s.Right.BitsOf(cells))
	if err != nil || !isCount(name) {
		return ""
	}
	return measure(name, s.like.Automaton, board, nil)
}

func isCount(name stat.Name) bool {
	return name.Kind == stat.Population || name.Kind == stat.Percent || name.Kind.Indexed()
}

// statSlip is one way to get a statistic wrong.
type statSlip struct {
	id result.MistakeID
	// text has a place for the clauses, one for each statistic.
	text   string
	clause func(stat.Name) string
	// value is what the program prints, or "" where the slip does not apply. It is
	// nil where nothing is printed.
	value func(*story, stat.Name) stat.Value
	// audited slips are tried by an audit.
	audited bool
}

func (slip *statSlip) gives(s *story, name stat.Name, printed stat.Value) bool {
	switch {
	case slip.value == nil || printed == "":
		return slip.value == nil && printed == ""
	case name.Kind.OfRun() || name.Kind == stat.Generation:
		// These are not measured on a board, so only their absence can be told.
		return slip == &rightStat
	}
	return name.Agrees(printed, slip.value(s, name))
}

func (slip *statSlip) mistake(clauses []string) result.Mistake {
	return result.Mistake{ID: slip.id, Kind: result.KindStats, Text: fmt.Sprintf(slip.text, mistake.Join(clauses, "and"))}
}

var rightStat = statSlip{value: func(s *story, name stat.Name) stat.Value { return s.at(name, s.last) }}

var notPrinted = &statSlip{id: mistake.StatNotPrinted, clause: stat.Name.Describe,
	text: "It does not print %s. Print each statistic after the board, with a label that names it."}

// statSlips has the likelier first.
var statSlips = []*statSlip{
	notPrinted,
	otherLine(mistake.StatSwapped, "It counts %s. Check which index is the row and which the column.", crosswise),
	wrongLine(func(n stat.Name) stat.Name { n.Index++; return n }),
	wrongLine(func(n stat.Name) stat.Name { n.Index--; return n }),
	unaudited(wrongLine(func(n stat.Name) stat.Name { n.Index++; return crosswise(n) })),
	unaudited(wrongLine(func(n stat.Name) stat.Name { n.Index--; return crosswise(n) })),
	otherGeneration("the generation before", func(s *story) int { return s.last - 1 }),
	otherGeneration("the starting board", func(*story) int { return 0 }),
	otherGeneration("the generation after", func(s *story) int { return s.last + 1 }),
	{id: mistake.StatOtherGeneration, text: otherGenerationText,
		clause: func(n stat.Name) string { return n.Describe() + " from the input" },
		value:  func(s *story, n stat.Name) stat.Value { return s.among(n, s.listed) }},
	neverReset(0), neverReset(1),
	{id: mistake.StatDeadCells, text: "It counts dead cells for %s. Count the live ones.", clause: stat.Name.Describe,
		value: func(s *story, name stat.Name) stat.Value {
			return s.among(name, cellsWhere(&s.Right, func(c engine.Point) bool { return s.board(s.last).Get(c) == engine.Dead }))
		}},
	edgeLeftOut(model.Bottom), edgeLeftOut(model.Right), edgeLeftOut(model.Bottom | model.Right),
	edgeLeftOut(model.Top), edgeLeftOut(model.Left), edgeLeftOut(model.Top | model.Left), edgeLeftOut(model.AllSides),
}

func crosswise(n stat.Name) stat.Name {
	n.Kind = map[stat.Kind]stat.Kind{stat.Row: stat.Column, stat.Column: stat.Row}[n.Kind]
	return n
}

func unaudited(slip *statSlip) *statSlip {
	slip.audited = false
	return slip
}

func otherLine(id result.MistakeID, text string, instead func(stat.Name) stat.Name) *statSlip {
	return &statSlip{id: id, text: text, audited: true,
		clause: func(n stat.Name) string { return fmt.Sprintf("%s in place of %s", instead(n), n) },
		value: func(s *story, n stat.Name) stat.Value {
			if !n.Kind.Indexed() {
				return ""
			}
			return s.at(instead(n), s.last)
		}}
}

func wrongLine(instead func(stat.Name) stat.Name) *statSlip {
	return otherLine(mistake.StatWrongLine, "It counts %s. Rows and columns are numbered from 1: check whether your array counts from 0 or from 1.", instead)
}

const otherGenerationText = "It takes %s. Count the same board that you print."

func otherGeneration(which string, generation func(*story) int) *statSlip {
	return &statSlip{id: mistake.StatOtherGeneration, text: otherGenerationText, audited: true,
		clause: func(n stat.Name) string { return n.Describe() + " from " + which },
		value:  func(s *story, n stat.Name) stat.Value { return s.at(n, generation(s)) }}
}

func neverReset(from int) *statSlip {
	return &statSlip{id: mistake.StatNeverReset, text: "It adds up %s over all the generations. Set each count back to 0 before you count a board.", clause: stat.Name.Describe,
		value: func(s *story, n stat.Name) stat.Value {
			var sum float64
			for g := from; g <= s.last; g++ {
				x, ok := s.at(n, g).Number()
				if !ok {
					return ""
				}
				sum += x
			}
			return stat.Decimal(sum)
		}}
}

func edgeLeftOut(sides model.Sides) *statSlip {
	return &statSlip{id: mistake.StatEdgeLeftOut, text: "It leaves cells on the edge of the grid out of %s. Make the counting loops reach every row and column.", clause: stat.Name.Describe,
		value: func(s *story, n stat.Name) stat.Value {
			return s.among(n, slices.DeleteFunc(s.Right.CellsOf(s.history[s.last]), func(c engine.Point) bool { return s.Right.SidesOf(c)&sides != 0 }))
		}}
}
