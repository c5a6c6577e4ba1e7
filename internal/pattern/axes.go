package pattern

import (
	"regexp"
	"slices"
	"strings"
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
// other line. Words such as "index" in "col_index" are passed over.
func axesOf(text string) []axis {
	var axes []axis
	for _, word := range wordsOf.FindAllString(strings.ToLower(text[:min(len(text), sniffBytes)]), -1) {
		a, ok := axisNames[word]
		switch {
		case ok && !slices.Contains(axes, a):
			axes = append(axes, a)
		case !slices.Contains([]string{"index", "idx", "number", "no", "num", "cell", "pos", "position", "coordinate", "and", "then"}, word):
			return nil
		}
	}
	return axes
}

var (
	wordsOf = regexp.MustCompile(`[\pL\d]+`)
	// trailingPair ends a title that may hold a cell, as in "cells: 1 3".
	trailingPair = regexp.MustCompile(`[:=][\s(\[{"]*\d+[\s,;]+\d+[\d\s,;()\[\]{}"]*$`)
	sizeWord     = regexp.MustCompile(`(?i)size|grid|board|dimension`)
)

// readHeadings returns which number of a cell is its row, its column and its layer.
func readHeadings(s sheet, width int, o Options) ([]int, error) {
	order := []int{0, 1, 2}[:width]
	for _, l := range s.titles {
		if !isComment(l.text) && trailingPair.MatchString(l.text) && !sizeWord.MatchString(l.text) {
			return nil, errorAt(l.number, 0, "%s may be a title or may hold a cell; put cells on lines of their own, or start the line with #", quote(l.text))
		}
		axes := axesOf(l.text)
		if len(axes) != width {
			continue
		}
		x, y := slices.Index(axes, xAxis), slices.Index(axes, yAxis)
		if x >= 0 && y >= 0 {
			if x < y && o.Format == "" {
				return nil, errorAt(l.number, 0, "%s does not say whether x is the row or the column; name them \"row\" and \"column\", or give `format` to take the first as the row", quote(l.text))
			}
			axes[min(x, y)], axes[max(x, y)] = rowAxis, columnAxis
		}
		named := []int{slices.Index(axes, rowAxis), slices.Index(axes, columnAxis), slices.Index(axes, layerAxis)}[:width]
		if !slices.Contains(named, -1) {
			order = named
		}
	}
	return order, nil
}
