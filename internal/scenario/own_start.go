package scenario

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

var starts = []string{"given", "own"}

// choosesOwnStart reports whether the case says `program.start: own`.
func (d *caseDraft) choosesOwnStart() bool {
	return yamlform.As(d.keys.Get("program").Get("start"), yamlform.Word(starts...), "") == "own"
}

// sampleStart gives a case whose program chooses its start, and which has no seed, a
// start for its golden file and its handout.
func (l *loader) sampleStart(d *caseDraft) {
	grid := d.Automaton.Grid
	if d.keys.Get("seed") != nil || !d.choosesOwnStart() || grid.Infinite {
		return
	}
	// Life is liveliest when about a third of the cells are alive.
	const density = 0.35
	last := engine.Point{Row: grid.Rows - 1, Column: grid.Columns - 1, Layer: max(grid.Layers, 1) - 1}
	board, err := engine.NewBoard(grid)
	if err == nil {
		err = pattern.Soup(board, engine.Box{Max: last}, density, "sample")
	}
	if err != nil {
		l.Fail(d.keys.Get("program").Get("start").At, "%v", err)
		return
	}
	d.Seed = Seed{Board: board}
}

// checkOwnStart refuses a case in which the program's first board would not give its whole start.
func (l *loader) checkOwnStart(d *caseDraft, v *yamlform.Value) {
	o := d.Output
	listsStart := o.Show == ShowList && len(o.List) > 1 && o.List[0] == 0
	switch {
	case !d.Program.OwnStart:
	case d.Automaton.Rule.Table != nil:
		l.Fail(v.At, "under a rule of named states a program cannot choose its start; remove this key, and add a seed")
	case d.HasInput():
		l.Fail(v.At, "the program is given its start, so it cannot choose one; remove this key, or the input")
	case o.Show != ShowAll && !listsStart:
		l.Fail(v.At, `a program that chooses its start must print it, and later generations; `+
			`set output.show to "all", or to a list such as [0, 5]`)
	case d.Automaton.Grid.Infinite || o.Window != nil:
		l.Fail(v.At, "a program that chooses its start must print the whole grid; "+
			"give the grid a size, and remove any output.window")
	}
}
