package grade

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// errOutOfTime ends a submission that the deadline cut short. It gets no grade,
// unless its own program had run into a time limit: then it used the time up
// itself, and the cases that are left are timeouts.
var errOutOfTime = errors.New("the time budget ran out before this submission was graded; raise --budget")

// job is one student on one assignment. It holds the student's files and programs, and is
// dropped when it ends.
type job struct {
	*batch
	*assignment
	student roster.Student
	files   fileset.Set
	// digest is that of files, once they have been read.
	digest   string
	programs map[recipe]*builtProgram
	// overran says that a case has failed on a time limit.
	overran bool
	// uncacheable says that a run was not cached, so that nothing that rests on it may be.
	uncacheable bool
	// hiddenNotes are those of the notes that only hidden cases gave rise to.
	notes, hiddenNotes []string
	// check is set only in a variant.
	check source.Check
	// crashedProbe is the diagnosis's first probe that crashed under a visible case's settings.
	crashedProbe *failedRun
}

func (j *job) gradeByDeadline(ctx context.Context) (result.Submission, error) {
	if !j.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, j.Deadline, errOutOfTime)
		defer cancel()
	}
	submission, err := j.grade(ctx)
	j.holdForLanguage(&submission)
	submission.Code = j.codeDigest()
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return submission, err
}

// grade reads the student's files and builds them for every case, and then runs and judges them.
func (j *job) grade(ctx context.Context) (result.Submission, error) {
	var obstacles []execution.Obstacle
	if j.command == nil {
		read, err := j.student.Read()
		j.note(read.Notes...)
		j.digest = digestOf(read.Files, read.Unopened)
		if refusal, ok := errors.AsType[*roster.Refusal](err); ok {
			refused := j.ungraded(result.NoEntryPoint, refusal.Reason)
			refused.Held = judge.HoldsFor([]execution.Obstacle{{Kind: execution.Unopened, Detail: refusal.Reason}})
			return refused, nil
		} else if err != nil {
			return result.Submission{}, err
		}
		j.files = read.Files
		for _, name := range read.Unopened {
			obstacles = append(obstacles, execution.Obstacle{Kind: execution.Unopened, Detail: name})
		}
	}

	var language string
	for _, c := range visibleFirst(j.cases()) {
		known := len(j.notes)
		p, err := j.programFor(ctx, c)
		if c.Hidden {
			j.hiddenNotes = append(j.hiddenNotes, j.notes[known:]...)
		}
		if err != nil {
			return result.Submission{}, err
		}
		language, obstacles = p.Language, append(obstacles, p.Obstacles...)
		if p.Failure != "" {
			failed := j.ungraded(verdictOf(p.Failure), p.Message)
			failed.Language, failed.Held = language, judge.HoldsFor(obstacles)
			failed.MessageHidden = c.Hidden && shapesBuild(c.Program)
			failed.Diagnosis = compileDiagnosis(p, failed.MessageHidden)
			return failed, nil
		}
	}
	gradeBuilt := j.runAndJudge
	if j.keys[0].Case.HasCalls() {
		gradeBuilt = j.callAndJudge
	}
	s, err := gradeBuilt(ctx, obstacles)
	s.Language = language
	return s, err
}

func (j *job) cases() (cases []*scenario.Case) {
	for _, key := range j.keys {
		cases = append(cases, key.Case)
	}
	return cases
}

// visibleFirst orders cases so that what is first seen in a hidden one is its own.
func visibleFirst(cases []*scenario.Case) []*scenario.Case {
	var visible, hidden []*scenario.Case
	for _, c := range cases {
		if c.Hidden {
			hidden = append(hidden, c)
		} else {
			visible = append(visible, c)
		}
	}
	return append(visible, hidden...)
}

// shapesBuild reports whether a case has settings that a compiler's message could quote.
func shapesBuild(p *scenario.Program) bool {
	return p.Build != "" || p.Run != "" || len(p.Support)+len(p.Calls) > 0
}

