package pattern

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var (
	rleHeaderStart = lazy.Regexp(`(?i)^x[ \t]*=`)
	rleHeader      = lazy.Regexp(`(?i)^x\s*=\s*(\d+)\s*[,;]?\s*y\s*=\s*(\d+)\s*[,;]?\s*(?:rule\s*=\s*(.*))?$`)
	rlePosition    = lazy.Regexp(`(?i)\bPos\s*=\s*(?:([-+]?\d+)\s*,\s*([-+]?\d+)(?:\s|$))?`)
	// rleRuns finds cells on the header's line, where YAML's folding puts them.
	rleRuns = lazy.Regexp(`\s(?:[\dbo.A-X]*[$!]|[\db]*o[\dbo]*(?:\s|$)|[\dbo.A-X]{40})`)
	// Without a header, RLE shows by a $, a closing !, or a count beside b and o.
	rleBare = lazy.Regexp(`^(?:(?:\d*[bo.A-X])*\d*\$[\dbo.A-X$]*(?:!.*)?|(?:\d*[bo])+!|\d*A!|` +
		`[\dbo]*[2-9]\d*[bo][\dbo]*)$`)
)

// findHeader returns the offset of the line "x = ...", or -1. Comments and a
// title may come before it.
func findHeader(text []byte) int {
	const mostTitles = 20 // more than a paragraph pasted from a web page
	offset, titles := 0, 0
	for line := range bytes.Lines(text) {
		trimmed := bytes.TrimSpace(line)
		if rleHeaderStart().Match(trimmed[:min(len(trimmed), sniffBytes)]) {
			return offset
		}
		if len(trimmed) > 0 && trimmed[0] != '#' && trimmed[0] != '`' {
			titles++
			isWords := len(trimmed) <= sniffBytes && !rleBare().Match(trimmed) && isTitle(string(trimmed))
			if titles > mostTitles || !isWords {
				break
			}
		}
		offset += len(line)
	}
	return -1
}

func isRLE(text []byte) bool {
	if findHeader(text) >= 0 {
		return true
	}
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' {
			return rleBare().Match(line[:min(len(line), sniffBytes)])
		}
	}
	return false
}

func readRLE(text []byte, _ Options) (*Pattern, error) {
	r, err := scanRLE(text)
	if err == nil {
		err = r.checkCase()
	}
	if err != nil {
		return nil, err
	}
	return r.p, nil
}

// scanRLE returns the reader that has read all of the text.
func scanRLE(text []byte) (*runReader, error) {
	p := &Pattern{Format: RLE, anchor: centred, framed: true}
	header := findHeader(text)
	offset, number := 0, 0
	for raw := range bytes.Lines(text) {
		number++
		line := bytes.TrimSpace(raw)
		var err error
		switch {
		case offset == header:
			if at := rleRuns().FindIndex(raw); at != nil {
				if err := p.readRLEHeader(strings.TrimSpace(string(raw[:at[0]])), number); err != nil {
					return nil, err
				}
				return p.readRuns(text, offset+at[0])
			}
			err = p.readRLEHeader(string(line), number)
		case len(line) == 0:
		case line[0] == '#', bytes.HasPrefix(line, []byte("```")):
			err = p.readRLEComment(string(line), number)
		case offset < header:
			p.noteTitle(number, string(line))
		default:
			return p.readRuns(text, offset)
		}
		if err != nil {
			return nil, err
		}
		offset += len(raw)
	}
	if header < 0 {
		return nil, errEmpty()
	}
	return nil, errorAt(number, 0,
		"no cells follow the RLE header; the file may have been cut short (an empty pattern is written \"!\")")
}

func (p *Pattern) readRLEHeader(line string, number int) error {
	m := rleHeader().FindStringSubmatch(line)
	if m == nil {
		return errorAt(number, 0, "the RLE header %s should look like \"x = 3, y = 3, rule = B3/S23\"", quote(line))
	}
	var fits [2]bool
	p.Columns, fits[0] = coordinate(m[1])
	p.Rows, fits[1] = coordinate(m[2])
	if !fits[0] || !fits[1] {
		return tooFar(number, 0)
	}
	// Golly cannot centre a pattern without a size, so starts it at the grid's corner.
	if p.anchor == centred && min(p.Rows, p.Columns) == 0 {
		p.anchor = topLeft
	}
	if rule := strings.TrimRight(m[3], ",; \t"); rule != "" {
		p.Rule = rule
	}
	return nil
}

func (p *Pattern) readRLEComment(line string, number int) error {
	if rule, ok := strings.CutPrefix(line, "#r "); ok && p.Rule == "" && strings.Contains(rule, "/") {
		p.Rule = strings.TrimSpace(rule)
	}
	if !strings.HasPrefix(strings.ToUpper(line), "#CXRLE") {
		return nil
	}
	m := rlePosition().FindStringSubmatch(line)
	if m == nil {
		return nil
	}
	if m[1] == "" {
		return errorAt(number, 0, "the position should look like \"Pos=-3,5\"")
	}
	x, xFits := coordinate(m[1])
	y, yFits := coordinate(m[2])
	if !xFits || !yFits {
		return tooFar(number, 0)
	}
	p.anchor, p.position = positioned, engine.Point{Row: y, Column: x}
	return nil
}

// coordinate parses a signed decimal number, and reports whether it is one
// within the limit.
func coordinate(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && -maxCoordinate <= n && n <= maxCoordinate
}
