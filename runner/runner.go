// Package runner checks lifecheck scenarios from Go, as the command
// `lifecheck PATH...` does: it runs each case through the engine and compares
// the answer with the case's expectations and its golden file. It is meant for
// a course's own `go test`. It does not build or grade programs.
package runner

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Options adjust Check. The zero value checks every case and writes nothing.
type Options struct {
	// Run selects the cases whose "scenario/case" name it matches, where the
	// scenario goes by its name or by its path without the extension. Nil selects all.
	Run *regexp.Regexp
	// Update writes the golden files that are missing or differ, except for a case
	// that fails an expectation.
	Update bool
	// Strict fails a case that has no golden file, and fills Result.Orphans.
	Strict bool
	// GoldenDir is the folder of golden files. Empty means golden/ beside the
	// nearest enclosing scenarios/, else beside the scenario file.
	GoldenDir string
	// Jobs is how many cases run at once. Zero means one for each processor.
	Jobs int
}

// Result is what Check found.
type Result struct {
	// Cases are in the order of their files, then as each file lists them.
	Cases []Case
	// Orphans are the golden files that belong to no case.
	Orphans []string
}

// Case is the outcome of one case.
type Case struct {
	// File and Scenario are the path and the name of its scenario.
	File, Scenario string
	Name           string
	// Generation is the one at which the run ended.
	Generation int64
	// Stats holds, for that generation, "population" and each statistic that the
	// scenario names, spelled as in a scenario file: "88", "22.5", "still life".
	Stats map[string]string
	// Updated says that Options.Update wrote the case's golden file.
	Updated bool
	// Failures is empty if the case passed.
	Failures []Failure
}

// Failure is one check that a case failed.
type Failure struct {
	// File and Line are the place, in the scenario or in the golden file.
	File string
	Line int
	// Message is one line. Detail may be empty, or shows the difference in plain text.
	Message, Detail string
}

// String returns the place and the message, then the detail on further lines.
func (f Failure) String() string {
	return strings.TrimRight(fmt.Sprintf("%s:%d: %s\n%s", f.File, f.Line, f.Message, f.Detail), "\n")
}

// Passed reports whether every case passed and no golden file is an orphan.
func (r *Result) Passed() bool {
	for _, c := range r.Cases {
		if len(c.Failures) > 0 {
			return false
		}
	}
	return len(r.Orphans) == 0
}

// Check checks the scenarios in the given files and folders. A case that fails
// is reported in the Result. An error means that nothing was concluded: a file
// is invalid or unreadable, no case was found, or ctx ended.
func Check(ctx context.Context, paths []string, o Options) (*Result, error) {
	suite, err := check.Load(ctx, paths, check.Options(o))
	if err != nil {
		return nil, plain(ctx, err)
	}
	checked, err := suite.Check(ctx)
	if err != nil {
		return nil, plain(ctx, err)
	}
	r := &Result{Orphans: checked.Orphans}
	for _, s := range checked.Scenarios {
		for _, c := range s.Cases {
			r.Cases = append(r.Cases, export(s, c))
		}
	}
	return r, nil
}

// plain keeps an error's words and hides its internal type.
func plain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.New(err.Error())
}

func export(s result.Scenario, c result.Case) Case {
	out := Case{File: s.File, Scenario: s.Name, Name: c.Name, Generation: c.Generation, Updated: c.Updated}
	out.Stats = map[string]string{}
	for name, value := range c.Stats {
		out.Stats[name.String()] = string(value)
	}
	for _, f := range c.Failures {
		out.Failures = append(out.Failures, Failure{File: f.File, Line: f.Line, Message: f.Message, Detail: f.Detail})
	}
	return out
}
