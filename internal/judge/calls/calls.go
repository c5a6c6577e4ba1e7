// Package calls judges a submission whose functions are called, as package judge does a whole program.
// Each call is judged, diagnosed and tested for work by itself, over all the cases. Only the price of
// mistakes joins them, so that a slip which spoils several calls costs once.
//
// It touches no file, and runs and diagnoses only through the functions in Work.
package calls

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Work is all that one student's grade on one scenario rests on.
type Work struct {
	Cases   []*scenario.Case
	Grading scenario.Grading
	// Obstacles are those met in opening and building the submission.
	Obstacles []execution.Obstacle
	// Run makes some of a case's calls in one process. again asks for a second run of the same.
	Run func(c *scenario.Case, calls []scenario.Call, again bool) (execution.Run, error)
	// Diagnose explains the values of one call. It may return nil.
	Diagnose func(cases []Observation, probe func(*scenario.Case) (Observation, error)) (*result.Diagnosis, error)
}

// Observation is what one call on one start tells a diagnosis.
type Observation struct {
	// Key is for a case that Case.ForCall has made.
	Key     *answer.Key
	Verdict result.Verdict
	// Board is the one that the call gave, or that follows from its Counts. It is nil where there is none.
	Board *engine.Board
	// Counts has what a call that gives neighbours gave, row by row.
	Counts []int
}

// Judgement is a finished grade.
type Judgement struct {
	Verdict         result.Verdict
	Score, MaxScore float64
	Cases           []result.CaseGrade
	// HiddenNotes are those of Notes that only hidden cases gave rise to.
	Notes, HiddenNotes []string
	Diagnosis          *result.Diagnosis
	Deductions         *result.Deductions
	// HasStub says that some function does no work.
	HasStub bool
	// Held is empty for a final mark.
	Held []result.Hold
}

// grader is the state of one judgement.
type grader struct {
	Work
	Judgement
	ctx context.Context
	// byCase has each case's marks, in the order of its calls.
	byCase    [][]*callMark
	functions []*function
}

// Judge runs the calls and grades them. An error is the grader's or the scenario's fault.
func Judge(ctx context.Context, w Work) (*Judgement, error) {
	g := &grader{Work: w, ctx: ctx}
	for _, c := range w.Cases {
		marks, err := g.runCase(c)
		if err != nil {
			return nil, err
		}
		g.byCase = append(g.byCase, marks)
		for _, m := range marks {
			g.file(m)
		}
	}
	for _, f := range g.functions {
		if err := g.study(f); err != nil {
			return nil, err
		}
		g.HasStub = g.HasStub || f.isStub
	}
	g.explainStats()
	g.total()
	g.deduct()
	g.noteRuns()
	if err := g.settle(); err != nil {
		return nil, err
	}
	return &g.Judgement, nil
}

// runCase makes all of a case's calls in one process. A call that fails there may only have been
// spoilt by an earlier one, so its failure counts only once it has come first in a process.
func (g *grader) runCase(c *scenario.Case) ([]*callMark, error) {
	marks := make([]*callMark, len(c.Program.Calls))
	for pending := c.Program.Calls; len(pending) > 0; {
		made, err := g.run(c, pending, false)
		if err != nil {
			return nil, err
		}
		for i, m := range made {
			if i == 0 || m.Verdict == result.Pass || m.isMissing() {
				marks[m.call.Index] = m
			}
		}
		pending = slices.DeleteFunc(slices.Clone(pending), func(one scenario.Call) bool {
			return marks[one.Index] != nil
		})
	}
	return marks, nil
}

