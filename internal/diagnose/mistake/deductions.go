package mistake

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// CheckDeductions refuses deductions for mistakes that do not exist, which would
// otherwise never apply. Each error has its place in the scenario.
func CheckDeductions(g scenario.Grading) error {
	inFile := func(a, b result.MistakeID) int {
		p, q := g.DeductionAt[a], g.DeductionAt[b]
		return cmp.Or(cmp.Compare(p.File, q.File), p.Line-q.Line, p.Column-q.Column, cmp.Compare(a, b))
	}
	var errs []error
	for _, id := range slices.SortedFunc(maps.Keys(g.Deductions), inFile) {
		if !Known(id) {
			text := fmt.Sprintf("unknown mistake %q; %s", id, hintFor(id))
			errs = append(errs, scenario.ErrorAt(g.DeductionAt[id], text))
		}
	}
	return errors.Join(errs...)
}

// hintFor ends a message about an id that is not known.
func hintFor(id result.MistakeID) string {
	ids := IDs()
	if _, ok := message.Closest(string(id), ids); ok {
		return message.Hint(string(id), ids)
	}
	return "see docs/diagnosis.md for the ids, or " + message.Hint("", result.MistakeKinds())
}
