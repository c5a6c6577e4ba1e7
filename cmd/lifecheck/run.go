package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/report"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// run is the main command: check, then grade, then report.
func (q *request) run(ctx context.Context, con console) error {
	started := time.Now()
	suite, err := check.Load(ctx, q.paths, q.check)
	if err != nil {
		return err
	}
	classes, err := q.classes(suite)
	if err != nil {
		return err
	}
	if err := q.protect(suite); err != nil {
		return err
	}
	r, err := suite.Check(ctx)
	if err != nil {
		return err
	}
	r.Shard = q.shard
	if err := report.CheckColumns(q.reports, gradedScenarios(r, classes), len(classes) == 1); err != nil {
		return badInput(err)
	}

	g := grading{request: q, con: con, suite: suite, result: r, started: started}
	if err := g.gradeAll(ctx, classes); err != nil {
		if ctx.Err() != nil && len(r.Submissions) > 0 {
			// Reports are left alone: part of a class must not replace the whole.
			err = errors.Join(err, report.Terminal(con.err, r, report.Style{Colour: con.err.colour}))
			if !q.noCache {
				con.warn("finished work is kept: run the same command to go on from here")
			}
		}
		return err
	}
	if err := publish(con, r, q.reports, q.single(), g.remarks); err != nil {
		return err
	}
	failed := slices.ContainsFunc(r.Submissions, func(s result.Submission) bool { return s.Verdict != result.Pass })
	if q.single() && failed {
		return errFailed
	}
	return nil
}

// gradedScenarios lists the scenarios of a result that have a class.
func gradedScenarios(r *result.Result, classes []*class) []result.Scenario {
	graded := map[string]bool{}
	for _, c := range classes {
		for _, e := range c.entries {
			graded[filepath.ToSlash(e.File)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(r.Scenarios), func(s result.Scenario) bool { return !graded[s.File] })
}

// publish shows a result and writes its reports. It returns the error that
// stands for a failed check or a missing grade.
func publish(con console, r *result.Result, requests []report.Request, detail bool, remarks []string) error {
	screen := con
	if slices.ContainsFunc(requests, func(q report.Request) bool { return q.Path == "-" }) {
		screen.out = con.err
	}
	err := report.Terminal(screen.out, r, report.Style{Colour: screen.out.colour, Detail: detail}, remarks...)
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
	ungraded := slices.DeleteFunc(slices.Clone(r.Submissions), func(s result.Submission) bool { return s.Verdict != result.GraderError })
	if len(ungraded) > 0 {
		return fmt.Errorf("%s no grade, through no fault of the program: %s", message.Count(len(ungraded), "submission has", "submissions have"), ungraded[0].Message)
	}
	if r.Failed() {
		return errFailed
	}
	return nil
}
