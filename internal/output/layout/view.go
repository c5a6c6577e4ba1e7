package layout

import (
	"slices"
	"strings"
)

// view is a way of looking at a text that makes its rows regular.
type view struct {
	// coloured tells glyphs apart by their colour too.
	coloured bool
	// tight drops the blanks and bars, for cells that are all visible but unevenly spaced.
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
	// itemsApart gives each item of a list a line, for a board that is a list of rows.
	itemsApart
	// panelsApart puts blocks of text that stand side by side one under another.
	panelsApart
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
		n += oneIf(isBlank(line))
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
	if v.tight && v.shape == asPrinted && !slices.ContainsFunc(t.plain, func(line string) bool { return strings.ContainsAny(line, blanks+bars) }) {
		return false
	}
	has, done := t.shapes[v.shape]
	if !done {
		for i := 0; i < len(t.plain) && !has; i++ {
			has = v.shape == asPrinted || t.plain[i] != "" && v.shape.showsAt(t.plain, i)
		}
		t.shapes[v.shape] = has
	}
	return has
}

// showsAt reports whether a line is a sign that the reshaping may help.
func (r reshaping) showsAt(lines []string, i int) bool {
	line := lines[i]
	switch r {
	case listsApart:
		return strings.Contains(line, "[[") || strings.Contains(line, "[ [") || strings.Contains(line, "{{") || strings.HasSuffix(line, "[")
	case halvesApart:
		return strings.Contains(line, "▀") || strings.Contains(line, "▄")
	case twinsTogether:
		return i > 2 && line == lines[i-1] && line != lines[i-2] && lines[i-2] == lines[i-3]
	case itemsApart:
		return strings.ContainsAny(line, "[{") && strings.Count(line, ",") > 1 || strings.HasSuffix(line, "[")
	case panelsApart:
		return i > 1 && len(panelsOf(line)) > 1 && len(panelsOf(lines[i-1])) > 1 && len(panelsOf(lines[i-2])) > 1
	}
	return true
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
			p.lines[i] = strings.Map(dropSpacer, line)
		}
	case v.shape == listsApart:
		p = splitLists(t.plain)
	case v.shape == itemsApart:
		p = splitItems(t.page(view{shape: listsApart}))
	case v.shape == panelsApart:
		p = splitPanels(t.plain)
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

// bars are drawn between cells, groups of cells and boards.
const bars = "|│║┃"

func dropSpacer(r rune) rune {
	if strings.ContainsRune(bars, r) {
		return -1
	}
	return dropBlank(r)
}
