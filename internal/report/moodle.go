package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/atomicfile"
	"github.com/lifecheck/lifecheck/internal/result"
)

// groupTitles are the titles of the worksheet's column of groups.
var groupTitles = []string{"Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep", "Grupa", "Grupp", "Группа", "グループ", "小组"}

func checkWorksheet(path string) error {
	if _, err := readWorksheet(path); err != nil {
		return err
	}
	return atomicfile.Check(path)
}

func renderMoodle(r *result.Result, path string) (output, error) {
	w, err := readWorksheet(path)
	if err != nil {
		return output{}, err
	}
	c := newClass(r)
	if len(r.Submissions) != len(c.students)*len(c.graded) {
		return output{}, fmt.Errorf("the scenarios were given to different classes, and %s is for one assignment; grade that one by itself", path)
	}

	register := newRegister(w)
	rowsOf, claims := make([][]int, len(c.students)), map[int]int{}
	var renamed, unmatched []student
	for i, t := range c.students {
		var sure bool
		if rowsOf[i], sure = register.find(t); len(rowsOf[i]) > 0 && !sure {
			renamed = append(renamed, t)
		}
		for _, row := range rowsOf[i] {
			claims[row]++
		}
	}
	grades := map[int]string{}
	var replaced []string
	for i, t := range c.students {
		if len(rowsOf[i]) == 0 || slices.ContainsFunc(rowsOf[i], func(row int) bool { return claims[row] > 1 }) {
			unmatched = append(unmatched, t)
			continue
		}
		if !t.isFinal() {
			continue
		}
		for _, row := range rowsOf[i] {
			grades[row] = w.gradeOf(t)
			if old := w.rows[row].cells[w.grade]; old != "" && parseDecimal(old) != parseDecimal(grades[row]) {
				replaced = append(replaced, fmt.Sprintf("%s had %s", t.label(), old))
			}
		}
	}

	notes := c.gradebookNotes()
	if len(unmatched) > 0 {
		// All are named, since each needs a mark entered by hand.
		labels := make([]string, len(unmatched))
		for i, t := range unmatched {
			labels[i] = fmt.Sprintf("%s %s", t.label(), marks(t.finalScore(), t.maxScore))
		}
		notes = append(notes, fmt.Sprintf("%s has no row that is surely theirs for these, whose marks you must enter yourself: %s", path, strings.Join(labels, ", ")))
	}
	if len(unmatched) == len(c.students) {
		return output{}, fmt.Errorf("%s has none of these students, and was left as it was: %s; download the worksheet and the submissions from the same assignment", path, oneLine(names(c.students)))
	}
	if len(renamed) > 0 {
		notes = append(notes, "matched by number, but the worksheet has another name for "+names(renamed))
	}
	if len(replaced) > 0 {
		notes = append(notes, "earlier grades were replaced: "+someOf(replaced, len(replaced)))
	}
	if full := c.students[0].maxScore; w.outOf(full) != full {
		notes = append(notes, fmt.Sprintf("marks out of %s were scaled to the worksheet's maximum of %s", number(full), number(w.outOf(full))))
	}
	return output{data: w.filled(grades), notes: notes}, nil
}

// outOf returns the worksheet's maximum grade, or else the scenario's.
func (w *worksheet) outOf(maxScore float64) float64 {
	if w.maximum < 0 {
		return maxScore
	}
	return parseDecimal(w.rows[0].cells[w.maximum])
}

func (w *worksheet) gradeOf(t student) string {
	if t.maxScore == 0 {
		return ""
	}
	return w.spell(result.Round(*t.score / t.maxScore * w.outOf(t.maxScore)))
}

// register finds the rows of a worksheet by what is known of a student.
type register struct {
	byNumber, byName, byGroup map[string][]int
	// blind is the word that stands for everybody's name under blind marking.
	blind string
}

func newRegister(w *worksheet) register {
	g := register{byNumber: map[string][]int{}, byName: map[string][]int{}, byGroup: map[string][]int{}}
	group := w.titled(groupTitles...)
	for i, row := range w.rows {
		if m := participant().FindStringSubmatch(row.cells[w.identifier]); m != nil {
			g.blind, g.byNumber[m[2]] = nameKey(m[1]), append(g.byNumber[m[2]], i)
		}
		// Before the grade come the name, the e-mail address and the like.
		for column, cell := range row.cells[:w.grade] {
			switch key := nameKey(cell); {
			case key == "":
			case column == group:
				g.byGroup[key] = append(g.byGroup[key], i)
			case !slices.Contains(g.byName[key], i):
				g.byName[key] = append(g.byName[key], i)
			}
		}
	}
	return g
}

// find returns a student's row, or all the rows of a group. sure is false where
// only the number agrees.
func (g register) find(t student) (rows []int, sure bool) {
	name := nameKey(t.name)
	// A group's folder bears the group's number, which may be a stranger's too.
	if members := g.byGroup[name]; len(members) > 0 && len(g.byName[name]) == 0 {
		return members, true
	}
	named := g.byName[name]
	if !t.knownTo(result.Moodle) {
		if len(named) == 1 {
			return named, true
		}
		return nil, false
	}
	switch rows = g.byNumber[t.id]; {
	case len(rows) != 1:
	case t.name == t.id || name == g.blind || slices.Contains(named, rows[0]):
		return rows, true
	case len(named) == 0:
		return rows, false
	}
	return nil, false
}

// nameKey is a name without the case, spaces and punctuation that a file name loses.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(name))
}
