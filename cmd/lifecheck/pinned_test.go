package main

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/result"
)

var repin = flag.Bool("repin", false, "write testdata/pinned from this run")

// unsteady programs print something else on each run.
var unsteady = []string{"random-board", "flips-a-random-cell", "uninitialised-board"}

// checkPinned holds a class's JSON to what it was when the test last ran with -repin, a
// line for each student. It leaves out the texts that differ from one compiler to the next.
// It shows that a change altered no grade; which grades are right is for other tests to say.
func checkPinned(t *testing.T, name string, graded []result.Submission) {
	t.Helper()
	var lines []string
	for _, s := range graded {
		if slices.Contains(unsteady, s.ID) {
			continue
		}
		s.Scenario, s.Sandbox, s.Message, s.Files, s.Code = "", "", "", "", ""
		s.Notes, s.HiddenNotes = nil, nil
		s.Cases, s.Held = slices.Clone(s.Cases), slices.Clone(s.Held)
		for i := range s.Cases {
			c := &s.Cases[i]
			c.Output, c.Stderr, c.Boards, c.Parts = "", "", nil, nil
		}
		for i := range s.Held {
			s.Held[i].Text = ""
		}
		s.Diagnosis = withoutLines(s.Diagnosis)
		line, err := json.Marshal(s)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, string(line))
	}
	file := filepath.Join("testdata/pinned", name+".jsonl")
	if *repin {
		write(t, file, strings.Join(lines, "\n")+"\n")
	}
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(read(t, file)), "\n"), lines); diff != "" {
		t.Errorf("%s (-pinned +got; if the change is meant, run this test with -repin):\n%s", file, diff)
	}
}

// withoutLines leaves out the lines at fault, which have their own tests, and a diagnosis that has nothing else.
func withoutLines(whole *result.Diagnosis) *result.Diagnosis {
	if whole == nil {
		return nil
	}
	d := *whole
	d.At, d.Cause, d.AtHidden, d.Slips = nil, "", false, nil
	if whole.Cause != "" && cmp.Equal(d, result.Diagnosis{Mistakes: []result.Mistake{}}) {
		return nil
	}
	d.Mistakes = slices.Clone(d.Mistakes)
	for i := range d.Mistakes {
		d.Mistakes[i].At, d.Mistakes[i].Edit = nil, nil
	}
	return &d
}
