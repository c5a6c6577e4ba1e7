package main

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/course"
	"github.com/lifecheck/lifecheck/internal/course/handout"
	"github.com/lifecheck/lifecheck/internal/report/text"
)

func newInit(con console) *cobra.Command {
	var from string
	var listOnly bool
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a course folder: scenarios/, golden/, submissions/",
		Long: `Write a course folder from a shipped assignment. Hidden cases get fresh random keys,
since the shipped ones are public. No file is overwritten.`,
		Example: `  lifecheck init course
  lifecheck init --list
  lifecheck init course --from diagonals-45`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if listOnly {
				assignments, err := course.Assignments()
				for _, a := range assignments {
					con.say("%-16s %s", a.Name, a.Title)
				}
				return err
			}
			dir := append(args, ".")[0]
			c, err := course.Init(cmd.Context(), dir, from)
			if err != nil {
				return err
			}
			con.say("Wrote %s and its golden files. Next:", filepath.Join(dir, c.Scenario))
			con.say("  1. Read it, and change what your assignment does differently.")
			con.say("  2. Put the class's work in %s.", filepath.Join(dir, c.Submissions))
			con.say("  3. In that course folder, run: lifecheck scenarios/")
			return nil
		},
	}
	cmd.Flags().StringVar(&from, "from", course.DefaultAssignment, "the shipped assignment to start from, by `NAME`")
	cmd.Flags().BoolVar(&listOnly, "list", false, "list the shipped assignments")
	completeWith(cmd, "from", completeAssignments)
	return cmd
}

func completeAssignments(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	assignments, err := course.Assignments()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var names []string
	for _, a := range assignments {
		names = append(names, cobra.CompletionWithDesc(a.Name, a.Title))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func newHandout(con console) *cobra.Command {
	var dir, goldenDir string
	cmd := &cobra.Command{
		Use:   "handout [PATH...]",
		Short: "Write what students get: the task, samples, and a scenario to check themselves with",
		Long: `Write the task in plain words, sample input and output, and a copy of the scenario
without its hidden cases. All of it is made from the scenario, so it cannot disagree
with the grader. An earlier handout in the same folder is replaced, unless you have edited it.`,
		Example: `  lifecheck handout scenarios/life-20x20.yaml
  lifecheck handout scenarios/ --output week3`,
		RunE: func(cmd *cobra.Command, args []string) error {
			entries, err := checkedAssignments(cmd.Context(), con, args, goldenDir)
			if err != nil {
				return err
			}
			names, err := handout.Write(cmd.Context(), entries, dir, inputsOf(entries))
			if err != nil {
				return err
			}
			for _, name := range names {
				con.say("wrote %s", filepath.Join(dir, name))
			}
			for _, e := range entries {
				omissions, err := handout.Omissions(e.Scenario)
				if err != nil {
					return err
				}
				for _, omission := range omissions {
					con.say("%s", omission)
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "handout", "the `DIR` to write")
	goldenFlag(cmd, &goldenDir)
	return cmd
}

// checkedAssignments returns the scenarios under the paths that grade programs,
// once they have passed their own checks.
func checkedAssignments(ctx context.Context, con console, args []string, goldenDir string) ([]*check.Entry, error) {
	paths, err := orDefault(args)
	if err != nil {
		return nil, err
	}
	suite, err := check.Load(ctx, paths, check.Options{GoldenDir: goldenDir})
	if err != nil {
		return nil, err
	}
	suite.Entries = slices.DeleteFunc(suite.Entries, func(e *check.Entry) bool { return !check.HasProgram(e.Cases) })
	if len(suite.Entries) == 0 {
		return nil, suite.NoProgramError()
	}
	for _, e := range suite.Entries {
		e.Graded = true
	}
	r, err := suite.Check(ctx)
	if err != nil {
		return nil, err
	}
	if r.Failed() {
		if err := text.Terminal(con.out, r, text.Style{Colour: con.out.colour}); err != nil {
			return nil, err
		}
		con.say("Nothing was written, because a scenario fails its own checks.")
		return nil, errFailed
	}
	return suite.Entries, nil
}
