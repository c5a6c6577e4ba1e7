package pattern

import (
	"fmt"
	"math/bits"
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
	rows := frame.Max.Row - frame.Min.Row + 1
	w.text = fmt.Appendf(w.text, "x = %d, y = %d", frame.Max.Column-frame.Min.Column+1, rows*(frame.Max.Layer+1))
	if rule != "" {
		w.text = fmt.Appendf(w.text, ", rule = %s", rule)
	}
	w.text = append(w.text, '\n')
	w.lineStart, w.lettered = len(w.text), hasDying(b)

	if g.Infinite || w.lettered {
		for cell, state := range b.Cells() {
			w.add(cell.Layer*rows+cell.Row-frame.Min.Row, cell.Column-frame.Min.Column, 1, state)
		}
	} else {
		for row := range rows * (frame.Max.Layer + 1) {
			for column := 0; column < g.Columns; column += 64 {
				w.addWord(row, column, b.Bits(engine.Point{Row: row % rows, Column: column, Layer: row / rows}))
			}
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

func (w *runWriter) addWord(row, column int, word uint64) {
	for word != 0 {
		start := bits.TrailingZeros64(word)
		length := bits.TrailingZeros64(^(word >> start))
		w.add(row, column+start, length, engine.Alive)
		word &= word + word&-word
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

// token keeps lines within the customary 70 characters.
func (w *runWriter) token(count int, tag string) {
	start := len(w.text)
	if count > 9 {
		w.text = strconv.AppendInt(w.text, int64(count), 10)
	} else if count > 1 {
		w.text = append(w.text, '0'+byte(count))
	}
	if w.text = append(w.text, tag[0]); len(tag) > 1 {
		w.text = append(w.text, tag[1])
	}
	if len(w.text)-w.lineStart > 70 {
		w.text = append(w.text, 0)
		copy(w.text[start+1:], w.text[start:])
		w.text[start], w.lineStart = '\n', start+1
	}
}
