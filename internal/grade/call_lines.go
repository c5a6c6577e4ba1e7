package grade

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/locate"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/judge/calls"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// withCallEdits adds to the diagnosis of some functions the lines whose edits make every call right.
func (j *job) withCallEdits(
	ctx context.Context, s result.Submission, obstacles []execution.Obstacle, made []failedRun,
) *result.Diagnosis {
	if !j.seeksEdits(s.Verdict, s.Diagnosis, obstacles) {
		return s.Diagnosis
	}
	var keys []cache.Key
	for _, run := range made {
		keys = append(keys, run.key)
	}
	search := func(d *result.Diagnosis) (locate.Found, error) { return j.searchCalls(ctx, d) }
	d, err := j.withEdits(s.Diagnosis, keys, search)
	j.noteLineError(ctx, err)
	return d
}

func (j *job) searchCalls(ctx context.Context, d *result.Diagnosis) (none locate.Found, err error) {
	tester := &callTester{job: j, mistakes: d.Proved(), missing: map[*scenario.Case]int{}}
	if tester.starts, err = j.casesAndFreshStarts(); tester.starts == nil {
		return none, err
	}
	p := locate.Program{Like: tester.starts[0], Mistakes: tester.mistakes}
	if p.Project, err = j.projectFor(ctx, p.Like); err != nil {
		return none, err
	}
	if p.Symptom, err = tester.symptomOf(ctx, j); err != nil || p.Symptom.Stage == locate.Right {
		return none, err
	}
	p.Symptom.Crash = d.At
	lines, err := locate.Search(ctx, p, tester.try)
	isPlaced := func(m result.Mistake) bool { return m.At != nil }
	if err != nil || lines.Slips == nil && !slices.ContainsFunc(lines.Mistakes, isPlaced) {
		return none, err
	}
	// If the functions fail only by chance, an edit that changes nothing may have seemed to mend them.
	again, err := glance(ctx, j.variant(j.files, source.Unchecked), tester.starts[p.Symptom.Run])
	if again.Failed == 0 {
		return none, err
	}
	return lines, err
}

// callTester tests the edits of one student's functions.
type callTester struct {
	job      *job
	mistakes []result.Mistake
	starts   []*scenario.Case
	// missing counts, for each start so far, the calls that the student's own files lack.
	missing map[*scenario.Case]int
}

// try is a locate.Try. Without its only mistake, a model is the right program.
func (t *callTester) try(
	ctx context.Context, edited fileset.Set, _ locate.Symptom, among []result.MistakeID,
) (outcome locate.Outcome, err error) {
	outcome.Symptom, err = t.symptomOf(ctx, t.job.variant(edited, source.Unchecked))
	if outcome.Stage == locate.Right && len(t.mistakes) == 1 && len(among) == 1 {
		outcome.Removed = among[0]
	}
	return outcome, ignoreNotBuilt(err)
}

// symptomOf makes the calls on one start after another, until one fails.
func (t *callTester) symptomOf(ctx context.Context, tested *job) (locate.Symptom, error) {
	for i, c := range t.starts {
		tally, err := glance(ctx, tested, c)
		if err != nil {
			return locate.Symptom{}, err
		}
		if err := t.refuseLostFunction(ctx, c, tally); err != nil {
			return locate.Symptom{}, err
		}
		if tally.Failed > 0 {
			return locate.Symptom{Stage: stageOf(tally.Verdict), Run: i, Hidden: c.Hidden, Wrong: tally.Failed}, nil
		}
	}
	return locate.Symptom{Stage: locate.Right}, nil
}

// refuseLostFunction keeps an edit from mending a function by hiding it.
func (t *callTester) refuseLostFunction(ctx context.Context, c *scenario.Case, tally calls.Tally) error {
	if _, isKnown := t.missing[c]; tally.Missing > 0 && !isKnown {
		own, err := glance(ctx, t.job, c)
		if err != nil {
			return err
		}
		t.missing[c] = own.Missing
	}
	if tally.Missing > t.missing[c] {
		return fmt.Errorf("%w: a function is gone", errNotBuilt)
	}
	return nil
}

// glance makes the calls of one start, in the student's own job or in a variant of it.
func glance(ctx context.Context, tested *job, c *scenario.Case) (calls.Tally, error) {
	run := func(c *scenario.Case, some []scenario.Call, _ bool) (execution.Run, error) {
		return tested.runVariant(ctx, c, some...)
	}
	return calls.Glance(ctx, calls.Work{Run: run}, c)
}

// stageOf takes the verdict of a call that fails.
func stageOf(v result.Verdict) locate.Stage {
	switch v {
	case result.WrongStats:
		return locate.WrongStats
	case result.WrongBoard:
		return locate.WrongBoard
	case result.NoBoard:
		return locate.NoBoard
	case result.Crashed:
		return locate.Crashed
	}
	return locate.Stopped
}
