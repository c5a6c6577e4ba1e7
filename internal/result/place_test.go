package result

import "testing"

func TestStudentsGetLinesButNoEditAndNothingOfHiddenCases(t *testing.T) {
	at, edit := &Place{File: "Life.java", Line: 37}, &Edit{From: ">= 3", To: "== 3"}
	whole := Submission{Diagnosis: &Diagnosis{
		Verified: true, At: at, Cause: "It divided by zero.", AtHidden: true,
		Mistakes: []Mistake{
			{ID: "rule/born-3-or-more", Kind: KindRule, At: at, Edit: edit},
			{ID: "edges/dead-outside", Kind: KindEdges, Hidden: true, At: at, Edit: edit},
		},
	}}
	told := whole.ForStudent().Diagnosis
	if m := told.Mistakes[0]; m.At.String() != "Life.java:37" || m.Edit != nil {
		t.Errorf("a visible mistake is told as %+v", m)
	}
	if m := told.Mistakes[1]; m.At != nil || m.Edit != nil {
		t.Errorf("a hidden mistake is told as %+v", m)
	}
	if told.At != nil || told.Cause != "" {
		t.Errorf("a crash on a hidden case is told as %v %q", told.At, told.Cause)
	}
	if whole.Diagnosis.Mistakes[0].Edit == nil {
		t.Error("the instructor's copy lost its edit")
	}
}
