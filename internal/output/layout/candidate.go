package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// candidate is a way to find rows, with what the text alone says of it.
type candidate struct {
	finder
	// chains has those of each sample.
	chains [][]chain
	// support grows with the rows that differ from the row before. A false layout can
	// fit lines that are all alike, but only the true one accounts for their variety.
	support int
	// read counts the samples in which a sound picture was found, and informative those
	// in which it shows both live and dead cells in some variety.
	read, informative int
	flawed            bool
	// penalty is how unlike a program's own margins these are.
	penalty int
	// lateness grows with how far down the texts the last pictures are.
	lateness int
}

// What makes a layout odd, beside blanks that it has no use for. Each outweighs
// any number of those before it.
const (
	penaltySeparator = 1 << (6 + 2*iota)
	penaltyLabel
	penaltyUnseen
	penaltyPadding
	penaltyTrimmed
	penaltyView
)

func newCandidate(f finder, samples []Sample) *candidate {
	c := &candidate{finder: f, chains: make([][]chain, len(samples))}
	var first *row
	var rulerAbove []string
	previous := ""
	for i, s := range samples {
		c.chains[i] = f.chains(s.Text, s.Form.size())
		read, mixed, varied := false, false, s.Form.Rows == 1
		last := 0
		for _, ch := range c.chains[i] {
			sound := f.holdsWholePictures(ch, s.Form.size())
			c.flawed = c.flawed || !sound
			read = read || sound && (!f.bare() || ch.hasCells())
			for j, r := range ch.rows {
				if r.rule || s.Form.Rows > 1 && (r.prompted || r.spare && !f.trimmed) {
					continue
				}
				if previous != "" && r.cells != previous && (!r.spare || !f.trimmed) {
					c.support += 1 + 3*oneIf(sound)
					varied = varied || j > 0
				}
				if previous = r.cells; !r.mixed() {
					continue
				}
				mixed, last = true, r.line
				if first == nil {
					first, rulerAbove = &ch.rows[j], s.Text.page(f.view).lines[max(ch.rows[0].at-3, 0):r.at+1]
				}
			}
		}
		c.read, c.informative, c.lateness = c.read+oneIf(read), c.informative+oneIf(mixed && varied), c.lateness+last
	}
	// One word on line after line is a log, and not a column of live cells.
	if c.support == 0 && (c.read == 0 || f.trimmed && f.look(1) != likelyAlive) {
		return nil
	}
	c.penalty = f.basePenalty() + penaltyUnseen*oneIf(!c.showsTwoTokens())
	if first != nil {
		c.penalty += f.marginPenalty(*first, rulerAbove, samples[0].Form.Columns)
	}
	return c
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
	return !c.flawed && !c.trimmed && c.informative > 0 && c.read == samples && c.glyphAt(c.lead, strings.HasSuffix) < 0
}

// mayHidePadding reports whether the lead could be dead cells that are not the board's.
func (f finder) mayHidePadding() bool { return f.blank >= 0 && f.lead == "" && f.start >= f.width() }

// holdsWholePictures reports whether a chain holds whole pictures and nothing else.
func (f finder) holdsWholePictures(c chain, s size) bool {
	if f.bare() {
		return true
	}
	pictures := f.picturesIn(c, s, placement{})
	return !slices.ContainsFunc(pictures, func(p picture) bool {
		corner := p.rows[0].cells[0]
		if f.padding.before == 0 {
			last := p.rows[len(p.rows)-1].cells
			corner = last[len(last)-1]
		}
		return p.flaw != "" || f.padding != padding{} && p.spills(f.padding, func(token byte) bool { return token == corner })
	})
}

// basePenalty favours twin lines as one row, since no text has all its rows twice by chance.
func (f finder) basePenalty() int {
	numbered := strings.Contains(f.lead, anyNumber)
	eats := f.glyphAt(f.lead, strings.HasSuffix) >= 0
	// A separator in a margin is the mark of a blank cell there, unless it opens the row.
	strays := 0
	if separator := strings.Trim(f.separator, blanks); separator != "" && slices.ContainsFunc(f.glyphs, isBlank) {
		strays = strings.Count(f.lead, separator) + 2*strings.Count(f.tail, separator)
	}
	return penaltySeparator*strays + penaltyLabel*(oneIf(numbered && !f.counted)+oneIf(eats)) +
		penaltyPadding*(oneIf(f.padding != padding{})+oneIf(f.padding.after > f.padding.before)) +
		penaltyTrimmed*oneIf(f.trimmed) +
		penaltyView*(oneIf(f.remarks)+oneIf(f.view.tight)+oneIf(f.view.coloured)) +
		penaltyView*(oneIf(f.view.shape != asPrinted)-2*oneIf(f.view.shape == twinsTogether))
}

// marginPenalty tells apart the margins that blank dead cells leave possible, so
// that a shifted board cannot pass for one with another margin. A row stops after
// its last cell; a frame is as far from the cells on both sides; a trimmed row
// starts under its ruler, or else at the left. lines ends with the row's own.
func (f finder) marginPenalty(r row, lines []string, columns int) int {
	switch {
	case f.trimmed:
		line := lines[len(lines)-1]
		for _, above := range lines[:len(lines)-1] {
			if start := rulerStart(above, columns); start >= 0 {
				d := screenWidth(above[:start]) - screenWidth(line[:min(r.start, len(line))])
				return oneIf(max(d, -d) >= f.width())
			}
		}
		return oneIf(f.bare() && f.start >= f.width())
	case f.tail == "":
		return max(f.slack-len(f.separator), 0)
	case f.lead == "" || strings.HasSuffix(f.lead, anyNumber) || strings.HasPrefix(f.tail, anyNumber):
		return 0
	}
	return max(r.before-r.after, r.after-r.before)
}

func screenWidth(s string) int {
	const tabStop = 8
	width := 0
	for i, part := range strings.Split(s, "\t") {
		if i > 0 {
			width += tabStop - width%tabStop
		}
		width += uniseg.StringWidth(part)
	}
	return width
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
			return !c.isBelow(ch.rows[0], other.finder, rows[len(rows)-1]) && !other.isBelow(rows[0], c.finder, ch.rows[len(ch.rows)-1])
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
	const maxOpen = 48
	type closing struct {
		chain
		picture size
	}
	var lasts []closing
	longest, atTop := 0, true
	for i, chains := range c.chains {
		for j, ch := range slices.Backward(chains) {
			if ch.hasCells() || !c.bare() {
				lasts = append(lasts, closing{ch, c.padding.around(samples[i].Form.size())})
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
		if c.bare() && atTop && p.above > 0 && len(open) > 0 && open[0].above == 0 || len(open) == maxOpen {
			continue
		}
		if !slices.ContainsFunc(lasts, func(last closing) bool { _, ok := c.fit(last.chain, last.picture, p); return !ok }) {
			open = append(open, p)
		}
	}
	if open == nil {
		return []placement{{}}
	}
	return open
}
