package pattern

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const maxLines = 1 << 22

// line is one line of a text, without its end.
type line struct {
	number int
	text   string
}

func (l line) blank() bool { return strings.Trim(l.text, separators) == "" }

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

// typography undoes what word processors and web pages do to plain text.
var typography = strings.NewReplacer(
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u200b", "", "\ufeff", "", "\f", "",
	"\u2212", "-", "\u2026", "...", "\u201c", `"`, "\u201d", `"`, "\u2018", "'", "\u2019", "'",
)

func splitLines(text []byte) ([]line, error) {
	count := bytes.Count(text, []byte("\n"))
	if count > maxLines {
		return nil, tooManyLines()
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

// quote shows the start of a piece of the user's text.
func quote(text string) string {
	text = strings.TrimSpace(text)
	count := 0
	for i := range text {
		if count++; count > 40 {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

func tooManyLines() *Error { return errorAt(0, 0, "the seed passes the limit of %d lines", maxLines) }

// lazy compiles an expression on first use, to keep it out of every start-up.
func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// head returns as much of a line as shows what it is.
func head(text string) string { return text[:min(len(text), sniffBytes)] }

func isDelimiter(r rune) bool { return strings.ContainsRune(delimiters, r) }
