package layout

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// maxScreenRows and maxScreenColumns bound where the cursor can be sent.
	maxScreenRows    = 512
	maxScreenColumns = 1024
	// screenAllowance bounds, as a multiple of the text's length, the cells that
	// moving the cursor can add to it.
	screenAllowance = 16
)

// spot is one place on the screen.
type spot struct {
	glyph, coloured rune
	// fresh says that it was written since the screen was last recorded.
	fresh bool
}

var unwritten = spot{glyph: ' ', coloured: ' '}

// screen is a terminal that forgets nothing: it is recorded whenever it is about
// to be cleared or written over.
type screen struct {
	rows        [][]spot
	row, column int
	saved       [2]int
	pen         pen
	// top is the row at which writing over began. stale says that rows holds
	// spots from before, and redrawn that whole lines are being printed over them,
	// so that they are no part of the new picture.
	top            int
	stale, redrawn bool
	allowance      int

	plain, coloured []string
	anyColour       bool
}

// display returns the lines of a text that holds escape sequences, without and
// with their colours.
func display(text string) (plain, coloured []string) {
	s := screen{allowance: screenAllowance*len(text) + maxScreenRows*maxScreenColumns}
	for text != "" {
		r, n := utf8.DecodeRuneInString(text)
		text = text[n:]
		switch r {
		case '\x1b':
			text = s.escape(text)
		case '\n':
			s.newline()
		case '\f':
			s.clear()
		case '\b':
			s.backspace()
		default:
			s.write(r)
		}
	}
	s.clear()
	if !s.anyColour {
		return s.plain, nil
	}
	return s.plain, s.coloured
}

func (s *screen) reachRow() {
	for len(s.rows) <= s.row {
		s.rows = append(s.rows, nil)
		s.allowance--
	}
}

func (s *screen) newline() {
	s.reachRow()
	s.row, s.column = s.row+1, 0
	if s.row < len(s.rows) && len(s.rows[s.row]) > 0 && !s.rows[s.row][0].fresh {
		s.redrawn = true
	}
	if s.row >= maxScreenRows {
		s.clear()
	}
}

func (s *screen) backspace() {
	if s.row < len(s.rows) && s.column > 0 && s.column == len(s.rows[s.row]) {
		s.column--
		s.rows[s.row] = s.rows[s.row][:s.column]
	}
}

func (s *screen) write(r rune) {
	s.reachRow()
	if line := s.rows[s.row]; s.column < len(line) && line[s.column].fresh {
		s.record()
		s.top, s.stale = s.row, true
	}
	for len(s.rows[s.row]) <= s.column {
		s.rows[s.row] = append(s.rows[s.row], unwritten)
		s.allowance--
	}
	coloured := s.pen.paint(r)
	s.anyColour = s.anyColour || coloured != r
	s.rows[s.row][s.column] = spot{r, coloured, true}
	s.column++
}

// record adds the screen to the lines seen.
func (s *screen) record() {
	rows := s.rows
	freshOnly := s.stale && s.redrawn
	if freshOnly {
		first, last := s.top, s.top
		for i, line := range rows {
			if len(freshPart(line)) > 0 {
				first, last = min(first, i), max(last, i)
			}
		}
		rows = rows[first:min(max(last+1, s.row), len(rows))]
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
		s.plain, s.coloured = append(s.plain, string(plain)), append(s.coloured, string(coloured))
	}
	for _, line := range s.rows {
		s.allowance -= 1 + len(line)
		for i := range line {
			line[i].fresh = false
		}
	}
	s.redrawn = false
}

func freshPart(line []spot) []spot {
	for len(line) > 0 && !line[len(line)-1].fresh {
		line = line[:len(line)-1]
	}
	return line
}

func (s *screen) clear() {
	s.record()
	s.rows, s.row, s.column, s.top, s.stale = s.rows[:0], 0, 0, 0, false
}

func (s *screen) move(row, column int) {
	if s.allowance < 0 {
		s.clear()
		return
	}
	s.row, s.column = min(max(row, 0), maxScreenRows-1), min(max(column, 0), maxScreenColumns-1)
}

// escape obeys the sequence that text starts with, and returns what follows it.
func (s *screen) escape(text string) string {
	if text == "" || text[0] < ' ' || text[0] > '~' {
		return text
	}
	switch text[0] {
	case '[':
		end := 1
		for end < len(text) && text[end] >= ' ' && text[end] < '@' {
			end++
		}
		if end == len(text) || text[end] < '@' || text[end] > '~' {
			return text[end:]
		}
		s.control(text[end], text[1:end])
		return text[end+1:]
	case ']':
		// A window title, whose closing bell is already gone.
		if end := strings.IndexAny(text, "\x1b\n"); end >= 0 {
			return text[end:]
		}
		return ""
	case '(', ')':
		if len(text) > 1 && text[1] < utf8.RuneSelf {
			return text[2:]
		}
	case 'c':
		s.clear()
	case '7':
		s.control('s', "")
	case '8':
		s.control('u', "")
	}
	return text[1:]
}

func (s *screen) control(command byte, parameters string) {
	if command == 'm' {
		s.pen.set(parameters)
		return
	}
	first, second, _ := strings.Cut(parameters, ";")
	n := count(first)
	switch command {
	case 'H', 'f':
		s.move(n-1, count(second)-1)
	case 'A':
		s.move(s.row-n, s.column)
	case 'B':
		s.move(s.row+n, s.column)
	case 'C':
		s.move(s.row, s.column+n)
	case 'D':
		s.move(s.row, s.column-n)
	case 'E':
		s.move(s.row+n, 0)
	case 'F':
		s.move(s.row-n, 0)
	case 'G':
		s.move(s.row, n-1)
	case 'd':
		s.move(n-1, s.column)
	case 's':
		s.saved = [2]int{s.row, s.column}
	case 'u':
		s.move(s.saved[0], s.saved[1])
	case 'J':
		if n > 1 || s.row < len(s.rows)-1 {
			s.clear()
		}
	}
}

// count reads a parameter for which nothing, 0 and nonsense all mean 1.
func count(parameter string) int {
	n, _ := strconv.ParseUint(parameter, 10, 16)
	return max(int(n), 1)
}
