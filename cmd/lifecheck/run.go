package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/course/export"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/report"
	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// run is the main command: check, then grade, then report.
func (q *request) run(ctx context.Context, con console) error {
	if q.budget > 0 {
		q.grade.Deadline = time.Now().Add(q.budget)
	}
	suite, err := check.Load(ctx, q.paths, q.check)
	if err != nil {
		return err
	}
	progress := &progressBar{out: con.err}
	plan, err := q.plan(suite, con, progress)
	if err != nil {
		return err
	}
	if err := q.protect(suite); err != nil {
		return err
	}
	if err := plan.CheckMarks(); err != nil {
		return err
	}
	r, err := suite.Check(ctx)
	if err != nil {
		return err
	}
	if err := report.CheckColumns(q.reports, plan.Scenarios(r), plan.IsOneClass()); err != nil {
		return badInput(err)
	}
	remarks, err := plan.Grade(ctx, r)
	progress.clear()
	if err != nil {
		if ctx.Err() != nil && len(r.Submissions) > 0 {
			// Reports are left alone: part of a class must not replace the whole.
			err = errors.Join(err, text.Terminal(con.err, r, text.Style{Colour: con.err.colour}))
			if !q.grade.NoCache {
				con.warn("finished work is kept: run the same command to go on from here")
			}
		}
		return err
	}
	if r, err = plan.ApplyMarks(r); err != nil {
		return err
	}
	if err := publish(con, r, q.reports, q.grade.IsOneProgram(), remarks); err != nil {
		return err
	}
	failed := slices.ContainsFunc(r.Submissions, func(s result.Submission) bool { return s.Verdict != result.Pass })
	if q.grade.IsOneProgram() && failed {
		return errFailed
	}
	return nil
}

// plan completes the request for grading with what the flags do not hold themselves.
func (q *request) plan(suite *check.Suite, con console, progress *progressBar) (*grade.Plan, error) {
	if q.metadata != "" {
		if err := q.readMetadata(suite); err != nil {
			return nil, badInput(err)
		}
	}
	// Earlier reports hold the answers to hidden cases.
	for _, earlier := range q.reports {
		q.grade.Secrets = append(q.grade.Secrets, earlier.Path)
		if earlier.Kind == report.MarksFile {
			q.grade.NewMarks = earlier.Path
		}
	}
	q.grade.Warn = func(warning string) { con.warn("%s", warning) }
	q.grade.Progress = progress.show
	return grade.NewPlan(suite, q.grade)
}

func (q *request) readMetadata(suite *check.Suite) error {
	metadata, err := export.ReadGradescopeMetadata(q.metadata)
	if err != nil {
		return err
	}
	q.grade.Authors = metadata.Names()
	if slices.ContainsFunc(suite.Entries, func(e *check.Entry) bool { return e.Grading.Late != nil }) {
		q.grade.DaysLate, err = metadata.DaysLate()
	}
	return err
}

// publish shows a result and writes its reports. It returns the error that
// stands for a failed check or a missing grade.
func publish(con console, r *result.Result, requests []report.Request, detail bool, remarks []string) error {
	screen := con
	if slices.ContainsFunc(requests, func(q report.Request) bool { return q.Path == "-" }) {
		screen.out = con.err
	}
	err := text.Terminal(screen.out, r, text.Style{Colour: screen.out.colour, Detail: detail}, remarks...)
	for _, request := range requests {
		notes, writeErr := report.Write(request, r, con.out)
		for _, note := range notes {
			con.warn("%s", note)
		}
		if errors.Is(writeErr, atomicfile.ErrKept) {
			writeErr = badInput(writeErr)
		}
		err = errors.Join(err, writeErr)
	}
	if err != nil {
		return err
	}
	var graderErrors []string
	for _, s := range r.Submissions {
		if s.Mark() == nil {
			graderErrors = append(graderErrors, s.Message)
		}
	}
	if len(graderErrors) > 0 {
		who := message.Count(len(graderErrors), "submission has", "submissions have")
		return fmt.Errorf("%s no grade, through no fault of the program: %s", who, graderErrors[0])
	}
	if r.Failed() {
		return errFailed
	}
	return nil
}
