package observe

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Text is a program's output as the lines that a person would have seen. It is
// not safe for concurrent use.
type Text struct {
	plain []string
	// coloured is plain with a rune of its own for each glyph in each colour, or
	// nil where nothing has a colour.
	coloured []string
	views    map[view]page
}

// NewText takes any bytes.
func NewText(data []byte) *Text {
	text := decode(data)
	t := &Text{views: map[view]page{}}
	if strings.ContainsAny(text, "\x1b\b\f") {
		t.plain, t.coloured = display(text)
	} else if text != "" {
		t.plain = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	return t
}

// String returns the text without escape sequences, with LF for line ends.
func (t *Text) String() string { return strings.Join(t.plain, "\n") }

// decode returns UTF-8 with LF for line ends, and no control character but tab,
// escape, backspace and form feed. A byte that is not UTF-8 is taken for the
// Windows console's, where programs get their solid blocks from.
func decode(data []byte) string {
	onlyCR, legacy := bytes.IndexByte(data, '\n') < 0, isLegacy(data)
	var out strings.Builder
	out.Grow(len(data))
	for i := 0; i < len(data); {
		r, n := rune(data[i]), 1
		if r >= utf8.RuneSelf {
			if r, n = utf8.DecodeRune(data[i:]); n == 1 || legacy {
				r, n = charmap.CodePage437.DecodeByte(data[i]), 1
			}
		}
		i += n
		switch {
		case r >= ' ' && r < unicode.MaxASCII, r == '\n', r == '\t', r == '\x1b', r == '\b', r == '\f':
			out.WriteByte(byte(r))
		case r == '\r':
			midLine := out.Len() > 0 && !strings.HasSuffix(out.String(), "\n")
			if onlyCR || midLine && (i == len(data) || data[i] != '\r' && data[i] != '\n') {
				out.WriteByte('\n')
			}
		case r == '\a', unicode.In(r, unicode.Variation_Selector, unicode.Cf):
		case r == 0, r == '\u2800', unicode.Is(unicode.Zs, r):
			// A cell of a char array that was never set prints as NUL.
			out.WriteByte(' ')
		case r < ' ':
			// The Windows console shows these as faces and card suits.
			out.WriteRune('\u2400' + r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isLegacy reports whether what is UTF-8 in the data is so by chance, as a solid
// block followed by a shaded one is.
func isLegacy(data []byte) bool {
	if utf8.Valid(data) {
		return false
	}
	balance := 0
	for len(data) > 0 {
		r, n := utf8.DecodeRune(data)
		if data = data[n:]; r >= utf8.RuneSelf {
			balance += [...]int{1: 4, 2: -1, 3: -4, 4: -4}[n]
		}
	}
	return balance > 0
}

// view is a way of looking at a text that makes its rows regular.
type view struct {
	// coloured tells glyphs apart by their colour too.
	coloured bool
	// tight drops the blanks, for cells that are all visible but unevenly spaced.
	tight bool
	shape reshaping
}

type reshaping uint8

const (
	asPrinted reshaping = iota
	// listsApart gives each innermost list one line, however it was nested or wrapped.
	listsApart
	// halvesApart makes two lines of one that is drawn in half blocks.
	halvesApart
	// twinsTogether makes one line of two that are the same, for cells two lines high.
	twinsTogether
)

// page is a text under a view.
type page struct {
	lines []string
	// origin has the number in Text.plain of each line, or is nil for the same.
	origin []int
}

func (p page) source(line int) int {
	if p.origin == nil {
		return line
	}
	return p.origin[line]
}

func (p page) emptyLines() int {
	n := 0
	for _, line := range p.lines {
		n += rank(isBlank(line))
	}
	return n
}

func (p *page) add(line string, origin int) {
	p.lines, p.origin = append(p.lines, line), append(p.origin, origin)
}

// offers reports whether the view shows anything that a simpler one does not.
func (t *Text) offers(v view) bool {
	if v.coloured && t.coloured == nil {
		return false
	}
	for i, line := range t.plain {
		switch v.shape {
		case twinsTogether:
			if i > 2 && line == t.plain[i-1] && line != t.plain[i-2] && t.plain[i-2] == t.plain[i-3] {
				return true
			}
		case asPrinted:
			return true
		case listsApart:
			if strings.Contains(line, "[[") || strings.Contains(line, "[ [") || strings.Contains(line, "{{") || strings.HasSuffix(line, "[") {
				return true
			}
		case halvesApart:
			if strings.ContainsAny(line, "▀▄") {
				return true
			}
		}
	}
	return false
}

func (t *Text) page(v view) page {
	if p, done := t.views[v]; done {
		return p
	}
	p := page{lines: t.plain}
	switch {
	case v.tight:
		loose := t.page(view{coloured: v.coloured, shape: v.shape})
		p = page{lines: make([]string, len(loose.lines)), origin: loose.origin}
		for i, line := range loose.lines {
			p.lines[i] = strings.Map(dropBlank, line)
		}
	case v.shape == listsApart:
		p = splitLists(t.plain)
	case v.shape == halvesApart:
		p = splitHalves(t.plain)
	case v.shape == twinsTogether:
		p = joinTwins(t.plain)
	case v.coloured && t.coloured != nil:
		p.lines = t.coloured
	}
	t.views[v] = p
	return p
}

const blanks = " \t"

func isBlank(s string) bool { return strings.TrimLeft(s, blanks) == "" }

func dropBlank(r rune) rune {
	if r == ' ' || r == '\t' {
		return -1
	}
	return r
}

// splitLists keeps the innermost lists, and the lines outside all lists.
func splitLists(lines []string) page {
	var p page
	var list strings.Builder
	open := false
	for i, line := range lines {
		if !open && !strings.ContainsAny(line, "[]{}") {
			p.add(line, i)
			continue
		}
		if open {
			line = " " + strings.TrimLeft(line, blanks)
		}
		for _, r := range line {
			switch {
			case r == '[' || r == '{':
				list.Reset()
				open = true
			case open && (r == ']' || r == '}'):
				p.add("["+list.String()+"]", i)
				open = false
			case open:
				list.WriteRune(r)
			}
		}
	}
	return p
}

func splitHalves(lines []string) page {
	upper, lower := strings.NewReplacer("▀", "█", "▄", " "), strings.NewReplacer("▀", " ", "▄", "█")
	var p page
	for i, line := range lines {
		p.add(upper.Replace(line), i)
		if line != "" {
			p.add(lower.Replace(line), i)
		}
	}
	return p
}

// joinTwins leaves an empty line for one that has no twin, and so is no row.
func joinTwins(lines []string) page {
	var p page
	for i := 0; i < len(lines); i++ {
		if i+1 < len(lines) && lines[i] == lines[i+1] {
			p.add(lines[i], i)
			i++
		} else {
			p.add("", i)
		}
	}
	return p
}
