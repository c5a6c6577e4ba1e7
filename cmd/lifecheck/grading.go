package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/course"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

const programExample = `add one, such as:

  program:
    input: {file: life100.txt, format: counted-pairs}`

func noProgram(paths []string) error {
	return badUsage("nothing in %s has a `program` section, which says how programs are run; %s", strings.Join(paths, ", "), programExample)
}

// class is a set of submissions and the scenarios that they are graded against.
type class struct {
	// path is the folder, zip or file, or "" for a command.
	path    string
	entries []*check.Entry
}

// classes works out who is graded against what, and marks those scenarios.
func (q *request) classes(suite *check.Suite) ([]*class, error) {
	flagged := q.submissions != "" || q.single()
	var classes []*class
	byPath := map[string]*class{}
	for _, e := range suite.Entries {
		path := q.submissions + q.program
		if !flagged {
			if path = e.Submissions; path == "" || q.check.Update {
				continue
			}
			if !check.HasProgram(e.Cases) {
				return nil, badUsage("%s names submissions but has no `program` section; %s", e.File, programExample)
			}
		}
		if e.Graded = check.HasProgram(e.Selected); !e.Graded {
			continue
		}
		// The scenario is checked as it is for grading, which needs no golden file.
		if q.checkOnly {
			continue
		}
		if byPath[path] == nil {
			byPath[path] = &class{path: path}
			classes = append(classes, byPath[path])
		}
		byPath[path].entries = append(byPath[path].entries, e)
	}
	selected := slices.ContainsFunc(suite.Entries, func(e *check.Entry) bool { return len(e.Selected) > 0 })
	switch {
	case len(classes) > 0 || !selected:
	case flagged:
		return nil, noProgram(q.paths)
	case q.shard != nil:
		return nil, badUsage("--shard divides a class, and none is named; add --submissions")
	}
	return classes, nil
}

// grading adds grades to the result of a check.
type grading struct {
	*request
	con     console
	suite   *check.Suite
	result  *result.Result
	started time.Time
	// remarks are shown after the result.
	remarks []string
}

func (g *grading) gradeAll(ctx context.Context, classes []*class) error {
	var secrets []string
	for _, c := range classes {
		if !g.single() {
			secrets = append(secrets, c.path)
		}
	}
	// Where several classes are graded, a student's entries stay in the order of the scenarios.
	defer func() {
		order := map[string]int{}
		for i, s := range g.result.Scenarios {
			order[s.File] = i
		}
		slices.SortStableFunc(g.result.Submissions, func(a, b result.Submission) int {
			return cmp.Or(strings.Compare(a.ID, b.ID), order[a.Scenario]-order[b.Scenario])
		})
	}()
	for _, c := range classes {
		// A total without one of its scenarios would be a wrong grade, so one failure stops the class.
		if i := slices.IndexFunc(c.entries, g.failed); i >= 0 {
			g.remarks = append(g.remarks, fmt.Sprintf("Nobody was graded, because %s fails its own checks.", c.entries[i].File))
			continue
		}
		if err := g.gradeClass(ctx, c, secrets); err != nil {
			return err
		}
	}
	return nil
}

func (g *grading) failed(e *check.Entry) bool {
	return slices.ContainsFunc(g.result.Scenarios, func(s result.Scenario) bool { return s.File == filepath.ToSlash(e.File) && s.Failed() })
}

