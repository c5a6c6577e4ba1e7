package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\ufeff"
	// ctrlZ ends the files that some DOS and Windows tools write.
	ctrlZ    = "\x1a"
	saveHint = "save it as plain text (UTF-8)"
)

// toUTF8 turns a file's bytes into text. A byte order mark decides the
// encoding. Without one, what is not valid UTF-8 is in the legacy encoding.
func toUTF8(data []byte, legacy encoding.Encoding) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked(data, legacy)), data)
	return text, err
}

func unmarked(data []byte, legacy encoding.Encoding) *encoding.Decoder {
	if utf8.Valid(data) {
		return unicode.UTF8.NewDecoder()
	}
	return legacy.NewDecoder()
}

// Decode returns a file's contents as UTF-8 with LF line ends. It takes UTF-8,
// UTF-16 with a byte order mark, and Windows-1252; LF, CRLF and CR; and a closing
// Ctrl-Z. Anything else is an error that says how to save the file.
func Decode(data []byte) (string, error) {
	text, err := Normalise(data)
	return string(text), err
}

// Normalise is Decode for callers that want bytes. It never writes to data.
func Normalise(data []byte) ([]byte, error) {
	for _, d := range documents {
		if bytes.HasPrefix(data, []byte(d.magic)) {
			return nil, fmt.Errorf("this is %s, not plain text; %s", d.name, saveHint)
		}
	}
	text, err := toUTF8(data, charmap.Windows1252)
	if err != nil {
		return nil, err
	}
	// What follows UTF-8's byte order mark is passed on unchecked, and may begin with a second mark.
	if !utf8.Valid(text) {
		return nil, errors.New("this is marked as UTF-8, but holds text in another encoding; " + saveHint)
	}
	text = toLF(withoutCtrlZ(bytes.TrimLeft(text, byteOrderMark)))
	if before, _, found := bytes.Cut(text, []byte{0}); found {
		const format = "this is not plain text, or is UTF-16 without a byte order mark (line %d holds a NUL byte); %s"
		return nil, fmt.Errorf(format, 1+bytes.Count(before, []byte("\n")), saveHint)
	}
	return text, nil
}

// DecodeName returns the name of a file in an archive as UTF-8. A zip does not
// record its code page. Read as Western, different names at least stay different.
func DecodeName(name string) string {
	text, _ := toUTF8([]byte(name), charmap.CodePage850) // Every byte is a character.
	return string(text)
}

// DecodeConsole returns what a program printed as UTF-8, with every control character kept. The
// Windows console knows no byte order mark: there, FF FE is a blank and a small block.
func DecodeConsole(data []byte) string {
	text, _ := unmarked(data, charmap.CodePage437).Bytes(data) // Every byte is a character.
	return string(text)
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

// withoutCtrlZ cuts text at a Ctrl-Z that only line ends and padding follow.
func withoutCtrlZ(text []byte) []byte {
	body := bytes.TrimRight(text, ctrlZ+"\r\n\x00")
	if at := bytes.Index(text[len(body):], []byte(ctrlZ)); at >= 0 {
		return text[:len(body)+at]
	}
	return text
}

// toLF changes the line ends in place. It also takes CR CR LF as one line end,
// which is what CRLF becomes when it is written in text mode on Windows.
func toLF(text []byte) []byte {
	out := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		out = append(out, line...)
		if !found {
			return out
		}
		out = append(out, '\n')
		if bytes.HasPrefix(rest, []byte("\r\n")) {
			rest = rest[1:]
		}
		text = bytes.TrimPrefix(rest, []byte("\n"))
	}
}
