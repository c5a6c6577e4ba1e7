// Package screen turns the bytes that a program printed into the lines that a person at a
// terminal would have seen. It knows nothing of boards or statistics.
package screen

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Lines is everything that a program showed, in order, including what it later cleared or
// wrote over. No line holds an escape sequence, or any ASCII control character but tab and DEL.
type Lines struct {
	Plain []string
	// Coloured is Plain with a rune of its own for each glyph in each colour. It is nil
	// where nothing has a colour.
	Coloured []string
}

// terminalControls are the characters that a terminal obeys, apart from line ends.
const terminalControls = "\x1b\a\b\f"

// Read takes any bytes.
func Read(data []byte) Lines {
	text := strings.Map(visible, withLF(textfile.DecodeConsole(withoutCutRune(data))))
	switch {
	case text == "":
		return Lines{}
	case strings.ContainsAny(text, terminalControls):
		return display(text)
	}
	return Lines{Plain: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}
}

// withoutCutRune drops the first bytes of a character from the end of UTF-8 output. A program that is
// stopped may leave them, and they would make all that it printed count as another encoding.
func withoutCutRune(data []byte) []byte {
	for cut := 1; cut < min(utf8.UTFMax, len(data)); cut++ {
		whole, tail := data[:len(data)-cut], data[len(data)-cut:]
		if !utf8.FullRune(tail) && utf8.Valid(whole) && utf8.RuneCount(whole) < len(whole) {
			return whole
		}
	}
	return data
}

// withLF removes carriage returns. One that has text on both sides ends a line, so that a
// row which is written over, as in "..*.\r.*..", is kept. So does each one in a text with no LF.
func withLF(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	if !strings.Contains(text, "\n") {
		return strings.ReplaceAll(text, "\r", "\n")
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.Join(strings.FieldsFunc(line, func(r rune) bool { return r == '\r' }), "\n")
	}
	return strings.Join(lines, "\n")
}

const (
	// brailleBlank is the empty cell of a board that is drawn in Braille dots.
	brailleBlank = '\u2800'
	// controlPictures is the first of Unicode's visible symbols for the control characters.
	controlPictures = '\u2400'
)

// visible makes every kind of blank a space, and drops what takes no room.
func visible(r rune) rune {
	switch {
	case r >= ' ' && r <= unicode.MaxASCII, r == '\n', r == '\t', strings.ContainsRune(terminalControls, r):
		return r
	case unicode.In(r, unicode.Variation_Selector, unicode.Cf):
		return -1
	// A cell of a char array that was never set prints as NUL.
	case r == 0, r == brailleBlank, unicode.Is(unicode.Zs, r):
		return ' '
	// The Windows console shows these as faces and card suits, so they can be glyphs.
	case r < ' ':
		return controlPictures + r
	}
	return r
}
