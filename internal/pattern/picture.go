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
	p *Pattern
	o Options
	// rows includes blank lines and the names of layers, and drawn does not.
	titles, rows, drawn []line
	spacing
	// dotted says that dead cells are drawn. Then spaces and blank lines are
	// likely to be layout; otherwise they are the dead cells.
	dotted bool
	// size holds the numbers above the picture.
	size []number
}

func readPicture(s sheet, f Format, o Options) (*Pattern, error) {
	if o.Format == "" && !s.drawn && !s.isThinPicture(o) {
		return nil, nil
	}
	// Blank lines alone are a picture of dead rows, but only in a file without words.
	blankIsRow := !o.Inline && len(s.titles) == 0 && len(s.data) > 0
	if !slices.ContainsFunc(s.data, filled) && !blankIsRow {
		return nil, s.empty()
	}
	d := picture{p: &Pattern{Format: f, framed: true}, o: o, titles: s.titles, rows: s.data}
	d.p.noteTitles(s)
	if err := d.unwrap(); err != nil {
		return nil, err
	}
	d.takeSize()
	switch {
	case (len(d.size) > 0) == (f == SizedPicture):
		return d.read(d.findRows, d.checkTitles, d.settleColumns, d.settleRows, d.checkLayerNames, d.draw, d.checkSize)
	case o.Format == Picture:
		return nil, errorAt(int(d.size[0].line), 0,
			"this looks like a size, which a picture does not have; give `format: sized-picture`")
	case o.Format == SizedPicture:
		return nil, errorAt(1, 0,
			"a sized picture starts with its rows and columns, such as \"20 20\"; without them give `format: picture`")
	}
	return nil, nil
}

// read takes the steps in order, as far as the first that fails.
func (d *picture) read(steps ...func() error) (*Pattern, error) {
	for _, step := range steps {
		if err := step(); err != nil {
			return d.p, err
		}
	}
	return d.p, nil
}

var (
	// rowBreak stands between two rows of a program's array, as in "[0,1],[1,0]".
	rowBreak = lazy.Regexp(`[\])}]\s*,?\s*[\[({]`)
	// quotedRowBreak also stands between two rows that are strings, as in `".*", "*."`.
	quotedRowBreak = lazy.Regexp(`[\])}]\s*,?\s*[\[({]|["']\s*,\s*["']`)
	rowOpening     = lazy.Regexp(`^(?:\s*[\[({])*(?:\s*["'])?`)
)

// unwrap undoes the brackets and quotes of a program's array, so that each row has a line to itself.
func (d *picture) unwrap() error {
	isWrapped := func(l line) bool { return strings.ContainsAny(l.text, wrapping) }
	if !slices.ContainsFunc(d.rows, isWrapped) {
		return nil
	}
	var rows []line
	for _, l := range d.rows {
		if strings.Count(l.text, "]]")+strings.Count(l.text, "}}") > 1 || strings.Contains(l.text, "[[[") {
			return errorAt(l.number, 0,
				"brackets are nested too deeply for one board; put a row on each line, and a blank line between layers")
		}
		holdsRow := filled(l) || strings.ContainsAny(l.text, `"'`) || strings.Contains(l.text, "[]")
		if isWrapped(l) && !holdsRow {
			continue
		}
		between := rowBreak()
		if slices.ContainsFunc(splitFields(head(l.text)), isNotCell) {
			between = quotedRowBreak()
		}
		for _, text := range between.Split(l.text, maxRows+1) {
			text = text[len(rowOpening().FindString(text)):]
			rows = append(rows, line{l.number, strings.TrimRight(text, separators)})
		}
		if len(rows) > maxRows {
			return tooManyRows(l.number)
		}
	}
	d.rows = rows
	return nil
}

// findRows finds the lines that hold cells, and how those are set apart.
func (d *picture) findRows() error {
	d.drawn = make([]line, 0, min(len(d.rows), maxRows))
	for _, l := range d.rows {
		switch {
		case l.blank(), d.o.Grid.Layers > 0 && isLayerName(l.text):
			continue
		case len(d.drawn) == maxRows:
			return tooManyRows(l.number)
		case len(l.text) > maxRowBytes:
			return errorAt(l.number, 0,
				"this row passes the limit of %d MiB; put each row on a line of its own, or use RLE", maxRowBytes>>20)
		}
		d.drawn = append(d.drawn, l)
	}
	d.spacing, d.dotted = spacingOf(d.drawn)
	return nil
}

