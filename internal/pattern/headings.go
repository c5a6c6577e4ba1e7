package pattern

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// axis is what one column of a list holds.
type axis uint8

const (
	rowAxis axis = iota
	columnAxis
	layerAxis
	// Some authors take x for the column, and others for the row.
	xAxis
	yAxis
	noAxis
)

var axisNames = [noAxis][]string{
	rowAxis:    {"row", "rows", "r", "i", "line", "fila", "zeile", "ligne"},
	columnAxis: {"column", "columns", "col", "cols", "c", "j", "columna", "spalte", "colonne"},
	layerAxis:  {"layer", "layers", "z", "k"},
	xAxis:      {"x"},
	yAxis:      {"y"},
}

var (
	aside = lazy.Regexp(`(\w)\s*\(\w+\)`)
	// cellTitle may hold a cell, as "cells: 1 3" and "row 1, col 3" do.
	cellTitle = lazy.Regexp(`(?i)[:=][\s(\[{"]*\d+[\s,;]+\d+[\d\s,;()\[\]{}"]*$|^(?:\W*(?:row|col|column|` +
		`[rcxy])\W*\d+){2}`)
	sizeTitle = lazy.Regexp(`(?i)size|grid|board|dimension`)
	// countTitle is a count in words, as in "N = 100" or "100 live cells".
	countTitle = lazy.Regexp(`(?i)^(?:(?:n|count|cells|population)\s*[:=]\s*(\d+)|(\d+) (?:live |living )?cells):?$`)
)

// columnsOf returns what each name in a heading stands for. A name may have one more word, as in "col_index".
func columnsOf(heading string) (axes []axis) {
	heading = strings.ToLower(head(heading))
	names := strings.FieldsFunc(heading, isDelimiter)
	if len(names) < 2 {
		names = strings.Fields(aside().ReplaceAllString(heading, "$1"))
	}
	for _, name := range names {
		words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
		found := slices.IndexFunc(axisNames[:], func(known []string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(known, word) })
		})
		isName := len(words) <= 2 && !strings.ContainsAny(name, "0123456789")
		if isName && found >= 0 {
			axes = append(axes, axis(found))
		} else if len(words) > 0 {
			axes = append(axes, noAxis)
		}
	}
	return axes
}

// axesOf returns the axes of a line that holds nothing but their names, and nil for any other line.
func axesOf(text string) []axis {
	axes := columnsOf(text)
	// A name is not repeated, as a live cell is in "x,x".
	if slices.Contains(axes, noAxis) || len(slices.Compact(slices.Clone(axes))) < len(axes) {
		return nil
	}
	return axes
}

// checkHeading refuses a title that would hide a cell, or that heads a table with other columns than a cell has.
func (l *list) checkHeading(title line, lastLine line) error {
	columns, found := columnsOf(title.text), len(splitFields(head(lastLine.text)))
	named := count(columns, func(a axis) bool { return a != noAxis })
	headsEveryField := named > 0 && len(columns) == found && !strings.ContainsAny(title.text, "0123456789")
	switch text := head(title.text); {
	case headsEveryField && found > l.width:
		return errorAt(title.number, 0, "%s names %d columns, but a cell has %d numbers; remove the other columns",
			quote(text), found, l.width)
	case isComment(text):
	case cellTitle().MatchString(text) && !sizeTitle().MatchString(text):
		return errorAt(title.number, 0,
			"%s may be a title or may hold a cell; "+
				"put cells on lines of their own, or start the line with #", quote(text))
	case found == 1 && len(axesOf(text)) > 0:
		return errorAt(title.number, 0,
			"%s heads a table, but each line has one number; give every line a row and a column", quote(text))
	}
	return nil
}

// followHeading takes the order of a cell's numbers from a title such as "column,row".
func (l *list) followHeading(title line) error {
	axes := axesOf(title.text)
	if len(axes) != l.width {
		return nil
	}
	if x, y := slices.Index(axes, xAxis), slices.Index(axes, yAxis); x >= 0 && y >= 0 {
		if x < y && l.o.Format == "" {
			return errorAt(title.number, 0, "%s does not say whether x is the row or the column; "+
				`name them "row" and "column", or give `+"`format` to take the first as the row", quote(title.text))
		}
		axes[min(x, y)], axes[max(x, y)] = rowAxis, columnAxis
	}
	order := []int{slices.Index(axes, rowAxis), slices.Index(axes, columnAxis), slices.Index(axes, layerAxis)}[:l.width]
	if !slices.Contains(order, -1) && !slices.IsSorted(order) {
		l.order = order
		l.p.note("each cell was read in the order that the column names give")
	}
	return nil
}

// checkCountTitle holds the list to a count that a title gives. "N = 20" may also be the grid's side.
func (l *list) checkCountTitle(title line) error {
	m := countTitle().FindStringSubmatch(strings.Trim(head(title.text), separators))
	if m == nil {
		return nil
	}
	stated, _ := coordinate(m[1] + m[2]) // A count past the limit matches no list.
	isSide := stated == l.o.Grid.Rows && strings.EqualFold(m[0][:1], "n")
	if isSide || stated == len(l.p.spans) {
		return nil
	}
	return errorAt(title.number, 0, "%s gives a count, but the list holds %s; fix the count or the list",
		quote(title.text), message.Count(len(l.p.spans), "cell", "cells"))
}
