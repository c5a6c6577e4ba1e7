package layout

import (
	"cmp"
	"slices"
	"strings"
)

// candidate is a way to find rows, with what the text alone says of it.
type candidate struct {
	finder
	// chains has those of each sample.
	chains [][]chain
	// support grows with the rows that differ from the row before. A false layout can
	// fit lines that are all alike, but only the true one accounts for their variety.
	support int
	// read counts the samples in which a whole picture was found, and informative those
	// in which it shows both live and dead cells in some variety.
	read, informative int
	flawed            bool
	// penalty is how unlike a program's own margins these are.
	penalty int
	// lateness grows with how far down the texts the last pictures are.
	lateness int
}

// newCandidate reads the samples with a finder. It returns nil if nothing in them speaks for it.
func newCandidate(f finder, samples []Sample) *candidate {
	c := &candidate{finder: f, chains: make([][]chain, len(samples))}
	previous := ""
	for i, s := range samples {
		c.chains[i] = f.chains(s.Text, s.Form.size())
		previous = c.score(c.chains[i], s.Form.size(), previous)
	}
	// One word on line after line, such as "ok", is a log and not a column of live cells.
	mayBeLog := f.trimmed && f.look(1) != likelyAlive
	if c.support == 0 && (c.read == 0 || mayBeLog) {
		return nil
	}
	c.penalty = f.basePenalty() + penaltyUnseen*oneIf(!c.showsTwoTokens()) + c.firstRowPenalty(samples)
	return c
}

// score adds what one sample's chains say for the candidate. It takes and returns the cells of
// the last row seen, since rows that differ from one sample to the next are support too.
func (c *candidate) score(chains []chain, s size, previous string) string {
	// A row counts for this many if its chain holds whole pictures.
	const wholeSupport = 4
	read, mixed, varied := false, false, s.rows == 1
	lastLine := 0
	for _, ch := range chains {
		whole := c.holdsWholePictures(ch, s)
		c.flawed = c.flawed || !whole
		onlyEmptyLines := c.bare() && !ch.hasCells()
		read = read || whole && !onlyEmptyLines
		for j := range ch.rows {
			r := &ch.rows[j]
			if !c.isEvidence(r, s) {
				continue
			}
			isEmptyLine := r.spare && c.trimmed
			if previous != "" && r.cells != previous && !isEmptyLine {
				c.support += max(1, wholeSupport*oneIf(whole))
				varied = varied || j > 0
			}
			previous = r.cells
			if r.mixed() {
				mixed, lastLine = true, r.line
			}
		}
	}
	c.read += oneIf(read)
	c.informative += oneIf(mixed && varied)
	c.lateness += lastLine
	return previous
}

// isEvidence reports whether a row can speak for a layout. A rule or the end of a prompt cannot,
// unless a board has no other row.
func (f finder) isEvidence(r *row, s size) bool {
	uncertain := r.prompted || r.spare && !f.trimmed
	return !r.rule && (s.rows == 1 || !uncertain)
}

// firstRowPenalty judges the margins by the first row that has both live and dead cells.
func (c *candidate) firstRowPenalty(samples []Sample) int {
	// A ruler may have a frame and an empty line between it and the board.
	const rulerReach = 3
	for i, s := range samples {
		for _, ch := range c.chains[i] {
			for _, r := range ch.rows {
				if r.mixed() && c.isEvidence(&r, s.Form.size()) {
					lines := s.Text.page(c.view).lines[max(ch.rows[0].at-rulerReach, 0) : r.at+1]
					return c.marginPenalty(r, lines, samples[0].Form.Columns)
				}
			}
		}
	}
	return 0
}

// showsTwoTokens is false where one token fills every row. The other is then only supposed, and
// says nothing of which is alive: "0 0 0 0" is no row of live cells against blanks.
func (c *candidate) showsTwoTokens() bool {
	// Rows that are all alike can also be cut out of step, with a cell for a label: "0", ",", " 0,".
	if c.support == 0 && strings.Contains(c.lead, anyNumber) && !c.counted {
		return false
	}
	first := ""
	for _, ch := range slices.Concat(c.chains...) {
		for _, r := range ch.rows {
			first = cmp.Or(first, r.cells[:1])
			if strings.Trim(r.cells, first) != "" {
				return true
			}
		}
	}
	return false
}

