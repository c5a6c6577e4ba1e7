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
func (c class) gradebookNotes() []string {
	var notes []string
	if ungraded := c.having(result.GraderError); len(ungraded) > 0 {
		notes = append(notes, "the grader failed, so no mark is written for "+names(ungraded))
	}
	if held := c.where(student.isHeld); len(held) > 0 {
		notes = append(notes, "held for you to look at, so no mark is written for "+names(held))
	}
	if slices.ContainsFunc(c.Scenarios, result.Scenario.Failed) {
		notes = append(notes,
			"nobody has marks for a scenario that failed its own checks, nor for those graded with it")
	}
	return notes
}

// partScores returns a cell for each of the parts.
func (c class) partScores(t student) []string {
	cells := make([]string, len(c.parts()))
	for i, scenario := range c.parts() {
		if w, ok := t.on(scenario); ok && w.Final() {
			cells[i] = scoreCell(w.Score)
		}
	}
	return cells
}

func renderCSV(r *result.Result, _ string) (output, error) {
	c := newClass(r)
	head := []string{"id", "name", "score", "max_score", "verdict", "late", "mistakes"}
	for _, title := range titles(c.parts()) {
		head = append(head, textCell("score: "+title))
	}
	rows := [][]string{append(head, "held", "provisional")}
	for _, t := range c.students {
		late, provisional := "", ""
		if t.late {
			late = "late"
		}
		if t.isHeld() {
			provisional = scoreCell(t.score)
		}
		rows = append(rows, slices.Concat(
			[]string{textCell(t.id), textCell(t.name), scoreCell(t.finalScore()), number(t.maxScore)},
			[]string{string(t.verdict), late, textCell(strings.Join(t.mistakeIDs(), " "))},
			c.partScores(t),
			[]string{textCell(strings.Join(reasonsOf(t.work...), " ")), provisional},
		))
	}
	return output{data: gradebook.CSV(rows), notes: c.gradebookNotes()}, nil
}
