package pattern

import (
	"slices"
	"strings"
)

var (
	bracketBreak = lazy(`[\])}]\s*,?\s*[\[({]`)
	quoteBreak   = lazy(`[\])}]\s*,?\s*[\[({]|["']\s*,\s*["']`)
	rowOpening   = lazy(`^(?:\s*[\[({])*(?:\s*["'])?`)
	rowClosing   = lazy(`["'\])}][\s,;\])}]*$`)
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
		if l.blank() && !strings.ContainsAny(l.text, `"'`) && !strings.Contains(l.text, "[]") {
			continue
		}
		// What stands in quotes is either one cell or a whole row.
		breaks := bracketBreak
		if slices.ContainsFunc(splitFields(head(l.text)), isNotCell) {
			breaks = quoteBreak
		}
		for _, text := range breaks().Split(l.text, maxLines+1) {
			rows = append(rows, line{l.number, rowClosing().ReplaceAllString(rowOpening().ReplaceAllString(text, ""), "")})
		}
		if len(rows) > maxLines {
			return tooManyLines()
		}
	}
	d.rows = rows
	return nil
}

func isWrapped(l line) bool { return strings.ContainsAny(l.text, wrapping) }
