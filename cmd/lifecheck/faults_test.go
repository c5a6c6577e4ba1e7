package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

// outcome sums up a grade as its verdict, then any reasons for a hold or else a final
// "0", then any verified mistakes.
func outcome(s result.Submission) string {
	words := []string{string(s.Verdict)}
	for _, hold := range s.Held {
		words = append(words, "held:"+string(hold.Reason))
	}
	if s.Final() && *s.Score == 0 {
		words = append(words, "0")
	}
	if s.Diagnosis != nil {
		for _, m := range s.Diagnosis.Mistakes {
			words = append(words, string(m.ID))
		}
	}
	return strings.Join(words, " ")
}

// The right outcomes for the programs in testdata/faults are model-labelled.
var (
	labFaults = map[string]string{
		"does-nothing":   "input-not-read 0 input/not-read",
		"inverted-start": "wrong-board 0 rule/born-always rule/survives-never",
		"random-board":   "wrong-board held:output-varies",
		"junk-board":     "wrong-board held:unexplained",

		"labels-in-spanish":       "pass",
		"labels-unusual":          "pass",
		"no-labels":               "pass",
		"closing-key":             "pass",
		"closing-prompt":          "pass",
		"labels-swapped":          "wrong-stats stats/swapped",
		"right-only-in-debugging": "wrong-stats held:unexplained",

		"computed-path":         "pass",
		"notebook-display":      "pass",
		"unused-link":           "pass",
		"long-pauses":           "pass",
		"pauses-with-threading": "pass",
		"uses-a-pool":           "pass",

		"asks-generations":   "crashed held:asks-question",
		"menu-first":         "input-not-read held:asks-question",
		"python2":            "build-failed held:other-language",
		"writes-to-file":     "no-board held:unreadable-output",
		"prints-coordinates": "no-board held:unreadable-output",

		"flips-a-random-cell": "wrong-board held:output-varies",
		"start-shown-last":    "wrong-board held:unreadable-output",
		"too-few-rows":        "crashed 0",
	}
	faultLines = map[string]string{
		"too-few-rows": "life.c:20", "uninitialised-board": "life.c:5",
		"segfault": "life.c:14", "null-pointer": "CellLife.java:17",
	}

	diagonalsFaults = map[string]string{
		"one-image":         "wrong-board held:unexplained",
		"start-then-blanks": "wrong-board held:unexplained",
		"stops-at-30":       "wrong-board held:unexplained",
	}
	programFaults = map[string]string{
		"crash-diagnosed-as-never-advanced":         "crashed 0",
		"unread-boards-diagnosed-as-never-advanced": "wrong-board held:unreadable-output",
		"all-zeros-read-as-alive":                   "input-not-read held:unexplained",
		"no-board-called-empty":                     "input-not-read 0",
		"only-one-count-works":                      "crashed",
		"half-the-pairs-odd-count":                  "wrong-board 0 generations/1-too-few input/first-half",
		"second-question-no-note":                   "crashed held:asks-question",
		"function-in-other-file-name":               "crashed held:no-main held:missing-library",

		"own-data-folder":              "pass",
		"window-library-imported-only": "pass",
		"last-line-break":              "pass",
		"remarks-after-the-board":      "pass",
		"run-line-with-variable":       "pass",
		"input-for-one-student":        "pass",
		"driver-and-test-main":         "pass",
		"driver-loses-to-own-menu":     "pass",
		"c23-bool":                     "pass",
		"java25-compact":               "pass",
		"imports-matplotlib":           "pass",
	}
)

func needToolchains(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("builds many programs")
	}
	need(t, "sandbox", "javac", "gcc", "g++", "python3")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
}

func TestFaultyClasses(t *testing.T) {
	needToolchains(t)
	for _, c := range []struct {
		class, scenario string
		want            map[string]string
	}{
		{"lab", "life-20x20.yaml", labFaults},
		{"diagonals", "diagonals-45.yaml", diagonalsFaults},
	} {
		scenario := withoutSearch(t, c.scenario)
		graded := programsMarks(t, scenario, filepath.Join("testdata/faults", c.class))
		checkPinned(t, "faults-"+c.class, graded)
		for _, s := range graded {
			if at := faultLines[s.ID]; at != "" {
				checkFault(t, s, at)
			}
		}
		for id, want := range c.want {
			i := slices.IndexFunc(graded, func(s result.Submission) bool { return s.ID == id })
			if i < 0 {
				t.Errorf("%s was not graded", id)
			} else if got := outcome(graded[i]); got != want {
				t.Errorf("%s: got %q, want %q", id, got, want)
			}
		}
	}
}

func TestFaultyPrograms(t *testing.T) {
	needToolchains(t)
	for name, want := range programFaults {
		t.Run(name, func(t *testing.T) {
			s := gradeProgram(t, filepath.Join("testdata/faults/programs", name))
			if s.Verdict == result.GraderError {
				testenv.Missing(t, s.Message)
			}
			checkPinned(t, "programs/"+name, []result.Submission{s})
			if got := outcome(s); got != want {
				t.Errorf("got %q, want %q\n%+v", got, want, s)
			}
		})
	}
}

// gradeProgram grades the program in a folder against the scenario beside it.
func gradeProgram(t *testing.T, dir string) result.Submission {
	t.Helper()
	file := filepath.Join(t.TempDir(), "result.json")
	args := []string{filepath.Join(dir, "scenario.yaml"), "--program", filepath.Join(dir, "program")}
	var out bytes.Buffer
	run(t.Context(), append(args, "--report", "json="+file), console{stream{Writer: &out}, stream{Writer: &out}})
	if _, err := os.Stat(file); err != nil {
		t.Fatalf("no result:\n%s", &out)
	}
	r, err := result.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return r.Submissions[0]
}
