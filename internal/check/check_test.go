package check_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/result"
)

// A blinker that lies in the middle row stands in the middle column one generation later.
const (
	blinker = "grid: 3\ngenerations: 1\nseed: {cells: [[2,1],[2,2],[2,3]]}\n" +
		"output: {alive: '*', dead: '.'}\ncases: [{name: one}]\n"
	upright    = ".*.\n.*.\n.*.\n"
	goldenFile = "golden/a/one.txt"
)

// files maps paths to texts.
type files map[string]string

// checkFolder checks a new folder of files, which it makes the current one.
func checkFolder(t *testing.T, all files, o check.Options) (*result.Result, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range all {
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
	suite, err := check.Load(t.Context(), []string{"."}, o)
	if err != nil {
		return nil, err
	}
	return suite.Check(t.Context())
}

func TestOneCase(t *testing.T) {
	const wrongCount = "expect: {stats: {population: 4}}\n"
	strict, update := check.Options{Strict: true}, check.Options{Update: true}
	for _, c := range []struct {
		name, expect string
		options      check.Options
		// golden and goldenAfter are "" where there is no such file.
		golden, goldenAfter string
		// failures has the start of each.
		failures []string
	}{
		{name: "a met expectation", expect: "expect: {stats: {population: 3}}\n"},
		{name: "a wrong statistic", expect: wrongCount,
			failures: []string{"a.yaml:6: population at generation 1 is 3, expected 4"}},
		{name: "a wrong board", expect: `expect: {board: "...\n***\n...\n"}` + "\n",
			failures: []string{"a.yaml:6: generation 1 differs from the expected board"}},
		{name: "nothing to check", failures: []string{"a.yaml:5: nothing to check"}},
		{name: "a right golden file", golden: upright, goldenAfter: upright},
		{name: "a golden file from Windows", golden: ".*.\r\n.*.\r\n.*.", goldenAfter: ".*.\r\n.*.\r\n.*."},
		{name: "a wrong golden file", golden: ".*.\n...\n.*.\n", goldenAfter: ".*.\n...\n.*.\n",
			failures: []string{goldenFile + ":2: generation 1 differs from the golden file"}},
		{name: "strict needs a golden file", options: strict,
			failures: []string{"a.yaml:5: the golden file " + goldenFile + " is missing"}},
		{name: "an update writes", options: update, goldenAfter: upright},
		{name: "an update replaces", options: update, golden: "*....\n", goldenAfter: upright},
		{name: "an update replaces a golden of other settings", options: update, goldenAfter: upright,
			golden: "Step 4\n       123\n\n 1     o--\n 2     -o-\n 3     ---\n\nPopulation: 2\n"},
		{name: "an update spares a failed case", options: update, expect: wrongCount,
			failures: []string{"a.yaml:6: population", "a.yaml:5: the golden file was not written"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			all := files{"a.yaml": blinker + c.expect}
			if c.golden != "" {
				all[goldenFile] = c.golden
			}
			r, err := checkFolder(t, all, c.options)
			if err != nil {
				t.Fatal(err)
			}
			var failures []string
			for _, f := range r.Scenarios[0].Cases[0].Failures {
				failures = append(failures, fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message))
			}
			if !slices.EqualFunc(failures, c.failures, strings.HasPrefix) || r.Failed() != (c.failures != nil) {
				t.Errorf("failed is %t with %q, want %q", r.Failed(), failures, c.failures)
			}
			if text, _ := os.ReadFile(goldenFile); string(text) != c.goldenAfter {
				t.Errorf("the golden file holds %q, want %q", text, c.goldenAfter)
			}
		})
	}
}

func TestNoResult(t *testing.T) {
	for _, c := range []struct {
		name     string
		files    files
		options  check.Options
		says     string
		badInput bool
	}{
		{"no scenario", nil, check.Options{}, "there is no .yaml", false},
		{"no match", files{"a.yaml": blinker}, check.Options{Run: regexp.MustCompile("two")}, `like "a/one"`, false},
		{"every bad file", files{"a.yaml": "gird: 3\n", "b.yaml": "gird: 3\n"}, check.Options{}, "b.yaml:1:1", true},
		{"one golden folder", files{"a.yaml": blinker, "a.yml": blinker}, check.Options{}, "would share", true},
		{"an unknown mistake", files{"a.yaml": blinker + "grading: {deductions: {update/in-plaice: 10%}}\n"},
			check.Options{}, "update/in-place", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := checkFolder(t, c.files, c.options)
			if err == nil || !strings.Contains(err.Error(), c.says) {
				t.Fatalf("got %v, want an error with %q", err, c.says)
			}
			_, badInput := errors.AsType[check.InputError](err)
			if badInput != c.badInput || errors.Is(err, check.ErrNoCase) == c.badInput {
				t.Errorf("%v is an error of the wrong kind", err)
			}
		})
	}
}

func TestStrictFindsOrphans(t *testing.T) {
	all := files{
		"a.yaml": blinker, goldenFile: upright,
		"golden/a/old.txt": "", "golden/b/x.txt": "", "golden/a.md": "",
	}
	r, err := checkFolder(t, all, check.Options{Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"golden/a/old.txt", "golden/b/x.txt"}; !slices.Equal(r.Orphans, want) {
		t.Errorf("got %q, want %q", r.Orphans, want)
	}
}
