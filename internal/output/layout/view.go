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
	// "*. .. | ." becomes "*....".
	tight bool
	shape reshaping
}

// reshaping is a way to deal a text into other lines, so that each is one row.
type reshaping uint8

const (
	asPrinted reshaping = iota
	// listsApart gives each innermost list one line, however it was nested or wrapped: "[[0, 1], [1, 0]]".
	listsApart
	// halvesApart makes two lines of one that is drawn in half blocks: "▀▄▄ █".
	halvesApart
	// twinsTogether makes one line of two that are the same, for cells two lines high.
	twinsTogether
	// itemsApart gives each item of a list a line, for a board that is a list of rows: "['.*.', '*..']".
	itemsApart
	// panelsApart puts blocks of text that stand side by side one under another: "*...   .*..".
	panelsApart
	// triangleBare keeps only the live cells of boards of one row: "Gen 2:   ##..#".
	triangleBare
)

// page is a text under a view.
type page struct {
	lines []string
	// origin has the number in screen.Lines of each line, or is nil for the same.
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
	if v.coloured && t.lines.Coloured == nil {
		return false
	}
	hasSpacer := func(line string) bool { return strings.ContainsAny(line, blanks+bars) }
	if v.tight && v.shape == asPrinted && !slices.ContainsFunc(t.lines.Plain, hasSpacer) {
		return false
	}
	has, done := t.shapes[v.shape]
	if !done {
		for i := 0; i < len(t.lines.Plain) && !has; i++ {
			has = v.shape == asPrinted || t.lines.Plain[i] != "" && v.shape.showsAt(t.lines.Plain, i)
		}
		t.shapes[v.shape] = has
	}
	return has
}

// showsAt reports whether a line is a sign that the reshaping may help.
func (r reshaping) showsAt(lines []string, i int) bool {
	line := lines[i]
	holds := func(s string) bool { return strings.Contains(line, s) }
	opensList := strings.HasSuffix(line, "[")
	switch r {
	case listsApart:
		return opensList || slices.ContainsFunc([]string{"[[", "[ [", "{{"}, holds)
	case halvesApart:
		return holds("▀") || holds("▄")
	case twinsTogether:
		// The line ends two different pairs of twins.
		endsTwins := func(i int) bool { return i > 0 && lines[i] == lines[i-1] }
		return endsTwins(i) && endsTwins(i-2) && line != lines[i-2]
	case itemsApart:
		return opensList || strings.ContainsAny(line, "[{") && strings.Count(line, ",") > 1
	case panelsApart:
		// The line is the third in a row to have a gutter.
		hasGutter := func(i int) bool { return i >= 0 && len(panelsOf(lines[i])) > 1 }
		return hasGutter(i) && hasGutter(i-1) && hasGutter(i-2)
	}
	return true
}

// page returns the text under a view.
func (t *Text) page(v view) page {
	if p, done := t.views[v]; done {
		return p
	}
	p := page{lines: t.lines.Plain}
	switch {
	case v.tight:
		loose := t.page(view{coloured: v.coloured, shape: v.shape})
		p = page{lines: make([]string, len(loose.lines)), origin: loose.origin}
		for i, line := range loose.lines {
			p.lines[i] = strings.Map(dropSpacer, line)
		}
	case v.shape == listsApart:
		p = splitLists(t.lines.Plain)
	case v.shape == itemsApart:
		p = splitItems(t.page(view{shape: listsApart}))
	case v.shape == panelsApart:
		p = splitPanels(t.lines.Plain)
	case v.shape == triangleBare:
		p = bareTriangle(t.lines.Plain)
	case v.shape == halvesApart:
		p = splitHalves(t.lines.Plain)
	case v.shape == twinsTogether:
		p = joinTwins(t.lines.Plain)
	case v.coloured && t.lines.Coloured != nil:
		p.lines = t.lines.Coloured
	}
	t.views[v] = p
	return p
}

func dropSpacer(r rune) rune {
	if isSpacer(r) {
		return -1
	}
	return r
}
