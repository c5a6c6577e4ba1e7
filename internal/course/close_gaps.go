package course

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/check/golden"
	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/edit"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// Change is what CloseGaps did to one scenario.
type Change struct {
	File                      string
	Added                     int
	PointsBefore, PointsAfter float64
}

// CloseGaps adds hidden cases to the scenarios whose audit finds gaps, and writes
// the golden files of the new cases and of no others.
func CloseGaps(ctx context.Context, paths []string, options check.Options) ([]Change, error) {
	before, err := check.Load(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	old := map[string]*scenario.Scenario{}
	for _, e := range before.Entries {
		old[e.File] = e.Scenario
	}
	// A file comes after those that it extends, whose new cases may be all it needs.
	slices.SortStableFunc(before.Entries, func(a, b *check.Entry) int { return scenarioFiles(a) - scenarioFiles(b) })
	for _, e := range before.Entries {
		if err := addCases(ctx, e.File, e.Golden); err != nil {
			return nil, err
		}
	}

	options.Update = true
	after, err := check.Load(ctx, paths, options)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, e := range after.Entries {
		e.Selected = slices.DeleteFunc(e.Selected, func(c *scenario.Case) bool { return hasCase(old[e.File], c.Name) })
		if len(e.Selected) > 0 {
			changes = append(changes, Change{e.File, len(e.Selected), points(old[e.File]), points(e.Scenario)})
		}
	}
	if len(changes) > 0 {
		_, err = after.Check(ctx)
	}
	return changes, err
}

func addCases(ctx context.Context, file string, goldens golden.Place) error {
	s, err := scenario.Load(file)
	if err != nil {
		return err
	}
	additions, err := audit.Fix(ctx, s)
	if err != nil || len(additions) == 0 {
		return err
	}
	var cases []edit.NewCase
	for n := 1; len(cases) < len(additions); n++ {
		name := fmt.Sprintf("audit-%d", n)
		// Whatever lies at the place of a new case's golden file is somebody's own.
		if _, err := os.Lstat(goldens.File(name)); err != nil && !hasCase(s, name) {
			a := additions[len(cases)]
			cases = append(cases, edit.NewCase{Name: name, Points: 1, Like: a.Like, Cells: a.Cells})
		}
	}
	text, err := edit.AddCases(file, cases)
	if err != nil {
		return check.InputError{Err: err}
	}
	return atomicfile.Write(file, text)
}

func scenarioFiles(e *check.Entry) int {
	return len(slices.DeleteFunc(slices.Clone(e.Files), func(file string) bool {
		return !strings.HasSuffix(file, ".yaml") && !strings.HasSuffix(file, ".yml")
	}))
}

func hasCase(s *scenario.Scenario, name string) bool {
	named := func(c *scenario.Case) bool { return strings.EqualFold(c.Name, name) }
	return s == nil || slices.ContainsFunc(s.Cases, named)
}

// points is what a right program earns.
func points(s *scenario.Scenario) float64 {
	total := 0.0
	for _, c := range s.Cases {
		if c.Program != nil {
			total += c.Points
		}
	}
	return result.Round(total)
}