// runAndJudge grades a program that has been built.
func (j *job) runAndJudge(ctx context.Context, obstacles []execution.Obstacle) (result.Submission, error) {
	work := j.work(ctx)
	work.Obstacles = obstacles
	var runs []runRecord
	for _, key := range j.keys {
		run, err := j.run(ctx, key.Case, firstRun)
		if err != nil {
			return result.Submission{}, err
		}
		runs = append(runs, run)
		judged, err := judge.FromOwnStart(ctx, judge.Run{Key: key, Run: run.Run})
		if err != nil {
			return result.Submission{}, err
		}
		work.Runs = append(work.Runs, judged)
		if err := j.noticeOverrun(work.Runs); err != nil {
			return result.Submission{}, err
		}
	}
	judgement, err := judge.Judge(work)
	if err != nil {
		return result.Submission{}, err
	}
	if err := j.proveToolchain(ctx, judgement); err != nil {
		return result.Submission{}, err
	}
	found, err := j.diagnose(ctx, judgement, work, runs)
	if err != nil && !j.usedUpBudget(ctx) {
		return result.Submission{}, err
	}
	if err := judgement.Settle(ctx, found.diagnosis); err != nil && !j.usedUpBudget(ctx) {
		return result.Submission{}, err
	}
	j.note(judgement.Notes...)
	j.hiddenNotes = append(j.hiddenNotes, judgement.HiddenNotes...)
	s := j.blank()
	s.Verdict, s.MaxScore, s.Cases = judgement.Verdict, judgement.MaxScore, judgement.Cases
	s.Score = new(judgement.Score) // A pointer into the judgement would keep its boards alive.
	s.Deductions, s.Held = judgement.Deductions, judgement.Held
	s.Diagnosis = j.withLines(ctx, found, judgement, runs)
	return s, nil
}

// work returns all that the judge needs but the runs of the cases.
func (j *job) work(ctx context.Context) judge.Work {
	work := judge.Work{Grading: j.scenario.Grading, HandedIn: j.files, Authors: j.Authors}
	if j.student.Platform != "" {
		work.Authors = []string{j.student.Name}
	}
	if j.command != nil {
		// A command hands nothing in, so nothing can be missing from it.
		work.Grading.Deliverables = nil
	}
	work.RunAgain = func(c *scenario.Case) (execution.Run, error) {
		run, err := j.run(ctx, c, secondRun)
		return run.Run, err
	}
	if slices.ContainsFunc(j.keys, func(k *answer.Key) bool { return k.Case.HasInput() }) {
		work.Probe = func(c *scenario.Case) (judge.Run, error) {
			run, err := j.run(ctx, c, firstRun)
			if err != nil {
				return judge.Run{}, err
			}
			key, err := answer.Compute(ctx, c, true)
			return judge.Run{Key: key, Run: run.Run}, err
		}
	}
	return work
}

// noticeOverrun sets overran if the latest run is a timeout. It matters only under a budget.
func (j *job) noticeOverrun(runs []judge.Run) error {
	ending := runs[len(runs)-1].Ending
	stopped := ending == execution.WallLimit || ending == execution.CPULimit
	if j.Deadline.IsZero() || j.overran || !stopped {
		return nil
	}
	judgement, err := judge.Judge(judge.Work{Grading: j.scenario.Grading, Runs: runs})
	j.overran = err == nil && judgement.Cases[len(runs)-1].Verdict == result.Timeout
	return err
}

// usedUpBudget reports whether the time has run out through the program's own fault.
func (j *job) usedUpBudget(ctx context.Context) bool {
	return j.overran && errors.Is(context.Cause(ctx), errOutOfTime)
}

// proveToolchain keeps a runtime that cannot run anything from costing a student their marks.
func (j *job) proveToolchain(ctx context.Context, judgement *judge.Judgement) error {
	if slices.ContainsFunc(judgement.Cases, func(c result.CaseGrade) bool { return c.Verdict != result.Crashed }) {
		return nil
	}
	for _, p := range j.programs {
		if err := j.tools.Prove(ctx, p.Build); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(j.notes, note) {
			j.notes = append(j.notes, note)
		}
	}
}

func verdictOf(f program.Failure) result.Verdict {
	if f == program.NoEntryPoint {
		return result.NoEntryPoint
	}
	return result.BuildFailed
}

func (j *job) blank() result.Submission {
	return result.Submission{
		ID: j.student.ID, Name: j.student.Name, Email: j.student.Email, Late: j.student.Late,
		Platform: j.student.Platform, PlatformID: j.student.PlatformID, Files: j.digest,
		Scenario: filepath.ToSlash(j.scenario.File), Sandbox: string(j.layer),
	}
}

// ungraded is a submission of which no case was judged. It scores 0, or nothing
// at all where the fault is the grader's.
func (j *job) ungraded(verdict result.Verdict, message string) result.Submission {
	s := j.blank()
	s.Verdict, s.Message = verdict, message
	if verdict != result.GraderError {
		s.Score = new(0.0)
	}
	for _, key := range j.keys {
		c := key.Case
		s.MaxScore += c.Points
		s.Cases = append(s.Cases, result.CaseGrade{
			Name: c.Name, Verdict: verdict, Score: s.Score, MaxScore: c.Points, Hidden: c.Hidden,
		})
	}
	s.MaxScore = result.Round(s.MaxScore)
	return s
}
