package pattern

import (
	"slices"
	"unicode/utf8"
)

// settleMargins removes the blank lines that are not rows.
func (d *picture) settleMargins() error {
	height, _ := d.room()
	whole := len(d.rows)
	d.dropBlankEnd()
	top := max(slices.IndexFunc(d.rows, filled), 0)
	if !d.dotted {
		return d.settleUndotted(top, whole, height)
	}
	d.rows = d.rows[top:]
	inner := slices.IndexFunc(d.rows, line.blank)
	if inner < 0 || d.o.Grid.Layers > 0 {
		return nil
	}
	drawn := d.countDrawn()
	open := d.o.Format == "" && !d.dropsDeadEnds()
	switch {
	case drawn == height, drawn >= 3 && d.isInBlocksOf(1), open && drawn < height && height < len(d.rows):
		d.p.note("blank lines between the rows, such as line %d, were passed over", d.rows[inner].number)
		d.rows = slices.DeleteFunc(d.rows, line.blank)
	case open && len(d.rows) != height:
		return errorAt(d.rows[inner].number, 0, "this blank line may be a row of dead cells or only layout; remove it, or draw the row with dots")
	}
	return nil
}

// dropsDeadEnds reports whether rows of several lengths all stop at their last
// live cell. Then a blank line is how a dead row looks.
func (d *picture) dropsDeadEnds() bool {
	shortest, longest := maxRowBytes, 0
	for l := range d.drawnRows {
		if last, _ := utf8.DecodeLastRuneInString(l.text); isDeadGlyph(last) {
			return false
		}
		length := utf8.RuneCountInString(l.text)
		shortest, longest = min(shortest, length), max(longest, length)
	}
	return d.isTight() && shortest < longest
}

func (d *picture) dropBlankEnd() {
	for len(d.rows) > 0 && d.rows[len(d.rows)-1].blank() {
		d.rows = d.rows[:len(d.rows)-1]
	}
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

// settleUndotted is settleMargins where a blank line is how a dead row looks.
// Only blank lines beside a title are in doubt.
func (d *picture) settleUndotted(top, whole, height int) error {
	if inner := slices.IndexFunc(d.rows[top:], line.blank); inner >= 0 && d.o.Grid.Layers > 0 && !d.o.Inline && !d.isInBlocksOf(height) {
		return errorAt(d.rows[top+inner].number, 0, "this blank line may be a row of dead cells or the end of a layer; draw dead cells with .")
	}
	above := 0
	for _, title := range d.s.titles {
		for above < top && d.rows[above].number < title.number {
			above++
		}
	}
	titled := top > above && d.s.isTitleAt(d.rows[above].number-1)
	switch {
	case !titled, whole-above == height:
		d.rows = d.rows[above:]
	case whole-above-1 == height:
		d.rows = d.rows[above+1:]
	case d.o.Format == "":
		return errorAt(d.rows[above].number, 0, "this blank line may be a row of dead cells or only a gap under the title; remove it, or draw dead cells with .")
	default:
		d.rows = d.rows[above:]
	}
	return nil
}
