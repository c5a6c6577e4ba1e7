package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/judge/calls"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// callAndJudge grades a submission that has been built with a driver.
func (j *job) callAndJudge(ctx context.Context, obstacles []execution.Obstacle) (result.Submission, error) {
	if j.command != nil {
		return result.Submission{}, errors.New("the scenario calls functions, which a command lacks; use --program")
	}
	work := calls.Work{Grading: j.scenario.Grading, Obstacles: obstacles, Cases: j.cases()}
	var made []failedRun
	work.Run = func(c *scenario.Case, some []scenario.Call, again bool) (execution.Run, error) {
		number := firstRun
		if again {
			number = secondRun
		}
		run, err := j.run(ctx, c, number, some...)
		if slices.Contains(work.Cases, c) {
			made = append(made, failedRun{runRecord: run, c: c, crashed: true, calls: some})
		}
		return run.Run, err
	}
	work.Diagnose = func(
		cases []calls.Observation, probe func(*scenario.Case) (calls.Observation, error),
	) (*result.Diagnosis, error) {
		return diagnoseCall(ctx, cases, probe)
	}
	judgement, err := calls.Judge(ctx, work)
	if err != nil {
		return result.Submission{}, err
	}
	for _, note := range judgement.HiddenNotes {
		if !slices.Contains(j.notes, note) {
			j.hiddenNotes = append(j.hiddenNotes, note)
		}
	}
	j.note(judgement.Notes...)
	s := j.blank()
	s.Verdict, s.Score, s.MaxScore = judgement.Verdict, new(judgement.Score), judgement.MaxScore
	s.Cases, s.Held = judgement.Cases, judgement.Held
	s.Diagnosis, s.Deductions = judgement.Diagnosis, judgement.Deductions
	s.Diagnosis = j.withCallFault(ctx, s, made)
	// No small edit writes a function that has yet to be written.
	if !judgement.HasStub {
		s.Diagnosis = j.withCallEdits(ctx, s, obstacles, made)
	}
	return s, nil
}

// diagnoseCall shows one call to the diagnosis as a program that prints one board.
func diagnoseCall(
	ctx context.Context, cases []calls.Observation, probe func(*scenario.Case) (calls.Observation, error),
) (*result.Diagnosis, error) {
	runs := make([]diagnose.CaseRun, len(cases))
	for i, o := range cases {
		runs[i] = diagnose.CaseRun{Key: o.Key, Verdict: o.Verdict, Observation: callObservation(o)}
		if o.Counts != nil {
			// A wrong count may leave the board that follows from it right.
			runs[i].Verdict = result.Pass
			if !o.Board.Equal(o.Key.Final.Board) {
				runs[i].Verdict = result.WrongBoard
			}
		}
	}
	return diagnose.Call(ctx, runs, func(_ context.Context, c *scenario.Case) (diagnose.Observation, error) {
		o, err := probe(c)
		return callObservation(o), err
	})
}

func callObservation(o calls.Observation) diagnose.Observation {
	if o.Board == nil {
		crashed := result.Worse(o.Verdict, result.Crashed) == o.Verdict
		return diagnose.Observation{Crashed: crashed, Unread: !crashed}
	}
	return diagnose.Observation{Boards: []*engine.Board{o.Board}, Counts: o.Counts}
}
