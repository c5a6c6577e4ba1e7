package layout

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// discoverVaried returns the sets in which live cells have two glyphs, or digits: ".oO." or ".13.".
func discoverVaried(lines []sampleLine) []*tokens {
	sets := glyphSets(lines, Form{States: 3})
	sets[0] = []rune("123456789")
	// Against a 0, other digits are more often counts of neighbours than ages.
	return slices.DeleteFunc(discoverFolded(lines, sets[:min(len(sets), 2)], fullPairs), func(t *tokens) bool {
		return t.look(0) != surelyDead || strings.Contains(t.glyphs[0], "0")
	})
}

// discoverFolded makes the glyphs of each set alike, which leaves a matter of two states:
// ".12." is searched as if it were ".xx.".
func discoverFolded(lines []sampleLine, sets [][]rune, find func([]sampleLine) []pair) []*tokens {
	const placeholder = "\x01"
	var found []*tokens
	for _, glyphs := range sets {
		folded := slices.Clone(lines)
		for i := range folded {
			folded[i].line = strings.Map(func(r rune) rune {
				if slices.Contains(glyphs, r) {
					return rune(placeholder[0])
				}
				return r
			}, folded[i].line)
		}
		for _, p := range find(folded) {
			if !strings.HasPrefix(p[0], placeholder) || strings.Contains(p[1], placeholder) || p[1] == unseen {
				continue
			}
			texts := []string{p[1]}
			for _, glyph := range glyphs {
				texts = append(texts, strings.ReplaceAll(p[0], placeholder, string(glyph)))
			}
			found = append(found, newTokens(texts...))
		}
	}
	return found
}

// glyphSets guesses which glyphs stand for the states other than dead.
func glyphSets(lines []sampleLine, f Form) [][]rune {
	// Each glyph is one more token to try at every cell, so their number is bounded.
	const maxGlyphs = 64
	sets := [][]rune{[]rune("123456789"[:min(f.States-1, 9)])}
	if len(f.Glyphs) == f.States && f.States <= maxGlyphs {
		var own []rune
		for _, glyph := range f.Glyphs[1:] {
			r, _ := utf8.DecodeRuneInString(strings.TrimLeft(glyph, blanks))
			own = append(own, r)
		}
		sets = append(sets, own)
	}
	counts := map[rune]int{}
	for _, s := range lines {
		// Rows use few glyphs many times, and prose the reverse.
		const mostVariety = 12
		weight := 1 << max(mostVariety-familyOf(s.line).variety(), 0)
		for _, r := range s.line {
			if !isDigit(r) && !strings.ContainsRune(neverAlive+"\t|│║,:;[]'\"", r) {
				counts[r] += weight
			}
		}
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b rune) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	if len(common) < 2 {
		return sets
	}
	common = common[:min(len(common), f.States, maxGlyphs)]
	// Where the dead glyph is among them, any can be set aside: meaning sorts them out.
	return append(sets, common[:min(len(common), f.States-1)], common[1:])
}
