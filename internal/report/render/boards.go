// Package render draws boards and differences for people to read: as plain text
// for a fixed-width font, and as pictures. It decides no verdict.
package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Panel is a board under a title.
type Panel struct {
	Title string
	Board *engine.Board
	// States is nil unless the rule names them.
	States []result.State
}

const (
	// A board past this size is cropped, so that three panels fit a terminal.
	maxRows, maxColumns = 45, 30
	// Boards of one row stand one below another, and so may be wider.
	maxColumnsInRow = 80
	// margin is how many cells are shown around those that matter.
	margin = 3
	// maxCounted bounds the search for differences on a vast board.
	maxCounted = 10_000
	// maxListed is how many differing cells are named in words.
	maxListed = 3
	divider   = " | "
)

// column is one of the pictures that stand side by side.
type column struct {
	title string
	cell  func(engine.Point) rune
}

// Difference shows two boards side by side, with a third picture that marks the
// cells in which they differ. A large board is cropped to the first differences.
// It returns "" for boards with the same cells.
func Difference(expected, actual Panel) string {
	wrong := differing(expected.Board, actual.Board)
	if len(wrong) == 0 {
		return ""
	}
	var out strings.Builder
	grid := expected.Board.Grid()
	box := view(grid, wrong)
	sideBySide(&out, grid, box, expected.column(), actual.column(), changes(expected, actual))

	count := message.Count(len(wrong), "cell differs", "cells differ")
	if len(wrong) >= maxCounted {
		count = "At least " + count
	}
	fmt.Fprintf(&out, "%s (%s):\n", count, expected.legend())
	for _, p := range wrong[:min(len(wrong), maxListed)] {
		got, want := actual.stateName(p), expected.stateName(p)
		fmt.Fprintf(&out, "  %s is %s, expected %s\n", place(grid, p), got, want)
	}
	if more := len(wrong) - maxListed; more > 0 {
		fmt.Fprintf(&out, "  and %d more\n", more)
	}
	return out.String()
}

// Example shows a start, what should come of it, and what did, cropped to their
// cells. The actual panel is left out if it has no board.
func Example(start, expected, actual Panel) string {
	panels := []Panel{start, expected}
	var cells []engine.Point
	if actual.Board != nil {
		panels = append(panels, actual)
	}
	var columns []column
	for _, panel := range panels {
		columns = append(columns, panel.column())
		if box, ok := panel.Board.Bounds(); ok {
			cells = append(cells, box.Min, box.Max)
		}
	}
	if actual.Board != nil {
		columns = append(columns, changes(expected, actual))
		// What differs comes first, so that it survives cropping.
		cells = append(differing(expected.Board, actual.Board), cells...)
	}
	if len(cells) == 0 {
		cells = []engine.Point{{}}
	}
	var out strings.Builder
	grid := start.Board.Grid()
	sideBySide(&out, grid, around(grid, cells, 1), columns...)
	return out.String()
}

func (p Panel) column() column {
	return column{p.Title, func(at engine.Point) rune {
		const glyphs = ".*23456789"
		switch s := int(p.Board.Get(at)); {
		case s < len(p.States):
			glyph, _ := utf8.DecodeRuneInString(p.States[s].Glyph)
			return glyph
		case s < len(glyphs):
			return rune(glyphs[s])
		}
		return '%'
	}}
}

// legend explains the signs in a picture of differences.
func (p Panel) legend() string {
	if p.States == nil {
		return "+ is alive and should not be, - should be alive"
	}
	return Legend(p.States)
}

// Legend says which glyph is which named state.
func Legend(states []result.State) string {
	var words []string
	for _, state := range states {
		words = append(words, fmt.Sprintf("%q is %s", state.Glyph, state.Name))
	}
	return strings.Join(words, ", ")
}

func changes(expected, actual Panel) column {
	return column{"difference", func(p engine.Point) rune {
		switch want, got := expected.Board.Get(p), actual.Board.Get(p); {
		case want == got:
			return ' '
		case expected.States != nil:
		case want == engine.Dead:
			return '+'
		case got == engine.Dead:
			return '-'
		}
		return '?'
	}}
}

// differing lists cells in reading order, up to about maxCounted of them.
func differing(a, b *engine.Board) []engine.Point {
	var wrong []engine.Point
	for p, s := range a.Cells() {
		if b.Get(p) != s {
			wrong = append(wrong, p)
			if len(wrong) == maxCounted {
				break
			}
		}
	}
	fromA := len(wrong)
	for p := range b.Cells() {
		if a.Get(p) == engine.Dead {
			wrong = append(wrong, p)
			if len(wrong)-fromA == maxCounted {
				break
			}
		}
	}
	slices.SortFunc(wrong, func(p, q engine.Point) int {
		return cmp.Or(p.Layer-q.Layer, p.Row-q.Row, p.Column-q.Column)
	})
	return wrong
}

func isRow(g engine.Grid) bool { return !g.Infinite && g.Rows == 1 && g.Layers == 0 }

func widest(g engine.Grid) int {
	if isRow(g) {
		return maxColumnsInRow
	}
	return maxColumns
}

