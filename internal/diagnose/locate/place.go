package locate

import (
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
)

const (
	// linesAround are shown on either side of a line, which is enough to know it by.
	linesAround = 2
	// maxLineBytes keeps a program that is all on one line from filling a report.
	maxLineBytes = 200
)

// Place returns a line of a unit as its author knows it, or nil if the unit has no such line.
func Place(p *source.Project, u *source.Unit, line int) *result.Place {
	lines := strings.Split(strings.TrimSuffix(u.Text, "\n"), "\n")
	place := &result.Place{File: p.HandedInAs(u), Line: line}
	if u.Notebook != nil {
		for i, cell := range u.Notebook.Cells {
			if cell.FirstLine <= line {
				place.Cell, place.Line = i+1, line-cell.FirstLine+1
				lines = strings.Split(cell.Code, "\n")
			}
		}
	}
	if place.Line < 1 || place.Line > len(lines) {
		return nil
	}
	for n := max(place.Line-linesAround, 1); n <= min(place.Line+linesAround, len(lines)); n++ {
		text := strings.TrimRight(lines[n-1], " \t\r")
		if len(text) > maxLineBytes {
			text = text[:maxLineBytes] + "..."
		}
		place.Source = append(place.Source, result.SourceLine{Line: n, Text: strings.ToValidUTF8(text, "\ufffd")})
	}
	return place
}
