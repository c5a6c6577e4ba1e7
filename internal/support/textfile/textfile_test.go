package textfile

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

func TestRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "seed.txt")
	text := strings.Repeat("x", 2048)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, limit := range []int64{2048, math.MaxInt64} {
		if got, err := Read(path, limit); string(got) != text {
			t.Errorf("within %d: got %d bytes, %v", limit, len(got), err)
		}
	}
	for _, c := range []struct {
		path  string
		limit int64
		words string
	}{
		{path, 2047, "seed.txt is larger than the limit of 2047 bytes"},
		{path, 1024, "limit of 1 KiB"},
		{dir, 1024, "is a folder"},
		{os.DevNull, 1024, "not a regular file"},
	} {
		if _, err := Read(c.path, c.limit); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("got %v, want %q", err, c.words)
		}
	}
	if _, err := Read(filepath.Join(dir, "absent"), 1); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
}

var decodings = []struct{ why, data, want string }{
	{"nothing", "", ""},
	{"UTF-8", "é 1\n█\n", "é 1\n█\n"},
	{"a BOM, twice", "\xef\xbb\xbf\xef\xbb\xbfa", "a"},
	{"UTF-16LE", "\xff\xfea\x00\r\x00\n\x00\x88\x25\x3d\xd8\x00\xde", "a\n█😀"},
	{"UTF-16BE", "\xfe\xff\x00a\x00\xe9", "aé"},
	{"Windows-1252", "20 \xd7 20 \x93caf\xe9\x94 \x80", "20 × 20 “café” €"},
	{"Windows-1252 far into the file", strings.Repeat("a", 5000) + "\xe9", strings.Repeat("a", 5000) + "é"},
	{"CRLF and CR", "a\r\n\r\nb\r\rc\n", "a\n\nb\n\nc\n"},
	{"CRLF written twice", "a\r\r\nb\r\r\n", "a\nb\n"},
	{"Ctrl-Z", "a\r\n\x1a\r\n", "a\n"},
	{"Ctrl-Z inside", "a\x1ab", "a\x1ab"},
}

func TestDecode(t *testing.T) {
	for _, c := range decodings {
		if got, err := Decode([]byte(c.data)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.why, got, err, c.want)
		}
	}
	for data, words := range map[string]string{
		"PK\x03\x04": ".xlsx", `{\rtf1\ansi`: "rich text", "%PDF-1.4": "PDF",
		"first\nsecond\x00 line\n":      "line 2 holds a NUL",
		"a\x00\xe9\x00\n\x00":           "UTF-16 without a byte order mark",
		"\x00a\x25\x88\x00\n":           "UTF-16 without a byte order mark",
		"\xff\xfe\x00\x00a\x00\x00\x00": "save it as plain text (UTF-8)",
		"\xef\xbb\xbfcaf\xe9":           "marked as UTF-8",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %q", data, err, words)
		}
	}
}

func TestDecodeName(t *testing.T) {
	for name, want := range map[string]string{"Zoë/命.py": "Zoë/命.py", "Zo\x89.py": "Zoë.py", "a\r": "a\r"} {
		if got := DecodeName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range decodings {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, input string) {
		data := []byte(input)
		text, err := Decode(data)
		if err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) || string(data) != input {
			t.Errorf("decoded to %q", text)
		}
		steers := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
		if safe := message.Printable(input); !utf8.ValidString(safe) || strings.ContainsFunc(safe, steers) {
			t.Errorf("printed as %q", safe)
		}
	})
}
