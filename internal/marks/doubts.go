package marks

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// Doubts says, a line each, what the file may not have meant. The result must come from Apply.
func (f *File) Doubts(r *result.Result) []string {
	if f == nil {
		return nil
	}
	var doubts, lacking []string
	doubt := func(format string, args ...any) { doubts = append(doubts, f.name+": "+fmt.Sprintf(format, args...)) }
	for _, c := range Columns(r) {
		if c != Name && f.column(c) == spreadsheet.None {
			lacking = append(lacking, scenario.ColumnKey(string(c)))
		}
	}
	for _, title := range f.sheet.Titles {
		isKnown := slices.ContainsFunc(Columns(r), func(c Column) bool { return c.is(title) })
		if near, isNear := message.Closest(scenario.ColumnKey(title), lacking); isNear && !isKnown {
			doubt("the column %q does not count; did you mean %q?", title, near)
		}
	}
	for _, t := range result.NewClass(r).Students {
		s := t.Submissions[0]
		if isAbsent(s) && s.Marks.SameAs == "" {
			doubt("%q has a score, and no submission", t.ID)
		}
	}
	hasRule := slices.ContainsFunc(r.Scenarios, func(s result.Scenario) bool { return s.Late != nil })
	hasDays := func(s result.Submission) bool { return s.Marks != nil && s.Marks.DaysLate > 0 }
	if !hasRule && slices.ContainsFunc(r.Submissions, hasDays) {
		doubt("%s cost nothing until the scenario sets grading.late", DaysLate)
	}
	if lost := f.journal.lost(r, f.Rows(r)); lost != nil {
		doubt("%s made in the review page went back to an older value, as when a spreadsheet saves a copy that "+
			"it opened earlier. The first is for %s, in %s. This run's marks lack them; "+
			"run lifecheck review to restore them, or to keep the file as it is",
			message.Count(len(lost), "change", "changes"), message.Quote(lost[0].ID), lost[0].Column)
	}
	return doubts
}
