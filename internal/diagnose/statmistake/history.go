package statmistake

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
)

// History is the boards of one run, from generation 0 to one past the last.
type History struct {
	*plan.Setting
	listed      []engine.Point
	generations []model.Bits
	last        int
	boards      map[int]*engine.Board
}

// NewHistory runs a model from a start.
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
