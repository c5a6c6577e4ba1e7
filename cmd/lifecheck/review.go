package main

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/review"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// reviewRequest is what the review command was asked to do.
type reviewRequest struct {
	check     check.Options
	grade     grade.Request
	marksFile string
	port      int
}

func newReview(con console) *cobra.Command {
	var (
		q     reviewRequest
		layer string
	)
	cmd := &cobra.Command{
		Use:   "review PATH",
		Short: "Grade a class, and finish the marking in a browser",
		Long: `Grade the class, print the address of a page on this machine, and serve it until Ctrl-C.
There you settle held marks, give the rubric's points and download the gradebook. Each change
is saved at once: marks in the marks file, and one student's settings in the scenario.`,
		Example: "  lifecheck review scenarios/lab.yaml --submissions canvas.zip --marks marks.csv",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if q.grade.Layer, err = choose("--sandbox", layer, sandbox.Layers()); err != nil {
				return err
			}
			if q.port < 0 || q.port > math.MaxUint16 {
				return badUsage("--port must be from 1 to %d", math.MaxUint16)
			}
			return q.run(cmd.Context(), con, args[0])
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&q.grade.Submissions, "submissions", "", "review this `CLASS`, and not the scenario's")
	marksFlag(cmd, &q.marksFile)
	flags.IntVar(&q.port, "port", 0, "serve on port `N` (default: any that is free)")
	goldenFlag(cmd, &q.check.GoldenDir)
	sandboxFlag(cmd, &layer)
	return cmd
}

func (q *reviewRequest) run(ctx context.Context, con console, path string) (err error) {
	suite, err := check.Load(ctx, []string{path}, q.check)
	if err != nil {
		return err
	}
	if err := q.chooseMarksFile(suite); err != nil {
		return err
	}
	progress := &progressBar{out: con.err}
	q.grade.Marks, q.grade.NewMarks = q.marksFile, q.marksFile
	q.grade.Warn = func(warning string) { con.warn("%s", warning) }
	q.grade.Progress = progress.show
	plan, err := grade.NewPlan(suite, q.grade)
	if err != nil {
		return err
	}
	if !plan.IsOneClass() {
		return badUsage("%s must name one class to review; give one assignment's scenario, or add --submissions", path)
	}
	if err := plan.CheckMarks(); err != nil {
		return err
	}
	// A port that is taken is better found before the grading than after it.
	listener, err := review.Listen(ctx, q.port)
	if err != nil {
		return badInput(err)
	}
	// Serving closes it too, so this error says nothing.
	defer func() { _ = listener.Close() }()

	class := review.Class{MarksFile: q.marksFile}
	class.Graded, err = gradeForReview(ctx, con, suite, plan)
	progress.clear()
	if err != nil {
		return err
	}
	if isMissing(q.marksFile) {
		if err := atomicfile.Write(q.marksFile, marks.Blank(class.Graded)); err != nil {
			return badInput(err)
		}
		con.warn("there was no %s, so it has been started, with no marks", q.marksFile)
	}
	// This warns of doubtful rows and columns, as a plain regrade would.
	if class.Graded, err = plan.ApplyMarks(class.Graded); err != nil {
		return err
	}
	for _, e := range suite.Entries {
		if e.Graded {
			class.Scenarios = append(class.Scenarios, e.Scenario)
		}
	}
	if class.Desk, err = plan.OpenDesk(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, class.Desk.Close()) }()
	server, err := review.New(class)
	if err != nil {
		return badInput(err)
	}
	return server.Serve(ctx, listener, func(url string) {
		con.warn("open this address in a browser; marks are saved in %s as you go, and Ctrl-C ends", q.marksFile)
		con.say("%s", url)
	})
}

// chooseMarksFile takes the scenarios' own where the flag names none, and refuses one that is something else too.
func (q *reviewRequest) chooseMarksFile(suite *check.Suite) error {
	if q.marksFile == "" {
		for _, e := range suite.Entries {
			if e.Marks == "" {
				continue
			}
			if q.marksFile != "" && !atomicfile.Same(q.marksFile, e.Marks) {
				return badUsage("the scenarios name both %s and %s; review one assignment at a time",
					q.marksFile, e.Marks)
			}
			q.marksFile = e.Marks
		}
	}
	if q.marksFile == "" {
		return badUsage("there is nowhere to keep your marks; add `marks: ../marks.csv` to the scenario, " +
			"or give --marks FILE, and that file will be started")
	}
	inputs := inputsOf(suite.Entries)
	if q.grade.Submissions != "" {
		inputs.Classes = append(inputs.Classes, q.grade.Submissions)
	}
	if err := inputs.Spare(q.marksFile); err != nil {
		return badInput(err)
	}
	return badInput(atomicfile.Check(q.marksFile))
}

// gradeForReview fails where there is nobody to review.
func gradeForReview(ctx context.Context, con console, suite *check.Suite, plan *grade.Plan) (*result.Result, error) {
	r, err := suite.Check(ctx)
	if err != nil {
		return nil, err
	}
	remarks, err := plan.Grade(ctx, r)
	switch {
	case err != nil:
		return nil, err
	case len(r.Submissions) > 0:
		r.Scenarios = plan.Scenarios(r)
		for _, remark := range remarks {
			con.warn("%s", remark)
		}
		return r, nil
	case r.Failed():
		return nil, errors.Join(errFailed, text.Terminal(con.err, r, text.Style{Colour: con.err.colour}, remarks...))
	}
	return nil, badUsage("there is nobody to review. %s", strings.Join(remarks, " "))
}
