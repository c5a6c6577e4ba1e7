package layout

import (
	"slices"
	"strings"
)

// groups returns the rows of a page, grouped where nothing stands between them.
func (f finder) groups(p page, s size) [][]row {
	rows := f.rows(p, s)
	var groups [][]row
	start := 0
	for i := range rows {
		if i == len(rows)-1 || !f.continues(rows[i], rows[i+1], 0) {
			groups, start = append(groups, rows[start:i+1:i+1]), i+1
		}
	}
	return groups
}

// rows returns every line of a page that the layout can read as a row.
func (f finder) rows(p page, s size) []row {
	// Rows are large, and append's own slow growth would copy a long series of them many times over.
	const growth = 7
	// A prompt with the first row behind it may be followed by a rule, and only then the second row.
	const promptReach = 2
	var rows []row
	add := func(r row, at int) {
		r.at, r.line = at, p.source(at)
		r.spare = f.isSpare(r, p, s)
		if len(rows) == cap(rows) {
			rows = slices.Grow(rows, min(max(growth*len(rows), s.rows), len(p.lines)-at))
		}
		rows = append(rows, r)
	}
	scratch := make([]byte, 0, s.columns)
	mayFollowPrompt := !f.bare() && s.rows > 1
	firstUnread := 0
	for at := range p.lines {
		r, ok := f.rowAt(p, at, rows, s, scratch)
		if !ok {
			continue
		}
		for above := at - 1; mayFollowPrompt && above >= max(firstUnread, at-promptReach); above-- {
			if first, ok := f.readPrompted(p.lines[above], s.columns, scratch); ok && f.leadsTo(first, r) {
				add(first, above)
				break
			}
		}
		add(r, at)
		firstUnread = at + 1
	}
	return rows
}

// rowAt tries each way in which a line can be a row, given the rows found above it.
func (f finder) rowAt(p page, at int, above []row, s size, scratch []byte) (row, bool) {
	// On a narrower board, "0 1 2 3" may be a row of states and no ruler.
	const narrowestRuler = 5
	line := p.lines[at]
	r, ok := f.read(line, s.columns, scratch)
	if ok {
		isRuler := f.digits && s.columns >= narrowestRuler && rulerStart(line, s.columns) >= 0
		return r, !isRuler
	}
	if len(above) > 0 {
		r, ok = f.readOverflow(line, above[len(above)-1], s.columns, scratch)
	}
	if !ok && f.remarks {
		r, ok = f.readRemarked(line, s.columns, scratch)
	}
	if !ok && s.rows == 1 && !f.trimmed {
		r, ok = f.readPrompted(line, s.columns, scratch)
	}
	if !ok && f.bare() && f.isRuleBetweenRows(p, at) {
		r, ok = f.read("", s.columns, scratch)
		r.rule = true
	}
	return r, ok
}

// isRuleBetweenRows reports whether a line without cells comes again two lines away, as
// "---+---+---" does when it follows every row. Among bare rows it is as good as an empty line.
func (f finder) isRuleBetweenRows(p page, at int) bool {
	sameAt := func(other int) bool { return other >= 0 && other < len(p.lines) && p.lines[other] == p.lines[at] }
	return (sameAt(at-2) || sameAt(at+2)) && !strings.ContainsFunc(p.lines[at], f.isInk)
}

// leadsTo reports whether the label of a row behind a prompt suits that of the next row. A trimmed
// row must count up, or else the title "Generation 2" would be an empty row above row 1.
func (f finder) leadsTo(first, second row) bool {
	if !f.counted {
		return true
	}
	return labelFollows(first.label, second.label) && (!f.trimmed || first.label < second.label)
}

// isSpare reports whether a line that reads as a row may be something else.
func (f finder) isSpare(r row, p page, s size) bool {
	if !r.mixed() {
		isEmpty := int(r.cells[0]) == f.blank
		if f.trimmed {
			return isEmpty
		}
		isRule := f.drawsRules(r.cells[0]) && r.label < 0
		// The lower half of a line of half blocks is left over from an odd number of rows.
		isLowerHalf := f.view.shape == halvesApart && isEmpty
		if r.prompted || isRule || isLowerHalf {
			return true
		}
	}
	if !f.digits || !slices.IsSorted([]byte(r.cells)) {
		return false
	}
	// It may be the tens of a ruler on two lines: "000000000111" above "123456789012".
	return r.at+1 < len(p.lines) && rulerStart(p.lines[r.at+1], s.columns) >= 0
}
