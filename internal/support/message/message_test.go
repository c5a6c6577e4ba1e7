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
	for text, want := range map[string]string{
		"a\x1b":    `"a\x1b"`,
		long:       `"` + long + `"`,
		long + ".": `"` + long + `" [cut]`,
	} {
		if got := Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSize(t *testing.T) {
	for bytes, want := range map[int64]string{
		0: "0 bytes", 1: "1 byte", 2047: "2047 bytes", 1536 << 10: "1536 KiB", 64 << 20: "64 MiB", 1 << 40: "1024 GiB",
	} {
		if got := Size(bytes); got != want {
			t.Errorf("%d: got %s, want %s", bytes, got, want)
		}
	}
}

func TestHint(t *testing.T) {
	for word, want := range map[string]string{
		"Generatons": `did you mean "generations"?`,
		"rule":       "use one of: generations, seed",
	} {
		if got := Hint(word, []string{"generations", "seed"}); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
