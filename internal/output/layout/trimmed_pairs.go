package layout

import (
	"strings"
	"unicode/utf8"
)

// The blanks that may follow a live cell's glyph, and those that may make up a dead cell.
var (
	blanksAfterGlyph = []string{"", " ", "  ", "   ", "    ", "     ", "\t", " \t"}
	blankTokens      = []string{" ", "  ", "   ", "    ", "     ", "      ", "\t", " \t", "  \t", "   \t"}
)

// trimmedPairs finds the pairs of a blank token and a visible one that lines could
// be made of, had their closing blanks been removed: " 3   * *   *".
func trimmedPairs(lines []sampleLine) []pair {
	// Besides the live cell's glyph, lines may end in a rule's or in a title's.
	const maxGlyphs = 3
	votes, stretches := closingGlyphs(lines)
	var pairs []pair
	for _, p := range topPairs(votes, maxGlyphs) {
		pairs = append(pairs, spacings(p[0], stretches[p[0]])...)
	}
	return pairs
}

// closingGlyphs finds what lines end in, and so may be the live cell's glyph. It returns the votes
// for each, as half of a pair, and the stretches of lines that hold nothing else but blanks.
func closingGlyphs(lines []sampleLine) (votes map[pair]int, stretches map[string][]string) {
	// maxLabel is the most runes that may stand before the cells: "Row 100: | ".
	const maxLabel = 12
	votes, stretches = map[pair]int{}, map[string][]string{}
	for _, s := range lines {
		for start, width := len(s.line), 1; start > 0 && width <= maxToken/2; width++ {
			r, n := utf8.DecodeLastRuneInString(s.line[:start])
			if isBlankRune(r) {
				break
			}
			start -= n
			glyph, label, from := s.line[start:], s.line, start
			for strings.HasSuffix(label, glyph) {
				from = len(label) - len(glyph)
				label = strings.TrimRight(label[:from], blanks)
			}
			isWord := isLetter(r) && strings.Trim(glyph, string(r)) != ""
			if !isWord && utf8.RuneCountInString(strings.TrimLeft(label, blanks)) <= maxLabel {
				// The more runes the glyph explains, and the fewer it leaves to the label, the better.
				explained := strings.Count(s.line[from:], glyph) * width
				votes[pair{glyph}] += explained * (1 + maxLabel/(1+len(label)))
				stretches[glyph] = append(stretches[glyph], s.line[from:])
			}
		}
	}
	return votes, stretches
}

// spacings returns the pairs with this live glyph into which most of the stretches can be cut.
func spacings(glyph string, stretches []string) []pair {
	votes := map[pair]int{}
	var scratch []byte
	for _, after := range blanksAfterGlyph {
		for _, dead := range blankTokens {
			t := newTokens(dead, glyph+after)
			if !t.plausible() {
				continue
			}
			for _, stretch := range stretches {
				cells, ok := t.cutTrimmed(scratch[:0], stretch, len(stretch))
				scratch = cells
				if ok {
					votes[pairOf(dead, glyph+after)]++
				}
			}
		}
	}
	return topPairs(votes, maxPairs)
}
