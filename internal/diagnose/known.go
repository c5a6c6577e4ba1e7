package diagnose

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/suggest"
)

// names lists the kinds, and the ids as they are for Life.
func names() []result.MistakeID {
	var ids []result.MistakeID
	for _, kind := range result.MistakeKinds() {
		ids = append(ids, result.MistakeID(kind))
	}
	ids = append(ids, hardCoded.ID, notRead.ID)
	for _, slip := range statSlips {
		ids = append(ids, slip.id)
	}
	return append(ids, mistake.IDs()...)
}

// Known reports whether id is a kind of mistake, or a mistake's id under some
// rule and neighbourhood.
func Known(id result.MistakeID) bool { return slices.Contains(names(), id) || mistake.Known(id) }

// cure ends a message about an id that is not Known.
func cure(id result.MistakeID) string {
	if near, ok := suggest.Closest(string(id), names()); ok {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "see docs/diagnosis.md for the ids, or " + suggest.Cure("", result.MistakeKinds())
}

// CheckDeductions refuses deductions for mistakes that do not exist, which would
// otherwise never apply.
func CheckDeductions(g scenario.Grading) error {
	var errs []error
	for _, id := range slices.Sorted(maps.Keys(g.Deductions)) {
		if !Known(id) {
			errs = append(errs, fmt.Errorf("grading.deductions: unknown mistake %q; %s", id, cure(id)))
		}
	}
	return errors.Join(errs...)
}
