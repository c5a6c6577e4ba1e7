// Package grade is the whole pipeline for a class, or for one student. It works out who is
// graded against what, opens the roster, the sandbox and the cache, and has each submission
// built, run, judged and diagnosed. It prints nothing, and the verdicts and holds are judge's.
//
// A caller loads a suite, makes a Plan, checks the suite, and gives the result to Plan.Grade
// and then to Plan.ApplyMarks.
package grade

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Request says whom to grade, and how. The zero value grades the classes that the scenarios name.
type Request struct {
	// Submissions is a class to grade instead, Program is one submission, and Command is one
	// program that is already built. At most one of them is set.
	Submissions, Program string
	Command              []string
	// CheckOnly says that nobody is graded, whatever the scenarios name.
	CheckOnly bool

	// Shard, unless nil, is the part of each class that is graded.
	Shard *result.Shard
	// Student, unless empty, is the id of the only student who is graded.
	Student string
	// Authors are the names of those who wrote the one program, where the roster has none.
	Authors []string
	// FindLines asks for the search for each mistake's line, whatever grading.feedback says.
	FindLines bool
	// DaysLate is how late the one program is, where its platform says so.
	DaysLate float64
	// Marks is a marks file to use instead of those that the scenarios name.
	// NewMarks is one that is about to be written, and so may be missing.
	Marks, NewMarks string

	// Layer confines the programs. Empty means sandbox.Auto.
	Layer sandbox.Layer
	// Secrets are paths that no program may read, besides the suite's, the classes and the cache.
	Secrets []string
	NoCache bool
	// Deadline, unless zero, is when grading must end. See errOutOfTime.
	Deadline time.Time

	// Warn, unless nil, is told of trouble that does not stop the grading.
	Warn func(warning string)
	// Progress, unless nil, is called as a class starts and after each submission, one call at a time.
	Progress func(done, total int)
}

// IsOneProgram reports whether a single program is graded, and not a class.
func (q Request) IsOneProgram() bool { return q.Program != "" || q.Command != nil }

// NamesWork reports whether the request takes the place of the classes that the scenarios name.
func (q Request) NamesWork() bool { return q.Submissions != "" || q.IsOneProgram() }

func (q Request) warn(format string, args ...any) {
	if q.Warn != nil {
		q.Warn(fmt.Sprintf(format, args...))
	}
}

// Plan says who is graded against what.
type Plan struct {
	request Request
	suite   *check.Suite
	classes []class
}

// class is a set of submissions and the scenarios that they are graded against.
type class struct {
	// path is the folder, zip or file, or "" for a command.
	path    string
	entries []*check.Entry
}

// NewPlan pairs the scenarios with their classes. It must come before the suite is checked,
// because it sets Entry.Graded.
func NewPlan(suite *check.Suite, q Request) (*Plan, error) {
	p := &Plan{request: q, suite: suite}
	for _, e := range suite.Entries {
		if err := p.add(e); err != nil {
			return nil, err
		}
	}
	// Where no case is selected, the check says so.
	selected := slices.ContainsFunc(suite.Entries, func(e *check.Entry) bool { return len(e.Selected) > 0 })
	switch {
	case len(p.classes) > 0 || !selected:
		return p, nil
	case q.NamesWork():
		return nil, suite.NoProgramError()
	case q.Shard != nil:
		return nil, check.InputErrorf("--shard divides a class, and none is named; add --submissions")
	}
	return p, nil
}

// add gives a scenario to the class that is graded against it, if there is one.
func (p *Plan) add(e *check.Entry) error {
	path := cmp.Or(p.request.Submissions, p.request.Program)
	if !p.request.NamesWork() {
		if e.Submissions == "" || p.suite.Options.Update {
			return nil
		}
		if !check.HasProgram(e.Cases) {
			const text = "%s names submissions but has no `program` section; %s"
			return check.InputErrorf(text, e.File, check.ProgramHint)
		}
		path = e.Submissions
	}
	// Under CheckOnly too, the scenario is checked as it is for grading, which needs no golden file.
	e.Graded = check.HasProgram(e.Selected)
	if !e.Graded || p.request.CheckOnly {
		return nil
	}
	if i := slices.IndexFunc(p.classes, func(c class) bool { return c.path == path }); i >= 0 {
		p.classes[i].entries = append(p.classes[i].entries, e)
	} else {
		p.classes = append(p.classes, class{path, []*check.Entry{e}})
	}
	return nil
}

// IsOneClass reports whether all the graded scenarios share their class.
func (p *Plan) IsOneClass() bool { return len(p.classes) == 1 }

// Scenarios returns those of a check's scenarios that have a class.
func (p *Plan) Scenarios(checked *result.Result) []result.Scenario {
	graded := map[string]bool{}
	for _, c := range p.classes {
		for _, e := range c.entries {
			graded[filepath.ToSlash(e.File)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(checked.Scenarios), func(s result.Scenario) bool { return !graded[s.File] })
}
