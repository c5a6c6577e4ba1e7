package message

import (
	"strings"
	"testing"
)

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"é\t█ \\ \ufffd\n":   "é\t█ \\ \ufffd\n",
		"\x1b[2J\r\x00\x7f":  `\x1b[2J\x0d\x00\x7f`,
		"\u202e\u009b\u2028": `\u202e\u009b\u2028`,
		"caf\xe9":            `caf\xe9`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestQuote(t *testing.T) {
	long := strings.Repeat("é", 60)
	for text, want := range map[string]string{"a\x1b": `"a\x1b"`, long: `"` + long + `"`, long + ".": `"` + long + `" [cut]`} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
