package gradebook

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

var firstColumns = []string{"id", "name", "score", "max_score", "verdict", "late", "mistakes"}

func textCell(text string) string { return spreadsheet.TextCell(inert.Line(text)) }

// scoreCell is empty where there is no grade.
func scoreCell(score *float64) string {
	if score == nil {
		return ""
	}
	return wording.Number(*score)
}

// missingMarks says what a gradebook lacks.
func missingMarks(c result.Class) []string {
	var notes []string
	if ungraded := c.Where(result.Student.Ungraded); len(ungraded) > 0 {
		notes = append(notes, "the grader failed, so no mark is written for "+wording.Names(ungraded))
	}
	if held := c.Where(result.Student.Held); len(held) > 0 {
		notes = append(notes, "held for you to look at, so no mark is written for "+wording.Names(held))
	}
	if slices.ContainsFunc(c.Scenarios, result.Scenario.Failed) {
		notes = append(notes,
			"nobody has marks for a scenario that failed its own checks, nor for those graded with it")
	}
	return notes
}

// partScores returns a cell for each of the parts.
func partScores(c result.Class, t result.Student) []string {
	cells := make([]string, len(c.Parts()))
	for i, scenario := range c.Parts() {
		if w, ok := t.On(scenario); ok && w.Final() {
			cells[i] = scoreCell(w.Mark())
		}
	}
	return cells
}

// Spreadsheet returns lifecheck's own CSV file, with a row for each student.
func Spreadsheet(r *result.Result) (data []byte, notes []string, err error) {
	c := result.NewClass(r)
	head := slices.Clone(firstColumns)
	for _, title := range wording.Titles(c.Parts()) {
		head = append(head, textCell("score: "+title))
	}
	rows := [][]string{append(head, "held", "provisional")}
	for _, t := range c.Students {
		late, provisional := "", ""
		if t.Late {
			late = "late"
		}
		if t.Held() {
			provisional = scoreCell(t.Score)
		}
		rows = append(rows, slices.Concat(
			[]string{textCell(t.ID), textCell(t.Name), scoreCell(t.FinalScore()), wording.Number(t.MaxScore)},
			[]string{string(t.Verdict), late, textCell(strings.Join(t.MistakeIDs(), " "))},
			partScores(c, t),
			[]string{textCell(strings.Join(result.HoldReasons(t.Submissions...), " ")), provisional},
		))
	}
	return spreadsheet.CSV(withSums(rows, c)), missingMarks(c), nil
}

func spreadsheetRows(data []byte) [][]string {
	// A file that is not CSV has no rows.
	rows, _ := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF")))).ReadAll()
	return rows
}

// IsSpreadsheet wants lifecheck's columns and no others.
// A carriage return shows that a spreadsheet has saved the file.
func IsSpreadsheet(data []byte) bool {
	rows := spreadsheetRows(data)
	if len(rows) == 0 || bytes.ContainsRune(data, '\r') {
		return false
	}
	return slices.Equal(firstColumns, slices.DeleteFunc(rows[0], func(title string) bool {
		return strings.HasPrefix(title, "score: ") || title == "held" || title == "provisional"
	}))
}

// SpreadsheetStudents counts the students in a file that IsSpreadsheet accepts.
func SpreadsheetStudents(data []byte) int { return len(spreadsheetRows(data)) - 1 }
