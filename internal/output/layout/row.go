package layout

import (
	"strings"
	"unicode/utf8"
)

// In an outline, these stand for a number and for a letter that labels a row.
const (
	anyNumber = "\x01"
	anyLetter = "\x02"
)

// maxLabelDigits is the length of the longest label that may push its row along.
const maxLabelDigits = 3

// margins is what stands to the left and right of the cells in every row.
type margins struct {
	// lead and tail are outlines.
	lead, tail string
	// start is the length of the lead in bytes. Where it grows, the digits of its label are left out.
	start int
	// grows says that a longer label pushes its row along: "9 ..*" and "10 ..*".
	grows bool
	// slack is the length of a tail that has no outline, such as a closing blank.
	slack int
	// counted says that each row has a label that follows from the one above.
	counted bool
	// trimmed says that rows end at their last visible cell.
	trimmed bool
}

// bare reports whether an empty row is an empty line.
func (m margins) bare() bool { return m.trimmed && m.lead == "" }

// row is a line that has been cut into cells.
type row struct {
	// cells has the index of each cell's token.
	cells string
	// line is where it is in screen.Lines, and at where it is on its page.
	line, at int
	// label is the value of its label, or -1, and digits its length if it is in the lead.
	label, digits int
	// start is where its cells begin; before and after count the blanks between
	// them and what is visible of the lead and the tail.
	start, before, after int
	// prompted says that a prompt stands in front of it on its line.
	prompted bool
	// remark is the words that follow it on its line.
	remark string
	// spare says that it may be no row at all, but a rule, a ruler or an empty line.
	spare bool
	// rule says that it is a drawn line that stands in for an empty one.
	rule bool
}

// mixed reports whether the row has more than one kind of cell.
func (r row) mixed() bool { return strings.Trim(r.cells, r.cells[:1]) != "" }

// outline is a lead or a tail without its blanks, and with its labels made alike,
// so that " 9 |" and "10 |" have the same one.
type outline struct {
	text string
	// label is the last label's value, or -1, and digits its length.
	label, digits int
}

// outlineOf takes a lone letter for a label, as in "B |", only if letters is set.
func outlineOf(s string, letters bool) outline {
	// labelLimit keeps a long string of digits from overflowing.
	const labelLimit = 1e8
	o := outline{label: -1}
	var buffer [2 * maxLead]byte
	text := buffer[:0]
	letters = letters && !strings.ContainsFunc(s, isDigit)
	letterAt := func(i int) bool { return i >= 0 && i < len(s) && isLetter(rune(s[i])) }
	loneLetterAt := func(i int) bool { return letterAt(i) && !letterAt(i-1) && !letterAt(i+1) }
	for i := range len(s) {
		switch c := s[i]; {
		case c == ' ' || c == '\t':
		case isDigit(rune(c)):
			if i == 0 || !isDigit(rune(s[i-1])) {
				text, o.label, o.digits = append(text, anyNumber...), 0, 0
			}
			o.label, o.digits = (o.label*10+int(c-'0'))%labelLimit, o.digits+1
		case letters && loneLetterAt(i):
			text, o.label = append(text, anyLetter...), int(c)
		default:
			text = append(text, c)
		}
	}
	o.text = string(text)
	return o
}

// rowReader reads the rows of one layout.
type rowReader struct {
	*tokens
	margins
}

// read cuts a line into cells. scratch saves allocating for lines that are no rows.
func (rr rowReader) read(line string, columns int, scratch []byte) (row, bool) {
	if !rr.mayFit(line, columns) {
		return row{}, false
	}
	first, last := 0, 0
	if rr.grows {
		first, last = 1, maxLabelDigits
	}
	for digits := first; digits <= last; digits++ {
		r, m, ok := rr.readAt(line, rr.start+digits, columns, scratch)
		m.start, m.grows = rr.start, rr.grows
		labelFits := !rr.grows || r.digits == digits
		if ok && labelFits && m == rr.margins {
			return r, true
		}
	}
	return row{}, false
}

// mayFit refuses most lines that are no rows by their two ends alone.
func (rr rowReader) mayFit(line string, columns int) bool {
	if rr.trimmed {
		return true
	}
	if len(line) < rr.start+columns-1 {
		return false
	}
	if rr.tail == "" {
		if len(line) > rr.start+maxLabelDigits+columns*rr.longest+rr.slack {
			return false
		}
	} else if ink := strings.TrimRight(line, blanks); ink == "" || !outlines(rr.tail[len(rr.tail)-1], ink[len(ink)-1]) {
		return false
	}
	ink := strings.TrimLeft(line, blanks)
	if rr.lead == "" {
		return len(line)-len(ink) >= rr.start
	}
	return ink != "" && outlines(rr.lead[0], ink[0])
}

