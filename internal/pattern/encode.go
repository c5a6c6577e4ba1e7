package pattern

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/lifecheck/lifecheck/engine"
)

// Encode returns the whole of a bounded board as RLE, with each layer under the
// one before. Of an infinite board it returns the box around the cells.
func Encode(b *engine.Board) string { return string(encode(b, "")) }

func writeRLE(b *engine.Board, o WriteOptions) ([]byte, error) { return encode(b, o.Rule), nil }

func encode(b *engine.Board, rule string) []byte {
	var w runWriter
	g := b.Grid()
	frame := wholeOf(g)
	if g.Infinite {
		frame, _ = b.Bounds()
		w.text = fmt.Appendf(w.text, "#CXRLE Pos=%d,%d\n", frame.Min.Column, frame.Min.Row)
	}
	rows, layers := frame.Max.Row-frame.Min.Row+1, frame.Max.Layer-frame.Min.Layer+1
	w.text = fmt.Appendf(w.text, "x = %d, y = %d", frame.Max.Column-frame.Min.Column+1, rows*layers)
	if rule != "" {
		w.text = fmt.Appendf(w.text, ", rule = %s", rule)
	}
	w.text = append(w.text, '\n')
	w.lineStart, w.lettered = len(w.text), hasDying(b)

	if g.Infinite || w.lettered {
		for cell, state := range b.Cells() {
			w.add((cell.Layer-frame.Min.Layer)*rows+cell.Row-frame.Min.Row, cell.Column-frame.Min.Column, 1, state)
		}
	} else {
		w.text = slices.Grow(w.text, int(min(2*b.Population(), int64(g.Rows*g.Columns))))
		for row := range rows * layers {
			w.addRow(row, b, engine.Point{Row: row % rows, Layer: row / rows})
		}
	}
	w.flush()
	w.token(1, "!")
	return append(w.text, '\n')
}

// runWriter joins cells, given in reading order, into runs.
type runWriter struct {
	text      []byte
	lineStart int
	// lettered chooses . and A over b and o.
	lettered bool
	// The run not yet written is length cells of state, and ends before column.
	row, column, length int
	state               engine.State
}

// addRow writes the row of a two-state board that starts at a point. It visits
// only the places where a cell differs from the one before.
func (w *runWriter) addRow(row int, b *engine.Board, at engine.Point) {
	start, tag, carry := 0, byte('b'), uint64(0)
	for ; at.Column <= b.Grid().Columns; at.Column += 64 {
		word := b.Bits(at)
		changes := word ^ (word<<1 | carry)
		carry = word >> 63
		if changes != 0 && row > w.row {
			w.token(row-w.row, "$")
			w.row = row
		}
		for ; changes != 0; changes &= changes - 1 {
			end := at.Column + bits.TrailingZeros64(changes)
			if n := end - start; uint(n-1) < 9 && len(w.text)-w.lineStart <= lineLength-2 {
				// A count of 1 is written over by its tag, which saves a branch.
				i, counted := len(w.text), (n+14)>>4
				w.text = append(w.text, '0'+byte(n), 0)[:i+counted+1]
				w.text[i+counted] = tag
			} else if n > 0 {
				w.token(n, string(rune(tag)))
			}
			start, tag = end, tag^'b'^'o'
		}
	}
}

func (w *runWriter) add(row, column, length int, state engine.State) {
	if row != w.row || column != w.column || state != w.state {
		w.flush()
		if row > w.row {
			w.token(row-w.row, "$")
			w.row, w.column = row, 0
		}
		if column > w.column {
			w.token(column-w.column, w.tag(engine.Dead))
		}
	}
	w.column, w.length, w.state = column+length, w.length+length, state
}

func (w *runWriter) flush() {
	if w.length > 0 {
		w.token(w.length, w.tag(w.state))
		w.length = 0
	}
}

func (w *runWriter) tag(s engine.State) string {
	switch {
	case !w.lettered:
		return "bo"[s : s+1]
	case s <= 24:
		return ".ABCDEFGHIJKLMNOPQRSTUVWX"[s : s+1]
	}
	return string([]byte{'p' + byte(s-25)/24, 'A' + byte(s-25)%24})
}

// lineLength is what RLE's lines are kept within, by custom.
const lineLength = 70

func (w *runWriter) token(count int, tag string) {
	start := len(w.text)
	if count > 1 {
		w.text = strconv.AppendInt(w.text, int64(count), 10)
	}
	w.text = append(w.text, tag...)
	if len(w.text)-w.lineStart > lineLength {
		w.text, w.lineStart = slices.Insert(w.text, start, '\n'), start+1
	}
}

// Decode is the inverse of Encode. The board is flat, and of the size that the
// header gives.
func Decode(rle string) (*engine.Board, error) {
	r, err := scanRLE([]byte(rle))
	if err != nil {
		return nil, err
	}
	p := r.p
	b, err := engine.NewBoard(engine.Grid{Rows: max(p.Rows, 1), Columns: max(p.Columns, 1)})
	if err != nil {
		return nil, err
	}
	if _, err := p.Place(b, &engine.Point{}); err != nil {
		return nil, err
	}
	return b, nil
}
