package report

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/gradebook"
	"github.com/lifecheck/lifecheck/internal/result"
)

const byteOrderMark = "\uFEFF"

func textCell(text string) string { return gradebook.TextCell(oneLine(text)) }

// scoreCell is empty where there is no grade.
func scoreCell(score *float64) string {
	if score == nil {
		return ""
	}
	return number(*score)
}

// gradebookNotes says what a gradebook lacks.
func gradebookNotes(c result.Class) []string {
	var notes []string
	if ungraded := c.Having(result.GraderError); len(ungraded) > 0 {
		notes = append(notes, "the grader failed, so no mark is written for "+names(ungraded))
	}
	if held := c.Where(result.Student.Held); len(held) > 0 {
		notes = append(notes, "held for you to look at, so no mark is written for "+names(held))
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
			cells[i] = scoreCell(w.Score)
		}
	}
	return cells
}

func renderCSV(r *result.Result, _ string) (output, error) {
	c := result.NewClass(r)
	head := []string{"id", "name", "score", "max_score", "verdict", "late", "mistakes"}
	for _, title := range titles(c.Parts()) {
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
			[]string{textCell(t.ID), textCell(t.Name), scoreCell(t.FinalScore()), number(t.MaxScore)},
			[]string{string(t.Verdict), late, textCell(strings.Join(t.MistakeIDs(), " "))},
			partScores(c, t),
			[]string{textCell(strings.Join(result.HoldReasons(t.Submissions...), " ")), provisional},
		))
	}
	return output{data: gradebook.CSV(rows), notes: gradebookNotes(c)}, nil
}
