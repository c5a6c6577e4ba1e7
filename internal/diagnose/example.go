package diagnose

import (
	"cmp"
	"math"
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

// failsPlainly reports whether a run can be shown as an example with no model behind it. One
// that prints too few boards has none to set against the last generation.
func (r *run) failsPlainly() bool {
	if r.Crashed {
		return r.printsNoBoard()
	}
	return r.endsWrong() && len(r.Boards) >= len(r.key.Shown)
}

// smallestFailure finds a start of few cells from which a model ends on a wrong
// board, or nil. It runs only models.
func (d *diagnoser) smallestFailure(set mistake.Set, pool []*plan.Seed) (*plan.Setting, []engine.Point) {
	s := d.exampleSetting()
	if s == nil || set.Len() == 0 || d.crash.least > 0 {
		return nil, nil
	}
	if cells := d.bestFailingClump(set, s); cells != nil {
		return s, cells
	}
	fails := func(starts [][]engine.Point) int {
		seeds := s.NewSeeds(starts...)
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
			starts = append(starts, plan.RowByRow(&s.Right, seed.Cells))
		}
	}
	slices.SortStableFunc(starts, func(a, b []engine.Point) int { return cmp.Compare(len(a), len(b)) })
	if i := fails(starts); i >= 0 {
		return s, plan.Shrink(starts[i], d.ShrinkRounds(), fails)
	}
	return nil, nil
}

// What makes a good example: it shows each mistake, has something to see, and is small.
const (
	meritPerMistake   = 4
	meritLiveExpected = 3
	meritLiveActual   = 1
	meritPerCell      = -2
)

// bestFailingClump returns the clump of 3 to 6 cells that best shows a model's mistakes, or nil.
func (d *diagnoser) bestFailingClump(set mistake.Set, s *plan.Setting) []engine.Point {
	const clumps = 6 * model.Lanes
	rng := plan.ForModelExample
	seeds := make([]*plan.Seed, d.PoolSize(clumps))
	for i := range seeds {
		// The central clumps come first, so that they win a tie.
		central := i < len(seeds)/3
		cells := plan.Clump(&s.Right, &rng, 3+i%4, central)
		seeds[i] = s.NewSeed(d.crash.avoid(&s.Right, cells, &rng))
	}
	got, want := d.OutcomesFrom(set, seeds), d.OutcomesFrom(mistake.Set{}, seeds)
	merits := make([]int, len(seeds))
	for _, m := range set.Indexes() {
		for i, o := range d.OutcomesFrom(set.Without(m), seeds) {
			if s.EndDifferently(o, got[i]) {
				merits[i] += meritPerMistake
			}
		}
	}
	var best []engine.Point
	most := math.MinInt
	for i, seed := range seeds {
		merit := merits[i] + meritPerCell*len(seed.Cells)
		if want[i].Last.Population() > 0 {
			merit += meritLiveExpected
		}
		if got[i].Last.Population() > 0 {
			merit += meritLiveActual
		}
		fails := len(seed.Cells) > 0 && s.EndDifferently(got[i], want[i])
		if fails && merit > most {
			best, most = seed.Cells, merit
		}
	}
	return best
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
			usable := r.setting == s && r.isPublic() && r.failsPlainly()
			if usable && (best == nil || r.startSize() < best.startSize()) {
				best = r
			}
		}
		return best
	}
	if slices.ContainsFunc(d.runs, (*run).endsWrong) {
		p, rng := &s.Right, plan.ForProbedExample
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
		r := d.runProbe(s, plan.RowByRow(&s.Right, cells))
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
	// The first try has one cell more than the pentomino, which did not fail.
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
