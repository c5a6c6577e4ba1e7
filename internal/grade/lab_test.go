package grade_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/result"
)

const smallLab = `grid: 20x20
edges: dead
generations: 5
output: {stats: [row 10, column 10, population]}
program: {input: {file: life100.txt, format: counted-pairs}, limits: {time: 2s}}
cases:
  - {name: open, seed: {random: {cells: 140, key: 1}}}
  - {name: crowded, hidden: true, seed: {random: {cells: 170, key: 2}}}
  - {name: sparse, hidden: true, seed: {random: {cells: 100, key: 3}}}
`

// gradeSource grades a program of one file on smallLab.
func gradeSource(t testing.TB, name, text string, q grade.Request) result.Submission {
	t.Helper()
	q.Program = filepath.Join(t.TempDir(), name)
	writeText(t, q.Program, text)
	return gradeOn(t, smallLab, q, check.Options{})[0]
}

func gradeOn(t testing.TB, lab string, q grade.Request, options check.Options) []result.Submission {
	t.Helper()
	scenario := filepath.Join(t.TempDir(), "lab.yaml")
	writeText(t, scenario, lab)
	q.Layer = sandbox.None
	q.Warn = func(warning string) {
		if strings.Contains(warning, "line at fault") {
			t.Error(warning)
		}
	}
	suite, err := check.Load(t.Context(), []string{scenario}, options)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := grade.NewPlan(suite, q)
	if err != nil {
		t.Fatal(err)
	}
	graded := &result.Result{}
	if _, err := plan.Grade(t.Context(), graded); err != nil {
		t.Fatal(err)
	}
	return graded.Submissions
}

func writeText(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func rightProgram(t testing.TB, file string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata/right", file))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// enterCache gives the test a cache of its own. Go keeps its usual one, which takes long to fill.
func enterCache(t testing.TB) {
	t.Helper()
	usual, err := os.UserCacheDir()
	if err == nil && os.Getenv("GOCACHE") == "" {
		t.Setenv("GOCACHE", filepath.Join(usual, "go-build"))
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}
