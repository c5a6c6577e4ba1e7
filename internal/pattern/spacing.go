package pattern

import (
	"slices"
	"strings"
)

// This file tells the spaces in a row that are dead cells from those that are
// only layout.

// survey is what the fields of a picture's rows look like.
type survey struct {
	// apart counts the rows whose cells stand alone, and tight those with cells side by side.
	apart, tight int
	// most is the greatest number of fields in a row.
	most int
	// words says that some cell is a word, such as TRUE.
	words bool
	// delimited counts the rows that have each delimiter before a cell.
	delimited [len(delimiters)]int
	// firstGap is the first row with a space before a cell.
	firstGap line
}

// surveyRows also sets dotted.
func (d *picture) surveyRows() (s survey) {
	for l := range d.drawnRows {
		text := strings.TrimRight(l.text, delimiters+" ")
		for i := range len(delimiters) {
			if strings.IndexByte(text, delimiters[i]) >= 0 {
				s.delimited[i]++
			}
		}
		count, cells := 0, 0
		for field := range strings.FieldsFuncSeq(text, isSeparator) {
			m, ok := wordCell(field)
			d.dotted = d.dotted || m == dead || !ok && strings.ContainsFunc(field, isDeadGlyph)
			s.words = s.words || ok && len(field) > 3 || field == "T" || field == "F"
			if count++; ok {
				cells++
			}
		}
		s.most = max(s.most, count)
		switch {
		case count > 1 && 2*cells > count:
			s.apart++
		case cells < count:
			s.tight++
		}
		if s.firstGap.number == 0 && strings.Contains(text, " ") {
			s.firstGap = l
		}
	}
	return s
}

// chooseSpacing finds how cells are set apart.
func (d *picture) chooseSpacing() error {
	s := d.surveyRows()
	switch commonest := slices.Max(s.delimited[:]); {
	case commonest > 0 && (s.tight == 0 || s.apart > s.tight):
		d.delimiter = delimiters[slices.Index(s.delimited[:], commonest)]
		return d.settleFirstColumn()
	case s.words, d.dotted && s.apart > s.tight:
		d.spaced = true
		return nil
	}
	// A tab that starts every row shifts them all alike, so it is no cell.
	tabbed := d.dotted && !slices.ContainsFunc(d.rows, func(l line) bool { return filled(l) && l.text[0] != '\t' })
	for i := range d.rows {
		if d.rows[i].text = strings.TrimRight(d.rows[i].text, ",;\t "); tabbed && filled(d.rows[i]) {
			d.rows[i].text, d.indent = " "+d.rows[i].text[1:], 1
		}
	}
	if s.firstGap.number == 0 {
		return nil
	}
	// Words among the rows have spaces too, and are the fault to report.
	indent, width, err := d.measure()
	if err != nil {
		return err
	}
	return d.settleSpaces(s.firstGap, indent, width, !d.dotted && s.tight == 0 && d.isEvenlySpaced(s.most))
}

// measure returns the number of gaps that start every row, and the longest row's cells.
func (d *picture) measure() (indent, width int, err error) {
	var cells []mark
	indent = maxRowBytes
	for l := range d.drawnRows {
		if cells, err = d.cells(cells[:0], l); err != nil {
			return 0, 0, err
		}
		indent = min(indent, max(slices.IndexFunc(cells, func(m mark) bool { return m != gap }), 0))
		width = max(width, len(cells))
	}
	return indent, width, nil
}

// fitsOnly reports whether, of a picture's two widths, there is room for the narrow one alone.
func (d *picture) fitsOnly(narrow, wide int) bool {
	_, columns := d.room()
	return narrow <= columns && columns < wide
}

// fillsRoom reports whether, at this width, the picture is just as large as its size or the grid.
func (d *picture) fillsRoom(width int) bool {
	rows, columns := d.room()
	return width == columns && (len(d.size) > 1 || d.countDrawn() == rows)
}

// settleFirstColumn decides a table that draws its dead cells yet starts after
// its first column.
func (d *picture) settleFirstColumn() error {
	starts := func(l line) bool { return filled(l) && strings.TrimLeft(l.text, " \"")[0] != d.delimiter }
	if !d.dotted || slices.ContainsFunc(d.rows, starts) {
		return nil
	}
	indent, width, err := d.measure()
	switch {
	case err != nil:
		return err
	case d.fitsOnly(width-indent, width):
		d.takeMargin(indent)
	case d.o.Format == "" && !d.fillsRoom(width):
		return errorAt(d.rows[slices.IndexFunc(d.rows, filled)].number, 1,
			"the first column is empty, and may be dead cells or only a margin; remove it, or give `format: picture` to take it as dead")
	}
	return nil
}

func (d *picture) takeMargin(indent int) {
	d.indent = indent
	d.p.note("the empty space that starts every row was taken as a margin, since the picture fits only without it")
}

// settleSpaces decides whether the spaces of a picture are dead cells. Even says
// that its rows are all like "* * *".
func (d *picture) settleSpaces(first line, indent, width int, even bool) error {
	column := first.column(strings.Index(first.text, " "))
	halves := even || !d.dotted && d.isOnEvenColumns()
	if d.dotted && !d.o.Inline && indent > d.indent && d.fitsOnly(width-indent, width-d.indent) {
		d.takeMargin(indent)
	}
	switch {
	case d.o.Inline && even:
		d.spaced = true
	case d.o.Inline:
		return errorAt(first.number, column, "a space cannot be a dead cell here, since YAML removes spaces from the start of lines; draw dead cells with .")
	case halves && d.fitsOnly((width+1)/2, width):
		d.padded = true
		d.p.note("every second character was taken as a space between cells, since the picture fits only so")
	case d.o.Format != "", d.fillsRoom(width - d.indent):
	case even && d.countDrawn() > 1 && strings.Trim(first.text, "1 ") == "":
		// Beside a 1, a dead cell would be a 0.
		d.spaced = true
	case even:
		return errorAt(first.number, column, "the spaces may be dead cells or may only set cells apart; remove them, or give `format: picture` to take them as dead")
	case halves:
		d.p.note("each space was taken as a dead cell; if some only set cells apart, draw dead cells with .")
	case d.dotted && !d.spacesFillGaps(width):
		return errorAt(first.number, column, "this picture draws its dead cells, so a space may be one more or only layout; remove the spaces, or give `format: picture` to take them as dead")
	}
	return nil
}

// spacesFillGaps reports whether the spaces past the margin can hardly be layout:
// no column is only spaces, and they make no row longer than those without them.
func (d *picture) spacesFillGaps(width int) bool {
	drawn := make([]bool, max(width-d.indent, 0))
	var cells []mark
	solid := 0
	for l := range d.drawnRows {
		cells, _ = d.cells(cells[:0], l) // measure has read them all
		row := d.withoutLayout(cells)
		for i, m := range row {
			drawn[i] = drawn[i] || m != gap
		}
		if !slices.Contains(row, gap) {
			solid = max(solid, len(row))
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
