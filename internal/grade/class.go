package grade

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

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

// Grade adds the submissions to the result of checking the plan's suite, and returns remarks
// to show after that result. If ctx ends, the result has the submissions that were finished.
func (p *Plan) Grade(ctx context.Context, checked *result.Result) (remarks []string, err error) {
	g := &grading{Request: p.request, suite: p.suite, result: checked}
	if g.Shard != nil {
		checked.Shard = new(*g.Shard)
	}
	g.Secrets = slices.Concat(g.Secrets, p.suite.Secrets(), p.marksFiles())
	if !g.IsOneProgram() {
		for _, c := range p.classes {
			g.Secrets = append(g.Secrets, c.path)
		}
	}
	defer checked.FindSameCode()
	defer sortSubmissions(checked)
	defer g.warnOfCache()
	defer g.warnOfLines()
	for i, c := range p.classes {
		g.isLastClass = i == len(p.classes)-1
		if err := g.gradeClass(ctx, c); err != nil {
			return nil, err
		}
	}
	if g.Student != "" && !g.foundStudent && g.remarks == nil {
		return nil, check.InputErrorf("no student has the id %q", g.Student)
	}
	return g.remarks, nil
}

// grading is one call of Plan.Grade.
type grading struct {
	Request
	suite   *check.Suite
	result  *result.Result
	remarks []string
	// store is nil until there is somebody to grade.
	store *store
	// foundStudent says that a class has the student whom the request names.
	foundStudent bool
	isLastClass  bool
}

func (g *grading) remark(format string, args ...any) {
	g.remarks = append(g.remarks, fmt.Sprintf(format, args...))
}

// sortSubmissions orders them by student, and each student's as the scenarios are ordered.
func sortSubmissions(r *result.Result) {
	order := map[string]int{}
	for i, s := range r.Scenarios {
		order[s.File] = i
	}
	slices.SortStableFunc(r.Submissions, func(a, b result.Submission) int {
		return cmp.Or(strings.Compare(a.ID, b.ID), order[a.Scenario]-order[b.Scenario])
	})
}

func (g *grading) gradeClass(ctx context.Context, c class) (err error) {
	// A total without one of its scenarios would be a wrong grade, so one failure stops the class.
	if i := slices.IndexFunc(c.entries, g.failsItsChecks); i >= 0 {
		g.remark("Nobody was graded, because %s fails its own checks.", c.entries[i].File)
		return nil
	}
	assignments := make([]*assignment, len(c.entries))
	for i, e := range c.entries {
		if assignments[i], err = newAssignment(ctx, e.Scenario, e.Selected); err != nil {
			return err
		}
	}
	if g.Command != nil {
		name := strings.Join(g.Command, " ")
		return g.gradeStudents(ctx, []roster.Student{{ID: name, Name: name}}, assignments)
	}
	list, err := g.openRoster(c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, list.Close()) }()
	g.result.Skipped = append(g.result.Skipped, list.Skipped...)
	g.warnOfOverrides(assignments, list.Students)
	return g.gradeStudents(ctx, g.choose(list.Students), assignments)
}

func (g *grading) failsItsChecks(e *check.Entry) bool {
	return slices.ContainsFunc(g.result.Scenarios, func(s result.Scenario) bool {
		return s.File == filepath.ToSlash(e.File) && s.Failed()
	})
}

func (g *grading) openRoster(c class) (*roster.Class, error) {
	open := roster.Open
	if g.Program != "" {
		open = roster.Single
	}
	list, err := open(c.path)
	switch {
	case err != nil && g.NamesWork():
		return nil, check.InputError{Err: err}
	case err != nil && isMissing(c.path):
		return nil, check.InputErrorf("%s: submissions: there is no %s; make that folder, or mend the path, "+
			"which starts from the scenario's own folder", c.entries[0].File, c.path)
	case err != nil:
		return nil, check.InputErrorf("%s: submissions: %w", c.entries[0].File, err)
	case len(list.Students) == 0:
		g.remark("No submissions in %s yet. Put in a folder, file or zip for each student, "+
			"or the download from Canvas or Moodle, and run this again.", c.path)
	}
	return list, nil
}

// warnOfOverrides catches a mistyped id, which would quietly cost a student marks.
func (g *grading) warnOfOverrides(assignments []*assignment, students []roster.Student) {
	if g.IsOneProgram() {
		return
	}
	for _, a := range assignments {
		for _, name := range a.overridden() {
			if !slices.ContainsFunc(students, func(s roster.Student) bool { return s.ID == name || s.Name == name }) {
				g.warn("%s: program.overrides names %q, who is not in this class", a.scenario.File, name)
			}
		}
	}
}

// choose returns the students whom the request asks for.
func (g *grading) choose(students []roster.Student) []roster.Student {
	students = Select(students, g.result.Shard)
	if g.Student == "" {
		return students
	}
	i := slices.IndexFunc(students, func(s roster.Student) bool { return s.ID == g.Student })
	if i < 0 {
		return nil
	}
	g.foundStudent = true
	return students[i : i+1]
}

func (g *grading) gradeStudents(ctx context.Context, students []roster.Student, all []*assignment) (err error) {
	if len(students) == 0 {
		return nil
	}
	if err := g.openStore(); err != nil {
		return err
	}
	if err := g.remarkOnGaps(ctx, all); err != nil {
		return err
	}
	box, err := g.openSandbox(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	b := &batch{grading: g, layer: box.Layer(), tools: program.New(box)}
	if g.Command != nil {
		built, err := b.tools.Command(g.Command)
		if err != nil {
			return check.InputError{Err: err}
		}
		b.command = &built
	}
	graded, err := b.gradeAll(ctx, students, all)
	g.result.Submissions = append(g.result.Submissions, graded...)
	return err
}

func (g *grading) openSandbox(ctx context.Context) (*sandbox.Sandbox, error) {
	layer := cmp.Or(g.Layer, sandbox.Auto)
	if layer == sandbox.Auto && g.IsOneProgram() && runtime.GOOS != "linux" {
		// Students check their own work this way, on systems that have no layer.
		g.warn("this system has no sandbox: the program runs with all your rights")
		layer = sandbox.None
	}
	secrets := slices.Clone(g.Secrets)
	if dir, err := CacheDir(); err == nil {
		secrets = append(secrets, dir)
	}
	s, err := sandbox.Open(ctx, layer, slices.DeleteFunc(secrets, isMissing))
	if err == nil && s.Warning() != "" {
		g.warn("%s", s.Warning())
	}
	return s, err
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return os.IsNotExist(err)
}
