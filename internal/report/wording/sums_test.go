package wording

import (
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

func TestEveryLostPointHasALine(t *testing.T) {
	lacksExtras := []result.Part{{Name: result.PartExtras, Score: 0.33, MaxScore: 0.67}}
	for fixed, want := range map[float64][]string{
		6.67: {"10", "- 3", "- 0.34", "+ 0.01", "- 2", "= 4.67"},
		6.66: {"10", "- 3", "- 0.34", "- 2", "= 4.66"},
		5.66: {"10", "- 3", "- 0.34", "- 1", "- 2", "= 3.66"},
	} {
		s := result.Submission{Score: new(fixed - 2), MaxScore: 10, Cases: []result.CaseGrade{
			{Name: "edge", Verdict: result.Crashed, Score: new(0.0), MaxScore: 3},
			{Name: "glider", Verdict: result.WrongBoard, Score: new(0.33), MaxScore: 7, Parts: lacksExtras},
		}}
		s.Deductions = &result.Deductions{Fixed: fixed, Items: []result.Deduction{{Share: 0.2, Points: 2}}}
		terms := Sum(s)
		var got []string
		for _, term := range terms {
			got = append(got, term.Amount)
		}
		if !slices.Equal(got, want) || terms[1].Reason != "case edge (crashed)" {
			t.Errorf("got %q, want the amounts %q", terms, want)
		}
	}
}

func TestRoundingIsShown(t *testing.T) {
	a := result.CaseGrade{Score: new(0.67), MaxScore: 1, Parts: []result.Part{
		{Name: result.PartBoard, Score: 0.33, MaxScore: 0.33},
		{Name: result.PartStats, Score: 0.33, MaxScore: 0.33},
		{Name: result.PartLayout, MaxScore: 0.33},
	}}
	want := "Part marks: boards 0.33 of 0.33, statistics 0.33 of 0.33, layout 0 of 0.33, rounding + 0.01."
	if got := PartMarks(a); got != want {
		t.Errorf("got %q", got)
	}
	want = "The cases earn 2.01 - 0.01 = 2, since they are added before they are rounded."
	if got := Rounding(result.Submission{Score: new(2.0), Cases: []result.CaseGrade{a, a, a}}); got != want {
		t.Errorf("got %q", got)
	}
}
