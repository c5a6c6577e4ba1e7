package pattern

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Under a rule of named states a picture is drawn in that rule's glyphs, so nothing about it is guessed.

var (
	stateSizeLine  = lazy.Regexp(`^\s*(\d{1,9})[ \t,x]+(\d{1,9})(?:[ \t,x]+\d{1,9})?\s*$`)
	stateLayerLine = lazy.Regexp(`(?i)^\s*layer \d+\s*$`)
)

func isPictureFormat(f Format) bool { return f == Picture || f == SizedPicture }

// readInGlyphs reads a picture of named states, or a text that declares another format.
func readInGlyphs(text []byte, o Options) (*Pattern, error) {
	p, err := readStates(string(text), o)
	if err == nil || o.Format != "" {
		return p, err
	}
	if c, foreignErr := codecFor(text, ""); foreignErr != nil || c.name != "" {
		o.Glyphs = ""
		return readText(text, o)
	}
	return nil, err
}

func readStates(text string, o Options) (*Pattern, error) {
	if strings.Count(text, "\n") > maxRows {
		return nil, errorAt(0, 0, "the picture is past the limit of %d rows; use rle", maxRows)
	}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	p := &Pattern{Format: Picture, framed: true}
	size := stateSizeLine().FindStringSubmatch(lines[0])
	// Where digits are glyphs, "1 0" may well be a row.
	looksSized := o.Format == "" && size != nil && !strings.ContainsAny(o.Glyphs, "0123456789")
	first := 0
	if looksSized || o.Format == SizedPicture {
		p.Format, first = SizedPicture, 1
	}
	var at engine.Point
	for i := first; i < len(lines); i++ {
		if o.Grid.Layers > 0 && (lines[i] == "" || stateLayerLine().MatchString(lines[i])) {
			at = engine.Point{Layer: at.Layer + min(at.Row, 1)}
			continue
		}
		if at.Layer >= max(o.Grid.Layers, 1) || at.Layer > maxStateLayer {
			return nil, errorAt(i+1, 0, "the picture has more layers than the %s grid; remove this one", o.Grid)
		}
		columns, err := p.addStateRow(lines[i], i+1, at, []rune(o.Glyphs))
		if err != nil {
			return nil, err
		}
		at.Row++
		p.Ragged = p.Ragged || p.Rows > 0 && columns != p.Columns
		p.Rows, p.Columns = max(p.Rows, at.Row), max(p.Columns, columns)
		p.Layers = min(at.Layer+1, o.Grid.Layers)
	}
	if p.Format == SizedPicture && !p.hasSize(size) {
		return nil, errorAt(1, 0, "the picture below is %dx%d, so the first line must be \"%d %d\"",
			p.Rows, p.Columns, p.Rows, p.Columns)
	}
	return p, nil
}

// maxStateLayer is the last layer that a span can name.
const maxStateLayer = 1<<16 - 1

// hasSize takes the submatches of stateSizeLine.
func (p *Pattern) hasSize(size []string) bool {
	return size != nil && size[1] == fmt.Sprint(p.Rows) && size[2] == fmt.Sprint(p.Columns)
}

// addStateRow returns the number of cells in the row. Unless they are glyphs, a dot is the
// background and blanks only set cells apart.
func (p *Pattern) addStateRow(row string, line int, at engine.Point, glyphs []rune) (int, error) {
	var run span
	columns := 0
	for i, r := range []rune(row) {
		state := slices.Index(glyphs, r)
		switch {
		case state >= 0:
		case r == ' ' || r == '\t':
			continue
		case r == '.':
			state = int(engine.Dead)
		default:
			return 0, errorAt(line, i+1, "%s is the glyph of no state; draw with the characters of %s",
				message.Quote(string(r)), message.Quote(string(glyphs)))
		}
		if engine.State(state) != run.state || columns-int(run.column) == 64 {
			if err := p.add(run); err != nil {
				return 0, err
			}
			run = span{row: int32(at.Row), column: int32(columns), layer: uint16(at.Layer), line: int32(line),
				state: engine.State(state)}
		}
		if run.state != engine.Dead {
			run.bits |= 1 << (columns - int(run.column))
		}
		columns++
	}
	return columns, p.add(run)
}

// writeStates draws a board in the glyphs of its states, with an empty line between layers.
func writeStates(b *engine.Board, o WriteOptions) ([]byte, error) {
	frame, err := frameOf(b)
	if err != nil {
		return nil, err
	}
	if float64(frame.Max.Row+1)*float64(frame.Max.Column+2)*float64(frame.Max.Layer+1) > MaxBytes {
		return nil, errTooLong
	}
	glyphs := []rune(o.Glyphs)
	var text []byte
	for layer := range frame.Max.Layer + 1 {
		if layer > 0 {
			text = append(text, '\n')
		}
		for row := range frame.Max.Row + 1 {
			for column := range frame.Max.Column + 1 {
				text = append(text, string(glyphs[b.Get(engine.Point{Row: row, Column: column, Layer: layer})])...)
			}
			text = append(text, '\n')
		}
	}
	return text, nil
}
