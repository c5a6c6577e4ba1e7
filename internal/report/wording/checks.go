package wording

import (
	"fmt"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Place spells the place of a failure.
func Place(f result.Failure) string {
	if f.Line > 0 {
		return fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	return f.File
}

// OrphanMessage is what is said of a golden file that no case uses.
const OrphanMessage = "this golden file belongs to no case; delete it, or restore its case"

// CheckCounts sums up the scenarios' own checks.
func CheckCounts(r *result.Result) string {
	cases, failed, updated := 0, 0, 0
	for _, s := range r.Scenarios {
		cases, failed = cases+len(s.Cases), failed+len(s.FailedCases())
		for _, c := range s.Cases {
			if c.Updated {
				updated++
			}
		}
	}
	text := fmt.Sprintf("%s in %s: %d passed",
		message.Count(cases, "case", "cases"), message.Count(len(r.Scenarios), "scenario", "scenarios"), cases-failed)
	if failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	if updated > 0 {
		text += ", " + message.Count(updated, "golden file", "golden files") + " updated"
	}
	if len(r.Orphans) > 0 {
		text += ", " + message.Count(len(r.Orphans), "orphaned golden file", "orphaned golden files")
	}
	return text
}
