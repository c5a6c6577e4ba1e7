package pattern

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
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

// separators may stand between the numbers of a list and the cells of a picture.
const separators = " \t,;|\"'()[]{}"

// typography undoes what word processors and web pages do to plain text.
var typography = strings.NewReplacer(
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u200b", "", "\ufeff", "", "\f", "",
	"\u2212", "-", "\u2026", "...", "\u201c", `"`, "\u201d", `"`, "\u2018", "'", "\u2019", "'",
)

func splitLines(text []byte) ([]line, error) {
	count := bytes.Count(text, []byte("\n"))
	if count > maxLines {
		return nil, errorAt(0, 0, "the seed passes the limit of %d lines", maxLines)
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

// sheet is a list or a picture with its comments removed and its titles set apart.
type sheet struct {
	// data includes blank lines.
	data   []line
	titles []line
}

func readSheet(text []byte, o Options) (sheet, error) {
	lines, err := splitLines(text)
	if err != nil || o.Inline {
		return sheet{data: lines}, err
	}
	s := sheet{data: lines[:0]}
	// Titles end where the data begin, but may follow a count or a size.
	headings, filled := true, 0
	for _, l := range lines {
		switch {
		case isComment(l.text), headings && isTitle(l.text):
			s.titles = append(s.titles, l)
			continue
		case headings && !l.blank() && !isRuledLine(l.text):
			filled++
			headings = filled <= 3 && isNumeric(l)
		}
		s.data = append(s.data, l)
	}
	s.dropUnderlines()
	return s, nil
}

// dropUnderlines removes the lines of dashes or stars that adorn a title. Such
// a line stays where it could be a row of the picture.
func (s *sheet) dropUnderlines() {
	if len(s.titles) == 0 {
		return
	}
	var used [utf8.RuneSelf]bool
	for _, l := range s.data {
		if !isRuledLine(l.text) {
			for _, c := range []byte(l.text) {
				used[min(c, utf8.RuneSelf-1)] = true
			}
		}
	}
	uses := func(chars string) bool {
		return slices.ContainsFunc([]byte(chars), func(c byte) bool { return used[c] })
	}
	var underlines []line
	s.data = slices.DeleteFunc(s.data, func(l line) bool {
		if !isRuledLine(l.text) || !s.isTitleAt(l.number-1) && !s.isTitleAt(l.number+1) {
			return false
		}
		mark := strings.TrimSpace(l.text)[:1]
		if mark == "=" || mark == "~" || !uses(mark) && uses("*#oOxX123456789") {
			underlines = append(underlines, l)
			return true
		}
		return false
	})
	s.titles = append(s.titles, underlines...)
	slices.SortFunc(s.titles, func(a, b line) int { return a.number - b.number })
}

func (s *sheet) isTitleAt(number int) bool {
	_, found := slices.BinarySearchFunc(s.titles, number, func(l line, n int) int { return l.number - n })
	return found
}

func isRuledLine(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.Contains("-=~*#_", text[:1]) && strings.Trim(text, text[:1]) == ""
}

// isComment tells a remark from a row of a picture, where # is a live cell.
func isComment(text string) bool {
	text = strings.TrimLeft(text, " \t\"")
	if strings.HasPrefix(text, "//") {
		return true
	}
	rest := strings.TrimLeft(text, "# ")
	if !strings.HasPrefix(text, "#") || strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "-") && !strings.Contains(rest, " ") {
		return false
	}
	return strings.ContainsFunc(rest, func(r rune) bool {
		return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !strings.ContainsRune("oOxX01", r)
	})
}

var (
	date        = regexp.MustCompile(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b`)
	leadingPair = regexp.MustCompile(`^[-+]?\d+[ \t,;"']+[-+]?\d+(?:$|[^\dx×])`)
)

// isTitle reports whether a line is words. It errs towards no: a title taken
// for data is an error that the user sees, but a row taken for a title is lost.
func isTitle(text string) bool {
	text = strings.Trim(text[:min(len(text), sniffBytes)], separators)
	if date.MatchString(text) {
		return true
	}
	if text == "" || leadingPair.MatchString(text) || isNumeric(line{text: text}) {
		return false
	}
	if text[0] == '.' || text[0] == '*' && !strings.HasSuffix(text, "*") {
		return false
	}
	fields := splitFields(text)
	cells := 0
	for _, field := range fields {
		if _, ok := wordCell(field); ok {
			cells++
		}
		if strings.Trim(field, ".-*#oOxX") == "" && strings.ContainsAny(field, ".-") && strings.ContainsAny(field, "*#oOxX") {
			return false
		}
	}
	if 2*cells > len(fields) || len(fields) == 1 && strings.Count(text, ".")+strings.Count(text, "*") > 1 && strings.ContainsAny(text[len(text)-1:], ".*") {
		return false
	}
	letters := map[rune]bool{}
	for _, r := range strings.ToLower(text) {
		if unicode.IsLetter(r) && r != 'o' && r != 'x' {
			letters[r] = true
		}
	}
	return len(letters) >= 2 || len(axesOf(text)) >= 2
}

func splitFields(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// noteTitles tells of the first title; comments need no telling.
func (p *Pattern) noteTitles(s sheet) {
	for _, l := range s.titles {
		if !isComment(l.text) && !isRuledLine(l.text) {
			p.noteTitle(l.number, l.text)
			return
		}
	}
}

func (p *Pattern) noteTitle(number int, text string) {
	p.note("line %d, %s, was taken as a title", number, quote(text))
}

// empty is the error for a sheet without data.
func (s sheet) empty() *Error {
	if len(s.titles) == 0 {
		return errEmpty()
	}
	l := s.titles[0]
	return errorAt(l.number, 0, "no cells were found, only words such as %s; write a row and a column on each line, or draw the board with . and *", quote(l.text))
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