// run starts one process, and judges the calls that it began: at least the first.
func (g *grader) run(c *scenario.Case, calls []scenario.Call, again bool) ([]*callMark, error) {
	run, err := g.Run(c, calls, again)
	if err != nil {
		return nil, err
	}
	outcomes, err := call.ReadReply(run.Reply)
	switch {
	case run.Reply == nil && (run.Ending == execution.OutputLimit || run.Ending == execution.NeedsDisplay):
		// The files of the one are not read back, and the other may never be started.
	case err != nil:
		return nil, fmt.Errorf("%w (%s) %s", err, run.Status, excerpt(run.Stderr))
	case len(outcomes) == 0 && run.Ending == execution.Finished:
		// Code that runs before the driver's has ended the program, or the driver has a fault.
		run.Obstacles = append(slices.Clone(run.Obstacles),
			execution.Obstacle{Kind: execution.NoMain, Detail: "it ended before the first call"})
	}
	if len(outcomes) == 0 {
		outcomes = []call.Outcome{{Index: calls[0].Index}}
	}
	var marks []*callMark
	for i, outcome := range outcomes {
		if i >= len(calls) || outcome.Index != calls[i].Index {
			return nil, fmt.Errorf("%w: it made the wrong call", call.ErrDriver)
		}
		m := &callMark{of: c, call: calls[i], outcome: outcome, run: run}
		if err := m.judge(g.ctx); err != nil {
			return nil, err
		}
		marks = append(marks, m)
	}
	return marks, nil
}

// runAlone makes the one call of a case that Case.ForCall has made.
func (g *grader) runAlone(c *scenario.Case, again bool) (*callMark, error) {
	one := c.Program.Calls[0]
	if one.AfterAll && one.Gives == scenario.GivesNeighbours {
		// ForCall has added a generation, and would do so again.
		earlier := *c
		earlier.Generations--
		c = &earlier
	}
	marks, err := g.run(c, c.Program.Calls, again)
	if err != nil {
		return nil, err
	}
	return marks[0], nil
}

// total sets the cases, the score and the verdict from the calls' marks.
func (g *grader) total() {
	g.Verdict, g.Score = g.sum(func(m *callMark) bool { return m.Verdict == result.Pass })
	for i, c := range g.Work.Cases {
		g.MaxScore += c.Points
		g.Judgement.Cases = append(g.Judgement.Cases, gradeOf(c, g.byCase[i]))
	}
	g.MaxScore = result.Round(g.MaxScore)
}

// sum returns the verdict and the score where just these calls pass.
func (g *grader) sum(passes func(*callMark) bool) (result.Verdict, float64) {
	return sum(slices.Concat(g.byCase...), passes)
}

func sum(marks []*callMark, passes func(*callMark) bool) (verdict result.Verdict, score float64) {
	verdict = result.Pass
	someFound := slices.ContainsFunc(marks, func(m *callMark) bool { return !m.isMissing() })
	for _, m := range marks {
		switch {
		case passes(m):
			score += m.points()
		case m.isMissing() && someFound:
			verdict = result.Worse(verdict, result.Incomplete)
		default:
			verdict = result.Worse(verdict, m.Verdict)
		}
	}
	return verdict, result.Round(score)
}

func gradeOf(c *scenario.Case, marks []*callMark) result.CaseGrade {
	verdict, score := sum(marks, func(m *callMark) bool { return m.Verdict == result.Pass })
	grade := result.CaseGrade{Name: c.Name, Hidden: c.Hidden, Verdict: verdict, Score: &score, MaxScore: c.Points}
	for _, m := range marks {
		one := result.CallGrade{Name: m.call.Name, Verdict: m.Verdict, MaxScore: result.Round(m.points())}
		if m.Verdict == result.Pass {
			one.Score = one.MaxScore
		} else {
			grade.Messages = append(grade.Messages, m.message)
		}
		if !m.outcome.Ended && grade.Stderr == "" {
			grade.Stderr = excerpt(m.run.Stderr)
		}
		grade.Calls = append(grade.Calls, one)
	}
	return grade
}

// noteRuns passes on what was done to make the calls work. The student's code decides which
// notes it causes, so those that only a hidden case has are marked.
func (g *grader) noteRuns() {
	for _, hidden := range []bool{false, true} {
		for _, m := range slices.Concat(g.byCase...) {
			for _, note := range m.notes() {
				if m.of.Hidden != hidden || slices.Contains(g.Notes, note) || len(g.Notes) >= maxNotes {
					continue
				}
				g.Notes = append(g.Notes, note)
				if hidden {
					g.HiddenNotes = append(g.HiddenNotes, note)
				}
			}
		}
	}
}
