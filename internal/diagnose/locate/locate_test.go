package locate_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/diagnose/locate"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

const wrong = "if n == 3 and n == 2:\n    x = r + 0\n"

// search counts the tries. A program is right if it has all the wanted texts.
func search(t *testing.T, text string, mistakes []result.Mistake, wanted ...string) (lines []int, tries int) {
	t.Helper()
	failing := locate.Symptom{Stage: locate.WrongBoard, Wrong: 100}
	p := locate.Program{
		Project: program.Read(program.Source{Files: fileset.Set{{Path: "life.py", Data: []byte(text)}}}),
		Like:    &scenario.Case{}, Mistakes: mistakes, Symptom: failing,
	}
	try := func(_ context.Context, files fileset.Set, _ locate.Symptom, _ []result.MistakeID) (locate.Outcome, error) {
		tries++
		edited, outcome := string(files[0].Data), locate.Outcome{Symptom: failing}
		if strings.Contains(edited, " or ") {
			outcome.Wrong = 1
		}
		if !slices.ContainsFunc(wanted, func(text string) bool { return !strings.Contains(edited, text) }) {
			outcome.Stage = locate.Right
		}
		return outcome, nil
	}
	found, err := locate.Search(t.Context(), p, try)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range found.Slips {
		lines = append(lines, s.At.Line)
	}
	slices.Sort(lines)
	return lines, tries
}

func TestEachEditOfAPairMustBeNeeded(t *testing.T) {
	if lines, _ := search(t, wrong, nil, " or ", "r + 1"); !slices.Equal(lines, []int{1, 2}) {
		t.Errorf("two slips got the lines %v", lines)
	}
	// The edit of line 1 seems to help, so that line 2 is first tried together with it.
	if lines, _ := search(t, wrong, nil, "r + 1"); !slices.Equal(lines, []int{2}) {
		t.Errorf("one slip got the lines %v", lines)
	}
}

func TestWorkIsBounded(t *testing.T) {
	long := strings.Repeat(wrong, 200)
	for id, want := range map[result.MistakeID]int{"rule/born-2": 100, "update/in-place": 4, result.HardCoded: 0} {
		lines, tries := search(t, long, []result.Mistake{{ID: id, Kind: id.Kind()}}, "out of reach")
		if lines != nil || tries != want {
			t.Errorf("%s got the lines %v in %d tries, and should get none in %d", id, lines, tries, want)
		}
	}
}
