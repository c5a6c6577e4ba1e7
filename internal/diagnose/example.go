package diagnose

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxExampleCells is the most cells in an example that no model stands behind.
const maxExampleCells = 24

// exampleOf returns nil for a run that printed boards and gave no answer, since an example
// shows either the program's answer or that it printed no board.
func exampleOf(r *run) *result.Example {
	if !r.finished() && !r.printsNoBoard() {
		return nil
	}
	want := r.expected()
	e := &result.Example{Start: result.Board{RLE: pattern.Encode(r.key.Case.Seed.Board)}, Expected: want.Record()}
	if r.finished() {
		e.Actual = &result.Board{Generation: want.Generation, RLE: pattern.Encode(r.last())}
	}
	return e
}

func (r *run) printsNoBoard() bool { return len(r.Boards) == 0 && !r.Unread }

// failsPlainly reports whether a run can be shown as an example with no model behind it. One
// that prints too few boards has none to set against the last generation.
func (r *run) failsPlainly() bool {
	return r.Crashed && r.printsNoBoard() || r.endsWrong() && len(r.Boards) >= len(r.key.Shown)
}

// smallestFailure finds a start of few cells from which a model ends on a wrong
// board, or nil. It runs only models.
func (d *diagnoser) smallestFailure(set mistake.Set, pool []*plan.Seed) (*plan.Setting, []engine.Point) {
	s := d.exampleSetting()
	if s == nil || set.Len() == 0 || d.crash.least > 0 {
		return nil, nil
	}
	rng := plan.RNG(3 << 40)
	seeds := make([]*plan.Seed, d.PoolSize(384))
	for i := range seeds {
		cells := plan.Clump(&s.Right, &rng, 3+i%4, i < len(seeds)/3)
		seeds[i] = &plan.Seed{Setting: s, Start: model.Start{Cells: d.crash.avoid(&s.Right, cells, &rng)}}
	}
	got, want := d.OutcomesFrom(set, seeds), d.OutcomesFrom(mistake.Set{}, seeds)
	// An example is the better for showing each mistake, and for having something to see.
	merits := make([]int, len(seeds))
	for _, m := range set.Indexes() {
		for i, o := range d.OutcomesFrom(set.Without(m), seeds) {
			if s.EndDifferently(o, got[i]) {
				merits[i] += 4
			}
		}
	}
	best := -1
	for i, seed := range seeds {
		merits[i] += min(want[i].Last.Population(), 1)*3 + min(got[i].Last.Population(), 1) - 2*len(seed.Cells)
		if len(seed.Cells) > 0 && s.EndDifferently(got[i], want[i]) && (best < 0 || merits[i] > merits[best]) {
			best = i
		}
	}
	if best >= 0 {
		return s, seeds[best].Cells
	}

	fails := func(starts [][]engine.Point) int {
		seeds := plan.SeedsOf(s, starts)
		got, want := d.OutcomesFrom(set, seeds), d.OutcomesFrom(mistake.Set{}, seeds)
		for i := range seeds {
			if s.EndDifferently(got[i], want[i]) {
				return i
			}
		}
		return -1
	}
	var starts [][]engine.Point
	for _, seed := range pool {
		if seed.Setting == s {
			// The example is a picture, which a student will read row by row.
			starts = append(starts, s.Right.CellsOf(s.Right.BitsOf(seed.Cells)))
		}
	}
	slices.SortStableFunc(starts, func(a, b []engine.Point) int { return cmp.Compare(len(a), len(b)) })
	if i := fails(starts); i >= 0 {
		return s, plan.Shrink(starts[i], d.PoolSize(256)/2, fails)
	}
	return nil, nil
}

// exampleByProbes shrinks a failing start with the runs that are left.
func (d *diagnoser) exampleByProbes() *result.Example {
	s := d.exampleSetting()
	if s == nil {
		return nil
	}
	smallest := func() *run {
		var best *run
		for _, r := range d.runs {
			if r.setting == s && r.isPublic() && r.failsPlainly() && (best == nil || r.startSize() < best.startSize()) {
				best = r
			}
		}
		return best
	}
	if slices.ContainsFunc(d.runs, (*run).endsWrong) {
		p, rng := &s.Right, plan.RNG(4<<40)
		d.runProbe(s, plan.Pentomino(p))
		for _, style := range []plan.Style{plan.Rim, plan.Patches, plan.Medium} {
			if smallest() == nil {
				d.runProbe(s, style.Draw(p, &rng))
			}
		}
		if r := smallest(); r != nil && r.endsWrong() && r.startSize() > len(plan.Pentomino(p)) {
			d.shrinkByProbes(r)
		}
	}
	if r := smallest(); r != nil && r.startSize() <= maxExampleCells {
		return exampleOf(r)
	}
	return nil
}

// shrinkByProbes keeps the cells nearest to where the board went wrong, twice as
// many each time until they fail too, and then takes out what it can.
func (d *diagnoser) shrinkByProbes(r *run) {
	s := r.setting
	fails := func(cells []engine.Point) bool {
		r := d.runProbe(s, s.Right.CellsOf(s.Right.BitsOf(cells)))
		return r != nil && r.endsWrong()
	}
	wrong := wrongCells(r.expected().Pictures[0], r.last())
	cells := slices.Clone(r.key.Case.Seed.Cells())
	if len(wrong) > 0 {
		centre, origin := wrong[len(wrong)/2], plan.Window(s.Like).Min
		distance := func(c engine.Point) int {
			rows, columns := c.Row-origin.Row-centre.Row, c.Column-origin.Column-centre.Column
			return rows*rows + columns*columns
		}
		slices.SortStableFunc(cells, func(a, b engine.Point) int { return cmp.Compare(distance(a), distance(b)) })
	}
	for n := 6; n < len(cells); n *= 2 {
		if fails(cells[:n]) {
			cells = cells[:n]
		}
	}
	plan.Shrink(cells, maxProbes, func(lists [][]engine.Point) int {
		for i, list := range slices.Backward(lists) {
			if fails(list) {
				return i
			}
		}
		return -1
	})
}
