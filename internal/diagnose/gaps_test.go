package diagnose

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/result"
)

// The independent student must pass a case exactly where the audit says so.
func TestGapsAreTheMistakesThatPass(t *testing.T) {
	s := load(t, labHead+"seed: {pattern: glider}")
	f := must(audit.Run(t.Context(), s))
	passed := 0
	for id, student := range students {
		if strings.Contains(id, " ") || strings.Contains(id, "only-first") {
			continue
		}
		passes := submit(t.Context(), s, student.run)[0].Verdict == result.Pass
		if gap := isGap(f, result.MistakeID(id)); gap != passes {
			t.Errorf("%s: gap is %v, but passes is %v", id, gap, passes)
		}
		if passes {
			passed++
		}
	}
	if passed < 4 {
		t.Errorf("only %d mistakes pass a glider", passed)
	}
}

func isGap(f *audit.Findings, id result.MistakeID) bool {
	return slices.ContainsFunc(f.Gaps, func(g audit.Gap) bool { return g.ID == id })
}
