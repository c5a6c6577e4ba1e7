package screen

import "unicode/utf8"

const (
	// maxRows and maxColumns bound where the cursor can be sent. They are more than any real window has.
	maxRows    = 512
	maxColumns = 1024
	// allowancePerByte bounds the spots that moving the cursor can add, so that a short text
	// cannot take much time or memory.
	allowancePerByte = 16
)

// spot is one place on the screen.
type spot struct {
	glyph, coloured rune
	// fresh says that it was written since the screen was last recorded.
	fresh bool
}

var unwritten = spot{glyph: ' ', coloured: ' '}

// terminal forgets nothing: its screen is recorded whenever it is about to be cleared or written over.
type terminal struct {
	rows                  [][]spot
	row, column           int
	savedRow, savedColumn int
	pen                   pen
	// stale says that rows holds spots from before the last recording, and top is the
	// row at which writing over them began.
	stale bool
	top   int
	// redrawn says that whole lines are being printed over the stale spots, which are then
	// no part of the new picture. Otherwise only the cells that changed are being written.
	redrawn bool
	// allowance is the number of spots that may still be made or recorded.
	allowance int

	recorded  Lines
	anyColour bool
}

func (t *terminal) reachRow() {
	for len(t.rows) <= t.row {
		t.rows = append(t.rows, nil)
		t.allowance--
	}
}

func (t *terminal) newline() {
	t.reachRow()
	t.row, t.column = t.row+1, 0
	if t.row < len(t.rows) && len(t.rows[t.row]) > 0 && !t.rows[t.row][0].fresh {
		t.redrawn = true
	}
	if t.row >= maxRows {
		t.clear()
	}
}

// backspace takes back the last glyph of a line, as a program does with the last comma of "1,0,1,\b".
func (t *terminal) backspace() {
	if t.row < len(t.rows) && t.column > 0 && t.column == len(t.rows[t.row]) {
		t.column--
		t.rows[t.row] = t.rows[t.row][:t.column]
	}
}

func (t *terminal) write(r rune) {
	t.reachRow()
	if line := t.rows[t.row]; t.column < len(line) && line[t.column].fresh {
		t.record()
		t.top, t.stale = t.row, true
	}
	for len(t.rows[t.row]) <= t.column {
		t.rows[t.row] = append(t.rows[t.row], unwritten)
		t.allowance--
	}
	coloured := t.pen.paint(r)
	t.anyColour = t.anyColour || coloured != r
	t.rows[t.row][t.column] = spot{r, coloured, true}
	t.column++
}

// record adds the screen to the lines seen.
func (t *terminal) record() {
	rows := t.rows
	freshOnly := t.stale && t.redrawn
	if freshOnly {
		first, last := t.top, t.top
		for i, line := range rows {
			if len(freshPart(line)) > 0 {
				first, last = min(first, i), max(last, i)
			}
		}
		rows = rows[first:min(max(last+1, t.row), len(rows))]
	}
	var plain, coloured []byte
	for _, line := range rows {
		if freshOnly {
			line = freshPart(line)
		}
		plain, coloured = plain[:0], coloured[:0]
		for _, c := range line {
			plain, coloured = utf8.AppendRune(plain, c.glyph), utf8.AppendRune(coloured, c.coloured)
		}
		t.recorded.Plain = append(t.recorded.Plain, string(plain))
		t.recorded.Coloured = append(t.recorded.Coloured, string(coloured))
	}
	for _, line := range t.rows {
		t.allowance -= 1 + len(line)
		for i := range line {
			line[i].fresh = false
		}
	}
	t.redrawn = false
}

func freshPart(line []spot) []spot {
	for len(line) > 0 && !line[len(line)-1].fresh {
		line = line[:len(line)-1]
	}
	return line
}

func (t *terminal) clear() {
	t.record()
	t.rows, t.row, t.column, t.top, t.stale = t.rows[:0], 0, 0, 0, false
}

func (t *terminal) move(row, column int) {
	if t.allowance < 0 {
		t.clear()
		return
	}
	t.row, t.column = min(max(row, 0), maxRows-1), min(max(column, 0), maxColumns-1)
}

func (t *terminal) saveCursor() { t.savedRow, t.savedColumn = t.row, t.column }

func (t *terminal) restoreCursor() { t.move(t.savedRow, t.savedColumn) }
