package pattern

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// sheet is a list or a picture with its titles and comments set apart.
type sheet struct {
	// data includes blank lines.
	data, titles []line
	// labelled says that the numbers of rows or columns were removed.
	labelled bool
	// drawn says that the sheet is mostly rows of a picture. It is set only where no format is stated.
	drawn bool
	// numbers reads the data as a list, once for all the formats that ask.
	numbers func() ([]number, error)
}

func splitSheet(text []byte, o Options) (sheet, error) {
	lines, err := splitLines(text)
	if err != nil || o.Inline {
		return sheet{data: lines, numbers: func() ([]number, error) { return scanList(lines) }}, err
	}
	s := sheet{data: lines[:0]}
	// Titles end where the cells begin, but may follow a count or a size, which is at most three numbers.
	atTop := true
	var leading []number
	for _, l := range lines {
		startsLayer := len(leading) > 0 && isLayerName(l.text)
		mayBeTitle := atTop && !startsLayer
		if isComment(l.text) || mayBeTitle && isTitle(l.text) {
			if len(s.titles) == maxTitles {
				return s, errorAt(l.number, 0, "the seed passes the limit of %d lines of titles and comments",
					maxTitles)
			}
			s.titles = append(s.titles, l)
			continue
		}
		if atTop && !isRuledLine(l.text) {
			leading, err = scanNumbers(leading, line{l.number, head(l.text)})
			atTop = err == nil && len(leading) <= 3
		}
		s.data = append(s.data, l)
	}
	s.dropUnderlines()
	s.dropLabels()
	s.numbers = sync.OnceValues(func() ([]number, error) { return scanList(s.data) })
	return s, nil
}

// dropUnderlines removes a line such as "-----" beside a title, unless it could be a row of the picture.
func (s *sheet) dropUnderlines() {
	uses := func(glyphs string) bool {
		return slices.ContainsFunc(s.data, func(l line) bool {
			return !isRuledLine(l.text) && strings.ContainsAny(strings.TrimRight(l.text, " "), glyphs)
		})
	}
	rivals := map[string]string{"-": ".-_ 0123456789", "_": ".-_ 0123456789", "*": "#oOxX123456789",
		"#": "*oOxX123456789"}
	adorns := map[string]bool{"=": true, "~": true}
	for glyph, others := range rivals {
		adorns[glyph] = len(s.titles) > 0 && uses(others) && !uses(glyph)
	}
	titles := *s
	s.data = slices.DeleteFunc(s.data, func(l line) bool {
		besideTitle := titles.hasTitleAt(l.number-1) || titles.hasTitleAt(l.number+1)
		return besideTitle && isRuledLine(l.text) && adorns[strings.TrimSpace(l.text)[:1]]
	})
}

func (s sheet) hasTitleAt(number int) bool {
	_, found := slices.BinarySearchFunc(s.titles, number, func(l line, n int) int { return l.number - n })
	return found
}

// dropLabels removes the column numbers above a table of cells, as in ",0,1,2,3", and the row numbers beside it.
func (s *sheet) dropLabels() {
	// With fewer fields than this, a line may be a cell of a list.
	const leastWidth = 4
	rows := s.data[max(slices.IndexFunc(s.data, filled), 0):]
	isTooLong := func(l line) bool { return len(l.text) > maxRowBytes }
	if len(rows) == 0 || slices.ContainsFunc(rows, isTooLong) {
		return
	}
	heading, width := splitFields(head(rows[0].text)), len(splitFields(lastFilled(rows).text))
	headed := len(heading) >= leastWidth && countsUp(heading[:leastWidth])
	if headed {
		rows = rows[1:]
	}
	var labels []string
	for _, l := range rows {
		fields := splitFields(l.text)
		if len(fields) == 0 {
			continue
		}
		if len(fields) != width || width < leastWidth || slices.ContainsFunc(fields[1:], isNotCell) {
			return
		}
		labels = append(labels, fields[0])
	}
	// The labels 0 and 1 may be cells, so it takes a third to show that rows are numbered.
	numbered := len(labels) >= 3 && countsUp(labels)
	onlyHeaded := headed && len(labels) >= 2 && !slices.ContainsFunc(labels, isNotCell)
	for i, l := range rows {
		if numbered && filled(l) {
			rows[i].text = strings.Join(splitFields(l.text)[1:], ",")
		}
	}
	if numbered || onlyHeaded {
		s.data, s.labelled = rows, true
	}
}

