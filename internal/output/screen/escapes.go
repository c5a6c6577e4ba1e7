package screen

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/parser"
)

// display plays a text that holds control characters on a terminal.
func display(text string) Lines {
	t := terminal{allowance: allowancePerByte*len(text) + maxRows*maxColumns}
	var p ansi.Parser
	p.SetParamsSize(parser.MaxParamsSize)
	// Going line by line keeps a sequence that is never closed from swallowing the boards after it.
	for line := range strings.Lines(text) {
		rest, ended := strings.CutSuffix(line, "\n")
		for rest != "" {
			rest = rest[t.play(rest, &p):]
		}
		if ended {
			t.newline()
		}
	}
	t.clear()
	if !t.anyColour {
		t.recorded.Coloured = nil
	}
	return t.recorded
}

// play obeys the character or escape sequence that text starts with, and returns its length.
func (t *terminal) play(text string, p *ansi.Parser) int {
	r, length := utf8.DecodeRuneInString(text)
	switch r {
	case ansi.ESC:
		var sequence string
		sequence, _, length, _ = ansi.DecodeSequence(text, ansi.NormalState, p)
		t.escape(sequence, p)
	case '\f':
		t.clear()
	case '\b':
		t.backspace()
	case '\a':
	default:
		t.write(r)
	}
	return length
}

// escape ignores the sequences that change no cell, such as a window's title.
func (t *terminal) escape(sequence string, p *ansi.Parser) {
	switch {
	case ansi.HasCsiPrefix(sequence):
		t.control(p)
	case sequence == ansi.ResetInitialState:
		t.clear()
	case sequence == ansi.SaveCursor:
		t.saveCursor()
	case sequence == ansi.RestoreCursor:
		t.restoreCursor()
	}
}

// control obeys a sequence such as "\x1b[3;5H", which the parser has just read. A private one, such
// as "\x1b[?25l", has more than its last letter in its command, and so matches no case.
func (t *terminal) control(p *ansi.Parser) {
	n := count(p, 0)
	switch p.Command() {
	case 'm':
		t.pen.set(p.Params())
	case 'H', 'f':
		t.move(n-1, count(p, 1)-1)
	case 'A':
		t.move(t.row-n, t.column)
	case 'B':
		t.move(t.row+n, t.column)
	case 'C':
		t.move(t.row, t.column+n)
	case 'D':
		t.move(t.row, t.column-n)
	case 'E':
		t.move(t.row+n, 0)
	case 'F':
		t.move(t.row-n, 0)
	case 'G':
		t.move(t.row, n-1)
	case 'd':
		t.move(n-1, t.column)
	case 's':
		t.saveCursor()
	case 'u':
		t.restoreCursor()
	case 'J':
		// "2J" erases the whole screen, and a bare "J" whatever is below the cursor.
		if n > 1 || t.row < len(t.rows)-1 {
			t.clear()
		}
	}
}

// count returns a parameter for which nothing and 0 both mean 1.
func count(p *ansi.Parser, i int) int {
	n, _ := p.Param(i, 1)
	return max(n, 1)
}
