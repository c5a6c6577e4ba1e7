package pattern

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// picture is the rows of a drawn board, on their way to being a Pattern.
type picture struct {
	p    *Pattern
	o    Options
	s    sheet
	rows []line
	spacing
	// dotted says that dead cells are drawn. Then spaces and blank lines are
	// likely to be layout; otherwise they are the dead cells.
	dotted bool
	// size holds the numbers above the picture.
	size []number
}

func readPicture(text []byte, o Options) (*Pattern, error) {
	s, err := readSheet(text, o)
	if err != nil {
		return nil, err
	}
	return s.readPicture(o)
}

func (s sheet) readPicture(o Options) (*Pattern, error) {
	d := picture{p: &Pattern{Format: Picture, framed: true}, o: o, s: s, rows: s.data}
	d.p.noteTitles(s)
	if !slices.ContainsFunc(d.rows, filled) && (o.Inline || len(s.titles) > 0 || len(d.rows) == 0) {
		return nil, s.empty()
	}
	return d.read(d.unwrap, d.checkLimits, d.takeSize, d.checkTitles, d.chooseSpacing, d.settleMargins, d.checkLayerNames, d.draw, d.checkSize)
}

// read takes the steps in order, as far as the first that fails.
func (d *picture) read(steps ...func() error) (*Pattern, error) {
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d.p, nil
}

func filled(l line) bool { return !l.blank() }

// drawnRows yields the lines that hold cells.
func (d *picture) drawnRows(yield func(line) bool) {
	for _, l := range d.rows {
		if filled(l) && (d.o.Grid.Layers == 0 || !isLayerName(l.text)) && !yield(l) {
			return
		}
	}
}

func (d *picture) countDrawn() (rows int) {
	for range d.drawnRows {
		rows++
	}
	return rows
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
		if drawn := d.countDrawn(); drawn == columns && (drawn > rows || drawn == len(d.rows)) {
			return columns, rows
		}
	}
	return rows, columns
}

// checkLimits refuses what is larger than any grid before work is spent on its cells.
func (d *picture) checkLimits() error {
	rows := 0
	for l := range d.drawnRows {
		if rows++; rows > maxRows {
			return tooManyRows(l.number)
		}
		if len(l.text) > maxRowBytes {
			return errorAt(l.number, 0, "this row passes the limit of %d MiB; put each row on a line of its own, or use RLE", maxRowBytes>>20)
		}
	}
	return nil
}

func tooManyRows(line int) *Error {
	return errorAt(line, 0, "the picture passes the limit of %d rows; use RLE", maxRows)
}

// takeSize takes the numbers above the first row.
func (d *picture) takeSize() error {
	if d.o.Inline {
		return nil
	}
	last := sheet{data: d.rows}.last()
	for len(d.size) < 2+min(d.o.Grid.Layers, 1) {
		i := slices.IndexFunc(d.rows, filled)
		if i < 0 {
			break
		}
		l := d.rows[i]
		numbers, err := scanNumbers(nil, line{l.number, head(l.text)})
		if err != nil || len(numbers) == 0 || len(numbers) > 3 || slices.ContainsFunc(numbers, func(n number) bool { return n.value < 1 }) {
			break
		}
		promised := d.o.Format == SizedPicture && len(d.size) == 0
		if !promised && d.couldBeRow(l, last, int(numbers[0].value)) {
			break
		}
		if d.o.Format == Picture {
			return errorAt(l.number, 0, "%s looks like a size, which a picture does not have; give `format: sized-picture`", quote(l.text))
		}
		d.size, d.rows, d.p.Format = append(d.size, numbers...), d.rows[i+1:], SizedPicture
	}
	if d.o.Format == SizedPicture && len(d.size) == 0 {
		return errorAt(1, 0, "a sized picture starts with its rows and columns, such as \"20 20\"; without them give `format: picture`")
	}
	return nil
}

var layerName = lazy.Regexp(`(?i)^\s*layer\s*(\d+)\s*:?\s*$`)

func isLayerName(text string) bool {
	return len(text) < 40 && strings.ContainsAny(text, "yY") && layerName().MatchString(text)
}

// couldBeRow reports whether a line of numbers, such as 10 or "1 1", is like
// the picture's last row, or is too large to be its size.
func (d *picture) couldBeRow(l, last line, value int) bool {
	switch kind := lookOf(l, d.o); {
	case kind == numeric:
		return false
	case kind == drawing, d.o.Format == Picture:
		return true
	case lookOf(last, d.o) == drawing:
		return strings.Contains(last.text, "1")
	}
	return len(strings.TrimSpace(l.text)) == len(strings.TrimSpace(last.text)) || value > max(len(d.rows), len(last.text))
}

