package layout

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Where a text has several readings, the one that is right for most samples is taken. That is
// fair to a right program, and can flatter a wrong one: a board printed one row too low looks
// like a right board under an empty line. So a choice is in doubt if the text alone suggests
// another reading, and that one is wrong.

// isDoubtful compares the winner of a search with the other choices that the text left standing.
func (c *choice) isDoubtful(others []*choice, samples []Sample) bool {
	if c.right == 0 {
		return false
	}
	isRival := func(other *choice) bool { return other.right < c.right && c.hasPlainerMargin(other) }
	// Both glyphs look like the opposite of what they are taken for, as "*" for dead and "0" for alive.
	const bothGlyphs = 2
	return c.glyphMismatches == bothGlyphs || c.hasPlainerPlacement(samples) || slices.ContainsFunc(others, isRival)
}

// hasPlainerMargin reports whether another choice reads the same cells further to the left or
// right, with a margin that is no less usual.
func (c *choice) hasPlainerMargin(other *choice) bool {
	sameCells := c.view == other.view && slices.Equal(c.texts, other.texts)
	noLessUsual := func() bool { return other.candidate.gapPenalty() <= c.candidate.gapPenalty() }
	return sameCells && other.candidate.overlaps(c.candidate) && noLessUsual()
}

// gapPenalty is how far the blanks before the cells are from the usual number: one after a
// label, as in "12 *", and none after a bar or at the start of a line.
func (c *candidate) gapPenalty() int {
	usual := 1
	if last, _ := utf8.DecodeLastRuneInString(c.lead); c.lead == "" || strings.ContainsRune(bars, last) {
		usual = 0
	}
	var gaps []int
	for _, ch := range slices.Concat(c.chains...) {
		for _, r := range ch.rows {
			if !r.spare && !r.prompted {
				gaps = append(gaps, r.before)
			}
		}
	}
	if gaps == nil {
		return 0
	}
	// The widest label leaves the smallest gap.
	return distance(slices.Min(gaps), usual)
}

// hasPlainerPlacement reports whether the boards could lie higher or lower among their spare
// rows, in a more usual place, and would be wrong there.
func (c *choice) hasPlainerPlacement(samples []Sample) bool {
	own, penalty := c.placement, c.placementPenalty(c.placement, samples)
	for _, p := range c.candidate.openPlacements(samples) {
		moved := p.above != own.above && p.between == own.between
		spread := p.above == own.above && p.between != own.between && p.between != alone
		// Labelled rows that may be left over have no usual place.
		isPlainer := c.trimmed && !c.bare() || c.placementPenalty(p, samples) < penalty
		isNeighbour := p.within == own.within && (moved || spread)
		if !isNeighbour || !isPlainer {
			continue
		}
		rival := &reader{c.finder, p, c.meaning}
		if c.candidate.rate(rival, c.candidate.picturesAt(p, samples), samples, c.proven).right < c.right {
			return true
		}
	}
	return false
}

// placementPenalty orders placements from the most usual. Bare rows usually have no empty line
// above them and one between two boards. Rules usually stand on both sides, or else below.
func (c *choice) placementPenalty(p placement, samples []Sample) int {
	if c.bare() {
		return p.above + distance(p.between, 1)
	}
	for i, chains := range c.candidate.chains {
		if len(chains) == 0 {
			continue
		}
		last := chains[len(chains)-1]
		if boards, ok := c.fit(last, c.padding.around(samples[i].Form.size()), p); ok {
			rows := boards[len(boards)-1]
			below := last.rows[len(last.rows)-1].at - rows[len(rows)-1].at
			return 2*distance(p.above, below) + oneIf(p.above > below)
		}
	}
	return 0
}

// endsUnread reports whether something like a board follows the last picture, which may then
// not be the program's answer. On a small grid, ordinary text could look so.
func endsUnread(t *Text, pictures []picture, f Form) bool {
	if len(pictures) == 0 || min(f.Rows, f.Columns) < minDistinctSide {
		return false
	}
	return holdsBoardLike(t.linesAfter(pictures), f)
}
