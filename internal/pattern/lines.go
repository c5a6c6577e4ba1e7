package pattern

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

// line is one line of a text, without its end.
type line struct {
	number int
	text   string
}

func (l line) blank() bool {
	return !strings.ContainsFunc(l.text, func(r rune) bool { return !isSeparator(r) })
}

// column returns the column of a byte of the line.
func (l line) column(offset int) int { return 1 + utf8.RuneCountInString(l.text[:offset]) }

const (
	// delimiters stand between the fields of a table.
	delimiters = ",;|\t"
	// wrapping may surround a row or a cell.
	wrapping = "\"'()[]{}"
	// separators may stand between the numbers of a list and the cells of a picture.
	separators = " " + delimiters + wrapping
)

var separatorSet = func() (set [utf8.RuneSelf]bool) {
	for _, c := range separators {
		set[c] = true
	}
	return set
}()

func isSeparator(r rune) bool { return r < utf8.RuneSelf && separatorSet[r] }

// typography undoes what word processors and web pages do to plain text.
var typography = strings.NewReplacer(
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u200b", "", "\ufeff", "", "\f", "",
	"\u2212", "-", "\u2026", "...", "\u201c", `"`, "\u201d", `"`, "\u2018", "'", "\u2019", "'",
)

func splitLines(text []byte) ([]line, error) {
	count := bytes.Count(text, []byte("\n"))
	if count > maxLines {
		return nil, errorAt(0, 0, "the seed passes the limit of %d lines; use RLE", maxLines)
	}
	lines := make([]line, 0, count+1)
	for s := range strings.Lines(string(text)) {
		if strings.ContainsFunc(s, func(r rune) bool { return r > '~' || r == '\f' }) {
			s = width.Fold.String(typography.Replace(s))
		}
		lines = append(lines, line{len(lines) + 1, strings.TrimSuffix(s, "\n")})
	}
	return lines, nil
}

func errEmpty() *Error {
	return errorAt(0, 0, "the seed holds nothing; for a board with no live cell use `shape: empty`")
}

func quote(text string) string { return message.Quote(strings.TrimSpace(text)) }

// sniffBytes is how much of a line, or of a file, shows its format.
const sniffBytes = 1 << 10

// head returns as much of a line as shows what it is.
func head(text string) string { return text[:min(len(text), sniffBytes)] }

func isDelimiter(r rune) bool { return strings.ContainsRune(delimiters, r) }

func splitFields(text string) []string { return strings.FieldsFunc(text, isSeparator) }

func filled(l line) bool { return !l.blank() }

func trimBlankEnd(lines []line) []line {
	for len(lines) > 0 && lines[len(lines)-1].blank() {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func lastFilled(lines []line) line {
	lines = trimBlankEnd(lines)
	if len(lines) == 0 {
		return line{}
	}
	return lines[len(lines)-1]
}

func count[T any](items []T, matches func(T) bool) (n int) {
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
