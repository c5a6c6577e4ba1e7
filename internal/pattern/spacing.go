package pattern

import (
	"slices"
	"strings"
)

// This file tells the spaces in a row that are dead cells from those that are
// only layout.

// chooseSpacing finds how cells are set apart.
func (d *picture) chooseSpacing() error {
	var rows, apart, tight, most int
	var firstGap line
	words, delimited := false, map[byte]int{}
	for _, l := range d.rows {
		if l.blank() || d.o.Grid.Layers > 0 && isLayerName(l.text) {
			continue
		}
		rows++
		for _, c := range []byte(delimiters) {
			if strings.IndexByte(strings.TrimRight(l.text, delimiters+" "), c) >= 0 {
				delimited[c]++
			}
		}
		count, cells := 0, 0
		for field := range strings.FieldsFuncSeq(l.text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			m, ok := wordCell(field)
			d.dotted = d.dotted || m == dead || !ok && strings.ContainsFunc(field, isDeadGlyph)
			words = words || ok && len(field) > 3 || field == "T" || field == "F"
			if count++; ok {
				cells++
			}
		}
		most = max(most, count)
		switch {
		case count > 1 && 2*cells > count:
			apart++
		case cells < count:
			tight++
		}
		if firstGap.number == 0 && strings.Contains(strings.TrimRight(l.text, " "), " ") {
			firstGap = l
		}
	}
	for _, c := range []byte(delimiters) {
		if delimited[c] > delimited[d.delimiter] && (tight == 0 || apart > tight) {
			d.delimiter = c
		}
	}
	switch {
	case d.delimiter != 0:
		return d.checkFirstColumn()
	case words, d.dotted && apart > tight:
		d.spaced = true
		return nil
	}
	for i := range d.rows {
		d.rows[i].text = strings.TrimRight(d.rows[i].text, ",;\t ")
	}
	if firstGap.number == 0 {
		return nil
	}
	// Words among the rows have spaces too, and are the fault to report.
	for _, l := range d.rows {
		if _, err := appendGlyphs(nil, l); err != nil && !isLayerName(l.text) {
			return err
		}
	}
	return d.settleSpaces(firstGap, !d.dotted && tight == 0 && d.isEvenlySpaced(most))
}

// checkFirstColumn refuses a table that draws its dead cells yet starts in its
// second column.
func (d *picture) checkFirstColumn() error {
	starts := func(l line) bool { return filled(l) && strings.TrimLeft(l.text, " \"")[0] != d.delimiter }
	if !d.dotted || d.o.Format != "" || slices.ContainsFunc(d.rows, starts) {
		return nil
	}
	return errorAt(d.rows[slices.IndexFunc(d.rows, filled)].number, 1,
		"the first column is empty, and may be dead cells or only a margin; remove it, or give `format: picture` to take it as dead")
}

// spacesFillGaps reports whether the spaces can hardly be layout: no column is
// only spaces, and they make no row longer than those without them.
func (d *picture) spacesFillGaps() bool {
	var drawn []bool
	solid := 0
	for _, l := range d.rows {
		cells := []rune(l.text)
		drawn = append(drawn, make([]bool, max(len(cells)-len(drawn), 0))...)
		for i, r := range cells {
			drawn[i] = drawn[i] || r != ' '
		}
		if !slices.Contains(cells, ' ') {
			solid = max(solid, len(cells))
		}
	}
	return !slices.Contains(drawn, false) && (solid == 0 || solid == len(drawn))
}

// isOnEvenColumns reports whether every second column is empty.
func (d *picture) isOnEvenColumns() bool {
	for _, l := range d.rows {
		for i := 1; i < len(l.text); i += 2 {
			if l.text[i] != ' ' {
				return false
			}
		}
	}
	return true
}

func isDeadGlyph(r rune) bool {
	m, _ := glyphCell(r)
	return m == dead
}

// isEvenlySpaced reports whether each row is so many cells with one space between them.
func (d *picture) isEvenlySpaced(cells int) bool {
	return cells > 1 && !slices.ContainsFunc(d.rows, func(l line) bool {
		return filled(l) && (strings.Count(l.text, " ")+1 != cells || strings.Contains(l.text, "  ") || l.text[0] == ' ')
	})
}

// settleSpaces decides whether the spaces of a picture are dead cells.
func (d *picture) settleSpaces(first line, even bool) error {
	column := first.column(strings.Index(first.text, " "))
	switch {
	case d.o.Inline && even:
		d.spaced = true
	case d.o.Inline:
		return errorAt(first.number, column, "a space cannot be a dead cell here, since YAML removes spaces from the start of lines; draw dead cells with .")
	case d.o.Format != "":
	case even:
		return errorAt(first.number, column, "the spaces may be dead cells or may only set cells apart; remove them, or give `format: picture` to take them as dead")
	case !d.dotted && d.isOnEvenColumns():
		d.p.note("each space was taken as a dead cell; if some only set cells apart, draw dead cells with .")
	case d.dotted && !d.spacesFillGaps():
		return errorAt(first.number, column, "this picture draws its dead cells, so a space may be one more or only layout; remove the spaces, or give `format: picture` to take them as dead")
	}
	return nil
}
