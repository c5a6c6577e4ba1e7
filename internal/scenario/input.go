package scenario

import "github.com/lifecheck/lifecheck/engine"

// noteUnreachedSeeds warns of cases that differ in a seed that programs are
// never told of, since no program could be right on both.
func (l *loader) noteUnreachedSeeds() {
	first := map[*value]*draft{}
	for _, d := range l.drafts {
		if d.Program == nil || d.HasInput() {
			continue
		}
		program := d.keys.get("program")
		if other := first[program]; other == nil {
			first[program] = d
		} else if other.Automaton.Grid == d.Automaton.Grid && !other.Seed.Board.Equal(d.Seed.Board) {
			l.note("the cases %q and %q have different seeds, but programs are given neither; add program.input, or put .Cells in program.stdin", other.Name, d.Name)
			return
		}
	}
}

// checkWritable tries the format on a seed that is small, and else on a small
// board of the same kind, so that loading makes no large text.
func (l *loader) checkWritable(d *draft) {
	const small = 1 << 12
	c, g := *d.Case, d.Automaton.Grid
	if area(g) > small || g.Infinite && (c.Seed.Board.Population() > small || !listsPairs(c.Program.InputFormat)) {
		g.Rows, g.Columns, g.Layers = min(g.Rows, 2), min(g.Columns, 2), min(g.Layers, 2)
		stand, err := engine.NewBoard(g)
		if err != nil || stand.Set(engine.Point{}, max(d.sown.highest, engine.Alive)) != nil {
			return
		}
		c.Seed = Seed{Board: stand}
	}
	if _, err := c.inputFile(); err != nil {
		l.fail(d.keys.get("program").get("input").get("format").at, "%v", err)
	}
}
