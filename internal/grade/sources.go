package grade

import (
	"errors"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/roster"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// courseCode is the source that students were given, and so did not write.
type courseCode struct{ support, starters fileset.Set }

func readCourseCode(cases []*scenario.Case) (courseCode, error) {
	paths := map[string]bool{}
	for _, c := range cases {
		if c.Program == nil {
			continue
		}
		for _, path := range c.Program.Support {
			paths[path] = true
		}
	}
	support, err := loadSupport(slices.Sorted(maps.Keys(paths)))
	course := courseCode{support: support}
	if plan := scenario.PublishedCalls(cases); plan.Calls != nil {
		course.starters = program.Starters(plan, nil)
	}
	return course, err
}

func (c courseCode) without(files fileset.Set) program.OwnCode {
	return program.ReadOwnCode(files, c.support, c.starters)
}

// StudentSource is the source that one student wrote.
type StudentSource struct {
	ID, Name string
	// Files is empty where there is none, or the submission cannot be opened.
	Files fileset.Set
}

// Sources reads the source of each student in a class. It builds and runs nothing.
func Sources(entries []*check.Entry, classPath string) (sources []StudentSource, err error) {
	var cases []*scenario.Case
	for _, e := range entries {
		cases = append(cases, e.Cases...)
	}
	course, err := readCourseCode(cases)
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	class, err := roster.Open(classPath)
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	defer func() { err = errors.Join(err, class.Close()) }()
	for _, student := range class.Students {
		read, err := student.Read()
		if _, refused := errors.AsType[*roster.Refusal](err); err != nil && !refused {
			return nil, err
		}
		sources = append(sources, StudentSource{student.ID, student.Name, course.without(read.Files).Files})
	}
	return sources, nil
}
