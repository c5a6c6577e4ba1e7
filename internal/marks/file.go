package marks

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// Column is a column of the marks file: one of these, or the name of a rubric item.
type Column string

// The columns that every marks file may have.
const (
	ID       Column = "id"
	Name     Column = "name"
	Score    Column = "score"
	Adjust   Column = "adjust"
	DaysLate Column = "days late"
	SameAs   Column = "same as"
	Comment  Column = "comment"
	Files    Column = "files"
)

// MaxFileSize is far past the marks of the largest class.
const MaxFileSize = 64 << 20

// File is a marks file whose form has been checked. Apply checks what it says.
// It is never changed, so it is safe for concurrent use.
type File struct {
	name    string
	sheet   *spreadsheet.Sheet
	journal Journal
}

// Parse reads a marks file as a spreadsheet or an editor saved it. name is for messages.
func Parse(name string, data []byte) (*File, error) {
	sheet, err := spreadsheet.ReadTitled(data, ID.is)
	switch {
	case errors.Is(err, spreadsheet.ErrNoTitles):
		return nil, fmt.Errorf(`%s:1: no column has the title "id"; add it, or start from the file that `+
			"--report marks=FILE writes", name)
	case err != nil:
		return nil, fmt.Errorf("%s: %w; put a cell that holds a separator or a quote in quotes, "+
			"or save the file from a spreadsheet as CSV", name, err)
	}
	return &File{name: name, sheet: sheet}, nil
}

func (c Column) is(title string) bool {
	return scenario.ColumnKey(title) == scenario.ColumnKey(string(c))
}

func (f *File) column(c Column) int { return slices.IndexFunc(f.sheet.Titles, c.is) }

func (f *File) errorAt(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", f.name, line, fmt.Sprintf(format, args...))
}

// Cells is the text of some of a row's cells. An empty text is an empty cell.
type Cells map[Column]string

// Rows returns the cells of each student who has a row, by their id in the result.
func (f *File) Rows(r *result.Result) map[string]Cells {
	columns := Columns(r)
	places := make([]int, len(columns))
	for i, c := range columns {
		places[i] = f.column(c)
	}
	rows := map[string]Cells{}
	for id, row := range f.rowsByID(r) {
		rows[id] = Cells{}
		for i, c := range columns {
			rows[id][c] = spreadsheet.FromText(f.sheet.Rows[row].Cell(places[i]))
		}
	}
	return rows
}

// rowsByID passes over a row whose id has two readings, which Apply refuses.
func (f *File) rowsByID(r *result.Result) map[string]int {
	class, column := newRegister(r.Submissions), f.column(ID)
	rows := map[string]int{}
	for i, row := range f.sheet.Rows {
		if id, err := class.find(row.Cell(column)); err == nil && id != "" {
			rows[id] = i
		}
	}
	return rows
}

// Set returns the file with new text in some cells, which are given by the students' ids in the
// result. It adds the rows and columns that are missing, and keeps all else as it was saved.
// It checks no value: Parse and Apply the new file before you save it.
func (f *File) Set(r *result.Result, changes map[string]Cells) ([]byte, error) {
	f, err := f.withRows(r, slices.Sorted(maps.Keys(changes)))
	if err != nil {
		return nil, err
	}
	var edits []spreadsheet.Edit
	rows, free := f.rowsByID(r), f.sheet.Head.Len()
	for _, c := range changedColumns(changes) {
		column := f.column(c)
		if column == spreadsheet.None {
			column = free
			free++
			edits = append(edits, spreadsheet.Edit{Row: spreadsheet.TitleRow, Column: column, Text: c.title()})
		}
		for id, cells := range changes {
			row, found := rows[id]
			if !found {
				return nil, fmt.Errorf("%s: %q cannot be written as an id", f.name, id)
			}
			if text, changed := cells[c]; changed {
				edits = append(edits, spreadsheet.Edit{Row: row, Column: column, Text: f.spell(c, text)})
			}
		}
	}
	return f.sheet.Edited(edits), nil
}

func changedColumns(changes map[string]Cells) []Column {
	var columns []Column
	for _, cells := range changes {
		columns = slices.AppendSeq(columns, maps.Keys(cells))
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// withRows adds a row for each of the students who has none.
func (f *File) withRows(r *result.Result, ids []string) (*File, error) {
	rows, class := f.rowsByID(r), newRegister(r.Submissions)
	var added [][]string
	for _, id := range ids {
		if _, found := rows[id]; found {
			continue
		}
		cells := make([]string, f.sheet.Head.Len())
		cells[f.column(ID)] = spreadsheet.AsText(id)
		if column := f.column(Name); column != spreadsheet.None {
			cells[column] = spreadsheet.TextCell(class.names[id])
		}
		added = append(added, cells)
	}
	if added == nil {
		return f, nil
	}
	return Parse(f.name, f.sheet.Extended(added))
}

func (c Column) title() string { return spreadsheet.AsText(string(c)) }

// Columns lists the columns that count for a result, in the order of a new file.
func Columns(r *result.Result) []Column {
	columns := []Column{ID, Name}
	for _, s := range r.Scenarios {
		for _, item := range s.Rubric {
			if !slices.ContainsFunc(columns, func(c Column) bool { return c.is(item.Name) }) {
				columns = append(columns, Column(item.Name))
			}
		}
	}
	return append(columns, Score, Adjust, DaysLate, SameAs, Comment, Files)
}

// Blank returns a marks file with an empty row for each student, and the digest of their files.
func Blank(r *result.Result) []byte {
	var titles []string
	for _, c := range Columns(r) {
		titles = append(titles, c.title())
	}
	rows := [][]string{titles}
	for _, t := range result.NewClass(withoutMarks(r, nil)).Students {
		cells := make([]string, len(titles))
		cells[0], cells[1] = spreadsheet.AsText(t.ID), spreadsheet.TextCell(t.Name)
		cells[len(cells)-1] = t.Submissions[0].Files
		rows = append(rows, cells)
	}
	return spreadsheet.CSV(rows)
}