func (g *grading) gradeClass(ctx context.Context, c *class, secrets []string) (err error) {
	var assignments []*grade.Assignment
	for _, e := range c.entries {
		a, err := grade.Prepare(ctx, e.Scenario, e.Selected)
		if err != nil {
			return err
		}
		assignments = append(assignments, a)
	}
	var students []roster.Student
	if g.command == nil {
		var list *roster.Class
		if list, err = g.openRoster(c); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, list.Close()) }()
		g.result.Skipped = append(g.result.Skipped, list.Skipped...)
		g.warnOfOverrides(assignments, list.Students)
		if students = grade.Select(list.Students, g.shard); len(students) == 0 {
			return nil
		}
	}

	options := grade.Options{Jobs: g.check.Jobs, Cache: g.openCache()}
	if g.metadata != "" {
		if options.Authors, err = course.GradescopeNames(g.metadata); err != nil {
			return badInput(err)
		}
	}
	if err := g.remarkOnGaps(ctx, c, options.Cache); err != nil {
		return err
	}
	if options.Sandbox, err = g.openSandbox(ctx, slices.Concat(secrets, g.suite.Secrets())); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, options.Sandbox.Close()) }()
	if g.budget > 0 {
		options.Deadline = g.started.Add(g.budget)
	}
	if total := len(students) * len(assignments); g.con.err.terminal && total > 1 {
		bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(g.con.err), progressbar.OptionSetDescription("grading"),
			progressbar.OptionShowCount(), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
		// A bar that cannot be drawn is no reason to stop grading.
		options.Progress = func() { _ = bar.Add(1) }
		defer func() { _ = bar.Clear() }()
	}
	grader, err := grade.New(options)
	if err != nil {
		return err
	}

	var graded []result.Submission
	if g.command == nil {
		graded, err = grader.Class(ctx, students, assignments)
	} else {
		var built program.Build
		if built, err = grader.Tools().Command(g.command); err != nil {
			return badInput(err)
		}
		graded, err = grader.Command(ctx, strings.Join(g.command, " "), built, assignments)
	}
	g.result.Submissions = append(g.result.Submissions, graded...)
	return err
}

func (g *grading) openRoster(c *class) (*roster.Class, error) {
	open := roster.Open
	if g.program != "" {
		open = roster.Single
	}
	list, err := open(c.path)
	switch {
	case err != nil && g.submissions+g.program == "" && missing(c.path):
		return nil, badUsage("%s: submissions: there is no %s; make that folder, or mend the path, which starts from the scenario's own folder", c.entries[0].File, c.path)
	case err != nil && g.submissions+g.program == "":
		return nil, badUsage("%s: submissions: %w", c.entries[0].File, err)
	case err != nil:
		return nil, badInput(err)
	case len(list.Students) == 0:
		g.remarks = append(g.remarks, fmt.Sprintf("No submissions in %s yet. Put in a folder, file or zip for each student, or the download from Canvas or Moodle, and run this again.", c.path))
	}
	return list, nil
}

// warnOfOverrides catches a mistyped id, which would quietly cost a student marks.
func (g *grading) warnOfOverrides(assignments []*grade.Assignment, students []roster.Student) {
	for _, a := range assignments {
		for _, name := range a.Overridden() {
			if !g.single() && !slices.ContainsFunc(students, func(s roster.Student) bool { return s.ID == name || s.Name == name }) {
				g.con.warn("%s: program.overrides names %q, who is not in this class", a.Scenario.File, name)
			}
		}
	}
}

// openCache returns nil, which always misses, where there can be no cache.
func (g *grading) openCache() *cache.Cache {
	if g.noCache || g.command != nil {
		return nil
	}
	dir, err := cacheDir()
	var c *cache.Cache
	if err == nil {
		c, err = cache.Open(dir)
	}
	if err != nil {
		g.con.warn("grading without a cache: %v", err)
		return nil
	}
	return c
}

func cacheDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "lifecheck"), err
}

func (g *grading) openSandbox(ctx context.Context, secrets []string) (*sandbox.Sandbox, error) {
	layer := g.layer
	if layer == sandbox.Auto && g.single() && runtime.GOOS != "linux" {
		// Students check their own work this way, on systems that have no layer.
		g.con.warn("this system has no sandbox: the program runs with all your rights")
		layer = sandbox.None
	}
	if dir, err := cacheDir(); err == nil {
		secrets = append(secrets, dir)
	}
	// Earlier reports hold the answers to hidden cases.
	for _, request := range g.reports {
		secrets = append(secrets, request.Path)
	}
	return sandbox.Open(ctx, layer, slices.DeleteFunc(secrets, missing))
}
