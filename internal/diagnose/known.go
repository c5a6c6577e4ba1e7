package diagnose

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// names lists the kinds, and the ids as they are for Life.
func names() []result.MistakeID {
	var ids []result.MistakeID
	for _, kind := range result.MistakeKinds() {
		ids = append(ids, result.MistakeID(kind))
	}
	ids = append(ids, hardCoded.ID, notRead.ID, wrongStart.ID)
	for _, slip := range statSlips {
		ids = append(ids, slip.id)
	}
	return append(ids, mistake.IDs()...)
}

// known reports whether id is a kind of mistake, or a mistake's id under some
// rule and neighbourhood.
func known(id result.MistakeID) bool { return slices.Contains(names(), id) || mistake.Known(id) }

// cure ends a message about an id that is not known.
func cure(id result.MistakeID) string {
	if _, ok := message.Closest(string(id), names()); ok {
		return message.Hint(string(id), names())
	}
	return "see docs/diagnosis.md for the ids, or " + message.Hint("", result.MistakeKinds())
}

// CheckDeductions refuses deductions for mistakes that do not exist, which would
// otherwise never apply. Each error has its place in the scenario.
func CheckDeductions(g scenario.Grading) error {
	inFile := func(a, b result.MistakeID) int {
		p, q := g.DeductionAt[a], g.DeductionAt[b]
		return cmp.Or(cmp.Compare(p.File, q.File), p.Line-q.Line, p.Column-q.Column, cmp.Compare(a, b))
	}
	var errs []error
	for _, id := range slices.SortedFunc(maps.Keys(g.Deductions), inFile) {
		if !known(id) {
			errs = append(errs, scenario.ErrorAt(g.DeductionAt[id], fmt.Sprintf("unknown mistake %q; %s", id, cure(id))))
		}
	}
	return errors.Join(errs...)
}
