package source

import (
	"slices"
	"testing"
)

func TestEditsKeepLinesAndReportOverlaps(t *testing.T) {
	u := &Unit{Text: "one\ntwo\nthree"}
	u.Splice(0, 7, "1")
	u.Splice(0, 7, "1")
	u.Insert(8, "and ")
	if got := string(u.File().Data); got != "1\n\nand three" || u.Overlaps() != nil {
		t.Errorf("got %q, with overlaps at %v", got, u.Overlaps())
	}
	u.Splice(4, 7, "2")
	if got := u.Overlaps(); !slices.Equal(got, []int{2}) {
		t.Errorf("the overlaps are at %v, want line 2", got)
	}
}
