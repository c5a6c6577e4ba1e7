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
	// xAxis and yAxis mean the column and the row to some authors, and the
	// row and the column to others.
	xAxis
	yAxis
)

var axisNames = map[string]axis{
	"row": rowAxis, "rows": rowAxis, "r": rowAxis, "i": rowAxis, "line": rowAxis, "fila": rowAxis, "zeile": rowAxis, "ligne": rowAxis,
	"column": columnAxis, "columns": columnAxis, "col": columnAxis, "cols": columnAxis, "c": columnAxis, "j": columnAxis,
	"columna": columnAxis, "spalte": columnAxis, "colonne": columnAxis,
	"layer": layerAxis, "layers": layerAxis, "z": layerAxis, "k": layerAxis,
	"x": xAxis, "y": yAxis,
}

// axesOf returns the axes that a line of column names gives, or nil for any
// other line. A name may have one more word, as in "col_index" or "Row (y)".
func axesOf(text string) []axis {
	text = strings.ToLower(head(text))
	names := strings.FieldsFunc(text, isDelimiter)
	if len(names) < 2 {
		names = strings.Fields(aside().ReplaceAllString(text, "$1"))
	}
	var axes []axis
	for _, name := range names {
		words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
		var found []axis
		for _, word := range words {
			if a, ok := axisNames[word]; ok {
				found = append(found, a)
			}
		}
		switch {
		case len(words) == 0:
		case len(found) == 0, len(words) > 2, strings.ContainsAny(name, "0123456789"):
			return nil
		default:
			axes = append(axes, slices.Min(found))
		}
	}
	return axes
}

func namesAxis(field string) bool {
	_, ok := axisNames[strings.ToLower(field)]
	return ok
}

var (
	aside = lazy.Regexp(`(\w)\s*\(\w+\)`)
	// trailingPair ends a title that may hold a cell, as in "cells: 1 3".
	trailingPair = lazy.Regexp(`[:=][\s(\[{"]*\d+[\s,;]+\d+[\d\s,;()\[\]{}"]*$`)
	// spelledCell is a cell in words, as in "row 1, col 3".
	spelledCell = lazy.Regexp(`(?i)^\W*(?:row|col|column|[rcxy])\W*\d+\W*(?:row|col|column|[rcxy])\W*\d+`)
	// countTitle is a count in words, as in "N = 100" or "100 live cells".
	countTitle = lazy.Regexp(`(?i)^(?:(?:n|count|cells|population)\s*[:=]\s*(\d+)|(\d+) (?:live |living )?cells):?$`)
	sizeWord   = lazy.Regexp(`(?i)size|grid|board|dimension`)
)

func mayHoldCell(title string) bool {
	return spelledCell().MatchString(title) || trailingPair().MatchString(title) && !sizeWord().MatchString(title)
}

// checkCountTitle holds the list to a count that a title gives. "N = 20" may
// also be the grid's side.
func (l *list) checkCountTitle(s sheet) error {
	for _, title := range s.titles {
		m := countTitle().FindStringSubmatch(strings.Trim(head(title.text), separators))
		if m == nil {
			continue
		}
		count, _ := coordinate(m[1] + m[2])
		if side := count == l.o.Grid.Rows && strings.EqualFold(m[0][:1], "n"); count != len(l.p.spans) && !side {
			return errorAt(title.number, 0, "%s gives a count, but the list holds %s; mend the count or the list", quote(title.text), message.Count(len(l.p.spans), "cell", "cells"))
		}
	}
	return nil
}

// readHeadings returns which number of a cell is its row, its column and its layer.
func (l *list) readHeadings(s sheet) ([]int, error) {
	width, o := l.width, l.o
	order := []int{0, 1, 2}[:width]
	for _, title := range s.titles {
		if !isComment(title.text) && mayHoldCell(head(title.text)) {
			return nil, errorAt(title.number, 0, "%s may be a title or may hold a cell; put cells on lines of their own, or start the line with #", quote(title.text))
		}
		if names := splitFields(head(title.text)); len(names) > width && len(names) == onLastLine(l.numbers) && slices.ContainsFunc(names, namesAxis) {
			return nil, otherColumns(title, len(names), width)
		}
		axes := axesOf(title.text)
		if len(axes) > 0 && !isComment(title.text) && onFirstLine(l.numbers) == 1 && l.alone() == 0 {
			return nil, errorAt(title.number, 0, "%s heads a table, but each line has one number; give every line a row and a column", quote(title.text))
		}
		if len(axes) != width {
			continue
		}
		x, y := slices.Index(axes, xAxis), slices.Index(axes, yAxis)
		if x >= 0 && y >= 0 {
			if x < y && o.Format == "" {
				return nil, errorAt(title.number, 0, "%s does not say whether x is the row or the column; name them \"row\" and \"column\", or give `format` to take the first as the row", quote(title.text))
			}
			axes[min(x, y)], axes[max(x, y)] = rowAxis, columnAxis
		}
		named := []int{slices.Index(axes, rowAxis), slices.Index(axes, columnAxis), slices.Index(axes, layerAxis)}[:width]
		if !slices.Contains(named, -1) {
			order = named
		}
	}
	if !slices.IsSorted(order) {
		l.p.note("each cell was read in the order that the column names give")
	}
	return order, nil
}

func otherColumns(heading line, names, width int) *Error {
	return errorAt(heading.number, 0, "%s names %d columns, but a cell has %d numbers; remove the other columns", quote(heading.text), names, width)
}

// blameColumns returns a list's fault, unless the cause is a further column, such as one of remarks.
func (s sheet) blameColumns(fault *Error) *Error {
	for _, title := range s.titles {
		names := strings.FieldsFunc(head(title.text), isDelimiter)
		all := len(names)
		names = slices.DeleteFunc(names, func(name string) bool { return !namesAxis(strings.TrimFunc(name, isSeparator)) })
		if len(names) >= 2 && all > len(names) && !isComment(title.text) {
			return otherColumns(title, all, len(names))
		}
	}
	return fault
}
