package layout

import (
	"slices"
	"strings"
)

const (
	// maxInterruption is the number of other lines that may stand between two rows
	// of a board.
	maxInterruption = 3
	// maxRules is the number of rules that may stand above a board or between two.
	maxRules = 3
	// maxEmptyLines is the same for the empty lines around bare rows.
	maxEmptyLines = 128
	// maxEmptyRows is the number of empty lines past which a text is a flood of them.
	// Each would take far more memory as a row than it does as a byte.
	maxEmptyRows = 1 << 16
)

// chain is a series of rows that belong together: one board or several, perhaps
// with spare rows around and among them.
type chain struct {
	rows []row
	// above is the line before a chain of bare rows, which may be a prompt with the
	// first row behind it.
	above string
}

// padding is the number of rows and columns of dead cells that are printed before
// and after a board.
type padding struct{ before, after int }

func (p padding) around(s size) size {
	return size{s.rows + p.before + p.after, s.columns + p.before + p.after}
}

// finder finds the chains of one layout.
type finder struct {
	view view
	rowReader
	padding padding
	// remarks says that words may follow a row on its line.
	remarks bool
}

// chains returns those that are long enough to hold a picture.
func (f finder) chains(t *Text, s size) []chain {
	s = f.padding.around(s)
	p := t.page(f.view)
	if f.bare() && p.emptyLines() > maxEmptyRows {
		return nil
	}
	groups := f.groups(p, s)
	if f.bare() {
		var chains []chain
		for _, group := range groups {
			c := chain{rows: group}
			if at := group[0].at; at > 0 {
				c.above = p.lines[at-1]
			}
			if len(group) >= s.rows {
				chains = append(chains, c)
			} else if _, ok := f.readAfterPrompt(c.above, s.columns, 0); len(group) == s.rows-1 && (ok || strings.HasSuffix(c.above, " ") || f.opens(c, s)) {
				chains = append(chains, c)
			}
		}
		return chains
	}

	var chains []chain
	var pending []row
	flush := func() {
		if len(pending) > s.rows && pending[0].prompted && (len(pending)%s.rows != 0 || !pending[0].mixed() && len(pending)%s.rows == 1) {
			pending = pending[1:]
		}
		if len(pending) >= s.rows {
			chains = append(chains, chain{rows: pending})
		}
		pending = nil
	}
	for i, group := range groups {
		// Groups that are all too long by the same are no parts of one board, whatever they add up to.
		if i > 0 && len(group) > s.rows && len(group) == len(groups[i-1]) {
			flush()
		}
		whole := false
		if len(group) >= s.rows {
			_, whole = f.place(chain{rows: group}, s, placement{})
		}
		if len(pending) > 0 && (whole || !f.continues(pending[len(pending)-1], group[0], maxInterruption)) {
			flush()
		}
		if pending = append(pending, group...); whole || len(pending) == s.rows+1 && pending[0].prompted && len(group) == s.rows {
			flush()
		}
	}
	flush()
	return chains
}

func (f finder) opens(c chain, s size) bool {
	_, ok := f.readAfterPrompt(c.above, s.columns, 1)
	return ok
}

func (f finder) continues(above, below row, between int) bool {
	return !below.prompted && below.at-above.at <= between+1 && (!f.counted || labelFollows(above.label, below.label))
}

// groups returns the rows of a page, grouped where nothing stands between them.
func (f finder) groups(p page, s size) [][]row {
	var rows []row
	scratch := make([]byte, 0, s.columns)
	add := func(r row, at int) {
		r.at, r.line = at, p.source(at)
		r.spare = f.isSpare(r, p, s)
		if len(rows) == cap(rows) {
			// Rows are large, and append would copy a long group of them many times over.
			rows = slices.Grow(rows, min(max(7*len(rows), s.rows), len(p.lines)-at))
		}
		rows = append(rows, r)
	}
	unread := 0
	for at, line := range p.lines {
		r, ok := f.read(line, s.columns, scratch)
		if ok && f.digits && s.columns > 4 && rulerStart(line, s.columns) >= 0 {
			continue
		}
		if !ok && len(rows) > 0 {
			r, ok = f.readOverflow(line, rows[len(rows)-1], s.columns, scratch)
		}
		if !ok && f.remarks {
			r, ok = f.readRemarked(line, s.columns, scratch)
		}
		if !ok && s.rows == 1 && !f.trimmed {
			r, ok = f.readPrompted(line, s.columns, scratch)
		}
		// A rule that comes after every bare row is as good as an empty line.
		if !ok && f.bare() && (at >= 2 && p.lines[at-2] == line || at+2 < len(p.lines) && p.lines[at+2] == line) && !strings.ContainsFunc(line, f.isInk) {
			r, ok = f.read("", s.columns, scratch)
			r.rule = true
		}
		if !ok {
			continue
		}
		for above := at - 1; above >= max(unread, at-2) && !f.bare() && s.rows > 1; above-- {
			first, ok := f.readPrompted(p.lines[above], s.columns, scratch)
			if ok && (!f.counted || labelFollows(first.label, r.label) && (!f.trimmed || first.label < r.label)) {
				add(first, above)
				break
			}
		}
		add(r, at)
		unread = at + 1
	}
	var groups [][]row
	start := 0
	for i := range rows {
		if i == len(rows)-1 || !f.continues(rows[i], rows[i+1], 0) {
			groups, start = append(groups, rows[start:i+1:i+1]), i+1
		}
	}
	return groups
}

func (f finder) isSpare(r row, p page, s size) bool {
	if !r.mixed() {
		if f.trimmed {
			return int(r.cells[0]) == f.blank
		}
		// The lower half of a line of half blocks is left over from an odd number of rows.
		if r.prompted || f.drawsRules(r.cells[0]) && r.label < 0 || f.view.shape == halvesApart && int(r.cells[0]) == f.blank {
			return true
		}
	}
	if !f.digits || !slices.IsSorted([]byte(r.cells)) {
		return false
	}
	// The tens of a ruler on two lines.
	return r.at+1 < len(p.lines) && rulerStart(p.lines[r.at+1], s.columns) >= 0
}
