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
	d := found.diagnosis
	var err error
	isCrash := func(c result.CaseGrade) bool { return c.Verdict == result.Crashed }
	if found.model != nil && slices.ContainsFunc(judgement.Cases, isCrash) {
		// A diagnosis from the cache has run no probe, and so has not set crashedProbe.
		_, err = found.model()
	}
	if err == nil {
		d, err = j.withFault(ctx, d, j.failedRuns(judgement, runs))
	}
	if err == nil && j.seeksEdits(judgement.Verdict, found.diagnosis, found.work.Obstacles) {
		keys := []cache.Key{found.key}
		for i := range runs {
			keys = append(keys, runs[i].key)
		}
		search := func(d *result.Diagnosis) (locate.Found, error) { return j.searchEdits(ctx, d, found, judgement) }
		d, err = j.withEdits(d, keys, search)
	}
	j.noteLineError(ctx, err)
	return d
}

func (j *job) noteLineError(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		j.store.lineError.CompareAndSwap(nil, &err)
	}
}

func (g *grading) warnOfLines() {
	if g.store == nil {
		return
	}
	if err := g.store.lineError.Load(); err != nil {
		g.warn("a search for the line at fault failed; no grade is affected: %v", *err)
	}
}

// seeksEdits reports whether the search is wanted, and may find something.
func (j *job) seeksEdits(v result.Verdict, d *result.Diagnosis, obstacles []execution.Obstacle) bool {
	isWanted := j.FindLines || j.scenario.Grading.Feedback == result.FeedbackLines
	// No edit supplies what the machine lacks.
	mayBeSlip := MayHaveLines(v) && isLasting(obstacles) && !j.uncacheable
	return isWanted && !j.marksFirst && (mayBeSlip || len(d.Proved()) > 0)
}

// withEdits adds the lines that edits prove to a diagnosis, which may be nil. They are cached
// under the keys of all that the diagnosis rests on.
func (j *job) withEdits(
	d *result.Diagnosis, keys []cache.Key, search func(*result.Diagnosis) (locate.Found, error),
) (*result.Diagnosis, error) {
	placed := result.Diagnosis{Mistakes: []result.Mistake{}}
	if d != nil {
		placed = *d
	}
	parts := [][]byte{[]byte("lines"), []byte(j.scenario.Digest())}
	for i := range keys {
		parts = append(parts, keys[i][:])
	}
	key := cache.NewKey(parts...)
	lines, hit := cache.Get[locate.Found](j.store.cache, key)
	if !hit {
		var err error
		if lines, err = search(&placed); err != nil {
			return d, err
		}
		if !j.uncacheable {
			keep(j.store, key, lines)
		}
	}
	if len(lines.Mistakes)+len(lines.Slips) == 0 {
		return d, nil
	}
	if len(lines.Mistakes) > 0 {
		placed.Mistakes = lines.Mistakes
	}
	placed.SetSlips(lines.Slips)
	return &placed, nil
}

func (j *job) searchEdits(
	ctx context.Context, d *result.Diagnosis, found explanation, judgement *judge.Judgement,
) (none locate.Found, err error) {
	var keys []*answer.Key
	for _, run := range found.work.Runs {
		keys = append(keys, run.Key)
	}
	tester := &editTester{job: j, judgement: judgement, symptoms: map[cache.Key]locate.Symptom{}}
	if tester.Examiner, err = j.examinerOf(ctx, keys); tester.Examiner == nil {
		return none, err
	}
	p := locate.Program{Like: tester.Like(), Mistakes: d.Proved()}
	if len(p.Mistakes) > 0 {
		if tester.model, err = found.model(); tester.model == nil || err != nil {
			return none, err
		}
	}
	if p.Project, err = j.projectFor(ctx, p.Like); err != nil {
		return none, err
	}
	// Read beside the fresh starts, its output may prove right, and then any edit would seem to mend it.
	if p.Symptom, err = tester.ownSymptom(ctx, found.work.Runs); err != nil || p.Symptom.Stage == locate.Right {
		return none, err
	}
	p.Symptom.Crash = d.At
	lines, err := locate.Search(ctx, p, tester.try)
	if err != nil || lines.Slips == nil {
		return lines, err
	}
	fails, err := tester.failsEachTime(ctx, p.Symptom)
	if !fails {
		lines.Slips = nil
	}
	return lines, err
}

// examinerOf returns nil where there are no fresh starts to prove an edit on.
func (j *job) examinerOf(ctx context.Context, keys []*answer.Key) (*diagnose.Examiner, error) {
	if e, err := diagnose.NewExaminer(ctx, keys); e != nil || err != nil {
		return e, err
	}
	starts, err := j.casesAndFreshStarts()
	if starts == nil {
		return nil, err
	}
	e := &diagnose.Examiner{}
	for _, c := range starts {
		key, err := answer.Compute(ctx, c, true)
		if err != nil {
			return nil, err
		}
		e.Keys = append(e.Keys, key)
	}
	return e, nil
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
func (j *job) runVariant(ctx context.Context, c *scenario.Case, calls ...scenario.Call) (execution.Run, error) {
	p, err := j.programFor(ctx, c)
	if err != nil {
		return execution.Run{}, err
	}
	if p.Failure != "" {
		return execution.Run{}, errNotBuilt
	}
	run, err := j.run(ctx, c, firstRun, calls...)
	return run.Run, err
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
		if !MayHaveLines(s.Verdict) {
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

// MayHaveLines reports whether the lines at fault are sought in a program with this verdict.
func MayHaveLines(v result.Verdict) bool {
	return isWrongOrCrashed(v) || v == result.Timeout || v == result.OutputLimit
}

func isWrongOrCrashed(v result.Verdict) bool { return diagnose.CanExplain(v) || v == result.NoBoard }
