package grade

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// assignment is a scenario with its answers, ready to grade a class.
type assignment struct {
	scenario *scenario.Scenario
	// keys has one for each case that is graded.
	keys []*answer.Key
	// support holds the course's files, under supportKey.
	support map[string]fileset.Set
	course  courseCode
}

// newAssignment computes the answers to those of the cases that have a program.
func newAssignment(ctx context.Context, s *scenario.Scenario, cases []*scenario.Case) (*assignment, error) {
	a := &assignment{scenario: s, support: map[string]fileset.Set{}}
	for _, c := range cases {
		if c.Program == nil {
			continue
		}
		key, err := answer.Compute(ctx, c, true)
		if err != nil {
			return nil, err
		}
		a.keys = append(a.keys, key)
		if _, loaded := a.support[supportKey(c)]; loaded {
			continue
		}
		if a.support[supportKey(c)], err = loadSupport(c.Program.Support); err != nil {
			return nil, scenario.ErrorAt(c.Position, fmt.Sprintf("program.support: %v", err))
		}
	}
	var err error
	a.course, err = readCourseCode(cases)
	return a, err
}

func supportKey(c *scenario.Case) string { return strings.Join(c.Program.Support, "\x00") }

// loadSupport joins the course's files. Of two with one path, the later is kept.
func loadSupport(paths []string) (fileset.Set, error) {
	files := map[string]fileset.File{}
	for _, path := range paths {
		set, err := scenario.ReadSupport(path)
		if err != nil {
			return nil, err
		}
		for _, f := range set {
			files[f.Path] = f
		}
	}
	byPath := func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(maps.Values(files), byPath), nil
}

// overridden lists, in order, the students that program.overrides names.
func (a *assignment) overridden() []string {
	var names []string
	for _, k := range a.keys {
		names = slices.AppendSeq(names, maps.Keys(k.Case.Program.Overrides))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
