package layout

import (
	"fmt"
	"slices"
)

// placement says where in a chain the boards are. All else must be spare rows.
type placement struct {
	// above is the number of rows before the first board, or behindPrompt.
	above int
	// promptBlanks is the number of blanks that the prompt ends with, if the first row is behind one.
	promptBlanks int
	// within is the number of rows after each row of a board, but the last.
	within int
	// between is the number of rows between two boards, or alone.
	between int
}

const (
	// behindPrompt says that the first of some bare rows is on the line above their chain: "File:   * *".
	behindPrompt = -1
	// alone says that a chain holds one board, however many empty lines follow it.
	alone = -1
)

// span is the number of rows from the top of a board to its bottom.
func (p placement) span(s size) int { return (s.rows-1)*(p.within+1) + 1 }

// fit returns the rows of each board, if the placement suits the chain.
func (f finder) fit(c chain, s size, p placement) ([][]row, bool) {
	rows, next := c.rows, p.above
	if p.above == behindPrompt {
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
	span := p.span(s)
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
	fewLeftOver := f.bare() || len(rows)-done <= maxRules
	return boards, boards != nil && fewLeftOver && spare(done, len(rows))
}

// placements lists those worth trying on a chain, the most usual first.
func (f finder) placements(c chain, s size) []placement {
	// So small a board could be all rules, so its rows are taken as they come if they add up.
	addsUp := s.rows <= maxRules && len(c.rows)%s.rows == 0
	hasSpare := slices.ContainsFunc(c.rows, func(r row) bool { return r.spare })
	if !f.bare() && (addsUp || !hasSpare) {
		return []placement{{}}
	}
	maxSpare, fewestBetween := maxRules, 0
	if f.bare() {
		fewestBetween = alone
		if c.hasCells() {
			maxSpare = maxEmptyLines
		}
	}
	tops := f.tops(c, maxSpare)
	var all []placement
	// Rows may be double-spaced, and no more.
	for within := range 2 {
		for _, p := range tops {
			p.within = within
			room, span := len(c.rows)-p.above, p.span(s)
			for p.between = fewestBetween; room >= span && p.between <= maxSpare; p.between++ {
				if p.isRegular(room, span) {
					all = append(all, p)
				}
			}
		}
	}
	return all
}

// tops lists the places where the first board of a chain may start.
func (f finder) tops(c chain, maxSpare int) []placement {
	leading := slices.IndexFunc(c.rows, func(r row) bool { return !r.spare })
	if leading < 0 {
		leading = len(c.rows)
	}
	var tops []placement
	for above := range min(leading, maxSpare) + 1 {
		tops = append(tops, placement{above: above})
	}
	if f.bare() && c.above != "" {
		// A prompt most often ends with one blank.
		for _, n := range []int{1, 0, 2} {
			tops = append(tops, placement{above: behindPrompt, promptBlanks: n})
		}
	}
	return tops
}

// isRegular reports whether the gap between boards makes sense in a chain with room for so many rows.
func (p placement) isRegular(room, span int) bool {
	step := span + p.between
	if room < span+step {
		// There is no second board, and so no gap.
		return p.between <= 0
	}
	// Many empty lines between boards come after every board, or before every one.
	return p.between <= maxRules || room%step <= maxRules || room%step == span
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
	// Some programs clear the screen with many empty lines, which are no empty boards.
	isLong := len(c.rows) > 2*s.rows+maxRules
	oneToAChain := f.bare() && usual.between == alone
	if oneToAChain && isLong && !c.hasCells() {
		return nil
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

// hasCells reports whether the chain has a row that must be part of a board.
func (c chain) hasCells() bool {
	return slices.ContainsFunc(c.rows, func(r row) bool { return !r.spare })
}

// spills reports whether the padding holds a token that is not dead.
func (p picture) spills(pad padding, dead func(token byte) bool) bool {
	for i, r := range p.rows {
		rowInside := i >= pad.before && i < len(p.rows)-pad.after
		for j := range len(r.cells) {
			inside := rowInside && j >= pad.before && j < len(r.cells)-pad.after
			if !inside && !dead(r.cells[j]) {
				return true
			}
		}
	}
	return false
}
