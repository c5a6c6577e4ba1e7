// Package gradebook writes marks as a spreadsheet, or fills them into the grade export of
// Moodle, Canvas, Brightspace or Blackboard. It finds the assignment's column and each
// student's row, and where either has two readings it takes neither.
//
// It takes bytes and gives bytes. It decides no mark, and touches no file.
package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// Student is who handed in a piece of work: a person or a group.
type Student struct {
	// ID is Platform's id, or else the name of a folder. Name is ID where there is no other.
	ID, Name string
	Platform result.Platform
	// Keys are a login, an e-mail address or a student number, where the download has them.
	Keys []string
}

func (t Student) label() string {
	if t.Name == t.ID {
		return t.Name
	}
	return fmt.Sprintf("%s (%s)", t.Name, t.ID)
}

// Mark is a student's mark on one piece of work.
type Mark struct {
	Student
	// Score is nil until the mark is final.
	Score    *float64
	MaxScore float64
	// Comment is one line that the student may see.
	Comment string
}

// Work is what has one column in a gradebook: a scenario, or the total of several.
type Work struct {
	Name  string
	Marks []Mark
}

// Export is a platform's list of the class, with its marks.
type Export struct {
	platform result.Platform
	*sheet
	layout
}

// Hint says how to get a platform's export.
func Hint(p result.Platform) string { return platforms[p].hint }

// Read reads a platform's export, as it was downloaded or as a spreadsheet saved it again.
func Read(p result.Platform, data []byte) (*Export, error) {
	read, err := spreadsheet.Read(data)
	s := &sheet{read}
	if err == nil && len(s.Rows) == 0 {
		err = errors.New("it lists no student")
	}
	e := &Export{platform: p, sheet: s}
	if err == nil {
		e.layout, err = platforms[p].layout(s)
	}
	if err == nil && len(e.assignments) == 0 {
		err = errors.New("it has no assignment that is marked in points; make one")
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, Hint(p))
	}
	return e, nil
}

// named returns the assignments with a name. Case and punctuation count only
// where they tell two apart.
func (e *Export) named(name string) []assignment {
	others := func(a assignment) bool { return a.name != name && a.name != canvasCell(name) }
	if exact := slices.DeleteFunc(slices.Clone(e.assignments), others); len(exact) > 0 {
		return exact
	}
	return slices.DeleteFunc(slices.Clone(e.assignments), func(a assignment) bool {
		return titleKey(a.name) != titleKey(name)
	})
}

var titleWord = lazy.Regexp(`[\pL\pM]+|\pN+`)

// titleKey is the same for "Lab 1" and "lab-1", but not for "Lab 1.1" and "Lab 11".
func titleKey(title string) string {
	return strings.Join(titleWord().FindAllString(fold(title), -1), " ")
}

// Has reports whether each of the names is an assignment's.
func (e *Export) Has(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return len(e.named(name)) == 0 })
}

// Check says what would keep marks on the named works out of the export.
func (e *Export) Check(names []string) error {
	taken := map[int]string{}
	for _, name := range names {
		a, _, err := e.column(name)
		if err != nil {
			return err
		}
		if other, twice := taken[a.mark]; twice {
			return fmt.Errorf("%q and %q were given to different classes, and would share the column %q; "+
				"grade one at a time", other, name, a.name)
		}
		taken[a.mark] = name
	}
	return nil
}

// grouped is "1,000", which is one in some languages and a thousand in others.
var grouped = lazy.Regexp(`^[1-9][.,]\d{3}$`)

// column returns the assignment for the named work, and its maximum. That is 0
// for a worksheet that does not say.
func (e *Export) column(name string) (assignment, float64, error) {
	found := e.named(name)
	// A file that lifecheck made has one column because one scenario was graded, which may have been another.
	if len(e.assignments) == 1 && !e.homeMade {
		found = e.assignments
	}
	if len(found) > 1 {
		return assignment{}, 0, fmt.Errorf("%d columns are called %q; delete all but the right one", len(found), name)
	}
	if len(found) == 0 {
		choices := make([]string, len(e.assignments))
		for i, a := range e.assignments {
			choices[i] = strconv.Quote(a.name)
		}
		hint := "delete the other assignments' columns"
		if e.homeMade {
			hint = "name a new file"
		}
		return assignment{}, 0, fmt.Errorf(
			"no assignment is called %q, only %s; make one of those the scenario's `name`, or %s",
			name, strings.Join(choices, ", "), hint)
	}
	a := found[0]
	maximum, _ := spreadsheet.Number(a.maximum)
	switch {
	case grouped().MatchString(a.maximum):
		return a, 0, fmt.Errorf("the maximum of %q, %s, has two readings; write it as a plain number",
			a.name, a.maximum)
	case maximum <= 0 && e.platform != result.Moodle:
		return a, 0, fmt.Errorf("%q has no maximum above 0 to scale marks to; give it one, then %s",
			a.name, Hint(e.platform))
	}
	return a, maximum, nil
}

// Fill returns the export with the final marks in it, and what the teacher should know.
func (e *Export) Fill(works []Work) (data []byte, notes []string, err error) {
	names := make([]string, len(works))
	for i, w := range works {
		names[i] = w.Name
	}
	if err := e.Check(names); err != nil {
		return nil, nil, err
	}
	if e.homeMade {
		if e, err = Read(e.platform, e.Extended(e.missingRows(works))); err != nil {
			return nil, nil, err
		}
	}
	var edits []spreadsheet.Edit
	for _, w := range works {
		a, maximum, err := e.column(w.Name)
		if err != nil {
			return nil, nil, err
		}
		f := filling{Export: e, assignment: a, outOf: maximum, decimalMark: e.decimalMark(a)}
		if err := f.fill(w.Marks); err != nil {
			return nil, nil, err
		}
		edits = append(edits, f.edits...)
		for _, note := range f.notes(w) {
			if len(works) > 1 {
				note = w.Name + ": " + note
			}
			notes = append(notes, note)
		}
	}
	return e.Edited(edits), notes, nil
}

// decimalMark returns the one by which the platform will read the file back: that
// of the maximum, or else of the marks that are there.
func (e *Export) decimalMark(a assignment) string {
	numbers := []string{a.maximum}
	for _, other := range append([]assignment{a}, e.assignments...) {
		for _, r := range e.Rows {
			numbers = append(numbers, r.Cell(other.mark))
		}
	}
	for _, cell := range numbers {
		if i := strings.LastIndexAny(cell, ".,"); i >= 0 && isNumber(cell) {
			return cell[i : i+1]
		}
	}
	// A Moodle that writes "10,00" would refuse "7.50", and only such a language saves with semicolons.
	if e.platform == result.Moodle && e.Separator == ';' {
		return ","
	}
	return "."
}

// label names the student of a row.
func (e *Export) label(r spreadsheet.Row) string {
	key := r.Cell(e.id)
	if key == "" && len(e.keys) > 0 {
		key = strings.TrimPrefix(r.Cell(e.keys[0]), "#")
	}
	name := cmp.Or(r.Cell(e.name), strings.TrimSpace(r.Cell(e.first)+" "+r.Cell(e.last)), key)
	return Student{ID: cmp.Or(key, name), Name: name}.label()
}
