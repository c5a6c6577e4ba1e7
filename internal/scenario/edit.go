package scenario

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// splice puts text in place of a number of characters.
type splice struct {
	at     place
	length int
	text   string
}

// spliced returns the source's file with the splices made, in the encoding and
// with the line ends that it was saved with.
func (s *source) spliced(splices []splice) []byte {
	lines := slices.Clone(s.lines)
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.at.line, b.at.line), cmp.Compare(a.at.column, b.at.column))
	})
	for _, edit := range slices.Backward(splices) {
		line := []rune(lines[edit.at.line-1])
		from := min(edit.at.column-1, len(line))
		lines[edit.at.line-1] = string(line[:from]) + edit.text + string(line[min(from+edit.length, len(line)):])
	}
	return s.saved(strings.Join(lines, "\n"))
}

// saved encodes text in the way that gives back the source's own bytes. A file
// that mixes ways becomes UTF-8 with its commonest line end.
func (s *source) saved(text string) []byte {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	}
	original := strings.Join(s.lines, "\n")
	for _, e := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			write := func(text string) ([]byte, error) {
				return e.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", end)))
			}
			old, err := write(original)
			tail, same := bytes.CutPrefix(s.data, old)
			if err != nil || !same || len(bytes.Trim(tail, "\x1a\x00\r\n")) > 0 || len(tail) > 0 && !bytes.Contains(tail, []byte{0x1a}) {
				continue
			}
			if data, err := write(text); err == nil {
				return append(data, tail...)
			}
		}
	}
	if 2*bytes.Count(s.data, []byte("\r")) >= len(s.lines) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []byte(text)
}

// endOf returns the place after the last character of a line.
func (s *source) endOf(line int) place { return s.at(line, len(s.line(line))) }

// lastInBrackets returns the place after the last thing within the brackets that
// open at or after a place, and whether that thing is a comma.
func lastInBrackets(open place) (end place, comma bool) {
	lines := straightened(open.source.lines)
	var inQuote, last rune
	depth := 0
	for number := open.line; number <= len(lines); number++ {
		line := []rune(lines[number-1])
		i := 0
		if number == open.line {
			i = open.column - 1
		}
	scan:
		for ; i < len(line); i++ {
			switch r := line[i]; {
			case inQuote == '"' && r == '\\', inQuote == '\'' && r == '\'' && i+1 < len(line) && line[i+1] == '\'':
				i++
			case inQuote != 0:
				if r == inQuote {
					inQuote = 0
				}
			case r == ' ' || r == '\t':
				continue
			case r == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t'):
				break scan
			case (r == '"' || r == '\'') && strings.ContainsRune("[{,:", last):
				inQuote = r
			case r == '[' || r == '{':
				depth++
			case r == ']' || r == '}':
				if depth--; depth == 0 {
					return end, last == ','
				}
			}
			last, end = line[min(i, len(line)-1)], place{open.source, number, i + 2}
		}
	}
	return end, false
}
