package grade

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/roster"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// courseCode is the source that students were given, and so did not write.
type courseCode struct {
	program.CourseCode
	// key stands for all of it in the cache.
	key cache.Key
}

func newCourseCode(cases []*scenario.Case, support supportFiles) courseCode {
	var starters fileset.Set
	if plan := scenario.PublishedCalls(cases); plan.Calls != nil {
		starters = program.Starters(plan, nil)
	}
	given := support.join(slices.Sorted(maps.Keys(support)))
	return courseCode{program.NewCourseCode(given, starters), cache.NewKey(keyOf(given), keyOf(starters))}
}

// keyOf stands for the files in a cache key: their paths, modes, ages and contents.
func keyOf(files fileset.Set) []byte {
	var parts [][]byte
	for _, f := range files {
		parts = append(parts, fmt.Appendf(nil, "%q %t %d", f.Path, f.Executable, f.Age), f.Data)
	}
	key := cache.NewKey(parts...)
	return key[:]
}

// codeDigest is the Digest of the student's own code.
func (j *job) codeDigest() string {
	key := cache.NewKey([]byte("code"), j.store.self, j.course.key[:], keyOf(j.files))
	digest, hit := cache.Get[string](j.store.cache, key)
	if !hit {
		digest = j.course.OwnCode(j.files).Digest
		keep(j.store, key, digest)
	}
	return digest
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
	support, err := readSupport(cases)
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	course := newCourseCode(cases, support)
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
		sources = append(sources, StudentSource{student.ID, student.Name, course.OwnCode(read.Files).Files})
	}
	return sources, nil
}
