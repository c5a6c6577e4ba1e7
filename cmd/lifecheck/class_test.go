package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/result"
)

// counted is a course whose one program logs each of its runs, which it can do
// because it is not confined.
type counted struct {
	scenario, class, log string
}

const countedScenario = `grid: 20
generations: 5
program:
  input: {file: life100.txt, format: counted-pairs}
  limits: {time: 5s}
output: {stats: [{of: population}]}
grading: {weights: {board: 0.7, stats: 0.3}}
cases:
  - {name: one, seed: {random: {cells: 100, key: 1}}}
  - {name: two, seed: {random: {cells: 100, key: 2}}}
`

// newCounted puts Python lines before the right program. They see the number of
// runs so far, this one included, as `runs`.
func newCounted(t *testing.T, before string) counted {
	t.Helper()
	need(t, "python3")
	dir := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, filepath.Join(dir, "cache"))
	}
	c := counted{filepath.Join(dir, "lab.yaml"), filepath.Join(dir, "class"), filepath.Join(dir, "log")}
	write(t, c.scenario, countedScenario)
	write(t, c.log, "")
	counter := fmt.Sprintf("import time\nwith open(%[1]q, 'a') as log:\n    log.write('x')\n"+
		"runs = len(open(%[1]q).read())\n", c.log)
	write(t, filepath.Join(c.class, "ada/life.py"), counter+before+read(t, "testdata/programs/right.py"))
	return c
}

func (c counted) arguments(more ...string) []string {
	return append([]string{c.scenario, "--submissions", c.class, "--sandbox", "none"}, more...)
}

// expect grades the class, and checks that it passes, and the runs since the start.
func (c counted) expect(t *testing.T, why string, runs int, more ...string) {
	t.Helper()
	s := resultOf(t, c.arguments(more...)...).Submissions[0]
	if got := len(read(t, c.log)); s.Verdict != result.Pass || got != runs {
		t.Errorf("%s: %s after %d runs, want a pass after %d", why, s.Verdict, got, runs)
	}
}

func (c counted) edit(t *testing.T, from, to string) {
	t.Helper()
	write(t, c.scenario, strings.Replace(read(t, c.scenario), from, to, 1))
}

func TestTheCacheRerunsOnlyWhatItMust(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("the cache cannot be moved on macOS")
	}
	c := newCounted(t, "")
	c.expect(t, "--no-cache", 2, "--no-cache")
	c.expect(t, "first", 4)
	c.expect(t, "again", 4)
	c.edit(t, "board: 0.7", "board: 0.5")
	c.expect(t, "a changed weight", 4)
	c.edit(t, "cases:\n", "cases:\n  - {name: new, seed: {pattern: glider}}\n")
	c.expect(t, "a new case", 5)
	c.edit(t, "time: 5s", "time: 6s")
	c.expect(t, "a changed limit", 8)
	c.expect(t, "--no-cache reads nothing", 11, "--no-cache")

	dir, _ := grade.CacheDir()
	err := filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return os.Truncate(path, 40)
	})
	if err != nil {
		t.Fatal(err)
	}
	c.expect(t, "a damaged cache", 14)

	program := filepath.Join(c.class, "ada/life.py")
	write(t, program, read(t, program)+"# resubmitted\n")
	c.expect(t, "a changed file", 17)
}

func TestAProgramThatHangsIsNotWaitedForAtARegrade(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux says whether a program was waiting for a core")
	}
	c := newCounted(t, "import os\nos.read(os.pipe()[0], 1)\n")
	c.edit(t, "time: 5s", "time: 1s, wall: 1s")
	for range 2 {
		s := resultOf(t, c.arguments()...).Submissions[0]
		if runs := len(read(t, c.log)); s.Verdict != result.Timeout || runs != 2 {
			t.Errorf("%s after %d runs, want a timeout after one run of each case", s.Verdict, runs)
		}
	}
}

// A program that hangs must not escape its zero by using up the budget.
func TestAProgramThatUsesUpTheBudgetTimesOut(t *testing.T) {
	c := newCounted(t, "while True:\n    pass\n")
	c.edit(t, "{name: one,", "{name: one, program: {limits: {time: 200ms}},")
	c.edit(t, "time: 5s", "time: 10m")
	s := resultOf(t, c.arguments("--budget", "8s", "--no-cache")...).Submissions[0]
	if s.Verdict != result.Timeout || *s.Score != 0 || s.Cases[1].Verdict != result.Timeout {
		t.Errorf("got %+v, want two timeouts", s)
	}
}

func TestAnInterruptLosesNoFinishedWork(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("the cache cannot be moved on macOS")
	}
	c := newCounted(t, "while runs == 2:\n    pass\n")
	c.edit(t, "time: 5s", "time: 60s")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for log := []byte{}; len(log) < 2 && ctx.Err() == nil; log, _ = os.ReadFile(c.log) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	var out bytes.Buffer
	report := filepath.Join(t.TempDir(), "result.json")
	status := run(ctx, c.arguments("--report", "json="+report), console{stream{Writer: &out}, stream{Writer: &out}})
	if status != exitInterrupted || !isMissing(report) {
		t.Fatalf("status %d, want %d and no report\n%s", status, exitInterrupted, &out)
	}
	c.expect(t, "resumed", 3)
}

func TestColourOnlyWhereAskedFor(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "a.yaml")
	write(t, file, "grid: 1x2\ngenerations: 0\nseed: {shape: full}\nexpect: {board: '*.'}\n")
	for _, colour := range []bool{false, true} {
		var out bytes.Buffer
		s := stream{Writer: &out, terminal: true, colour: colour}
		status := run(t.Context(), []string{file}, console{s, s})
		if status != exitFailed || strings.Contains(out.String(), "\x1b[") != colour {
			t.Errorf("colour %t: status %d and %q", colour, status, &out)
		}
	}
}
