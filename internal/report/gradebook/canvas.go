package gradebook

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// Canvas also imports a file that it did not export. lifecheck makes one with no
// students in it, and fills that in like any other, adding the rows that it lacks.

const pointsPossible = "Points Possible"

var (
	// Canvas takes a row or a column with these words for something else.
	canvasWords = lazy.Regexp(`(?i)(points|current|final|override) (possible|score|points|grade)`)
	digits      = lazy.Regexp(`^\d+$`)
)

func canvasCell(text string) string {
	return canvasWords().ReplaceAllString(spreadsheet.TextCell(text), "$1-$2")
}

// NewCanvas returns a file for Canvas with a column for each work, which must have marks, and no students.
func NewCanvas(works []Work) []byte {
	titles := []string{"Student", "ID", "Section"}
	if slices.ContainsFunc(works, func(w Work) bool { return len(strangers(w.Marks)) > 0 }) {
		titles = slices.Insert(titles, 2, "SIS Login ID")
	}
	maxima := make([]string, len(titles))
	maxima[0] = pointsPossible
	for _, w := range works {
		titles, maxima = append(titles, canvasCell(w.Name)), append(maxima, wording.Number(w.Marks[0].MaxScore))
	}
	return spreadsheet.CSV([][]string{titles, maxima})
}

// isHomeMade reports whether the file came from NewCanvas. Canvas's own has sections, and ids in its titles.
func isHomeMade(s *sheet, section int) bool {
	noSections := s.every(section, func(cell string) bool { return cell == "" })
	// "Lab (2)" may be a scenario's name, but then there are none of Canvas's other columns.
	exported := s.titled("SIS User ID", "Current Score") != none ||
		slices.ContainsFunc(s.Titles, canvasID().MatchString)
	return noSections && !exported
}

// canvasID is an id in a title. A number of one digit is more likely the teacher's.
var canvasID = lazy.Regexp(` \(\d\d+\)$`)

// hasCanvasID reports whether the id is a Canvas user's. An anonymous id is not, even if it is all digits.
func (t Student) hasCanvasID() bool {
	return t.Platform == result.Canvas && digits().MatchString(t.ID) && t.Name != t.ID
}

func strangers(marks []Mark) []string {
	var labels []string
	for _, m := range marks {
		if m.Score != nil && !m.hasCanvasID() {
			labels = append(labels, m.label())
		}
	}
	return labels
}

// ownRow returns the cells by which a home-made file knows a student.
func (e *Export) ownRow(t Student) []string {
	cells := make([]string, len(e.Titles))
	cells[0] = strings.TrimSpace(canvasCell(t.Name))
	login := e.titled("SIS Login ID")
	switch {
	case t.hasCanvasID():
		cells[e.id] = t.ID
	case login != none && t.Platform == "":
		cells[login] = strings.TrimSpace(spreadsheet.TextCell(t.ID))
	}
	return cells
}

// ownKey is what Canvas will match a row of a home-made file by.
func (e *Export) ownKey(r spreadsheet.Row) string {
	if id := r.Cell(e.id); id != "" {
		return "id " + id
	}
	if len(e.keys) > 0 && r.Cell(e.keys[0]) != "" {
		return "login " + r.Cell(e.keys[0])
	}
	return "name " + r.Cell(0)
}

// missingRows returns a row for each student who has none, and whose marks are
// all final. Canvas posts an empty cell, which would wipe out a mark that is there.
func (e *Export) missingRows(works []Work) [][]string {
	listed, skip := map[string]bool{}, map[string]bool{}
	for _, r := range e.Rows {
		skip[e.ownKey(r)] = true
	}
	var rows [][]string
	for _, w := range works {
		namesakes := map[string]int{}
		for _, m := range w.Marks {
			cells := e.ownRow(m.Student)
			key := e.ownKey(spreadsheet.NewRow(cells))
			if !listed[key] {
				listed[key], rows = true, append(rows, cells)
			}
			namesakes[key]++
			hasMark := m.Score != nil && m.MaxScore > 0
			skip[key] = skip[key] || !hasMark || namesakes[key] > 1
		}
	}
	return slices.DeleteFunc(rows, func(cells []string) bool { return skip[e.ownKey(spreadsheet.NewRow(cells))] })
}