func tooManyRows(line int) *Error {
	return errorAt(line, 0, "the picture passes the limit of %d rows; use RLE", maxRows)
}

// takeSize takes the numbers above the first row.
func (d *picture) takeSize() {
	for !d.o.Inline && len(d.size) < d.o.cellNumbers() && slices.ContainsFunc(d.rows, filled) {
		i := slices.IndexFunc(d.rows, filled)
		numbers, err := scanNumbers(nil, line{d.rows[i].number, head(d.rows[i].text)})
		areSides := len(numbers) <= 3 && !slices.ContainsFunc(numbers, func(n number) bool { return n.value < 1 })
		promised := d.o.Format == SizedPicture && len(d.size) == 0
		if err != nil || len(numbers) == 0 || !areSides {
			return
		}
		if !promised && d.couldBeRow(d.rows[i].text, int(numbers[0].value)) {
			return
		}
		d.size, d.rows = append(d.size, numbers...), d.rows[i+1:]
	}
}

var layerName = lazy.Regexp(`(?i)^\s*layer\s*(\d+)\s*:?\s*$`)

func isLayerName(text string) bool {
	return len(text) < 40 && strings.ContainsAny(text, "yY") && layerName().MatchString(text)
}

// couldBeRow reports whether a line of numbers, such as 10 or "1 1", is like
// the picture's last row, or is too large to be its size.
func (d *picture) couldBeRow(text string, value int) bool {
	fields, last := splitFields(text), lastFilled(d.rows).text
	allCells := !slices.ContainsFunc(fields, isNotDigitCell)
	switch {
	case !allCells && (len(fields) > 1 || strings.Trim(fields[0], "01") != ""):
		return false
	case d.o.Format == Picture:
		return true
	}
	isTableRow := allCells && strings.ContainsAny(strings.Trim(text, " "), separators)
	isLike := isTableRow || len(strings.TrimSpace(text)) == len(strings.TrimSpace(last))
	isTooLarge := value > max(len(d.rows), len(last))
	amongDigits := strings.ContainsAny(last, "01") && (isLike || isTooLarge)
	return amongDigits || oneAfterEmptyField().MatchString(text)
}

// checkTitles refuses words under a row of digits that had passed for a size.
func (d *picture) checkTitles() error {
	for _, l := range d.titles {
		if len(d.drawn) > 0 && l.number > d.drawn[0].number && !isComment(l.text) {
			return errorAt(l.number, 0,
				"%s is among the rows; keep one board in the file, and start a remark with #", quote(l.text))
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
	for _, l := range slices.Concat(d.titles, d.rows) {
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
		endsLayer := l.blank() && row > 0 || isLayerName(l.text)
		if layered && endsLayer {
			ended = row > 0
			continue
		}
		if ended {
			row, layer, ended = 0, layer+1, false
			if layer == maxLayers {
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
		differs := firstWidth > 0 && len(cells) != firstWidth
		if differs && d.o.Format == "" && strings.Contains(l.text, "0") {
			return errorAt(l.number, 0, "this row has %s, but line %d has %d; give each row all its cells, "+
				"or `format: picture` if the missing ones are dead",
				message.Count(len(cells), "cell", "cells"), first.number, firstWidth)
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
		lacksBlankRows := p.Rows < rows && !d.dotted
		return p.Columns <= columns && (p.Rows == rows || lacksBlankRows)
	}
	switch {
	case len(d.size) > 2 && int(d.size[2].value) != max(p.Layers, 1):
		return errorAt(int(d.size[2].line), 0, "the size gives %s, but the picture has %d",
			message.Count(int(d.size[2].value), "layer", "layers"), max(p.Layers, 1))
	case fits(rows, columns):
	case fits(columns, rows):
		p.note("the size on line %d was taken as columns, then rows", d.size[0].line)
		rows, columns = columns, rows
	default:
		return errorAt(int(d.size[0].line), 0,
			"the size is %dx%d (rows x columns), but the picture is %dx%d; fix one or the other",
			rows, columns, p.Rows, p.Columns)
	}
	p.Rows, p.Columns = rows, columns
	return nil
}
