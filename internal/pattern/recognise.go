package pattern

import (
	"slices"
	"strings"
)

// look is what one line of data appears to be.
type look uint8

const (
	// numeric could only be part of a list, or a size.
	numeric look = iota
	// narrow is a few 0s and 1s: a cell of a list, or a row of a thin picture.
	narrow
	// digits is a row of 0s and 1s.
	digits
	// drawing is a row in other glyphs.
	drawing
)

func lookOf(l line, o Options) look {
	text := head(l.text)
	fields := splitFields(text)
	if len(text) < len(l.text) && len(fields) > 1 {
		fields = fields[:len(fields)-1]
	}
	single := 0
	for _, field := range fields {
		if _, ok := digitCell(field); ok {
			single++
		}
	}
	switch {
	case single == len(fields) && slices.ContainsFunc([]string{",,1", ";;1", "\t\t1"}, func(s string) bool { return strings.Contains(text, s) }):
		return drawing
	case single == len(fields) && single <= 2+min(o.Grid.Layers, 1):
		return narrow
	case single == len(fields), len(fields) == 1 && strings.Trim(fields[0], "01") == "":
		return digits
	case strings.Contains(text, "*") && strings.Trim(text, "0123456789 |:.-*") == "":
		return drawing
	case strings.ContainsAny(text, "23456789"), isNumeric(line{text: text}):
		return numeric
	}
	return drawing
}

// readPlain reads a text that does not declare its format. Most of its lines
// decide, so that a slip in one of them is reported in the right format's terms.
func readPlain(text []byte, o Options) (*Pattern, error) {
	s, err := readSheet(text, o)
	if err != nil {
		return nil, err
	}
	var seen [drawing + 1]int
	var first line
	rows, uniform := 0, true
	for _, l := range s.data {
		if l.blank() {
			continue
		}
		if rows == 0 {
			first = l
		}
		rows++
		uniform = uniform && len(splitFields(head(l.text))) == len(splitFields(head(first.text)))
		// Up to three lines may be a size.
		if kind := lookOf(l, o); rows > 3 || kind >= digits || seen[digits]+seen[drawing] > 0 || kind == narrow {
			seen[kind]++
		}
		if rows == 10_000 {
			break
		}
	}
	switch {
	case rows == 0:
		return nil, s.empty()
	case s.labelled, seen[drawing] > 0 && seen[drawing]+seen[digits] > seen[numeric]:
		return s.readPicture(o)
	case seen[digits] > seen[numeric]+seen[narrow] && lookOf(s.last(), o) == digits && !o.ZeroBased:
		return s.readPicture(o)
	case seen[digits] == rows, seen[narrow] == rows && uniform:
		return s.readZerosAndOnes(first, rows, o)
	}
	return s.readList(o)
}

func (s sheet) last() line {
	for i := len(s.data) - 1; i >= 0; i-- {
		if !s.data[i].blank() {
			return s.data[i]
		}
	}
	return line{}
}

// readZerosAndOnes decides a text that is as good a list as it is a picture.
func (s sheet) readZerosAndOnes(first line, rows int, o Options) (*Pattern, error) {
	fields := splitFields(first.text)
	switch {
	case o.Grid.Rows == rows && o.Grid.Columns == len(fields) && !o.ZeroBased:
		return s.readPicture(o)
	case lookOf(first, o) == narrow && (o.ZeroBased || rows == 1 && (len(fields) == 1 || !strings.Contains(first.text, "0"))):
		return s.readList(o)
	}
	return nil, errorAt(first.number, 0, "these 0s and 1s may be a picture or a list of cells; give `format: picture`, or `format: pairs` with `base: 0`")
}
