package pattern

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// listStyle spells a list of cells: a header, a field for each number, and a tail.
type listStyle struct {
	format Format
	header header
	// fields are one cell's. The first has the text between two cells.
	fields []field
	// columnFirst is for a list under "column,row".
	columnFirst bool
	// digits is the length to which zeros fill a number, as in "007".
	digits int
	tail   string
}

// field is the text before a number, and the width to which spaces then fill it.
type field struct {
	before string
	width  int
}

var integerPattern = lazy.Regexp(`-?\d+`)

// numbersIn finds the numbers that are outside comments.
func numbersIn(text string) []token {
	var numbers []token
	offset := 0
	for line := range strings.Lines(text) {
		if !isComment(strings.TrimSuffix(line, "\n")) {
			for _, at := range integerPattern().FindAllStringIndex(line, -1) {
				numbers = append(numbers, token{offset + at[0], offset + at[1]})
			}
		}
		offset += len(line)
	}
	return numbers
}

// plain is a number without leading zeros.
func (t token) plain(text string) string {
	return strings.TrimLeft(text[t.start:t.end-1], "0") + text[t.end-1:t.end]
}

// valuesOf lists the numbers of plain cells in the order that the style gives them.
func (s *listStyle) valuesOf(cells string) []string {
	values := strings.Fields(cells)
	for i := 0; s.columnFirst && i < len(values); i += len(s.fields) {
		values[i], values[i+1] = values[i+1], values[i]
	}
	return values
}

// learnList returns nil unless the text's last numbers are the cells.
func learnList(text, plain string, f Format, g engine.Grid) body {
	q, cells := takeHeader(plain, f)
	q[cellCount] = strings.Count(cells, "\n")
	s := &listStyle{format: f, fields: make([]field, 2+min(g.Layers, 1))}
	numbers := numbersIn(text)
	numbers = numbers[max(len(numbers)-q[cellCount]*len(s.fields), 0):]
	areCells := func() bool {
		return slices.EqualFunc(numbers, s.valuesOf(cells), func(n token, v string) bool { return n.plain(text) == v })
	}
	s.columnFirst = !areCells()
	if len(numbers) == 0 || !areCells() {
		return nil
	}
	head := text[:numbers[0].start]
	s.tail = text[numbers[len(numbers)-1].end:]
	for i := range s.fields {
		s.fields[i] = learnField(text, numbers, i, len(s.fields))
	}
	if q[cellCount] == 1 {
		s.fields[0] = field{before: lineBreakBetween(head, s.tail)}
	}
	if s.fields[0].width > 0 {
		head = strings.TrimRight(head, " ")
	}
	for _, n := range numbers {
		if len(n.plain(text)) < n.end-n.start {
			s.digits = n.end - n.start
		}
	}
	h, ok := learnHeader(head, f, q)
	if !ok {
		return nil
	}
	s.header = h
	return s
}

// learnField finds how one of each cell's numbers is set off: by the same text
// every time, as in "1, 3", or in a column, as in "    1   11".
func learnField(text string, numbers []token, first, each int) field {
	var spaced, aligned tally[field]
	for i := first; i < len(numbers); i += each {
		if i == 0 {
			continue
		}
		gap := text[numbers[i-1].end:numbers[i].start]
		before := strings.TrimRight(gap, " ")
		spaced.add(field{before: gap})
		aligned.add(field{before, numbers[i].end - numbers[i-1].end - len(before)})
	}
	lead := aligned.votes[aligned.usual] - spaced.votes[spaced.usual]
	// Where all numbers are equally long, only several spaces suggest a column.
	if lead > 0 || lead == 0 && strings.HasSuffix(spaced.usual.before, "  ") {
		return aligned.usual
	}
	return spaced.usual
}

func (s *listStyle) respell(plain string) string {
	q, cells := takeHeader(plain, s.format)
	q[cellCount] = strings.Count(cells, "\n")
	head := s.header.spell(q)
	if cells == "" {
		// With no cell, what would open and close its line goes too.
		closing, opening, _ := strings.Cut(s.fields[0].before, "\n")
		return strings.TrimSuffix(head, opening) + strings.TrimPrefix(strings.TrimPrefix(s.tail, closing), "\n")
	}
	text := []byte(head)
	for i, value := range s.valuesOf(cells) {
		f := s.fields[i%len(s.fields)]
		if i > 0 {
			text = append(text, f.before...)
		}
		if value[0] != '-' {
			value = strings.Repeat("0", max(s.digits-len(value), 0)) + value
		}
		padding := max(f.width-len(value), 0)
		if len(text) > 0 && f.before == "" {
			// A number that fills its column must not run into the one before.
			padding = max(padding, 1)
		}
		text = append(append(text, strings.Repeat(" ", padding)...), value...)
	}
	return string(text) + s.tail
}
