package pattern

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// reading is what one format makes of a sheet. Without a pattern, the sheet is not in that format.
// With both a pattern and an error, it is in that format but has a fault.
type reading struct {
	*Pattern
	err error
}

// readUnmarked tries every list and picture format, and accepts the sheet if those that can read it agree.
// A reading that is just the size of the grid outranks the rest.
func readUnmarked(s sheet, o Options) (*Pattern, error) {
	if !slices.ContainsFunc(s.data, filled) {
		return nil, s.empty()
	}
	s.drawn = s.isDrawn(o)
	var readings []reading
	var whyNot error
	for _, c := range codecs {
		if c.readSheet == nil {
			continue
		}
		p, err := c.readSheet(s, c.name, o)
		if p != nil {
			readings = append(readings, reading{p, err})
		}
		whyNot = cmp.Or(whyNot, err)
	}
	if len(readings) == 0 {
		return nil, cmp.Or(whyNot, error(errorAt(0, 0, "the seed is neither a list nor a picture; give its `format`")))
	}
	chosen := readings[max(slices.IndexFunc(readings, func(r reading) bool { return r.isSizeOf(o) }), 0)]
	for _, other := range readings {
		switch {
		case slices.Equal(other.spans, chosen.spans) && (other.err == nil) == (chosen.err == nil):
		case chosen.isSizeOf(o) && !other.isSizeOf(o):
			chosen.note("this was read as %s, which gives the grid's size; if that is wrong, give `format: %s`",
				chosen.Format, other.Format)
		case other.Pattern != chosen.Pattern:
			return nil, errorAt(s.data[slices.IndexFunc(s.data, filled)].number, 0,
				"this may be %s or %s, which give different cells; give `format: %[1]s` or `format: %[2]s`, "+
					"and `base: 0` for a list that counts from 0", chosen.Format, other.Format)
		}
	}
	return chosen.Pattern, chosen.err
}

func (p *Pattern) isSizeOf(o Options) bool {
	return p.framed && p.Rows == o.Grid.Rows && p.Columns == o.Grid.Columns
}

// isDrawn reports whether the sheet is mostly rows of a picture. A slip in one line
// is then reported in a picture's terms, and "0110" is not the number 110.
func (s sheet) isDrawn(o Options) bool {
	const enough = 10_000 // lines to judge by
	var seen [rowLine + 1]int
	last := eitherLine
	for _, l := range s.data[:min(len(s.data), enough)] {
		if filled(l) {
			last = kindOf(head(l.text), o)
			seen[last]++
		}
	}
	// A picture may start with a size, of a number to a line, but only a slip ends it with numbers.
	needed := max(seen[listLine]-o.cellNumbers(), 0)
	if last == listLine {
		needed = 2 * seen[listLine]
	}
	return s.labelled || seen[rowLine] > needed
}

// lineKind is what one line of a sheet can be part of.
type lineKind uint8

const (
	listLine   lineKind = iota // "2 3"
	eitherLine                 // "0 1"
	rowLine                    // "..*", "0110", "0 1 1" or ",,1"
)

func kindOf(text string, o Options) lineKind {
	fields := splitFields(text)
	allDigitCells := !slices.ContainsFunc(fields, isNotDigitCell)
	switch {
	case strings.Contains(text, "*"), oneAfterEmptyField().MatchString(text):
		return rowLine
	case allDigitCells && len(fields) <= o.cellNumbers():
		return eitherLine
	case allDigitCells, len(fields) == 1 && strings.Trim(fields[0], "01") == "":
		return rowLine
	case strings.ContainsAny(text, "23456789"), isNumeric(text):
		return listLine
	}
	return rowLine
}

var oneAfterEmptyField = lazy.Regexp(`^[1 ,;\t]*(?:, ?, ?|; ?; ?|\t\t)1[1 ,;\t]*$`)

// isThinPicture reports whether lines such as "0 1" make a picture as well as a list.
func (s sheet) isThinPicture(o Options) bool {
	last := lastFilled(s.data)
	width := len(splitFields(head(last.text)))
	isUnlike := func(l line) bool {
		fields := splitFields(head(l.text))
		return filled(l) && (len(fields) != width || slices.ContainsFunc(fields, isNotDigitCell))
	}
	isOneCell := last == s.data[slices.IndexFunc(s.data, filled)] && !strings.Contains(last.text, "0")
	namesAxes := slices.ContainsFunc(s.titles, func(l line) bool { return len(axesOf(l.text)) > 0 })
	isList := o.ZeroBased || isOneCell || namesAxes
	return !isList && !slices.ContainsFunc(s.data, isUnlike)
}
