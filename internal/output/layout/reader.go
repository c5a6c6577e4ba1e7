package layout

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
)

// reader is a whole layout: it finds the rows, places the boards among them and gives each cell its state.
type reader struct {
	finder
	placement placement
	// meaning has the state that each token stands for.
	meaning []engine.State
}

func (r *reader) pictures(chains []chain, s size) []picture {
	var pictures []picture
	for _, c := range chains {
		pictures = append(pictures, r.picturesIn(c, s, r.placement)...)
	}
	return pictures
}

func (r *reader) isDead(token byte) bool { return r.meaning[token] == engine.Dead }

// reading returns a Reading with only its boards and flaws set.
func (r *reader) reading(pictures []picture, s size) Reading {
	reading := Reading{Flaws: map[int]string{}}
	for i, p := range pictures {
		// A pattern that has settled is printed many times over, and one board serves for all.
		if i > 0 && slices.EqualFunc(p.rows, pictures[i-1].rows, func(a, b row) bool { return a.cells == b.cells }) {
			reading.Boards = append(reading.Boards, reading.Boards[i-1])
		} else if board, err := r.board(p, s); err == nil {
			reading.Boards = append(reading.Boards, board)
		} else {
			// No board of this size can exist, so no text can hold one.
			return Reading{}
		}
		if p.flaw != "" {
			reading.Flaws[i] = p.flaw
		} else if r.padding != (padding{}) && p.spills(r.padding, r.isDead) {
			reading.Flaws[i] = "has live cells outside the grid"
		}
	}
	return reading
}

func (r *reader) board(p picture, s size) (*engine.Board, error) {
	board, err := engine.NewBoard(engine.Grid{Rows: s.rows, Columns: s.columns})
	for i := 0; i < s.rows && err == nil; i++ {
		cells := p.rows[r.padding.before+i].cells[r.padding.before:]
		for j := 0; j < s.columns && err == nil; j++ {
			if state := r.meaning[cells[j]]; state != engine.Dead {
				err = board.Set(engine.Point{Row: i, Column: j}, state)
			}
		}
	}
	return board, err
}