// checkTitles refuses words under a row of digits that had passed for a size.
func (d *picture) checkTitles() error {
	first := slices.IndexFunc(d.rows, filled)
	for _, l := range d.s.titles {
		if first >= 0 && l.number > d.rows[first].number && !isComment(l.text) && !isRuledLine(l.text) {
			return errorAt(l.number, 0, "%s is among the rows; keep one board in the file, and start a remark with #", quote(l.text))
		}
	}
	return nil
}

// checkLayerNames makes sure that lines such as "Layer 2" agree with the places
// that the layers are given.
func (d *picture) checkLayerNames() error {
	if d.o.Grid.Layers == 0 {
		return nil
	}
	next := -1
	for _, l := range slices.Concat(d.s.titles, d.rows) {
		if !isLayerName(l.text) {
			continue
		}
		n, _ := strconv.Atoi(layerName().FindStringSubmatch(l.text)[1])
		if n != next && (next >= 0 || n > 1) {
			return errorAt(l.number, 0, "%s is out of place; draw every layer, in order, from the first", quote(l.text))
		}
		next = n + 1
	}
	return nil
}

// draw turns the rows into spans.
func (d *picture) draw() error {
	p, layered := d.p, d.o.Grid.Layers > 0
	var cells []mark
	row, layer, ended := 0, 0, false
	first, firstWidth := line{}, 0
	for _, l := range d.rows {
		if layered && (l.blank() && row > 0 || isLayerName(l.text)) {
			ended = row > 0
			continue
		}
		if ended {
			if row, layer, ended = 0, layer+1, false; layer == maxLayers {
				return tooManyLayers(l.number)
			}
			p.Layers = layer + 1
		}
		var err error
		if cells, err = d.cells(cells[:0], l); err != nil {
			return err
		}
		cells = d.withoutLayout(cells)
		// A row of digits has no reason to be short: one of them was lost.
		if strings.Contains(l.text, "0") && d.o.Format == "" && firstWidth > 0 && len(cells) != firstWidth {
			return errorAt(l.number, 0, "this row has %s, but line %d has %d; give each row all its cells, or `format: picture` if the missing ones are dead", message.Count(len(cells), "cell", "cells"), first.number, firstWidth)
		}
		if firstWidth == 0 {
			first, firstWidth = l, len(cells)
		}
		if err := p.addRow(cells, span{row: int32(row), layer: uint16(layer), line: int32(l.number)}); err != nil {
			return err
		}
		row++
		p.Ragged = p.Ragged || len(cells) != firstWidth || l.blank()
		p.Rows, p.Columns = max(p.Rows, row), max(p.Columns, len(cells))
	}
	return nil
}

// addRow adds the live cells of a row that starts at the given place.
func (p *Pattern) addRow(cells []mark, at span) error {
	at.state = engine.Alive
	for chunk := range slices.Chunk(cells, 64) {
		at.bits = 0
		for i, m := range chunk {
			if m == alive {
				at.bits |= 1 << i
			}
		}
		if err := p.add(at); err != nil {
			return err
		}
		at.column += 64
	}
	return nil
}

// checkSize holds the picture to the size above it. Short rows are allowed, and
// missing ones where a dead row is blank.
func (d *picture) checkSize() error {
	p := d.p
	if len(d.size) == 0 {
		return nil
	}
	rows, columns := int(d.size[0].value), int(d.size[min(1, len(d.size)-1)].value)
	if len(d.size) == 1 && d.dotted {
		columns = p.Columns
	}
	fits := func(rows, columns int) bool {
		return p.Columns <= columns && (p.Rows == rows || p.Rows < rows && !d.dotted)
	}
	switch {
	case len(d.size) > 2 && int(d.size[2].value) != max(p.Layers, 1):
		return errorAt(int(d.size[2].line), 0, "the size gives %s, but the picture has %d", message.Count(int(d.size[2].value), "layer", "layers"), max(p.Layers, 1))
	case fits(rows, columns):
	case fits(columns, rows):
		p.note("the size on line %d was taken as columns, then rows", d.size[0].line)
		rows, columns = columns, rows
	default:
		return errorAt(int(d.size[0].line), 0, "the size is %dx%d (rows x columns), but the picture is %dx%d; mend one or the other", rows, columns, p.Rows, p.Columns)
	}
	p.Rows, p.Columns = rows, columns
	return nil
}