// outlines reports whether a byte of an outline can stand for a byte of a line.
func outlines(outlined, c byte) bool {
	switch outlined {
	case anyNumber[0]:
		return isDigit(rune(c))
	case anyLetter[0]:
		return isLetter(rune(c))
	}
	return outlined == c
}

// readOverflow reads the row after another if its label is the first to need more
// room, so that a row 10 is not overlooked under rows 0 to 9.
func (rr rowReader) readOverflow(line string, above row, columns int, scratch []byte) (row, bool) {
	if rr.grows || above.digits == 0 || above.label%10 != 9 {
		return row{}, false
	}
	rr.start++
	r, ok := rr.read(line, columns, scratch)
	return r, ok && r.label == above.label+1 && r.digits > above.digits
}

// readAt reads a row whose cells begin at start, and returns the margins that it
// has. Of the reader's own margins it uses only counted and trimmed.
func (rr rowReader) readAt(line string, start, columns int, scratch []byte) (row, margins, bool) {
	m := margins{start: start, counted: rr.counted, trimmed: rr.trimmed}
	var cells []byte
	var rest string
	ok := false
	switch {
	case rr.trimmed:
		start = min(start, len(line))
		cells, ok = rr.cutTrimmed(scratch[:0], line[start:], columns)
	case start <= len(line):
		cells, rest, ok = rr.cut(scratch[:0], line[start:], columns)
	}
	if !ok || len(rest) > maxLeadOneRow*utf8.UTFMax {
		return row{}, m, false
	}
	lead := outlineOf(line[:start], rr.counted)
	tail := outlineOf(rr.withoutSeparator(rest), rr.counted)
	m.lead, m.tail = lead.text, tail.text
	if m.tail == "" {
		m.slack = len(rest)
	}
	r := row{
		cells: string(cells), label: lead.label, digits: lead.digits, start: start,
		before: start - len(strings.TrimRight(line[:start], blanks)),
		after:  len(rest) - len(strings.TrimLeft(rest, blanks)),
	}
	if r.label < 0 {
		r.label = tail.label
	}
	return r, m, rr.labelsFit(&r, lead, tail)
}

// withoutSeparator drops as much of the separator as follows a row's last cell.
func (t *tokens) withoutSeparator(rest string) string {
	n := 0
	for n < min(len(rest), len(t.separator)) && rest[n] == t.separator[n] {
		n++
	}
	for n < len(rest) && n > 0 && !utf8.RuneStart(rest[n]) {
		n--
	}
	return rest[n:]
}

// labelsFit reports whether what stands beside a row's cells is a label, and not a cell too many.
func (rr rowReader) labelsFit(r *row, lead, tail outline) bool {
	switch {
	case rr.counted && r.label < 0:
		return false
	// Only counting can show that the first number of "1 0 0 1" is a label.
	case rr.digits && !rr.counted && strings.HasSuffix(lead.text, anyNumber):
		return false
	// The last of "3  1 0 1  3" is the label again, and the last of "1 0 1  2" counts the live cells.
	case rr.digits && strings.HasPrefix(tail.text, anyNumber), strings.Contains(tail.text, anyLetter):
		live := len(r.cells) - strings.Count(r.cells, "\x00")
		countsCells := rr.digits && tail.label == live
		return countsCells || rr.counted && tail.label == r.label
	}
	return true
}

// labelFollows reports whether a row's label can come after another's. Labels may count
// down, or show only their last digit.
func labelFollows(above, below int) bool {
	return distance(above, below) == 1 || above == 9 && below == 0
}

// rulerStart returns where the first number is, if the line numbers the columns
// from 0 or 1, in full or by last digits, and -1 if it does not: "   0 1 2 3 4".
func rulerStart(line string, columns int) int {
	// "0 1" is as likely to be two cells.
	const fewestColumns = 3
	start := strings.IndexFunc(line, isDigit)
	if start < 0 || line[start] > '1' || columns < fewestColumns {
		return -1
	}
	digits := strings.Map(func(r rune) rune {
		if isDigit(r) {
			return r
		}
		return -1
	}, line)
	// Whole numbers and last digits agree as far as 9.
	for i := range min(columns, 9) {
		if i >= len(digits) || digits[i] != digits[0]+byte(i) {
			return -1
		}
	}
	return start
}
