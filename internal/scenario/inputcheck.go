package scenario

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// noteUnreachedSeeds warns of cases that differ in a seed that programs are
// never told of, since no program could be right on both.
func (l *loader) noteUnreachedSeeds() {
	first := map[*yamlform.Value]*caseDraft{}
	for _, d := range l.drafts {
		if d.Program == nil || d.HasInput() {
			continue
		}
		program := d.keys.Get("program")
		if other := first[program]; other == nil {
			first[program] = d
		} else if other.Automaton.Grid == d.Automaton.Grid && !other.Seed.Board.Equal(d.Seed.Board) {
			l.note("the cases %q and %q have different seeds, but programs are given neither; "+
				"add program.input, or put .Cells in program.stdin", other.Name, d.Name)
			return
		}
	}
}

// checkWritable tries the format on a seed that is small, and else on a small
// board of the same kind, so that loading makes no large text.
func (l *loader) checkWritable(d *caseDraft) {
	const small = 1 << 12
	c, g := *d.Case, d.Automaton.Grid
	isShortList := listsPairs(c.Program.InputFormat) && c.Seed.Board.Population() <= small
	// A tree on the plane may be too wide for the format, though its file is small.
	if area(g) > small || g.Infinite && !isShortList && !d.built.hasTree {
		g.Rows, g.Columns, g.Layers = min(g.Rows, 2), min(g.Columns, 2), min(g.Layers, 2)
		standIn, err := engine.NewBoard(g)
		if err != nil || standIn.Set(engine.Point{}, max(d.built.highest, engine.Alive)) != nil {
			return
		}
		c.Seed = Seed{Board: standIn}
	}
	if _, err := c.inputFile(); err != nil {
		l.Fail(d.keys.Get("program").Get("input").Get("format").At, "%v", err)
	}
}
