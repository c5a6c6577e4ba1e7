package pattern

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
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
	for _, step := range []func() error{d.unwrap, d.takeSize, d.chooseSpacing, d.settleMargins, d.draw, d.checkSize} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d.p, nil
}

func filled(l line) bool { return !l.blank() }

var rowBreak = regexp.MustCompile(`[\])}]\s*,?\s*[\[({]|["']\s*,\s*["']`)

// unwrap undoes the brackets and quotes of a program's array or a spreadsheet's
// column, so that each row has a line to itself.
func (d *picture) unwrap() error {
	if !slices.ContainsFunc(d.rows, func(l line) bool { return strings.ContainsAny(l.text, wrapping) }) {
		return nil
	}
	var rows []line
	for _, l := range d.rows {
		if strings.Count(l.text, "]]")+strings.Count(l.text, "}}") > 1 || strings.Contains(l.text, "[[[") {
			return errorAt(l.number, 0, "brackets are nested too deeply for one board; put a row on each line, and a blank line between layers")
		}
		if l.blank() && strings.ContainsAny(l.text, "()[]{}") && !strings.ContainsAny(l.text, `"'`) {
			continue
		}
		pieces := []string{l.text}
		if _, quotedCells := wordCell(append(splitFields(l.text), ".")[0]); strings.ContainsAny(l.text, ")]}") && quotedCells {
			pieces = bracketBreak.Split(l.text, maxLines)
		} else if !quotedCells {
			pieces = rowBreak.Split(l.text, maxLines)
		}
		for _, text := range pieces {
			if strings.ContainsAny(text, wrapping) {
				text = unwrapRow(text)
			}
			rows = append(rows, line{l.number, text})
		}
		if len(rows) > maxLines {
			return errorAt(l.number, 0, "the seed passes the limit of %d lines", maxLines)
		}
	}
	d.rows = rows
	return nil
}

var (
	bracketBreak = regexp.MustCompile(`[\])}]\s*,?\s*[\[({]`)
	rowOpening   = regexp.MustCompile(`^(?:\s*[\[({])*(?:\s*["'])?`)
	rowClosing   = regexp.MustCompile(`["'\])}][\s,;\])}]*$`)
)

func unwrapRow(text string) string {
	return rowClosing.ReplaceAllString(rowOpening.ReplaceAllString(text, ""), "")
}

// takeSize takes the numbers above the first row.
func (d *picture) takeSize() error {
	if d.o.Inline {
		return nil
	}
	last := sheet{data: d.rows}.last()
	lastLook := lookOf(last, d.o)
	for {
		i := slices.IndexFunc(d.rows, filled)
		if i < 0 || len(d.size) >= 2+min(d.o.Grid.Layers, 1) {
			break
		}
		l := d.rows[i]
		numbers, err := scanNumbers(nil, l)
		if err != nil || len(numbers) > 3 || slices.ContainsFunc(numbers, func(n number) bool { return n.value < 1 }) {
			break
		}
		// 10 and "1 1" are rows where the other rows look the same.
		sameShape := len(strings.TrimSpace(l.text)) == len(strings.TrimSpace(last.text))
		couldBeRow := lookOf(l, d.o) != numeric && lastLook != drawing && (sameShape || int(numbers[0].value) > max(len(d.rows), len(last.text)))
		if couldBeRow && (d.o.Format != SizedPicture || len(d.size) > 0) || d.o.Format == Picture && lookOf(l, d.o) != numeric {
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

// chooseSpacing finds how cells are set apart.
func (d *picture) chooseSpacing() error {
	var rows, apart, tight, most int
	var firstGap line
	words, delimited := false, map[byte]int{}
	for _, l := range d.rows {
		if l.blank() || isLayerName(l.text) {
			continue
		}
		rows++
		for _, c := range []byte(",;|\t") {
			if strings.IndexByte(strings.TrimRight(l.text, ",;|\t "), c) >= 0 {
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
	for _, c := range []byte(",;|\t") {
		if delimited[c] > delimited[d.delimiter] && (tight == 0 || apart > tight) {
			d.delimiter = c
		}
	}
	switch {
	case d.delimiter != 0:
		return nil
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
	return d.settleSpaces(firstGap, !d.dotted && tight == 0 && d.isEvenlySpaced(most))
}

func isDeadGlyph(r rune) bool {
	m, _ := glyphCell(r)
	return m == dead
}

// isEvenlySpaced reports whether each row is so many cells with one space between them.
func (d *picture) isEvenlySpaced(cells int) bool {
	return cells > 1 && !slices.ContainsFunc(d.rows, func(l line) bool {
		return filled(l) && (len(strings.Fields(l.text)) != cells || strings.Contains(l.text, "  ") || l.text[0] == ' ')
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
	case d.dotted:
		return errorAt(first.number, column, "this picture draws its dead cells, so a space may be one more or only layout; remove the spaces, or give `format: picture` to take them as dead")
	}
	return nil
}

// settleMargins removes the blank lines that are not rows.
func (d *picture) settleMargins() error {
	height := 0
	if len(d.size) > 0 {
		height = int(d.size[0].value)
	} else if d.o.bounded() {
		height = d.o.Grid.Rows
	}
	whole := len(d.rows)
	for len(d.rows) > 0 && d.rows[len(d.rows)-1].blank() {
		d.rows = d.rows[:len(d.rows)-1]
	}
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
	case len(drawn) == height, len(drawn) >= 3 && d.isDoubleSpaced():
		d.p.note("blank lines between the rows, such as line %d, were passed over", d.rows[inner].number)
		d.rows = drawn
	case len(d.rows) != height && d.o.Format == "":
		return errorAt(d.rows[inner].number, 0, "this blank line may be a row of dead cells or only layout; remove it, or draw the row with dots")
	}
	return nil
}

func (d *picture) isDoubleSpaced() bool {
	for i, l := range d.rows {
		if l.blank() != (i%2 == 1) {
			return false
		}
	}
	return true
}

// settleUndotted is settleMargins where a blank line is how a dead row looks.
// Only blank lines beside a title are in doubt.
func (d *picture) settleUndotted(top, whole, height int) error {
	if inner := slices.IndexFunc(d.rows[top:], line.blank); inner >= 0 && d.o.Grid.Layers > 0 && !d.o.Inline {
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

var layerName = regexp.MustCompile(`(?i)^\s*layer\s*(\d+)\s*:?\s*$`)

func isLayerName(text string) bool { return len(text) < 40 && layerName.MatchString(text) }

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
		// A row of digits has no reason to be short: one of them was lost.
		if strings.Contains(l.text, "0") && d.o.Format == "" && firstWidth > 0 && len(cells) != firstWidth {
			return errorAt(l.number, 0, "this row has %s, but line %d has %d; give each row all its cells", plural(len(cells), "cell"), first.number, firstWidth)
		}
		if firstWidth == 0 {
			first, firstWidth = l, len(cells)
		}
		if err := p.addRow(cells, span{row: int32(row), layer: uint16(layer), line: int32(l.number)}); err != nil {
			return err
		}
		row++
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
		return errorAt(int(d.size[2].line), 0, "the size gives %s, but the picture has %d", plural(int(d.size[2].value), "layer"), max(p.Layers, 1))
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
