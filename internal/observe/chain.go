package observe

import (
	"fmt"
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
}

// chains returns those that are long enough to hold a picture.
func (f finder) chains(t *Text, s size) []chain {
	s = f.padding.around(s)
	p := t.page(f.view)
	if f.bare() && p.emptyLines() > maxEmptyRows {
		return nil
	}
	runs := f.runs(p, s)
	if f.bare() {
		var chains []chain
		for _, run := range runs {
			c := chain{rows: run}
			if at := run[0].at; at > 0 {
				c.above = p.lines[at-1]
			}
			if len(run) >= s.rows {
				chains = append(chains, c)
			} else if _, ok := f.readAfterPrompt(c.above, s.columns, 0); len(run) == s.rows-1 && (ok || strings.HasSuffix(c.above, " ") || f.opens(c, s)) {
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
	for _, run := range runs {
		whole := false
		if len(run) >= s.rows {
			_, whole = f.place(chain{rows: run}, s, placement{})
		}
		if len(pending) > 0 && (whole || !f.continues(pending[len(pending)-1], run[0], maxInterruption)) {
			flush()
		}
		if pending = append(pending, run...); whole || len(pending) == s.rows+1 && pending[0].prompted && len(run) == s.rows {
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
	return !below.prompted && below.at-above.at <= between+1 && (!f.counted || follows(above.label, below.label))
}

// runs returns the rows of a page, grouped where nothing stands between them.
func (f finder) runs(p page, s size) [][]row {
	var rows []row
	scratch := make([]byte, 0, s.columns)
	add := func(r row, at int) {
		r.at, r.line = at, p.source(at)
		r.spare = f.isSpare(r, p, s)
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
			if ok && (!f.counted || follows(first.label, r.label) && (!f.trimmed || first.label < r.label)) {
				add(first, above)
				break
			}
		}
		add(r, at)
		unread = at + 1
	}
	var runs [][]row
	start := 0
	for i := range rows {
		if i == len(rows)-1 || !f.continues(rows[i], rows[i+1], 0) {
			runs, start = append(runs, rows[start:i+1:i+1]), i+1
		}
	}
	return runs
}

func (f finder) isSpare(r row, p page, s size) bool {
	if !r.mixed() {
		if f.trimmed {
			return int(r.cells[0]) == f.blank
		}
		// The lower half of a line of half blocks is left over from an odd number of rows.
		if r.prompted || f.ruling(r.cells[0]) && r.label < 0 || f.view.shape == halvesApart && int(r.cells[0]) == f.blank {
			return true
		}
	}
	if !f.digits || !slices.IsSorted([]byte(r.cells)) {
		return false
	}
	// The tens of a ruler on two lines.
	return r.at+1 < len(p.lines) && rulerStart(p.lines[r.at+1], s.columns) >= 0
}

// placement says where in a chain the boards are. All else must be spare rows.
type placement struct {
	// above is the number of rows before the first board. For bare rows, -1 puts the
	// first row behind a prompt that ends in promptBlanks blanks.
	above, promptBlanks int
	// within is the number of rows after each row of a board, but the last.
	within int
	// between is the number of rows between two boards, or alone.
	between int
}

// alone says that a chain holds one board, however many empty lines follow it.
const alone = -1

// fit returns the rows of each board, if the placement suits the chain.
func (f finder) fit(c chain, s size, p placement) ([][]row, bool) {
	rows, next := c.rows, p.above
	if p.above < 0 {
		first, ok := f.readAfterPrompt(c.above, s.columns, p.promptBlanks)
		if !ok || !f.bare() {
			return nil, false
		}
		first.line, first.prompted = rows[0].line-1, true
		rows, next = append([]row{first}, rows...), 0
	}
	spare := func(from, to int) bool {
		return !slices.ContainsFunc(rows[from:to], func(r row) bool { return !r.spare })
	}
	span := (s.rows-1)*(p.within+1) + 1
	var boards [][]row
	done := 0
	for ; next+span <= len(rows) && (p.between != alone || boards == nil); next = done + p.between {
		if !spare(done, next) {
			return nil, false
		}
		board := rows[next : next+span]
		if p.within > 0 {
			board = nil
			for i := next; i < next+span; i += p.within + 1 {
				if i > next && !spare(i-p.within, i) {
					return nil, false
				}
				board = append(board, rows[i])
			}
		}
		boards, done = append(boards, board), next+span
	}
	return boards, boards != nil && spare(done, len(rows)) && (f.bare() || len(rows)-done <= maxRules)
}

// placements lists those worth trying on a chain, the most usual first.
func (f finder) placements(c chain, s size) []placement {
	leading := slices.IndexFunc(c.rows, func(r row) bool { return !r.spare })
	limit := maxRules
	if f.bare() && leading >= 0 {
		limit = maxEmptyLines
	}
	if leading < 0 {
		leading = len(c.rows)
	}
	if !f.bare() && (s.rows <= maxRules && len(c.rows)%s.rows == 0 || !slices.ContainsFunc(c.rows, func(r row) bool { return r.spare })) {
		return []placement{{}}
	}
	var starts []placement
	for above := range min(leading, limit) + 1 {
		starts = append(starts, placement{above: above})
	}
	if f.bare() && c.above != "" {
		starts = append(starts, placement{above: -1, promptBlanks: 1}, placement{above: -1}, placement{above: -1, promptBlanks: 2})
	}
	var all []placement
	for within := range 2 {
		span := (s.rows-1)*(within+1) + 1
		for _, p := range starts {
			room := len(c.rows) - p.above
			for p.within, p.between = within, -rank(f.bare()); room >= span && p.between <= limit; p.between++ {
				// Many empty lines between boards come after every board, or before every one.
				step := span + p.between
				regular := p.between <= maxRules || room >= span+step && (room%step <= maxRules || room%step == span)
				if regular && (room >= span+step || p.between <= 0) {
					all = append(all, p)
				}
			}
		}
	}
	return all
}

// place returns the boards of a chain under the placement that the layout has, or
// else under the most usual one that suits it.
func (f finder) place(c chain, s size, usual placement) ([][]row, bool) {
	if boards, ok := f.fit(c, s, usual); ok {
		return boards, true
	}
	for _, p := range f.placements(c, s) {
		if boards, ok := f.fit(c, s, p); ok {
			return boards, true
		}
	}
	return nil, false
}

// picture is a board, with its padding, as tokens.
type picture struct {
	rows []row
	flaw string
}

// cutUp returns the pictures of a chain. One that has rows left over gives flawed
// pictures.
func (f finder) cutUp(c chain, s size, usual placement) []picture {
	s = f.padding.around(s)
	if f.bare() && usual.between == alone && len(c.rows) > 2*s.rows+maxRules && !c.inked() {
		return nil // The screen is being cleared with empty lines.
	}
	boards, ok := f.place(c, s, usual)
	var pictures []picture
	for _, rows := range boards {
		pictures = append(pictures, picture{rows: rows})
	}
	for i := 0; !ok && i+s.rows <= len(c.rows); i += s.rows {
		pictures = append(pictures, picture{rows: c.rows[i : i+s.rows]})
	}
	if !ok && pictures != nil {
		pictures[len(pictures)-1].flaw = fmt.Sprintf("has %d rows, not %d", s.rows+len(c.rows)%s.rows, s.rows)
	}
	return pictures
}

func (c chain) inked() bool { return slices.ContainsFunc(c.rows, func(r row) bool { return !r.spare }) }

// spills reports whether the padding holds more than one kind of token, or any
// but dead where that is known.
func (p picture) spills(pad padding, dead func(token byte) bool) bool {
	for i, r := range p.rows {
		inside := i >= pad.before && i < len(p.rows)-pad.after
		for j := range len(r.cells) {
			if (!inside || j < pad.before || j >= len(r.cells)-pad.after) && !dead(r.cells[j]) {
				return true
			}
		}
	}
	return false
}
