package layout

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Text is a program's output as the lines that a person would have seen. It is
// not safe for concurrent use.
type Text struct {
	plain []string
	// coloured is plain with a rune of its own for each glyph in each colour, or
	// nil where nothing has a colour.
	coloured []string
	views    map[view]page
	// shapes says which reshapings have been found to be worth trying.
	shapes map[reshaping]bool
}

// NewText takes any bytes.
func NewText(data []byte) *Text {
	text := decode(data)
	t := &Text{views: map[view]page{}, shapes: map[reshaping]bool{}}
	if strings.ContainsAny(text, "\x1b\b\f") {
		t.plain, t.coloured = display(text)
	} else if text != "" {
		t.plain = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	return t
}

// String returns the text without escape sequences, with LF for line ends.
func (t *Text) String() string { return strings.Join(t.plain, "\n") }

// decode returns UTF-8 with LF for line ends, and no control character but tab,
// escape, backspace and form feed. A byte that is not UTF-8 is taken for the
// Windows console's, where programs get their solid blocks from.
func decode(data []byte) string {
	onlyCR, legacy := bytes.IndexByte(data, '\n') < 0, isLegacy(data)
	var out strings.Builder
	out.Grow(len(data))
	for i := 0; i < len(data); {
		r, n := rune(data[i]), 1
		if r >= utf8.RuneSelf {
			if r, n = utf8.DecodeRune(data[i:]); n == 1 || legacy {
				r, n = charmap.CodePage437.DecodeByte(data[i]), 1
			}
		}
		i += n
		switch {
		case r >= ' ' && r < unicode.MaxASCII, r == '\n', r == '\t', r == '\x1b', r == '\b', r == '\f':
			out.WriteByte(byte(r))
		case r == '\r':
			midLine := out.Len() > 0 && !strings.HasSuffix(out.String(), "\n")
			if onlyCR || midLine && (i == len(data) || data[i] != '\r' && data[i] != '\n') {
				out.WriteByte('\n')
			}
		case r == '\a', unicode.In(r, unicode.Variation_Selector, unicode.Cf):
		case r == 0, r == '\u2800', unicode.Is(unicode.Zs, r):
			// A cell of a char array that was never set prints as NUL.
			out.WriteByte(' ')
		case r < ' ':
			// The Windows console shows these as faces and card suits.
			out.WriteRune('\u2400' + r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isLegacy reports whether what is UTF-8 in the data is so by chance, as a solid
// block followed by a shaded one is.
func isLegacy(data []byte) bool {
	if utf8.Valid(data) {
		return false
	}
	balance := 0
	for len(data) > 0 {
		r, n := utf8.DecodeRune(data)
		if data = data[n:]; r >= utf8.RuneSelf {
			balance += [...]int{1: 4, 2: -1, 3: -4, 4: -4}[n]
		}
	}
	return balance > 0
}
