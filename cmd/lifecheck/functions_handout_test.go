package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

func TestAnUntouchedStarterIsCalledAndEarnsNothing(t *testing.T) {
	t.Parallel()
	need(t, "python3", "node", "sandbox")
	for assignment, told := range map[string]string{
		"life-functions": "The function `countNeighbours(board, row, column)` returns a number.",
		"life-class":     "the method `run(generations)` returns nothing",
	} {
		t.Run(assignment, func(t *testing.T) {
			t.Parallel()
			course, handout := t.TempDir(), t.TempDir()
			lifecheck(t, exitOK, "init", course, "--from", assignment)
			said := lifecheck(t, exitOK, "handout", filepath.Join(course, "scenarios"),
				"--golden", filepath.Join(course, "golden"), "--output", handout)
			task := read(t, handout, "README.md")
			if !strings.Contains(task, told) || strings.Contains(said, "not told") {
				t.Errorf("the task lacks something:\n%s\n%s", said, task)
			}
			check := filepath.Join(handout, "check", assignment+".yaml")
			for _, language := range []string{"python", "javascript"} {
				got := gradeFunctions(t, check, filepath.Join(handout, "starter", language))
				if got.Verdict != result.NoBoard || *got.Score != 0 || !got.Final() {
					t.Errorf("%s: %+v", language, got)
				}
				if strings.Contains(strings.Join(got.Cases[0].Messages, "\n"), "found no") {
					t.Errorf("%s lacks a function: %v", language, got.Cases[0].Messages)
				}
			}
		})
	}
}
