package pattern

import (
	"slices"
	"strconv"
	"strings"
)

// dropLabels removes the column numbers above, and the row numbers beside, a
// board from a spreadsheet or a data frame. It acts only where they count up
// without a break and all the rest are cells, set apart, in rows of one length.
func (s *sheet) dropLabels() {
	first := slices.IndexFunc(s.data, filled)
	if first < 0 || len(s.data)-first > 2*maxRows {
		return
	}
	rows := s.data[first:]
	heading := splitFields(head(rows[0].text))
	headed := len(heading) >= 4 && countsUp(heading[:4])
	if headed {
		rows = rows[1:]
	}
	var labels []string
	width := 0
	for _, l := range rows {
		if l.blank() {
			continue
		}
		if len(l.text) > maxRowBytes || len(labels) == maxRows {
			return
		}
		fields := splitFields(l.text)
		if width == 0 {
			width = len(fields)
		}
		if len(fields) != width || width < 4 || slices.ContainsFunc(fields[1:], isNotCell) {
			return
		}
		if labels = append(labels, fields[0]); !headed && len(labels) == 3 && !countsUp(labels) {
			return
		}
	}
	numbered := len(labels) >= 3 && countsUp(labels)
	if !numbered && (!headed || len(labels) < 2 || slices.ContainsFunc(labels, isNotCell)) {
		return
	}
	for i, l := range rows {
		if numbered && filled(l) {
			rows[i].text = strings.Join(splitFields(l.text)[1:], ",")
		}
	}
	s.data, s.labelled = rows, true
}

func isNotCell(field string) bool {
	_, ok := wordCell(field)
	return !ok
}

// countsUp reports whether fields are 0, 1, 2... or 1, 2, 3...
func countsUp(fields []string) bool {
	start, _ := strconv.Atoi(fields[0])
	for i, field := range fields {
		if n, err := strconv.Atoi(field); err != nil || n != start+i {
			return false
		}
	}
	return start == 0 || start == 1
}
