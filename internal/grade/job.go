package grade

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/execution"
	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
	"github.com/lifecheck/lifecheck/internal/toolchain"
)

var (
	// errStalled asks for the submission to be graded again with nothing else running.
	errStalled = errors.New("stopped by the wall clock")
	// errOutOfTime ends a submission that the deadline cut short. It gets no grade,
	// unless its own program had run into a time limit: then it used the time up
	// itself, and the cases that are left are timeouts.
	errOutOfTime = errors.New("the time budget ran out before this submission was graded; raise --budget")
)

// job is one student on one assignment.
type job struct {
	*Grader
	*Assignment
	student roster.Student
	// command is the program, where it is already built.
	command *toolchain.Build
}

// attempt is one try at a job. It holds the student's files and the programs'
// output, and is dropped when it ends.
type attempt struct {
	*job
	// alone says that nothing else is running.
	alone bool
	// overran says that a case has failed on a time limit.
	overran  bool
	files    fileset.Set
	programs map[recipe]*program
	notes    []string
}

// grade returns the submission's grade, or else an error and the notes so far.
func (j *job) grade(ctx context.Context, alone bool) (result.Submission, error) {
	if !j.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, j.Deadline, errOutOfTime)
		defer cancel()
	}
	a := &attempt{job: j, alone: alone, programs: map[recipe]*program{}}
	submission, err := a.grade(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	submission.Notes = append([]string{}, a.notes...)
	return submission, err
}

func (a *attempt) grade(ctx context.Context) (result.Submission, error) {
	if a.command == nil {
		files, notes, err := a.student.Files()
		a.note(notes...)
		if refusal, ok := errors.AsType[*roster.Refusal](err); ok {
			return a.ungraded(result.NoEntryPoint, refusal.Reason, nil), nil
		} else if err != nil {
			return result.Submission{}, err
		}
		a.files = files
	}
	work := judge.Work{Grading: a.Scenario.Grading}
	if a.student.Platform != "" {
		work.Student = a.student.Name
	}
	for _, f := range a.files {
		work.HandedIn = append(work.HandedIn, f.Path)
	}
	if a.command != nil {
		// A command hands nothing in, so nothing can be missing from it.
		work.Grading.Deliverables = nil
	}

	var language string
	var runs []runRecord
	for _, key := range a.keys {
		p, err := a.program(ctx, key.Case)
		if err != nil {
			return result.Submission{}, err
		}
		if language = p.Language; p.Failure != "" {
			failed := a.ungraded(verdictOf(p.Failure), p.Message, nil)
			failed.Language = language
			return failed, nil
		}
		run, err := a.run(ctx, key.Case)
		if a.overran && errors.Is(context.Cause(ctx), errOutOfTime) && err != nil {
			run, err = runRecord{Run: execution.Run{Ending: execution.CPULimit, Status: "the time budget, which its earlier cases had used up"}}, nil
		}
		if err != nil {
			return result.Submission{}, err
		}
		runs = append(runs, run)
		work.Trials = append(work.Trials, judge.Trial{Key: key, Run: run.Run})
		// Find out early, so that a program that hangs is not waited for on every case.
		if ending := run.Ending; !a.overran && (ending == execution.WallLimit || ending == execution.CPULimit) {
			if _, err := a.judge(work); err != nil {
				return result.Submission{}, err
			}
		}
	}

	judgement, err := a.judge(work)
	if err != nil {
		return result.Submission{}, err
	}
	diagnosis, err := a.diagnose(ctx, judgement, runs)
	if err != nil && (!a.overran || !errors.Is(context.Cause(ctx), errOutOfTime)) {
		return result.Submission{}, err
	}
	if diagnosis != nil {
		judgement.Deduct(diagnosis)
	}
	a.note(judgement.Notes...)
	s := a.blank()
	s.Verdict, s.MaxScore, s.Cases = judgement.Verdict, judgement.MaxScore, judgement.Cases
	s.Score = new(judgement.Score) // A pointer into the judgement would keep its boards alive.
	s.Language, s.Diagnosis, s.Deductions = language, diagnosis, judgement.Deductions
	return s, nil
}

// judge returns errStalled if a case failed that a quieter machine might pass.
func (a *attempt) judge(work judge.Work) (*judge.Judgement, error) {
	judgement, err := judge.Judge(work)
	if err != nil {
		return nil, err
	}
	for i, trial := range work.Trials {
		verdict := judgement.Cases[i].Verdict
		if trial.Run.Ending == execution.WallLimit && verdict != result.Pass && !a.alone {
			return nil, errStalled
		}
		a.overran = a.overran || verdict == result.Timeout
	}
	return judgement, nil
}

func (a *attempt) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(a.notes, note) {
			a.notes = append(a.notes, note)
		}
	}
}

func verdictOf(f toolchain.Failure) result.Verdict {
	if f == toolchain.NoEntryPoint {
		return result.NoEntryPoint
	}
	return result.BuildFailed
}

func (j *job) blank() result.Submission {
	return result.Submission{
		ID: j.student.ID, Name: j.student.Name, Platform: j.student.Platform, Late: j.student.Late,
		Scenario: filepath.ToSlash(j.Scenario.File), Sandbox: fmt.Sprint(j.Sandbox.Layer()),
	}
}

// ungraded is a submission of which no case was judged. It scores 0, or nothing
// at all where the fault is the grader's.
func (j *job) ungraded(verdict result.Verdict, message string, notes []string) result.Submission {
	s := j.blank()
	s.Verdict, s.Message, s.Notes = verdict, message, notes
	if verdict != result.GraderError {
		s.Score = new(0.0)
	}
	for _, key := range j.keys {
		c := key.Case
		s.MaxScore += c.Points
		s.Cases = append(s.Cases, result.Attempt{Name: c.Name, Verdict: verdict, Score: s.Score, MaxScore: c.Points, Hidden: c.Hidden})
	}
	s.MaxScore = result.Round(s.MaxScore)
	return s
}
