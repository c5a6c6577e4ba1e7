package pattern

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// mark is one cell as a picture shows it.
type mark uint8

const (
	// gap is a space or an empty field: dead, but perhaps only layout.
	gap mark = iota
	dead
	alive
)

func glyphCell(r rune) (mark, bool) {
	switch r {
	case '.', '-', '0', '_', '·', '□', '⬜':
		return dead, true
	case '*', 'O', 'o', 'X', 'x', '#', '1', '█', '■', '●', '⬛':
		return alive, true
	}
	return gap, false
}

// truths are what spreadsheets write for TRUE and FALSE in common languages.
var truths = map[string]mark{
	"true": alive, "false": dead, "wahr": alive, "falsch": dead, "vrai": alive, "faux": dead,
	"verdadero": alive, "verdadeiro": alive, "vero": alive, "falso": dead, "t": alive, "f": dead,
}

// digitCell reads 0 or 1, also as 0.0 or 1e+00. It does not read 01 or 00,
// which are two cells.
func digitCell(field string) (mark, bool) {
	if field == "" || field[0] != '0' && field[0] != '1' {
		return gap, false
	}
	if len(field) > 1 {
		value, ok := wholeNumber(field)
		if !ok || isDigit(field[1]) || value != float64(field[0]-'0') {
			return gap, false
		}
	}
	return glyphCell(rune(field[0]))
}

// wordCell reads a cell that is set apart from its neighbours.
func wordCell(field string) (mark, bool) {
	if r, size := utf8.DecodeRuneInString(field); size == len(field) {
		if m, ok := glyphCell(r); ok || field == "" {
			return m, ok
		}
	}
	if m, ok := digitCell(field); ok || len(field) > len("verdadeiro") {
		return m, ok
	}
	m, ok := truths[strings.ToLower(field)]
	return m, ok
}

func isNotCell(field string) bool {
	_, ok := wordCell(field)
	return !ok
}

func isNotDigitCell(field string) bool {
	_, ok := digitCell(field)
	return !ok
}

func isDeadGlyph(r rune) bool {
	m, _ := glyphCell(r)
	return m == dead
}

// spacing is how a picture sets the cells of a row apart.
type spacing struct {
	// delimiter ends each cell, and an empty cell is dead. It may be 0.
	delimiter byte
	// spaced says that white space sets cells apart, and is no cell itself.
	spaced bool
	// indent is the number of gaps at the start of each row that are only a margin.
	indent int
	// tabbed says that a tab starts every row. It shifts them all alike, so it is no cell.
	tabbed bool
	// padded says that every second character only sets cells apart.
	padded bool
}

// spacingOf finds how most of the rows set their cells apart, and whether they draw dead cells.
func spacingOf(rows []line) (sp spacing, dotted bool) {
	apart, tight, words := 0, 0, false
	var delimited [len(delimiters)]int
	for _, l := range rows {
		for i := range len(delimiters) {
			if strings.IndexByte(strings.TrimRight(l.text, delimiters+" "), delimiters[i]) >= 0 {
				delimited[i]++
			}
		}
		fields, cells := 0, 0
		for field := range strings.FieldsFuncSeq(l.text, isSeparator) {
			m, ok := wordCell(field)
			hasDead := m == dead || !ok && strings.ContainsFunc(field, isDeadGlyph)
			isWord := utf8.RuneCountInString(field) > 1 || field == "T" || field == "F"
			dotted, fields = dotted || hasDead, fields+1
			if ok {
				cells, words = cells+1, words || isWord
			}
		}
		if fields > 1 && 2*cells > fields {
			apart++
		} else if cells < fields {
			tight++
		}
	}
	switch commonest := slices.Max(delimited[:]); {
	case commonest > 0 && (tight == 0 || apart > tight):
		sp.delimiter = delimiters[slices.Index(delimited[:], commonest)]
	case words, dotted && apart > tight:
		sp.spaced = true
	default:
		sp.tabbed = dotted && !slices.ContainsFunc(rows, func(l line) bool { return l.text[0] != '\t' })
	}
	return sp, dotted
}

// withoutLayout removes from a row, in place, the gaps that are not cells.
func (sp spacing) withoutLayout(cells []mark) []mark {
	cells = slices.Delete(cells, 0, min(sp.indent, len(cells)))
	if !sp.padded {
		return cells
	}
	for i := 0; i < len(cells); i += 2 {
		cells[i/2] = cells[i]
	}
	return cells[:(len(cells)+1)/2]
}

// isTight reports whether each character is a cell or a gap.
func (sp spacing) isTight() bool { return sp.delimiter == 0 && !sp.spaced }

// cells appends the cells of a row, without the gaps at its end.
func (sp spacing) cells(to []mark, l line) ([]mark, error) {
	var err error
	if sp.isTight() {
		l.text = strings.TrimRight(l.text, ",;\t ")
		if sp.tabbed {
			l.text = strings.TrimPrefix(l.text, "\t")
		}
		to, err = appendGlyphs(to, l)
	} else {
		to, err = sp.appendFields(to, l)
	}
	for len(to) > 0 && to[len(to)-1] == gap {
		to = to[:len(to)-1]
	}
	return to, err
}

func appendGlyphs(to []mark, l line) ([]mark, error) {
	for i, r := range l.text {
		m, ok := glyphCell(r)
		switch {
		case ok, r == ' ':
			to = append(to, m)
		case r == '\ufe0f': // asks for the glyph before it in colour
		case r == '\t':
			return nil, errorAt(l.number, l.column(i),
				"a tab may stand for any number of cells; draw dead cells with .")
		default:
			return nil, notACell(l, i, string(r))
		}
	}
	return to, nil
}

func (sp spacing) appendFields(to []mark, l line) ([]mark, error) {
	ends := [2]byte{sp.delimiter, sp.delimiter}
	if sp.spaced {
		ends = [2]byte{' ', '\t'}
	}
	for start := 0; start < len(l.text); {
		end := start
		for end < len(l.text) && l.text[end] != ends[0] && l.text[end] != ends[1] {
			end++
		}
		field := l.text[start:end]
		m, ok := wordCell(field)
		if !ok && field != "" {
			field = strings.Trim(field, wrapping+" \t")
			m, ok = wordCell(field)
		}
		switch {
		case ok, field == "" && !sp.spaced:
			to = append(to, m)
		case field != "":
			return nil, notACell(l, start+strings.Index(l.text[start:], field), field)
		}
		start = end + 1
	}
	return to, nil
}

func notACell(l line, offset int, text string) *Error {
	hint := "draw each cell as . (dead) or * (alive)"
	if strings.ContainsAny(text, "23456789") {
		hint += ", and leave out row and column numbers"
	} else if strings.ContainsAny(text, "|+") {
		hint += ", and leave out any frame"
	}
	return errorAt(l.number, l.column(offset), "%s is not a cell; %s", quote(text), hint)
}
