package grade_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

const (
	// A blinker that lies in the middle row stands in the middle column one generation later.
	blinker = "grid: 5\ngenerations: 1\nseed: {cells: [[3,2],[3,3],[3,4]]}\n"
	lab     = blinker + "program: {}\n"
	inClass = lab + "submissions: class\n"
	right   = `print(".....\n..*..\n..*..\n..*..\n.....")`
	crashes = "raise ValueError"
)

// files maps paths to texts.
type files map[string]string

// enter writes the files to a new folder, which becomes the current one and holds the cache.
func enter(t *testing.T, all files) {
	t.Helper()
	t.Chdir(t.TempDir())
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	for path, text := range all {
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
}

// outcome is what a caller learns from the pipeline. Each of the grades is like "ada a.yaml pass".
type outcome struct {
	grades, remarks, warnings []string
	sameCode                  [][]string
}

// gradeFolder takes the current folder's scenarios through the pipeline.
func gradeFolder(t *testing.T, q grade.Request) (outcome, error) {
	t.Helper()
	testenv.Tool(t, "python3")
	var o outcome
	q.Layer, q.Warn = sandbox.None, func(warning string) { o.warnings = append(o.warnings, warning) }
	suite, err := check.Load(t.Context(), []string{"."}, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := grade.NewPlan(suite, q)
	if err != nil {
		return o, err
	}
	r, err := suite.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	o.remarks, err = plan.Grade(t.Context(), r)
	o.sameCode = r.SameCode
	for _, s := range r.Submissions {
		o.grades = append(o.grades, fmt.Sprint(s.ID, " ", s.Scenario, " ", s.Verdict))
	}
	return o, err
}

func TestWhoIsGraded(t *testing.T) {
	for _, c := range []struct {
		name      string
		scenarios files
		request   grade.Request
		grades    []string
		// says is part of a remark or a warning.
		says string
	}{
		{name: "the class that a scenario names", scenarios: files{"a.yaml": inClass},
			grades: []string{"ada a.yaml pass", "bob a.yaml crashed"}},
		{name: "two classes, by student", scenarios: files{"a.yaml": inClass, "b.yaml": lab + "submissions: late\n"},
			grades: []string{"ada a.yaml pass", "ada b.yaml pass", "bob a.yaml crashed"}},
		{name: "another class", scenarios: files{"a.yaml": inClass}, request: grade.Request{Submissions: "late"},
			grades: []string{"ada a.yaml pass"}},
		{name: "one student", scenarios: files{"a.yaml": inClass}, request: grade.Request{Student: "bob"},
			grades: []string{"bob a.yaml crashed"}},
		{name: "one program", scenarios: files{"a.yaml": inClass}, request: grade.Request{Program: "late/ada.py"},
			grades: []string{"ada a.yaml pass"}},
		{name: "checks only", scenarios: files{"a.yaml": inClass}, request: grade.Request{CheckOnly: true}},
		{name: "past the deadline", scenarios: files{"a.yaml": inClass},
			request: grade.Request{Deadline: time.Unix(1, 0)},
			grades:  []string{"ada a.yaml grader-error", "bob a.yaml grader-error"}},
		{name: "a failed check stops its class",
			scenarios: files{"a.yaml": inClass, "b.yaml": inClass + "expect: {stats: {population: 4}}\n"},
			says:      "Nobody was graded, because b.yaml fails"},
		{name: "an empty class", scenarios: files{"a.yaml": lab + "submissions: none\n", "none/.keep": ""},
			says: "No submissions in none yet"},
		{name: "a mistyped override",
			scenarios: files{"a.yaml": blinker + "submissions: late\nprogram: {overrides: {adda: {stdin: x}}}\n"},
			grades:    []string{"ada a.yaml pass"}, says: `names "adda", who is not in this class`},
	} {
		t.Run(c.name, func(t *testing.T) {
			all := files{"class/ada.py": right, "class/bob.py": crashes, "late/ada.py": right}
			maps.Copy(all, c.scenarios)
			enter(t, all)
			o, err := gradeFolder(t, c.request)
			if err != nil {
				t.Fatal(err)
			}
			said := strings.Join(slices.Concat(o.remarks, o.warnings), "\n")
			if !slices.Equal(o.grades, c.grades) || !strings.Contains(said, c.says) {
				t.Errorf("got %q and %q, want %q and %q", o.grades, said, c.grades, c.says)
			}
		})
	}
}

func TestBadRequests(t *testing.T) {
	for _, c := range []struct {
		scenario string
		request  grade.Request
		says     string
	}{
		{blinker + "submissions: class\n", grade.Request{}, "names submissions but has no `program`"},
		{blinker, grade.Request{Submissions: "class"}, "nothing in . has a `program`"},
		{lab, grade.Request{Shard: &result.Shard{Index: 1, Count: 2}}, "none is named"},
		{lab + "submissions: lost\n", grade.Request{}, "a.yaml: submissions: there is no lost"},
		{inClass, grade.Request{Student: "eve"}, `no student has the id "eve"`},
	} {
		t.Run(c.says, func(t *testing.T) {
			enter(t, files{"a.yaml": c.scenario, "class/ada.py": right})
			_, err := gradeFolder(t, c.request)
			if _, isInput := errors.AsType[check.InputError](err); !isInput || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestTheCachedDigestOfCodeFollowsTheCourseAndTheFiles(t *testing.T) {
	enter(t, files{
		"a.yaml": blinker + "submissions: class\nprogram: {support: [kit.py]}\n", "kit.py": "KIT = 1",
		"class/ada.py": right, "class/bob.py": right,
	})
	for _, step := range []struct {
		file, text string
		groups     int
	}{
		{"kit.py", "KIT = 1", 1}, {"kit.py", "KIT = 1", 1}, {"kit.py", right, 0}, {"kit.py", "KIT = 1", 1},
		{"class/bob.py", crashes, 0},
	} {
		if err := os.WriteFile(step.file, []byte(step.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if o, err := gradeFolder(t, grade.Request{}); err != nil || len(o.sameCode) != step.groups {
			t.Errorf("with %q in %s, the groups are %v (%v)", step.text, step.file, o.sameCode, err)
		}
	}
}

func TestACacheThatCannotBeWrittenIsSaidOnce(t *testing.T) {
	enter(t, files{
		"a.yaml": inClass, "b.yaml": lab + "submissions: late\n", "class/ada.py": right, "late/bo.py": right,
	})
	dir, err := grade.CacheDir()
	err = errors.Join(err, os.MkdirAll(dir, 0o700))
	// A file stands where each folder of entries would be, which stops even the superuser.
	for firstByte := range 256 {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, fmt.Sprintf("%02x", firstByte)), nil, 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	o, err := gradeFolder(t, grade.Request{})
	if err != nil || !slices.Equal(o.grades, []string{"ada a.yaml pass", "bo b.yaml pass"}) {
		t.Errorf("got %q and %v, want two passes", o.grades, err)
	}
	if len(o.warnings) != 1 || !strings.Contains(o.warnings[0], "the cache could not be written") {
		t.Errorf("got the warnings %q, want one about the cache", o.warnings)
	}
}
