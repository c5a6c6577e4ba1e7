package judge

import (
	"context"
	"iter"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// showsWork reports whether a program whose mistakes are unknown can be seen to step
// its start by its neighbours.
func (j *Judgement) showsWork(ctx context.Context) (bool, error) {
	ended := j.endedWell()
	statsAlone := !slices.ContainsFunc(j.marks, func(m caseMark) bool {
		return m.failure != result.NoBoard || m.Stats < 1
	})
	provenByStats := statsAlone && j.inputTested
	if provenByStats || slices.ContainsFunc(j.runs, (*caseRun).printsUnpublishedGeneration) {
		return true, nil
	}
	i := slices.IndexFunc(ended, func(r *caseRun) bool { return r.Key.Case.HasInput() && r.lastFrame() != nil })
	if i < 0 || j.work.Probe == nil {
		return false, nil
	}
	for c, err := range nudgedCases(ctx, ended[i].Key) {
		if err != nil {
			return false, err
		}
		nudged, err := j.probe(c)
		if err != nil {
			return false, err
		}
		if last := nudged.lastFrame(); last != nil && spreadsNearby(c.Automaton.Rule, *ended[i].lastFrame(), *last) {
			return true, nil
		}
	}
	return false, nil
}

// printsUnpublishedGeneration reports whether a run has a true generation that
// cannot have been copied from the input or from a visible case.
func (r *caseRun) printsUnpublishedGeneration() bool {
	if c := r.Key.Case; c.HasInput() && !c.Hidden {
		return false
	}
	return slices.ContainsFunc(r.boards.frames(r.reading), func(f frame) bool {
		return holdsLife(f.pictures) && !r.isStart(f) && r.boards.occurrences(f) != nil
	})
}

// movedCell is how many cells of a start differ when one has moved.
const movedCell = 2

// spreadsNearby compares the boards from two starts that differ by one moved cell.
// Stepping by neighbours spreads the change, but not far. Copying or inverting the
// start does not spread it, and in a made-up board it changes everything or nothing.
func spreadsNearby(rule engine.Rule, a, b frame) bool {
	var cells, live int64
	for _, picture := range a.pictures {
		cells += int64(picture.Grid().Rows * picture.Grid().Columns)
		live += rule.Live(picture).Population()
	}
	changed := int64(differences(a.pictures, b.pictures).count)
	// Two unrelated boards differ in at least as many cells as are in the rarer state. Two
	// thirds of that leaves a margin for chance.
	rarer := min(live, cells-live)
	return changed > movedCell && changed < rarer*2/3
}

// nudgedCases yields a few cases that are the key's with one live cell moved to the side,
// each with another answer. They keep the number of cells, which a program may take for granted.
func nudgedCases(ctx context.Context, key *answer.Key) iter.Seq2[*scenario.Case, error] {
	if key.Case.Automaton.Rule.Table != nil {
		return swappedCases(ctx, key)
	}
	// Many moves leave no trace, so several are tried on the engine for each run of the program.
	const maxTries, maxRuns = 16, 4
	return func(yield func(*scenario.Case, error) bool) {
		seed, runs := key.Case.Seed, 0
		tries := min(len(seed.Cells()), maxTries)
		for try := range tries {
			cells := slices.Clone(seed.Cells())
			moved := &cells[try*len(cells)/tries]
			moved.Column++
			if !seed.Board.Grid().Contains(*moved) || seed.Board.Get(*moved) != engine.Dead {
				continue
			}
			c, err := key.Case.WithSeed(cells)
			var other *answer.Key
			if err == nil {
				other, err = answer.Compute(ctx, c, false)
			}
			if err == nil && sameAnswer(key, other) {
				continue
			}
			runs++
			if !yield(c, err) || runs == maxRuns {
				return
			}
		}
	}
}

// ignoresOwnStart is for a program whose cases cannot tell a stored answer from a
// computed one. It reports whether a start with another answer ends like the case.
func (j *Judgement) ignoresOwnStart(ctx context.Context) (bool, error) {
	ended := j.endedWell()
	i := slices.IndexFunc(ended, func(r *caseRun) bool { return r.Key.Case.HasInput() })
	if j.inputTested || i < 0 || j.work.Probe == nil {
		return false, nil
	}
	tried := false
	for c, err := range nudgedCases(ctx, ended[i].Key) {
		if err != nil {
			return false, err
		}
		nudged, err := j.probe(c)
		if err != nil || !nudged.endsLike(ended[i]) {
			return false, err
		}
		tried = true
	}
	return tried, nil
}

// probe runs the program on a start of lifecheck's own, and reads its output.
func (j *Judgement) probe(c *scenario.Case) (*caseRun, error) {
	run, err := j.work.Probe(c)
	if err != nil {
		return nil, err
	}
	return j.read(run), nil
}
