package layout

import (
	"fmt"
	"slices"
)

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
			for p.within, p.between = within, -oneIf(f.bare()); room >= span && p.between <= limit; p.between++ {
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

// picturesIn returns the pictures of a chain. One that has rows left over gives flawed
// pictures.
func (f finder) picturesIn(c chain, s size, usual placement) []picture {
	s = f.padding.around(s)
	if f.bare() && usual.between == alone && len(c.rows) > 2*s.rows+maxRules && !c.hasCells() {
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

func (c chain) hasCells() bool {
	return slices.ContainsFunc(c.rows, func(r row) bool { return !r.spare })
}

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
