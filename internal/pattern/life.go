package pattern

import (
	"bytes"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// This file reads the older formats of pattern collections: .cells, and the
// two that are called Life and a version.

func isCells(text []byte) bool { return bytes.HasPrefix(bytes.TrimLeft(text, " \t\n"), []byte("!")) }

func readCells(text []byte, _ Options) (*Pattern, error) {
	lines, err := splitLines(text)
	if err != nil {
		return nil, err
	}
	isRemark := func(l line) bool { return strings.HasPrefix(strings.TrimSpace(l.text), "!") }
	// A blank line is a row, but not above a comment that heads the file.
	if first := slices.IndexFunc(lines, func(l line) bool { return filled(l) && !isRemark(l) }); first >= 0 {
		for first > 0 && !isRemark(lines[first-1]) {
			first--
		}
		lines = lines[first:]
	}
	lines = slices.DeleteFunc(lines, isRemark)
	if !slices.ContainsFunc(lines, filled) {
		return nil, errEmpty()
	}
	d := picture{p: &Pattern{Format: Cells, framed: true}, o: Options{Format: Cells}, rows: trimBlankEnd(lines)}
	return d.read(d.findRows, d.settleColumns, d.draw)
}

var lifeVersion = lazy.Regexp(`(?im)^[ \t]*#[ \t]*Life[ \t]*1\.0([56])`)

func versionOf(text []byte) string {
	if m := lifeVersion().FindSubmatch(text[:min(len(text), sniffBytes)]); m != nil {
		return string(m[1])
	}
	return ""
}

var blockStart = lazy.Regexp(`(?m)^#P[ \t]+-?\d+[ \t]+-?\d+[ \t]*$`)

func isLife105(text []byte) bool {
	return versionOf(text) == "5" || versionOf(text) == "" && blockStart().Match(text[:min(len(text), 8*sniffBytes)])
}

func isLife106(text []byte) bool { return versionOf(text) == "6" }

func readLife105(text []byte, _ Options) (*Pattern, error) {
	p, lines, err := startLife(Life105, text)
	if err != nil {
		return nil, err
	}
	var cells []mark
	var at span
	var skipped line
	for _, l := range lines {
		l.text = strings.TrimRight(l.text, " \t")
		switch tag, rest := cutTag(l.text); {
		case tag == "P":
			x, y, err := readXY(line{l.number, rest}, true)
			if err != nil {
				return nil, err
			}
			at, skipped = span{row: y, column: x}, line{}
		case tag == "N" && rest == "":
			p.Rule = "B3/S23"
		case tag == "R":
			p.Rule = rest
		case strings.HasPrefix(strings.TrimSpace(l.text), "#"):
		case l.text == "":
			skipped = l
		case skipped.number > 0 && (len(p.spans) > 0 || at != span{}):
			return nil, errorAt(skipped.number, 0,
				"this blank line may be a row of dead cells or only layout; remove it, or put a dot on it")
		default:
			if cells, err = appendGlyphs(cells[:0], l); err != nil {
				return nil, err
			}
			at.line, skipped = int32(l.number), line{}
			if err := p.addRow(cells, at); err != nil {
				return nil, err
			}
			at.row++
		}
	}
	p.fitToCells()
	return p, nil
}

// cutTag splits a line such as "#P 1 2" into its letter, in upper case, and the rest.
func cutTag(text string) (tag, rest string) {
	text = strings.TrimSpace(text)
	startsWord := len(text) > 2 && !strings.ContainsAny(text[2:3], " \t-0123456789")
	if len(text) < 2 || text[0] != '#' || startsWord {
		return "", ""
	}
	return strings.ToUpper(text[1:2]), strings.TrimSpace(text[2:])
}

func readLife106(text []byte, _ Options) (*Pattern, error) {
	p, lines, err := startLife(Life106, text)
	if err != nil {
		return nil, err
	}
	for _, l := range lines {
		if tag, rest := cutTag(l.text); tag == "R" {
			p.Rule = rest
		}
		isHeading := strings.ContainsAny(l.text, "xX") && slices.Equal(axesOf(l.text), []axis{xAxis, yAxis})
		if l.blank() || isHashLine(l.text) || isHeading {
			continue
		}
		x, y, err := readXY(l, false)
		if err != nil {
			return nil, err
		}
		if err := p.add(span{bits: 1, row: y, column: x, line: int32(l.number), state: engine.Alive}); err != nil {
			return nil, err
		}
	}
	p.fitToCells()
	return p, nil
}

// startLife returns the lines that follow the version, and passes over a title above it.
func startLife(f Format, text []byte) (*Pattern, []line, error) {
	lines, err := splitLines(text)
	if err != nil {
		return nil, nil, err
	}
	if !slices.ContainsFunc(lines, filled) {
		return nil, nil, errEmpty()
	}
	p := &Pattern{Format: f, anchor: positioned}
	versioned := versionOf(text) != ""
	isAbove := func(l line) bool { return l.blank() || !isHashLine(l.text) && isTitle(l.text) }
	for versioned && len(lines) > 0 && isAbove(lines[0]) {
		if filled(lines[0]) {
			p.noteTitle(lines[0].number, lines[0].text)
		}
		lines = lines[1:]
	}
	return p, lines, nil
}

func readXY(l line, optional bool) (x, y int32, err error) {
	numbers, fault := scanNumbers(nil, l)
	switch {
	case fault != nil:
		return 0, 0, fault
	case len(numbers) == 0 && optional:
		return 0, 0, nil
	case len(numbers) != 2:
		return 0, 0, errorAt(l.number, 0, "this line has %s, but a position is x (the column) and y (the row)",
			message.Count(len(numbers), "number", "numbers"))
	}
	return numbers[0].value, numbers[1].value, nil
}

// fitToCells makes the extent the box around the cells, which keep their coordinates.
func (p *Pattern) fitToCells() {
	if box, ok := p.bounds(); ok {
		p.corner, p.position = box.Min, box.Min
		p.Rows, p.Columns = box.Max.Row-box.Min.Row+1, box.Max.Column-box.Min.Column+1
	}
}
