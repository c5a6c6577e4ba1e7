package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// withoutSearch copies a shipped scenario for a test that has no use for the lines of mistakes.
func withoutSearch(t *testing.T, file string) string {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range []string{"scenarios", "golden"} {
		copyTree(t, filepath.Join(dir, folder), filepath.Join(testenv.Root(t), folder))
	}
	path := filepath.Join(dir, "scenarios", file)
	write(t, path, strings.Replace(read(t, path), "feedback: lines", "feedback: mistakes", 1))
	return path
}

// checkFault fails unless the student is told a cause, and a line that starts with at.
func checkFault(t *testing.T, s result.Submission, at string) {
	t.Helper()
	d := s.ForStudent().Diagnosis
	if d == nil || d.At == nil || d.Cause == "" {
		t.Errorf("%s is told no line and cause: %+v", s.ID, d)
	} else if !strings.HasPrefix(d.At.String(), at) {
		t.Errorf("%s is told %v, not %s", s.ID, d.At, at)
	}
}

func TestEveryReportMarksTheLineAndOnlyInstructorsGetTheEdit(t *testing.T) {
	t.Run("a mistake", func(t *testing.T) { checkReportsOfLine(t, "for _ in range(6):  # <b>") })
	t.Run("a slip", func(t *testing.T) { checkReportsOfLine(t, "for _ in range(0, 5, 0):  # <b>") })
}

// checkReportsOfLine grades a program that has this for its loop over the generations.
func checkReportsOfLine(t *testing.T, loop string) {
	t.Helper()
	need(t, "sandbox", "python3")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	root, dir := testenv.Root(t), t.TempDir()
	scenario := filepath.Join(root, "scenarios/life-20x20.yaml")
	right := read(t, root, "internal/grade/testdata/right/life.py")
	write(t, filepath.Join(dir, "class/ada/life.py"), strings.Replace(right, "for _ in range(5):", loop, 1))
	t.Chdir(dir)

	terminal := lifecheck(t, exitOK, scenario, "--submissions", "class",
		"--report", "html=class.html", "--report", "feedback=pages")
	own := lifecheck(t, exitFailed, scenario, "--program", "class/ada",
		"--report", "github=github.txt", "--report", "gradescope=results.json")
	pages, _ := filepath.Glob("pages/ada*")
	if len(pages) != 1 {
		t.Fatalf("the feedback pages are %v", pages)
	}
	code, _, _ := strings.Cut(loop, "  #")
	marked := "<mark>  33  " + code + "  # &lt;b&gt;</mark>"
	for _, report := range []struct {
		name, text, line string
		hasEdit          bool
	}{
		{"the terminal", terminal, "At life.py:33:", true},
		{"the class page", read(t, "class.html"), "life.py:33", true},
		{"a student's own check", own, "At life.py:33:", false},
		{"the feedback page", read(t, pages[0]), marked, false},
		{"GitHub", read(t, "github.txt"), "file=class/ada/life.py,line=33,", false},
		{"Gradescope", read(t, "results.json"), " 33  " + code, false},
	} {
		if !strings.Contains(report.text, report.line) {
			t.Errorf("%s lacks %q", report.name, report.line)
		}
		if strings.Contains(report.text, "Proven by changing") != report.hasEdit {
			t.Errorf("%s should have the edit: %t", report.name, report.hasEdit)
		}
	}
}