// countsUp reports whether fields are 0, 1, 2... or 1, 2, 3...
func countsUp(fields []string) bool {
	start := 0
	if strings.TrimLeft(fields[0], "0") == "1" {
		start = 1
	}
	for i, field := range fields {
		if n, err := strconv.Atoi(field); err != nil || n != start+i {
			return false
		}
	}
	return true
}

func isRuledLine(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && strings.ContainsAny(text[:1], "-=~*#_") && strings.Trim(text, text[:1]) == ""
}

var (
	// hashRow starts as a row does in which # is a live cell: "#..#" or "#--#".
	hashRow = lazy.Regexp(`^[# ]*(?:\.|-\S*$)`)
	// lostValue is a row in which a script or a spreadsheet failed to write a number: "NaN 2" or "#DIV/0!,0,1".
	lostValue = lazy.Regexp(`^\W*(?:#(?:N/A|NV|[A-Z/0]{3,}[!?])|(?i:nan|inf|infinity|n/?a|null|none))(?:$|[\s,;|"]+` +
		`(?:$|[-#\d]|(?i:nan|inf|n/?a|null|none|true|false)\b))`)
	date = lazy.Regexp(`^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b`)
	// startsAsData matches "1 2 first", "..ab.." and "*.*. top".
	startsAsData = lazy.Regexp(`^[-+]?\d+[ \t,;"']+[-+]?\d+(?:$|[^\dx×])|^\.|^\*.*[^*]$|^\S*[.*]\S*[.*]$|` +
		`(?:^|\s)[-.*#oOxX]*(?:[-.][*#oOxX]|[*#oOxX][-.])[-.*#oOxX]*(?:\s|$)`)
)

// isWordLetter reports whether r is a letter that draws no cell.
func isWordLetter(r rune) bool { return unicode.IsLetter(r) && !strings.ContainsRune("oOxX", r) }

// isComment tells a remark from a row of a picture, where # is a live cell.
func isComment(text string) bool {
	text = strings.TrimLeft(head(text), " \t\"")
	if !strings.HasPrefix(text, "#") {
		return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
	}
	hasWords := strings.ContainsFunc(text, isWordLetter) || strings.ContainsAny(text, "23456789")
	return hasWords && !hashRow().MatchString(text) && !lostValue().MatchString(text)
}

// isTitle reports whether a line is words. It errs towards no: a title taken
// for data is an error that the user sees, but a row taken for a title is lost.
func isTitle(text string) bool {
	text = strings.TrimFunc(head(text), isSeparator)
	if date().MatchString(text) || len(axesOf(text)) >= 2 {
		return true
	}
	letters := map[rune]bool{}
	for _, r := range strings.ToLower(text) {
		if isWordLetter(r) {
			letters[r] = true
		}
	}
	// Half the fields of "about 1,2" are values, and most of the words of "TRUE FALSE TURE" are cells.
	fields, words := strings.FieldsFunc(text, isDelimiter), splitFields(text)
	isValue := func(field string) bool { return isNumeric(field) || !isNotCell(strings.Trim(field, separators+"xX")) }
	halfValues := len(fields) > 1 && 2*count(fields, isValue) >= len(fields)
	mostlyCells := 2*count(words, isNotCell) < len(words)
	isDamaged := startsAsData().MatchString(text) || lostValue().MatchString(text)
	isData := halfValues || mostlyCells || isDamaged
	// A line with one letter, such as "l 2", is a slip of the hand.
	return len(letters) >= 2 && !isData || countTitle().MatchString(text)
}

// noteTitles tells of labels and of the first title; comments need no telling.
func (p *Pattern) noteTitles(s sheet) {
	if s.labelled {
		p.note("the numbers above or beside the board were taken as its labels")
	}
	if i := slices.IndexFunc(s.titles, func(l line) bool { return !isComment(l.text) }); i >= 0 {
		p.noteTitle(s.titles[i].number, s.titles[i].text)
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
	return errorAt(s.titles[0].number, 0, "no cells were found, only words such as %s; "+
		"write a row and a column on each line, or draw the board with . and *", quote(s.titles[0].text))
}
