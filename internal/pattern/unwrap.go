package pattern

import (
	"slices"
	"strings"
)

const (
	quotes   = `"'`
	openings = "[({"
	closings = "])}"
)

// unwrap undoes the brackets and quotes of a program's array or a spreadsheet's
// column, so that each row has a line to itself.
func (d *picture) unwrap() error {
	if !slices.ContainsFunc(d.rows, isWrapped) {
		return nil
	}
	var rows []line
	for _, l := range d.rows {
		if strings.Count(l.text, "]]")+strings.Count(l.text, "}}") > 1 || strings.Contains(l.text, "[[[") {
			return errorAt(l.number, 0, "brackets are nested too deeply for one board; put a row on each line, and a blank line between layers")
		}
		if !isWrapped(l) {
			rows = append(rows, l)
			continue
		}
		if l.blank() && !strings.ContainsAny(l.text, quotes) && !strings.Contains(l.text, "[]") {
			continue
		}
		// What stands in quotes is either one cell or a whole row.
		quoted := strings.ContainsAny(l.text, quotes) && slices.ContainsFunc(splitFields(head(l.text)), isNotCell)
		for rest, more := l.text, true; more; {
			var text string
			text, rest, more = cutRow(rest, quoted)
			if rows = append(rows, line{l.number, bare(text)}); len(rows) > maxRows {
				return tooManyRows(l.number)
			}
		}
	}
	d.rows = rows
	return nil
}

func isWrapped(l line) bool { return strings.ContainsAny(l.text, wrapping) }

// cutRow cuts a line where one bracket closes and the next opens, or, if rows
// are quoted, at a comma between two quotes. The two marks are dropped.
func cutRow(text string, quoted bool) (row, rest string, found bool) {
	for i := range len(text) {
		c := text[i]
		bracket := c == ']' || c == ')' || c == '}'
		if !bracket && (!quoted || c != '"' && c != '\'') {
			continue
		}
		next, comma := strings.CutPrefix(strings.TrimLeft(text[i+1:], " \t"), ",")
		next = strings.TrimLeft(next, " \t")
		if bracket && startsWithAny(next, openings) || !bracket && comma && startsWithAny(next, quotes) {
			return text[:i], next[1:], true
		}
	}
	return text, "", false
}

// bare removes the brackets and the one pair of quotes around a row. Spaces within them stay.
func bare(row string) string {
	for startsWithAny(strings.TrimLeft(row, " \t"), openings) {
		row = strings.TrimLeft(row, " \t")[1:]
	}
	if inner := strings.TrimLeft(row, " \t"); startsWithAny(inner, quotes) {
		row = inner[1:]
	}
	end := max(len(strings.TrimRight(row, closings+" \t,;"))-1, 0)
	if i := strings.IndexAny(row[end:], quotes+closings); i >= 0 {
		return row[:end+i]
	}
	return row
}

func startsWithAny(text, marks string) bool {
	return text != "" && strings.IndexByte(marks, text[0]) >= 0
}
