package layout

import "github.com/lifecheck/lifecheck/internal/output/numbers"

// otherLines returns the text that is no part of a picture, in which statistics are sought.
func otherLines(lines []string, pictures []picture) []numbers.Line {
	remarks := map[int]string{}
	for _, p := range pictures {
		// A picture of one row often shares its line with its statistics.
		if len(p.rows) == 1 {
			continue
		}
		for _, row := range p.rows {
			if remarks[row.line] == "" {
				remarks[row.line] = row.remark
			}
		}
	}
	var others []numbers.Line
	after := 0
	for i, line := range lines {
		for after < len(pictures) && pictures[after].rows[0].line <= i {
			after++
		}
		if remark, isRow := remarks[i]; isRow {
			line = remark
		}
		if line != "" {
			others = append(others, numbers.Line{Text: line, After: after})
		}
	}
	return others
}
