package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	bom   = "\ufeff"
	ctrlZ = "\x1a"
)

// Decode returns data as UTF-8 with LF line ends. It takes UTF-8, UTF-16 with
// or without a byte order mark, UTF-32 with one, and Windows-1252; LF, CRLF and
// CR; and a closing Ctrl-Z. What is not text is an error that says what it is.
func Decode(data []byte) (string, error) {
	text, err := Normalise(data)
	return string(text), err
}

// Normalise is Decode for large files: where nothing needs changing, the
// result shares data's memory. It never writes to data.
func Normalise(data []byte) ([]byte, error) {
	for _, d := range documents {
		if bytes.HasPrefix(data, []byte(d.magic)) {
			return nil, fmt.Errorf("this is %s, not plain text; save it as plain text (UTF-8)", d.name)
		}
	}
	text, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimLeft(text, bom)
	if end := bytes.TrimRight(text, ctrlZ+"\r\n\x00"); bytes.Contains(text[len(end):], []byte(ctrlZ)) {
		text = text[:len(end)+bytes.Index(text[len(end):], []byte(ctrlZ))]
	}
	text = toLF(text)
	if i := bytes.IndexByte(text, 0); i >= 0 {
		return nil, fmt.Errorf("this is not plain text (line %d holds a NUL byte); save it as plain text (UTF-8)",
			1+bytes.Count(text[:i], []byte("\n")))
	}
	return text, nil
}

// documents are what people hand over in place of plain text.
var documents = []struct{ magic, name string }{
	{"PK\x03\x04", "a zip archive or an Office document (.xlsx, .docx)"},
	{"\xd0\xcf\x11\xe0", "an Office document (.xls, .doc)"},
	{"%PDF-", "a PDF document"},
	{`{\rtf`, "rich text (RTF)"},
	{"\x89PNG", "a PNG image"},
	{"\xff\xd8\xff", "a JPEG image"},
}

func toUTF8(data []byte) ([]byte, error) {
	wide, unit := wideEncoding(data)
	if wide == nil {
		return mendUTF8(data), nil
	}
	if len(data)%unit != 0 {
		data = bytes.TrimSuffix(data, []byte(ctrlZ))
	}
	if len(data)%unit != 0 {
		return nil, errors.New("this looks like UTF-16 or UTF-32 but ends in the middle of a character; save it again as UTF-8")
	}
	return wide.NewDecoder().Bytes(data)
}

// wideEncoding returns the encoding of UTF-16 or UTF-32 text, and the bytes in
// its code unit.
func wideEncoding(data []byte) (encoding.Encoding, int) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), 4
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), 2
	}
	// Without a mark, ASCII characters show as zeros in every second byte.
	sample := data[:min(len(data), 4096)&^1]
	var zeros [2]int
	for i, c := range sample {
		if c == 0 {
			zeros[i%2]++
		}
	}
	// A drawing in blocks has little ASCII but its line ends.
	suits := func(side int, lf string) bool {
		return zeros[side] > 4*zeros[1-side] && (zeros[side]*8 > len(sample) ||
			!utf8.Valid(data) && bytes.Contains(sample, []byte(lf)) && bytes.Count(sample, []byte(lf)) == bytes.Count(sample, []byte("\n")))
	}
	switch {
	case suits(1, "\n\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case suits(0, "\x00\n"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	return nil, 1
}

// mendUTF8 reads each byte that is not UTF-8 as Windows-1252. Going byte by
// byte keeps the rest of a file into which one such character was pasted.
func mendUTF8(data []byte) []byte {
	if utf8.Valid(data) {
		return data
	}
	// A byte of Windows-1252 becomes at most three.
	size := len(data)
	for _, c := range data {
		size += 2 * int(c>>7)
	}
	text := make([]byte, 0, size)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	return text
}

// toLF also takes CR CR LF as one line end: it is what CRLF becomes when it is
// written in text mode on Windows.
func toLF(text []byte) []byte {
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		out = append(out, line...)
		if !found {
			return out
		}
		out = append(out, '\n')
		if text, found = bytes.CutPrefix(rest, []byte("\r\n")); !found {
			text = bytes.TrimPrefix(rest, []byte("\n"))
		}
	}
}
