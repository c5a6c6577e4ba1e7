package layout

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
)

// The penalties for what makes a layout unusual. The least is 64, which outweighs the blanks that
// marginPenalty counts, and each is four times the one before, to outweigh a few of those.
const (
	penaltySeparator = 64 << (2 * iota)
	penaltyLabel
	penaltyUnseen
	penaltyPadding
	penaltyTrimmed
	penaltyView
)

// basePenalty is how unusual a layout is, whatever text it reads.
func (f finder) basePenalty() int {
	uncounted := strings.Contains(f.lead, anyNumber) && !f.counted
	// A separator in a margin is the sign of a blank cell there, unless it opens the row: "| |*| |".
	strays := 0
	if separator := strings.Trim(f.separator, blanks); separator != "" && slices.ContainsFunc(f.glyphs, isBlank) {
		strays = strings.Count(f.lead, separator) + 2*strings.Count(f.tail, separator)
	}
	views := oneIf(f.remarks) + oneIf(f.view.tight) + oneIf(f.view.coloured)
	if f.view.shape == twinsTogether {
		// No text has all its rows twice by chance, so this view is favoured.
		views--
	} else if f.view.shape != asPrinted {
		views++
	}
	return penaltySeparator*strays +
		penaltyLabel*(oneIf(uncounted)+oneIf(f.leadEndsInCell())) +
		penaltyPadding*(oneIf(f.padding != padding{})+oneIf(f.padding.after > f.padding.before)) +
		penaltyTrimmed*oneIf(f.trimmed) +
		penaltyView*views
}

// marginPenalty tells apart the margins that blank dead cells leave possible, so that a shifted
// board cannot pass for one with another margin. lines are those above the row, and last its own.
func (f finder) marginPenalty(r row, lines []string, columns int) int {
	switch {
	// A trimmed row starts under its ruler, or else at the left.
	case f.trimmed:
		line := lines[len(lines)-1]
		for _, above := range lines[:len(lines)-1] {
			if start := rulerStart(above, columns); start >= 0 {
				offset := distance(screenWidth(above[:start]), screenWidth(line[:min(r.start, len(line))]))
				return oneIf(offset >= f.width())
			}
		}
		return oneIf(f.bare() && f.start >= f.width())
	// A row with no tail stops after its last cell.
	case f.tail == "":
		return max(f.slack-len(f.separator), 0)
	case f.lead == "" || strings.HasSuffix(f.lead, anyNumber) || strings.HasPrefix(f.tail, anyNumber):
		return 0
	}
	// A frame is as far from the cells on both sides: "| *  * |".
	return distance(r.before, r.after)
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
