package judge

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/layout"
)

// frame is one printed generation: a picture for each layer.
type frame struct {
	pictures []*engine.Board
	flaw     string
}

func (f frame) is(right answer.Frame) bool {
	return f.flaw == "" && slices.EqualFunc(f.pictures, right.Pictures, (*engine.Board).Equal)
}

func holdsLife(pictures []*engine.Board) bool {
	return slices.ContainsFunc(pictures, func(b *engine.Board) bool { _, some := b.Bounds(); return some })
}

func showsLife(k *answer.Key) bool {
	return slices.ContainsFunc(k.Shown, func(f answer.Frame) bool { return holdsLife(f.Pictures) })
}

// rate says how well a layout's reading of the run fits the right answer, so that the best layout
// can be chosen. The likeness of a wrong reading is its share of right cells, and 1 more for each
// other sign that it is what the program meant.
func (r *caseRun) rate(reading layout.Reading) layout.Rating {
	if r.boards.match(reading).right {
		return layout.Rating{Right: true, Likeness: 2}
	}
	frames := r.boards.frames(reading)
	if len(frames) == 0 {
		return layout.Rating{}
	}
	first, last := frames[0], frames[len(frames)-1]
	right := lastShown(r.Key)
	cells := r.form.Rows * r.form.Columns * len(right.Pictures)
	likeness := 1 - float64(differences(last.pictures, right.Pictures).count)/float64(cells)
	// A wrong board may be nothing like the right one. The program's own count of it,
	// or a true generation before it, says more.
	if r.stats.Last == nil {
		r.stats.Last = r.output.stats(r.form)
	}
	board, rule := r.wholeBoard(last), r.Key.Case.Automaton.Rule
	if board != nil && r.stats.Last[population] == stat.Int(rule.Live(board).Population()) {
		likeness++
	}
	if holdsLife(first.pictures) && r.boards.occurrences(first) != nil {
		likeness++
	}
	return layout.Rating{Likeness: likeness}
}

// difference sums up how one frame differs from another.
type difference struct {
	count int
	// first is the first wrong cell, with its state as printed and as it should be.
	first       engine.Point
	got, wanted engine.State
}

func differences(got, want []*engine.Board) difference {
	var d difference
	for layer := range want {
		grid := want[layer].Grid()
		for row := range grid.Rows {
			for column := range grid.Columns {
				p := engine.Point{Row: row, Column: column}
				printed, right := got[layer].Get(p), want[layer].Get(p)
				if printed == right {
					continue
				}
				if d.count == 0 {
					d.first, d.got, d.wanted = engine.Point{Row: row, Column: column, Layer: layer}, printed, right
				}
				d.count++
			}
		}
	}
	return d
}

// wholeBoard returns the board that a frame shows, or nil where it shows only a window.
func (r *caseRun) wholeBoard(f frame) *engine.Board {
	c := r.Key.Case
	grid := c.Automaton.Grid
	if grid.Infinite || r.form.Rows != grid.Rows || r.form.Columns != grid.Columns {
		return nil
	}
	if grid.Layers == 0 && !c.Output.Age {
		return f.pictures[0]
	}
	board, err := engine.NewBoard(grid)
	if err != nil {
		return nil
	}
	for layer, picture := range f.pictures {
		for p, state := range picture.Cells() {
			p.Layer = layer
			if c.Output.Age {
				state = engine.Alive
			}
			if board.Set(p, state) != nil {
				return nil
			}
		}
	}
	return board
}
