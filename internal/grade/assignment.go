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
	support, err := readSupport(cases)
	if err != nil {
		return nil, err
	}
	a := &assignment{scenario: s, support: map[string]fileset.Set{}, course: newCourseCode(cases, support)}
	for _, c := range cases {
		if c.Program == nil {
			continue
		}
		key, err := answer.Compute(ctx, c, true)
		if err != nil {
			return nil, err
		}
		a.keys = append(a.keys, key)
		a.support[supportKey(c)] = support.join(c.Program.Support)
	}
	return a, nil
}

func supportKey(c *scenario.Case) string { return strings.Join(c.Program.Support, "\x00") }

// supportFiles has the course's files, by the path in program.support that names them.
type supportFiles map[string]fileset.Set

func readSupport(cases []*scenario.Case) (supportFiles, error) {
	support := supportFiles{}
	for _, c := range cases {
		if c.Program == nil {
			continue
		}
		for _, path := range c.Program.Support {
			if _, loaded := support[path]; loaded {
				continue
			}
			var err error
			if support[path], err = scenario.ReadSupport(path); err != nil {
				return nil, scenario.ErrorAt(c.Position, fmt.Sprintf("program.support: %v", err))
			}
		}
	}
	return support, nil
}

// join gives the files under some of the paths. Of two with one name, the later is kept.
func (s supportFiles) join(paths []string) fileset.Set {
	files := map[string]fileset.File{}
	for _, path := range paths {
		for _, f := range s[path] {
			files[f.Path] = f
		}
	}
	byPath := func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(maps.Values(files), byPath)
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
