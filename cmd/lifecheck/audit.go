package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/course"
	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// maxListed is how many mistakes an audit lists under one heading, unless all are asked for.
const maxListed = 40

func newAudit(con console) *cobra.Command {
	var fix, all bool
	var options check.Options
	cmd := &cobra.Command{
		Use:   "audit [PATH...]",
		Short: "List the mistakes that a scenario's cases would miss",
		Long: `Run every mistake that lifecheck knows against a scenario's cases, and list those
that no case catches: a program with one of them would get full marks.
The exit status is 1 if there are any.`,
		Example: `  lifecheck audit scenarios/
  lifecheck audit scenarios/life-20x20.yaml --fix`,
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := orDefault(args)
			if err != nil {
				return err
			}
			if fix {
				changes, err := course.CloseGaps(cmd.Context(), paths, options)
				for _, c := range changes {
					added := message.Count(c.Added, "hidden case", "hidden cases")
					con.say("%s: added %s, with goldens; the total of points went from %v to %v",
						c.File, added, c.PointsBefore, c.PointsAfter)
				}
				if err != nil {
					return err
				}
			}
			suite, err := check.Load(cmd.Context(), paths, options)
			if err != nil {
				return err
			}
			gaps, err := auditSuite(cmd.Context(), con, suite, all)
			if err != nil || gaps == 0 {
				return err
			}
			if !fix {
				quoted := shellescape.QuoteCommand(paths)
				con.say("To add hidden cases that close the gaps, run: lifecheck audit --fix %s", quoted)
			}
			return errFailed
		},
	}
	cmd.Flags().BoolVar(&fix, "fix", false, "add small hidden cases that close the gaps, with their golden files")
	cmd.Flags().BoolVar(&all, "all", false, "list everything, however long")
	goldenFlag(cmd, &options.GoldenDir)
	return cmd
}

// auditSuite prints each scenario's findings, and returns the number of gaps.
func auditSuite(ctx context.Context, con console, suite *check.Suite, all bool) (gaps int, err error) {
	if len(suite.Entries) == 0 {
		return 0, fmt.Errorf("%w: there is no scenario to audit", check.ErrNoCase)
	}
	for _, e := range suite.Entries {
		f, err := audit.Run(ctx, e.Scenario)
		if err != nil {
			return 0, err
		}
		if f.Skipped != "" {
			con.say("%s: skipped: %s", e.File, f.Skipped)
			continue
		}
		verdict := "no gaps"
		if len(f.Gaps) > 0 {
			verdict = message.Count(len(f.Gaps), "gap", "gaps")
		}
		con.say("%s: %s; %d mistakes tried", e.File, verdict, f.Tried)
		listGaps(con, "A program with one of these would get full marks:", f.Gaps, all || len(f.Gaps) <= maxListed)
		const untestable = "These are not testable: no case of this assignment could show them, so they are no gaps."
		listGaps(con, untestable, f.Untestable, all)
		gaps += len(f.Gaps)
	}
	return gaps, nil
}

// listGaps lists the gaps in full, or else the first few of each kind.
func listGaps(con console, heading string, gaps []audit.Gap, full bool) {
	if len(gaps) == 0 {
		return
	}
	con.say("  %s", heading)
	const few = 3
	seen := map[string]int{}
	shown := slices.DeleteFunc(slices.Clone(gaps), func(g audit.Gap) bool {
		kind, _, _ := strings.Cut(string(g.ID), "/")
		seen[kind]++
		return !full && seen[kind] > few
	})
	for _, g := range shown {
		con.say("    %s: %s", g.ID, g.Text)
	}
	if more := len(gaps) - len(shown); more > 0 {
		con.say("    and %d more; --all lists them", more)
	}
}
