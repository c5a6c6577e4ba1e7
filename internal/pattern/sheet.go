package pattern

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// sheet is a list or a picture with its comments removed and its titles set apart.
type sheet struct {
	// data includes blank lines.
	data   []line
	titles []line
	// labelled says that the numbers of rows or columns were removed.
	labelled bool
}

func readSheet(text []byte, o Options) (sheet, error) {
	lines, err := splitLines(text)
	if err != nil || o.Inline {
		return sheet{data: lines}, err
	}
	s := sheet{data: lines[:0]}
	// Titles end where the data begin, but may follow a count or a size.
	headings := true
	var leading []number
	for _, l := range lines {
		switch {
		case isComment(l.text), headings && isTitle(l.text) && (len(leading) == 0 || !isLayerName(l.text)):
			if s.titles = append(s.titles, l); len(s.titles) > maxTitles {
				return s, errorAt(l.number, 0, "the seed passes the limit of %d lines of titles and comments", maxTitles)
			}
			continue
		case headings && !l.blank() && !isRuledLine(l.text):
			var err *Error
			leading, err = scanNumbers(leading, line{l.number, head(l.text)})
			headings = err == nil && len(leading) <= 3
		}
		s.data = append(s.data, l)
	}
	s.dropUnderlines()
	s.dropLabels()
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
			for _, c := range []byte(strings.TrimRight(l.text, " ")) {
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
		rivals := "*#oOxX123456789"
		if mark == "-" || mark == "_" {
			rivals = ".-_ 0123456789"
		}
		if mark == "=" || mark == "~" || !uses(mark) && uses(rivals) {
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
	return text != "" && strings.ContainsAny(text[:1], "-=~*#_") && strings.Trim(text, text[:1]) == ""
}

// isComment tells a remark from a row of a picture, where # is a live cell.
func isComment(text string) bool {
	text = strings.TrimLeft(text, " \t\"")
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```") {
		return true
	}
	rest := strings.TrimLeft(text, "# ")
	if !strings.HasPrefix(text, "#") || holdsLostValue(text) || strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "-") && !strings.Contains(rest, " ") {
		return false
	}
	return strings.ContainsFunc(rest, func(r rune) bool {
		return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !strings.ContainsRune("oOxX01", r)
	})
}

var (
	date        = lazy.Regexp(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b`)
	leadingPair = lazy.Regexp(`^[-+]?\d+[ \t,;"']+[-+]?\d+(?:$|[^\dx×])`)
)

// isTitle reports whether a line is words. It errs towards no: a title taken
// for data is an error that the user sees, but a row taken for a title is lost.
func isTitle(text string) bool {
	text = strings.TrimFunc(head(text), isSeparator)
	if text == "" || isRuledLine(text) {
		return false
	}
	if date().MatchString(text) || countTitle().MatchString(text) {
		return true
	}
	if leadingPair().MatchString(text) || isNumeric(line{text: text}) || holdsLostValue(text) || isMostlyValues(text) {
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

// lostValue is what a spreadsheet or a script writes where a number should be.
var lostValue = lazy.Regexp(`^(?:#(?:N/A|NV|[A-Z/0]{3,}[!?])|(?i:[-+]?(?:nan|inf|infinity)|n/?a|null|none))$`)

// holdsLostValue reports whether a line would be data but for such a value.
func holdsLostValue(text string) bool {
	lost := false
	for _, field := range splitFields(head(text)) {
		if _, ok := wholeNumber(field); ok || !isNotCell(field) && field != "#" {
			continue
		}
		if lost = lostValue().MatchString(field); !lost {
			break
		}
	}
	return lost
}

// isMostlyValues reports whether half the fields of a table's row are numbers or cells.
func isMostlyValues(text string) bool {
	fields, values := strings.FieldsFunc(text, isDelimiter), 0
	for _, field := range fields {
		field = strings.Trim(field, separators)
		if _, cell := wordCell(field); cell && field != "x" && field != "X" || isNumeric(line{text: field}) {
			values++
		}
	}
	return len(fields) > 1 && 2*values >= len(fields)
}

func splitFields(text string) []string {
	return strings.FieldsFunc(text, isSeparator)
}

// noteTitles tells of labels and of the first title; comments need no telling.
func (p *Pattern) noteTitles(s sheet) {
	if s.labelled {
		p.note("the numbers above or beside the board were taken as its labels")
	}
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