// view is the whole of a small grid, else the part around the cells.
func view(g engine.Grid, cells []engine.Point) engine.Box {
	small := g.Rows <= maxRows && g.Columns <= widest(g)
	if g.Infinite || !small {
		return around(g, cells, margin)
	}
	layer := cells[0].Layer
	last := engine.Point{Row: g.Rows - 1, Column: g.Columns - 1, Layer: layer}
	return engine.Box{Min: engine.Point{Layer: layer}, Max: last}
}

// around returns a box of at most maxRows by widest that holds the first cell, and
// as many of the others as fit when they are taken in order.
func around(g engine.Grid, cells []engine.Point, pad int) engine.Box {
	box := engine.Box{Min: cells[0], Max: cells[0]}
	for _, p := range cells {
		wider := box
		wider.Min.Row, wider.Max.Row = min(box.Min.Row, p.Row), max(box.Max.Row, p.Row)
		wider.Min.Column, wider.Max.Column = min(box.Min.Column, p.Column), max(box.Max.Column, p.Column)
		fits := wider.Max.Row-wider.Min.Row < maxRows-2*pad && wider.Max.Column-wider.Min.Column < widest(g)-2*pad
		if fits && p.Layer == box.Min.Layer {
			box = wider
		}
	}
	box.Min.Row, box.Min.Column = box.Min.Row-pad, box.Min.Column-pad
	box.Max.Row, box.Max.Column = box.Max.Row+pad, box.Max.Column+pad
	if !g.Infinite {
		box.Min.Row, box.Min.Column = max(box.Min.Row, 0), max(box.Min.Column, 0)
		box.Max.Row, box.Max.Column = min(box.Max.Row, g.Rows-1), min(box.Max.Column, g.Columns-1)
	}
	return box
}

// sideBySide says in words what was cropped, since dots would read as dead cells.
func sideBySide(out *strings.Builder, g engine.Grid, box engine.Box, columns ...column) {
	height, width := box.Max.Row-box.Min.Row+1, box.Max.Column-box.Min.Column+1
	if isRow(g) {
		oneBelowAnother(out, g, box, columns)
		return
	}
	if g.Layers > 0 {
		fmt.Fprintf(out, "Layer %d\n", box.Min.Layer+1)
	}
	if g.Infinite || height < g.Rows || width < g.Columns {
		fmt.Fprintf(out, "Rows %d to %d and columns %d to %d of the %s grid\n",
			box.Min.Row+1, box.Max.Row+1, box.Min.Column+1, box.Max.Column+1, g)
	}
	labelWidth := max(len(strconv.Itoa(box.Min.Row+1)), len(strconv.Itoa(box.Max.Row+1)))
	line := func(label string, text func(column) string) {
		s := fmt.Sprintf("%*s", labelWidth, label)
		for _, c := range columns {
			s += fmt.Sprintf("%s%-*s", divider, max(width, len(c.title)), text(c))
		}
		out.WriteString(strings.TrimRight(s, " ") + "\n")
	}
	line("", func(c column) string { return c.title })
	line("", func(column) string { return Ruler(box.Min.Column+1, width, 1) })
	cells := make([]rune, width)
	for row := box.Min.Row; row <= box.Max.Row; row++ {
		line(strconv.Itoa(row+1), func(c column) string {
			for i := range cells {
				cells[i] = c.cell(engine.Point{Row: row, Column: box.Min.Column + i, Layer: box.Min.Layer})
			}
			return string(cells)
		})
	}
}

// oneBelowAnother draws boards of one row, each after its title.
func oneBelowAnother(out *strings.Builder, g engine.Grid, box engine.Box, columns []column) {
	width, titleWidth := box.Max.Column-box.Min.Column+1, 0
	if width < g.Columns {
		fmt.Fprintf(out, "Columns %d to %d of %d\n", box.Min.Column+1, box.Max.Column+1, g.Columns)
	}
	for _, c := range columns {
		titleWidth = max(titleWidth, len(c.title))
	}
	line := func(title, text string) {
		out.WriteString(strings.TrimRight(fmt.Sprintf("%-*s%s%s", titleWidth, title, divider, text), " ") + "\n")
	}
	line("", Ruler(box.Min.Column+1, width, 1))
	for _, c := range columns {
		cells := make([]rune, width)
		for i := range cells {
			cells[i] = c.cell(engine.Point{Column: box.Min.Column + i})
		}
		line(c.title, string(cells))
	}
}

// Ruler returns the last digits of count column numbers, from first, each at the
// start of a cell that is cellWidth wide.
func Ruler(first, count, cellWidth int) string {
	var out strings.Builder
	for n := first; n < first+count; n++ {
		fmt.Fprintf(&out, "%-*d", cellWidth, max(n, -n)%10)
	}
	return strings.TrimRight(out.String(), " ")
}

func place(g engine.Grid, p engine.Point) string {
	text := fmt.Sprintf("row %d, column %d", p.Row+1, p.Column+1)
	if g.Layers > 0 {
		text += fmt.Sprintf(", layer %d", p.Layer+1)
	}
	return text
}

func (p Panel) stateName(at engine.Point) string {
	switch s := p.Board.Get(at); {
	case int(s) < len(p.States):
		return p.States[s].Name
	case s == engine.Dead:
		return "dead"
	case s == engine.Alive:
		return "alive"
	default:
		return strconv.Itoa(int(s))
	}
}