// isConvincing reports whether rarer layouts need not be tried.
func (c *candidate) isConvincing(samples int) bool {
	readsAll := !c.flawed && c.informative > 0 && c.read == samples
	return readsAll && !c.trimmed && !c.leadEndsInCell()
}

// leadEndsInCell reports whether the lead may have taken in a cell, as "#" may in "#  # #".
func (f finder) leadEndsInCell() bool { return f.glyphAt(f.lead, strings.HasSuffix) >= 0 }

// mayHidePadding reports whether the lead could be dead cells that are not the board's.
func (f finder) mayHidePadding() bool { return f.blank >= 0 && f.lead == "" && f.start >= f.width() }

// holdsWholePictures reports whether a chain holds whole pictures and nothing else.
func (f finder) holdsWholePictures(c chain, s size) bool {
	if f.bare() {
		return true
	}
	pictures := f.picturesIn(c, s, placement{})
	return !slices.ContainsFunc(pictures, func(p picture) bool {
		// Which token is dead is not yet known, but a corner of the padding must be.
		corner := p.rows[0].cells[0]
		if f.padding.before == 0 {
			last := p.rows[len(p.rows)-1].cells
			corner = last[len(last)-1]
		}
		isDead := func(token byte) bool { return token == corner }
		return p.flaw != "" || f.padding != padding{} && p.spills(f.padding, isDead)
	})
}

// beats reports whether the text prefers c to another way of reading the same lines.
func (c *candidate) beats(other *candidate) bool {
	return cmp.Or(c.support-other.support, c.read-other.read, other.penalty-c.penalty) > 0 && c.overlaps(other)
}

// overlaps reports whether c reads lines of another candidate's last chain, in any sample.
func (c *candidate) overlaps(other *candidate) bool {
	for i, chains := range other.chains {
		if len(chains) == 0 {
			continue
		}
		rows := chains[len(chains)-1].rows
		overlaps := func(ch chain) bool {
			below := c.isBelow(ch.rows[0], other.finder, rows[len(rows)-1])
			above := other.isBelow(rows[0], c.finder, ch.rows[len(ch.rows)-1])
			return !below && !above
		}
		if slices.ContainsFunc(c.chains[i], overlaps) {
			return true
		}
	}
	return false
}

// openPlacements returns those that the texts leave possible: that suit the last
// chain of every one.
func (c *candidate) openPlacements(samples []Sample) []placement {
	// Each is rated on every sample, so their number is bounded.
	const maxOpen = 48
	type lastChain struct {
		chain
		picture size
	}
	var lasts []lastChain
	longest, atTop := 0, true
	for i, chains := range c.chains {
		for j, ch := range slices.Backward(chains) {
			if ch.hasCells() || !c.bare() {
				lasts = append(lasts, lastChain{ch, c.padding.around(samples[i].Form.size())})
				if len(ch.rows) > len(lasts[longest].rows) {
					longest = len(lasts) - 1
				}
				atTop = atTop && j == 0 && ch.rows[0].at == 0
				break
			}
		}
	}
	if lasts == nil {
		return []placement{{}}
	}
	var open []placement
	for _, p := range c.placements(lasts[longest].chain, lasts[longest].picture) {
		// Output that opens with empty lines opens with empty rows, if it can.
		fitsFromTop := len(open) > 0 && open[0].above == 0
		skipsOpening := c.bare() && atTop && p.above > 0
		if skipsOpening && fitsFromTop || len(open) == maxOpen {
			continue
		}
		misfits := func(last lastChain) bool {
			_, ok := c.fit(last.chain, last.picture, p)
			return !ok
		}
		if !slices.ContainsFunc(lasts, misfits) {
			open = append(open, p)
		}
	}
	if open == nil {
		return []placement{{}}
	}
	return open
}
