package gradebook

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// none stands for a column that the sheet lacks.
const none = spreadsheet.None

// sheet is an export, whose columns are found by their titles.
type sheet struct{ *spreadsheet.Sheet }

// titled returns the first column with one of the titles, or none.
func (s *sheet) titled(titles ...string) int {
	return slices.IndexFunc(s.Titles, func(have string) bool {
		return slices.ContainsFunc(titles, func(want string) bool { return nameKey(have) == nameKey(want) })
	})
}

// allTitled returns the columns that have these titles.
func (s *sheet) allTitled(titles ...string) []int {
	var columns []int
	for _, title := range titles {
		if column := s.titled(title); column != none {
			columns = append(columns, column)
		}
	}
	return columns
}

func (s *sheet) every(column int, holds func(cell string) bool) bool {
	return !slices.ContainsFunc(s.Rows, func(r spreadsheet.Row) bool { return !holds(r.Cell(column)) })
}

func isNumber(cell string) bool {
	_, ok := spreadsheet.Number(cell)
	return ok
}
