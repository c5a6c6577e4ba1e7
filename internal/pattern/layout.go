package pattern

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// This file tells the white space in a picture that is dead cells from that which is only layout.

// doubt is white space in a picture that has two readings: dead cells, or only layout.
type doubt struct {
	line int
	what string
	// asCells and asLayout are the picture's width or height in each reading, and room is what it may have.
	asCells, asLayout, room int
	// likelyCells says that the white space is dead cells unless there is no room for them.
	likelyCells bool
}

// isLayout settles a doubt by the room that there is, or else asks the user to.
func (d *picture) isLayout(q doubt) (bool, error) {
	switch {
	case q.asLayout <= q.room && q.room < q.asCells:
		d.p.note("%s was taken as a margin or spacing, since the picture fits only so", q.what)
		return true, nil
	case q.likelyCells, d.o.Format != "":
		return false, nil
	}
	return false, errorAt(q.line, 0, "%s may be dead cells or only layout; "+
		"remove it, draw dead cells with ., or give `format: picture` to take it as dead", q.what)
}

// room returns the size above the picture, turned if its rows show that it gives
// the columns first, else the grid's. What is unknown is 0.
func (d *picture) room() (rows, columns int) {
	if d.o.bounded() {
		rows, columns = d.o.Grid.Rows, d.o.Grid.Columns
	}
	if len(d.size) > 0 {
		rows = int(d.size[0].value)
	}
	if len(d.size) > 1 {
		columns = int(d.size[1].value)
		if drawn := len(d.drawn); drawn == columns && (drawn > rows || drawn == len(d.rows)) {
			return columns, rows
		}
	}
	return rows, columns
}

// settleColumns decides whether the gaps in the rows, which are spaces or empty fields, are dead cells.
func (d *picture) settleColumns() (err error) {
	var cells []mark
	var firstGap line
	indent, width := maxRowBytes, 0
	// alternate says that every second column is empty.
	alternate := !d.dotted && d.isTight()
	shortest, longest := maxRowBytes, 0 // without their gaps
	for _, l := range d.drawn {
		if cells, err = d.cells(cells[:0], l); err != nil {
			return err
		}
		solid := count(cells, isDrawnCell)
		if firstGap.number == 0 && solid < len(cells) {
			firstGap = l
		}
		for i := 1; alternate && i < len(cells); i += 2 {
			alternate = cells[i] == gap
		}
		indent, width = min(indent, max(slices.IndexFunc(cells, isDrawnCell), 0)), max(width, len(cells))
		shortest, longest = min(shortest, solid), max(longest, solid)
	}
	// even says that every row is as full as "* * *".
	even := alternate && 2*shortest-1 == width
	rows, columns := d.room()
	fills := width == columns && (len(d.size) > 1 || len(d.drawn) == rows)
	q := doubt{line: firstGap.number, asCells: width, room: columns, likelyCells: fills}
	var isLayout bool
	switch {
	case firstGap.number == 0:
	case d.o.Inline && d.isTight() && !even:
		column := firstGap.column(strings.Index(firstGap.text, " "))
		err = errorAt(firstGap.number, column, "a space cannot be a dead cell here, "+
			"since YAML removes spaces from the start of lines; draw dead cells with .")
	case even && d.o.Inline:
		d.padded = true
	case alternate:
		// Beside a 1, a dead cell would be a 0.
		ones := even && len(d.drawn) > 1 && strings.Trim(d.drawn[0].text, "1 ") == ""
		q.what, q.asLayout, q.likelyCells = "the space between cells", (width+1)/2, fills || !even || ones
		d.padded, err = d.isLayout(q)
		settled := d.padded || fills || d.o.Format != ""
		if !settled && ones {
			d.padded = true
		} else if !settled {
			d.p.note("each space was taken as a dead cell; if some only set cells apart, draw dead cells with .")
		}
	case d.dotted && indent > 0:
		q.what, q.asLayout = "the empty space that starts every row", width-indent
		isLayout, err = d.isLayout(q)
		if isLayout {
			d.indent = indent
		}
	case d.dotted && d.isTight() && longest < width:
		// Only spaces make a row this long, as in "..* *..", and no reading may remove them unasked.
		q.what, q.asLayout = "a space in this row", width
		_, err = d.isLayout(q)
	}
	return err
}

func isDrawnCell(m mark) bool { return m != gap }

// settleRows removes the blank lines that are not rows.
func (d *picture) settleRows() error {
	height, _ := d.room()
	whole := len(d.rows)
	d.rows = trimBlankEnd(d.rows)
	top := max(slices.IndexFunc(d.rows, filled), 0)
	inner := slices.IndexFunc(d.rows[top:], line.blank)
	layered := d.o.Grid.Layers > 0
	if !d.dotted {
		mayEndLayer := layered && inner >= 0 && !d.o.Inline
		if mayEndLayer && !d.isInBlocksOf(height) {
			return errorAt(d.rows[top+inner].number, 0,
				"this blank line may be a row of dead cells or the end of a layer; draw dead cells with .")
		}
		return d.settleTop(top, whole, height)
	}
	d.rows = d.rows[top:]
	if inner < 0 || layered {
		return nil
	}
	q := doubt{line: d.rows[inner].number, what: "a blank line between rows", room: height}
	q.asCells, q.asLayout, q.likelyCells = len(d.rows), len(d.drawn), len(d.rows) == height
	if len(d.drawn) != height && (d.o.Format != "" || d.dropsDeadEnds()) {
		q.asLayout, q.likelyCells = q.asCells, true
	}
	// Two rows and a blank line are too few to show that a picture is double-spaced.
	if len(d.drawn) >= 3 && d.isInBlocksOf(1) {
		d.p.note("the picture is double-spaced, so its blank lines were passed over")
		d.rows = d.drawn
		return nil
	}
	isLayout, err := d.isLayout(q)
	if isLayout {
		d.rows = d.drawn
	}
	return err
}

// settleTop removes the blank lines above and just under a title, in a picture whose dead rows are blank.
func (d *picture) settleTop(top, whole, height int) error {
	above, lastTitle := 0, 0
	for _, title := range d.titles {
		for above < top && d.rows[above].number < title.number {
			above++
		}
		if above < top {
			lastTitle = title.number
		}
	}
	d.rows = d.rows[above:]
	underSize := len(d.size) > 0 && int(d.size[len(d.size)-1].line) > lastTitle
	if above == top || lastTitle == 0 || underSize {
		return nil
	}
	if whole-above-1 == height {
		d.rows = d.rows[1:]
		return nil
	}
	_, err := d.isLayout(doubt{
		line: d.rows[0].number, what: "the blank line under the title", likelyCells: whole-above == height,
	})
	return err
}

// dropsDeadEnds reports whether rows of several lengths all stop at their last live cell, as ".*" and "*" do.
// Then a blank line is how a dead row looks.
func (d *picture) dropsDeadEnds() bool {
	ragged := false
	for _, l := range d.drawn {
		if last, _ := utf8.DecodeLastRuneInString(l.text); isDeadGlyph(last) {
			return false
		}
		ragged = ragged || utf8.RuneCountInString(l.text) != utf8.RuneCountInString(d.drawn[0].text)
	}
	return d.isTight() && ragged
}

// isInBlocksOf reports whether a blank line follows every so many rows.
func (d *picture) isInBlocksOf(rows int) bool {
	for i, l := range d.rows {
		if l.blank() != (i%(rows+1) == rows) {
			return false
		}
	}
	return true
}
