package pattern

import (
	"slices"
)

// settleMargins removes the blank lines that are not rows.
func (d *picture) settleMargins() error {
	height := 0
	if len(d.size) > 0 {
		height = int(d.size[0].value)
	} else if d.o.bounded() {
		height = d.o.Grid.Rows
	}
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
	drawn := slices.DeleteFunc(slices.Clone(d.rows), line.blank)
	switch {
	case len(drawn) == height, len(drawn) >= 3 && d.isInBlocksOf(1):
		d.p.note("blank lines between the rows, such as line %d, were passed over", d.rows[inner].number)
		d.rows = drawn
	case len(d.rows) != height && d.o.Format == "":
		return errorAt(d.rows[inner].number, 0, "this blank line may be a row of dead cells or only layout; remove it, or draw the row with dots")
	}
	return nil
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
