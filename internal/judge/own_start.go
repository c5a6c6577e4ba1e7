package judge

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// FromOwnStart returns a run with the right answer to the start that the program chose, which
// is its first board. A run whose start is given, or that printed no board, is returned as it is.
func FromOwnStart(ctx context.Context, run Run) (Run, error) {
	r := newCaseRun(run)
	if !r.choosesStart() || !r.output.found {
		return run, nil
	}
	rate := func(reading layout.Reading) layout.Rating {
		key, err := r.answerTo(ctx, reading)
		if err != nil {
			return layout.Rating{} // The call below returns that error.
		}
		trial := *r
		trial.Key, trial.boards = key, &boardKey{Key: key}
		return trial.rate(reading)
	}
	learned := layout.Learn([]layout.Sample{{Text: r.output.text, Form: r.form, Rate: rate}})
	key, err := r.answerTo(ctx, learned.Read(r.output.text, r.form))
	return Run{Key: key, Run: run.Run}, err
}

func (r *caseRun) choosesStart() bool {
	return r.Key.Case.Program != nil && r.Key.Case.Program.OwnStart
}

// answerTo works out what should follow from the first board of a reading.
func (r *caseRun) answerTo(ctx context.Context, reading layout.Reading) (*answer.Key, error) {
	frames := r.boards.frames(reading)
	if len(frames) == 0 {
		return r.Key, nil
	}
	own := *r.Key.Case
	own.Seed, own.Expect = scenario.Seed{Board: r.wholeBoard(frames[0])}, nil
	if own.Seed.Board == nil {
		return r.Key, nil
	}
	return answer.Compute(ctx, &own, true)
}

// holdForWeakStart holds right boards that a wrong program would also print from the
// starts that this one chose.
func (j *Judgement) holdForWeakStart(ctx context.Context) error {
	runs := slices.DeleteFunc(slices.Clone(j.runs), func(r *caseRun) bool { return !r.choosesStart() })
	if len(runs) == 0 || slices.ContainsFunc(runs, (*caseRun).isWrong) {
		return nil
	}
	for _, wrong := range nearMisses(runs[0].Key.Case.Automaton) {
		shown, err := showsMistake(ctx, runs, wrong)
		if err != nil {
			return err
		}
		if !shown {
			j.hold(result.HeldWeakStart, "The boards follow from the program's own start, but so they would with "+
				wrong.name+". Read the code, and set the mark.")
			break
		}
	}
	return nil
}

// nearMiss is one usual mistake, as a change to an automaton.
type nearMiss struct {
	name  string
	apply func(*engine.Automaton)
}

// nearMisses lists other edges, the other update, and each limit of the rule moved by one.
func nearMisses(right engine.Automaton) []nearMiss {
	misses := []nearMiss{
		{"other edges", func(a *engine.Automaton) {
			if a.Edges == engine.EdgesDead {
				a.Edges = engine.EdgesWrap
			} else {
				a.Edges = engine.EdgesDead
			}
		}},
		{"another order of update", func(a *engine.Automaton) { a.Update = engine.InPlace - a.Update }},
	}
	for _, n := range atLimits(right.Rule.Born, len(right.Neighbours())) {
		misses = append(misses, nearMiss{"another rule for birth", func(a *engine.Automaton) {
			a.Rule.Born = toggled(a.Rule.Born, n)
		}})
	}
	for _, n := range atLimits(right.Rule.Survives, len(right.Neighbours())) {
		misses = append(misses, nearMiss{"another rule for survival", func(a *engine.Automaton) {
			a.Rule.Survives = toggled(a.Rule.Survives, n)
		}})
	}
	return misses
}

// atLimits returns the counts, up to most, whose outcome is not that of the count above or below.
func atLimits(counts []int, most int) []int {
	var limits []int
	for n := 1; n <= most; n++ {
		if slices.Contains(counts, n) != slices.Contains(counts, n-1) {
			limits = append(limits, n-1, n)
		}
	}
	return slices.Compact(limits)
}

func toggled(counts []int, n int) []int {
	if i := slices.Index(counts, n); i >= 0 {
		return slices.Delete(slices.Clone(counts), i, i+1)
	}
	return slices.Sorted(slices.Values(append(slices.Clone(counts), n)))
}

// showsMistake reports whether a program with the mistake would have printed other boards in any run.
func showsMistake(ctx context.Context, runs []*caseRun, wrong nearMiss) (bool, error) {
	for _, r := range runs {
		c := *r.Key.Case
		wrong.apply(&c.Automaton)
		if possible := c.Automaton.Validate() == nil; !possible {
			return true, nil
		}
		key, err := answer.Compute(ctx, &c, false)
		if err != nil {
			return false, err
		}
		same := func(a, b answer.Frame) bool { return frame{pictures: a.Pictures}.is(b) }
		if !slices.EqualFunc(key.Shown, r.Key.Shown, same) {
			return true, nil
		}
	}
	return false, nil
}
