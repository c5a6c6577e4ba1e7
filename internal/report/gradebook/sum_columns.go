package gradebook

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/spreadsheet"
)

// withSums adds the terms of each student's final mark to the rows of Spreadsheet, if any has terms.
func withSums(rows [][]string, c result.Class) [][]string {
	if !slices.ContainsFunc(c.Submissions, func(s result.Submission) bool { return s.Marks != nil }) {
		return rows
	}
	rows[0] = append(rows[0], "program", "rubric", "late_points", "adjust", "same_as", "comment")
	for i, t := range c.Students {
		var program, rubric, late, adjust float64
		var partner, comment string
		for _, s := range t.Submissions {
			m := cmp.Or(s.Marks, &result.Marks{Program: s.Score})
			program += orZero(m.Program)
			for _, item := range m.Rubric {
				rubric += orZero(item.Score)
			}
			late, adjust = late+m.LatePoints, adjust+m.Adjust
			partner, comment = cmp.Or(partner, m.SameAs), cmp.Or(comment, m.Comment)
		}
		terms := make([]string, 4)
		if t.Score != nil {
			for j, term := range []float64{program, rubric, late, adjust} {
				terms[j] = wording.Number(term)
			}
		}
		texts := []string{textCell(partner), spreadsheet.AsText(inert.Line(comment))}
		rows[i+1] = slices.Concat(rows[i+1], terms, texts)
	}
	return rows
}

func orZero(score *float64) float64 { return *cmp.Or(score, new(0.0)) }
