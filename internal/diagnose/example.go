package diagnose

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxExampleCells is the most cells in an example that no model stands behind.
const maxExampleCells = 24

// exampleOf returns nil for a run that printed boards and gave no answer, since an example
// shows either the program's answer or that it printed no board.
func exampleOf(t *trial) *result.Example {
	if !t.finished() && !t.printsNoBoard() {
		return nil
	}
	want := t.expected()
	e := &result.Example{Start: result.Board{RLE: pattern.Encode(t.key.Case.Seed.Board)}, Expected: want.Record()}
	if t.finished() {
		e.Actual = &result.Board{Generation: want.Generation, RLE: pattern.Encode(t.last())}
	}
	return e
}

func (t *trial) printsNoBoard() bool { return len(t.Boards) == 0 && !t.Unread }

// failsPlainly reports whether a run can be shown as an example with no model behind it. One
// that prints too few boards has none to set against the last generation.
func (t *trial) failsPlainly() bool {
	return t.Crashed && t.printsNoBoard() || t.endsWrong() && len(t.Boards) >= len(t.key.Shown)
}

// smallestFailure finds a start of few cells from which a model ends on a wrong
// board, or nil. It runs only models.
func (q *inquiry) smallestFailure(set mistake.Set, pool []*seed) (*setting, []engine.Point) {
	s := q.showable()
	if s == nil || set.Len() == 0 || q.crash.least > 0 {
		return nil, nil
	}
	d := dice(3 << 40)
	seeds := make([]*seed, q.poolSize(384))
	for i := range seeds {
		cells := clump(&s.Right, &d, 3+i%4, i < len(seeds)/3)
		seeds[i] = &seed{setting: s, Start: model.Start{Cells: q.crash.avoid(&s.Right, cells, &d)}}
	}
	got, want := q.outcomes(set, seeds), q.outcomes(mistake.Set{}, seeds)
	// An example is the better for showing each mistake, and for having something to see.
	merits := make([]int, len(seeds))
	for _, m := range set.Indexes() {
		for i, o := range q.outcomes(set.Without(m), seeds) {
			if s.differ(o, got[i]) {
				merits[i] += 4
			}
		}
	}
	best := -1
	for i, seed := range seeds {
		merits[i] += min(want[i].Last.Population(), 1)*3 + min(got[i].Last.Population(), 1) - 2*len(seed.Cells)
		if len(seed.Cells) > 0 && s.differ(got[i], want[i]) && (best < 0 || merits[i] > merits[best]) {
			best = i
		}
	}
	if best >= 0 {
		return s, seeds[best].Cells
	}

	fails := func(starts [][]engine.Point) int {
		seeds := seedsOf(s, starts)
		got, want := q.outcomes(set, seeds), q.outcomes(mistake.Set{}, seeds)
		for i := range seeds {
			if s.differ(got[i], want[i]) {
				return i
			}
		}
		return -1
	}
	var starts [][]engine.Point
	for _, seed := range pool {
		if seed.setting == s {
			// The example is a picture, which a student will read row by row.
			starts = append(starts, s.Right.CellsOf(s.Right.BitsOf(seed.Cells)))
		}
	}
	slices.SortStableFunc(starts, func(a, b []engine.Point) int { return cmp.Compare(len(a), len(b)) })
	if i := fails(starts); i >= 0 {
		return s, shrink(starts[i], q.poolSize(256)/2, fails)
	}
	return nil, nil
}

func seedsOf(s *setting, starts [][]engine.Point) []*seed {
	seeds := make([]*seed, len(starts))
	for i, cells := range starts {
		seeds[i] = &seed{setting: s, Start: model.Start{Cells: cells}}
	}
	return seeds
}

// exampleByRuns shrinks a failing start with the runs that are left.
func (q *inquiry) exampleByRuns() *result.Example {
	s := q.showable()
	if s == nil {
		return nil
	}
	smallest := func() *trial {
		var best *trial
		for _, t := range q.trials {
			if t.setting == s && t.public() && t.failsPlainly() && (best == nil || t.size() < best.size()) {
				best = t
			}
		}
		return best
	}
	if slices.ContainsFunc(q.trials, (*trial).endsWrong) {
		p, d := &s.Right, dice(4<<40)
		q.run(s, pentomino(p))
		for _, st := range []style{rim, patches, medium} {
			if smallest() == nil {
				q.run(s, st.draw(p, &d))
			}
		}
		if t := smallest(); t != nil && t.endsWrong() && t.size() > len(pentomino(p)) {
			q.shrinkByRuns(t)
		}
	}
	if t := smallest(); t != nil && t.size() <= maxExampleCells {
		return exampleOf(t)
	}
	return nil
}

// shrinkByRuns keeps the cells nearest to where the board went wrong, twice as
// many each time until they fail too, and then takes out what it can.
func (q *inquiry) shrinkByRuns(t *trial) {
	s := t.setting
	fails := func(cells []engine.Point) bool {
		t := q.run(s, s.Right.CellsOf(s.Right.BitsOf(cells)))
		return t != nil && t.endsWrong()
	}
	wrong := wrongCells(t.expected().Pictures[0], t.last())
	cells := slices.Clone(t.key.Case.Seed.Cells())
	if len(wrong) > 0 {
		centre, origin := wrong[len(wrong)/2], window(s.like).Min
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
	shrink(cells, maxRuns, func(lists [][]engine.Point) int {
		for i, list := range slices.Backward(lists) {
			if fails(list) {
				return i
			}
		}
		return -1
	})
}
