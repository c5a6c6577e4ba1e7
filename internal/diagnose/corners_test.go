package diagnose

import (
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// The audit's own model plays no part here, and it lacks one term written for another.
func TestTheShippedLabCatchesAMistakeInOneCorner(t *testing.T) {
	cases := must(scenario.Load("../../scenarios/life-20x20.yaml")).Cases
	// padding is always dead, so it stands for a term that is left out or added.
	padding := [2]int{0, 0}
	for _, corner := range [][2]int{{1, 1}, {1, 20}, {20, 1}, {20, 20}} {
		r, c := corner[0], corner[1]
		inRow, inColumn := min(max(r, 2), 19), min(max(c, 2), 19)
		terms := [][2]int{{inRow, c}, {r, inColumn}, {inRow, inColumn}, padding}
		for term, meant := range terms {
			for _, written := range append(slices.Clone(terms), corner) {
				typed := slices.Clone(terms)
				typed[term] = written
				s := student{tamper: func(before, after *array, _ int) {
					n := 0
					for _, p := range typed {
						n += before[p[0]][p[1]]
					}
					if after[r][c] = 0; n == 3 || n == 2 && before[r][c] == 1 {
						after[r][c] = 1
					}
				}}
				caught := slices.ContainsFunc(cases, func(c *scenario.Case) bool {
					return !s.run(c).Boards[0].Equal(student{}.run(c).Boards[0])
				})
				if caught != (written != meant) {
					t.Errorf("corner %v counts %v for %v: caught is %v", corner, written, meant, caught)
				}
			}
		}
	}
}

// mistakeInTheTopRight leaves the cell below that corner out of its count.
var mistakeInTheTopRight = student{tamper: func(before, after *array, _ int) {
	n := before[1][19] + before[2][19]
	after[1][20] = 0
	if n == 2 && before[1][20] == 1 {
		after[1][20] = 1
	}
}}

func TestAMistakeInOneCornerIsAGapAndIsNamed(t *testing.T) {
	const id = "edges/corner-miscounted-top-right"
	if f := must(audit.Run(t.Context(), load(t, labHead+"seed: {pattern: glider}"))); !isGap(f, id) {
		t.Errorf("%s is no gap beside a glider", id)
	}
	d := examine(t, must(scenario.Load("../../scenarios/life-20x20.yaml")), mistakeInTheTopRight.run)
	if d == nil || !d.Verified || len(d.Mistakes) != 1 || d.Mistakes[0].ID != id {
		t.Errorf("got %+v", d)
	}
}
