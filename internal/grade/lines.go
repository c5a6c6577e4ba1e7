package grade

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/diagnose/locate"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// The lines at fault are sought once a mark is settled, so that nothing here can change one.

// withLines returns the diagnosis with the lines at fault. A failure costs lines and nothing else.
func (j *job) withLines(
	ctx context.Context, found explanation, judgement *judge.Judgement, runs []runRecord,
) *result.Diagnosis {
	if j.command != nil || judgement.Verdict == result.Pass {
		return found.diagnosis
	}
	d, err := j.withMistakeLines(ctx, found, judgement)
	isCrash := func(c result.CaseGrade) bool { return c.Verdict == result.Crashed }
	if err == nil && found.model != nil && slices.ContainsFunc(judgement.Cases, isCrash) {
		// A diagnosis from the cache has run no probe, and so has not set crashedProbe.
		_, err = found.model()
	}
	if err == nil {
		d, err = j.withFault(ctx, d, judgement, runs)
	}
	if err != nil && ctx.Err() == nil {
		j.store.lineError.CompareAndSwap(nil, &err)
	}
	return d
}

func (g *grading) warnOfLines() {
	if g.store == nil {
		return
	}
	if err := g.store.lineError.Load(); err != nil {
		g.warn("a search for the line at fault failed; no grade is affected: %v", *err)
	}
}

func (j *job) withMistakeLines(
	ctx context.Context, found explanation, judgement *judge.Judgement,
) (*result.Diagnosis, error) {
	isWanted := j.FindLines || j.scenario.Grading.Feedback == result.FeedbackLines
	if !isWanted || j.marksFirst || len(found.diagnosis.Proved()) == 0 {
		return found.diagnosis, nil
	}
	d, key := *found.diagnosis, cache.NewKey([]byte("lines"), found.key[:])
	if kept, hit := cache.Get[result.Diagnosis](j.store.cache, key); hit {
		return &kept, nil
	}
	model, err := found.model()
	if model == nil || err != nil {
		return found.diagnosis, err
	}
	project, err := j.projectFor(ctx, model.Like())
	if err != nil {
		return found.diagnosis, err
	}
	try := func(ctx context.Context, edited fileset.Set, among []result.MistakeID) (locate.Outcome, error) {
		return j.variant(edited, source.Unchecked).tryEdit(ctx, model, judgement, among)
	}
	if d.Mistakes, err = locate.Search(ctx, project, model.Like(), d.Mistakes, try); err != nil {
		return found.diagnosis, err
	}
	if !j.uncacheable {
		keep(j.store, key, d)
	}
	return &d, nil
}

// variant returns a job that builds and runs other files in the student's place. It leaves no
// note, and keeps nothing in the cache.
func (j *job) variant(files fileset.Set, check source.Check) *job {
	b := *j.batch
	b.grading = &grading{Request: j.Request, suite: j.suite, store: &store{}}
	return &job{
		batch: &b, assignment: j.assignment, student: j.student, programs: map[recipe]*builtProgram{},
		files: files, check: check,
	}
}

// errNotBuilt says that a variant does not compile.
var errNotBuilt = errors.New("the edited program does not compile")

// runVariant runs a variant on a case.
func (j *job) runVariant(ctx context.Context, c *scenario.Case) (execution.Run, error) {
	p, err := j.programFor(ctx, c)
	if err != nil {
		return execution.Run{}, err
	}
	if p.Failure != "" {
		return execution.Run{}, errNotBuilt
	}
	run, err := j.run(ctx, c, firstRun)
	return run.Run, err
}

// tryEdit tests a variant against the model. Its output is read as the student's own was.
func (j *job) tryEdit(
	ctx context.Context, model *diagnose.Model, judgement *judge.Judgement, among []result.MistakeID,
) (outcome locate.Outcome, err error) {
	probe := func(ctx context.Context, key *answer.Key) (diagnose.Observation, error) {
		run, err := j.runVariant(ctx, key.Case)
		if err != nil {
			return diagnose.Observation{}, err
		}
		outcome.Stopped = run.Ending != execution.Finished && run.Ending != execution.Failed
		return observation(judgement.Observe(judge.Run{Key: key, Run: run})), nil
	}
	removed, err := model.Removed(ctx, probe, among)
	if errors.Is(err, errNotBuilt) {
		return locate.Outcome{}, nil
	}
	outcome.Removed = removed
	return outcome, err
}

// addLinesInTimeLeft is for a class with a deadline, where a search must take no time from a mark. It
// grades the wrong programs once more, now with their searches, and keeps only the diagnoses.
func (b *batch) addLinesInTimeLeft(
	ctx context.Context, graded []result.Submission, students []roster.Student, assignments []*assignment,
) {
	b.marksFirst = false
	var group errgroup.Group
	group.SetLimit(b.suite.Options.Workers())
	for i := range graded {
		s := &graded[i]
		if !mayHaveLines(s.Verdict) {
			continue
		}
		isTheirs := func(student roster.Student) bool { return student.ID == s.ID }
		isIts := func(a *assignment) bool { return filepath.ToSlash(a.scenario.File) == s.Scenario }
		student, a := students[slices.IndexFunc(students, isTheirs)], assignments[slices.IndexFunc(assignments, isIts)]
		group.Go(func() error {
			again, err := b.gradeOne(ctx, student, a)
			sameID := func(a, b result.Mistake) bool { return a.ID == b.ID }
			agrees := slices.EqualFunc(again.Diagnosis.Proved(), s.Diagnosis.Proved(), sameID)
			if agrees && again.Verdict == s.Verdict && again.Diagnosis != nil {
				s.Diagnosis = again.Diagnosis
			}
			return err
		})
	}
	// The one error is that ctx has ended, and every mark is already in.
	_ = group.Wait()
}

func mayHaveLines(v result.Verdict) bool { return diagnose.CanExplain(v) || v == result.NoBoard }
