package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/lazy"
	"github.com/lifecheck/lifecheck/internal/result"
)

const (
	byteOrderMark = "\uFEFF"
	// maxCell is the limit, in characters, on a name or a title in a gradebook.
	maxCell = 1000
)

var (
	// A spreadsheet computes a cell that starts with one of these signs. Where
	// the list separator is a semicolon, one starts a cell too.
	formula = lazy.Regexp(`(^|;)([\pZ"]*[-+=@－＋＝＠])`)
	// Canvas takes a row or a column with these words for something else.
	canvasWords = lazy.Regexp(`(?i)(points|current|final|override) (possible|score|points|grade)`)
	digits      = lazy.Regexp(`^\d+$`)
)

// textCell keeps users' text as text in a spreadsheet.
func textCell(text string) string {
	if runes := []rune(text); len(runes) > maxCell {
		text = string(runes[:maxCell])
	}
	return formula().ReplaceAllString(oneLine(text), "$1'$2")
}

// scoreCell is empty where there is no grade.
func scoreCell(score *float64) string {
	if score == nil {
		return ""
	}
	return number(*score)
}

// spreadsheet writes rows as CSV. Excel reads UTF-8 only after a byte order
// mark, which a file of plain ASCII is better without.
func spreadsheet(rows [][]string) ([]byte, error) {
	var out bytes.Buffer
	if err := csv.NewWriter(&out).WriteAll(rows); err != nil {
		return nil, err
	}
	if utf8.RuneCount(out.Bytes()) == out.Len() {
		return out.Bytes(), nil
	}
	return append([]byte(byteOrderMark), out.Bytes()...), nil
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
		notes = append(notes, "nobody has marks for a scenario that failed its own checks, nor for those graded with it")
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
	data, err := spreadsheet(rows)
	return output{data: data, notes: c.gradebookNotes()}, err
}

// knownTo reports whether the student's id is a number that the platform gave.
// Any other number could be somebody else's there.
func (t student) knownTo(p result.Platform) bool {
	return t.platform == p && digits().MatchString(t.id)
}

func renderCanvas(r *result.Result, _ string) (output, error) {
	c := newClass(r)
	notes := c.gradebookNotes()
	strangers := c.where(func(t student) bool { return t.isFinal() && !t.knownTo(result.Canvas) })
	if len(strangers) > 0 {
		notes = append(notes, "Canvas will go by login or by exact name for those who have no Canvas id: "+names(strangers))
	}
	row := func(name, id, login string, marks []string) []string {
		if len(strangers) == 0 {
			return append([]string{name, id, ""}, marks...)
		}
		return append([]string{name, id, login, ""}, marks...)
	}
	unmistakable := func(text string) string { return canvasWords().ReplaceAllString(textCell(text), "$1-$2") }

	// Scenarios on which everybody was graded are one assignment. Others were
	// given to different classes, and have no common total.
	total := len(r.Submissions) == len(c.students)*len(c.graded)
	columns, maxima := []string{c.assignment()}, []string{number(c.students[0].maxScore)}
	if !total {
		columns, maxima = titles(c.graded), nil
		for _, scenario := range c.graded {
			i := slices.IndexFunc(r.Submissions, func(w result.Submission) bool { return w.Scenario == scenario.File })
			maxima = append(maxima, number(r.Submissions[i].MaxScore))
		}
	} else if len(c.graded) > 1 {
		notes = append(notes, fmt.Sprintf("the column %q is the total of %d scenarios", columns[0], len(c.graded)))
	}
	for i, title := range columns {
		columns[i] = unmistakable(title)
	}
	head := row("Student", "ID", "SIS Login ID", columns)
	head[len(head)-len(columns)-1] = "Section"

	rows := [][]string{head, row("Points Possible", "", "", maxima)}
	// Canvas posts an empty cell, which would wipe out a mark that was entered there.
	for _, t := range c.where(student.isFinal) {
		id, login, marks := "", "", []string{scoreCell(t.score)}
		if t.knownTo(result.Canvas) {
			id = t.id
		} else if t.platform == "" {
			login = textCell(t.id)
		}
		if !total {
			marks = c.partScores(t)
		}
		rows = append(rows, row(unmistakable(t.name), id, login, marks))
	}
	data, err := spreadsheet(rows)
	return output{data: data, notes: notes}, err
}

// assignment names what was graded: the scenario, or the folder of several.
func (c class) assignment() string {
	if len(c.graded) == 1 {
		return titles(c.graded)[0]
	}
	folder := ""
	for i, s := range c.graded {
		if i > 0 && path.Dir(s.File) != folder {
			return "Total"
		}
		folder = path.Dir(s.File)
	}
	if name := path.Base(folder); !slices.Contains([]string{".", "..", "/", "scenarios"}, name) {
		return name
	}
	return "Total"
}
