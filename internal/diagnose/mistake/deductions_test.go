package mistake

import (
	"regexp"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func TestKnown(t *testing.T) {
	for id, want := range map[result.MistakeID]bool{
		"edges": true, "hard-coded": true, result.HardCoded: true, result.NeverAdvanced: true,
		"stats/swapped": true, "rule/born-1-3-to-5-34-or-more": true, "rule/survives-never": true,
		"rule/born-never-survives-2-9-or-more": true, "neighbours/misses-up2-left": true,
		"neighbours/up-left-for-right": true, "input/only-first-64": true, "edges/dead-top-left-right": true,
		"": false, "edge": false, "update/inplace": false, "rule/born-": false,
		"edges/dead-left-top": false, "input/only-first-0": false,
	} {
		if Known(id) != want {
			t.Errorf("Known(%q) = %v", id, !want)
		}
	}
}

func TestUnknownDeductionsHaveTheirPlaces(t *testing.T) {
	at := func(line int) scenario.Position {
		return scenario.Position{File: "scenario.yaml", Line: line, Column: 5}
	}
	err := CheckDeductions(scenario.Grading{
		Deductions: map[result.MistakeID]float64{"update/inplace": 0.2, "edges": 0.1, "edges/quite-unheard-of": 0.1},
		DeductionAt: map[result.MistakeID]scenario.Position{
			"update/inplace": at(3), "edges": at(4), "edges/quite-unheard-of": at(5),
		},
	})
	want := `(?s)scenario.yaml:3:5: unknown mistake "update/inplace"; did you mean "update/in-place"\?\n` +
		`.*scenario.yaml:5:5: unknown mistake "edges/quite-unheard-of"; see docs`
	if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
		t.Errorf("got %v, want %s", err, want)
	}
}
