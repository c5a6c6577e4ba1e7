package screen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/output/screen"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, printed, want string }{
		{"CRLF, doubled by text mode", "a\r\n\r\nb\r\r\n", "a//b"},
		{"CR alone", "a\r\rb\r", "a//b"},
		{"a line written over", "\ra\rb\n", "a/b"},
		{"blanks of every kind", "*\x00\u00a0\u2800*\n", "*   *"},
		{"a byte order mark and a variation selector", "\ufeff❤\ufe0f\n", "❤"},
		{"the Windows console's blocks", "\xdb\xb0\xdf\xdb\n", "█░▀█"},
		{"the Windows console's blank, where it looks like a byte order mark", "\xff\xfe\xff\n", " ■ "},
		{"the Windows console's block as the last byte", "..\xdb", "..█"},
		{"UTF-8 that stops inside a character", "█░\n█\xe2\x96", "█░/█"},
		{"a face", ".\x02\n", ".␂"},
		{"a bell and a backspace", "\a1,0,\b\n", "1,0"},
		{"a cleared screen", "a\n\x1b[2J\x1b[Hb\n\x1bcc\n\fd", "a/b/c/d"},
		{"a hidden cursor", "\x1b[?25la\x1b[?25h\x1b(B\n", "a"},
		{"a title before the first row", "\x1b]0;Life\a*.\n", "*."},
		{"a title that is never closed", "\x1b]0;Life\n*.\n", "/*."},
		{"cells placed", "\x1b[2;3H*\x1b[;H#", "#/  *"},
		{"a saved cursor", "\x1b7a\x1b8b", "a/b"},
		{"very many parameters", "\x1b[" + strings.Repeat("1;", 99) + "ma", "a"},
	} {
		if got := strings.Join(screen.Read([]byte(c.printed)).Plain, "/"); got != c.want {
			t.Errorf("%s: read %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEachColourOfAGlyphHasItsOwnRune(t *testing.T) {
	colours := []string{"", "31", "32", "1;32", "92", "42", "7", "38;5;46", "38;5;47", "48;2;1;2;3", "48:2:1:2:4"}
	printed := ""
	for _, colour := range colours {
		printed += "\x1b[" + colour + "m#\x1b[m"
	}
	runes := []rune(screen.Read([]byte(printed + printed)).Coloured[0])
	slices.Sort(runes)
	if got := len(slices.Compact(runes)); got != len(colours) {
		t.Errorf("%d colours gave %d different runes", len(colours), got)
	}
}
