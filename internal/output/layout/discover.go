package layout

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxToken is the width of the widest cell, with its separator, in runes.
	maxToken = 12
	// maxLead is the widest lead or tail, in runes. A board of one row may have
	// its title there.
	maxLead       = 48
	maxLeadOneRow = 120
	maxPairs      = 8
)

// pair is two tokens, the lesser first.
type pair [2]string

func pairOf(a, b string) pair { return pair{min(a, b), max(a, b)} }

// tokenSets keeps the tokens of each pair, since line after line suggests the same ones.
type tokenSets map[pair]*tokens

// of returns nil for a pair that is not plausible.
func (known tokenSets) of(p pair) *tokens {
	t, done := known[p]
	if !done {
		if t = newTokens(p[0], p[1]); !t.plausible() {
			t = nil
		}
		known[p] = t
	}
	return t
}

// topPairs returns the n pairs with most votes; of equals, the plainest.
func topPairs(votes map[pair]int, n int) []pair {
	uneven := func(p pair) int {
		d := utf8.RuneCountInString(p[0]) - utf8.RuneCountInString(p[1])
		return max(d, -d)
	}
	pairs := slices.SortedFunc(maps.Keys(votes), func(a, b pair) int {
		if d := votes[b] - votes[a]; d != 0 {
			return d
		}
		return cmp.Or(uneven(a)-uneven(b), len(a[0])+len(a[1])-len(b[0])-len(b[1]), cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1]))
	})
	return pairs[:min(len(pairs), n)]
}

// fullPairs finds the pairs of tokens of which lines hold a whole row. A token
// that fills a row by itself is paired with the others that do, and with unseen.
func fullPairs(lines []sampleLine) []pair {
	votes, alone := map[pair]int{}, map[pair]int{}
	known := tokenSets{}
	for _, s := range lines {
		for p, weight := range pairsIn(s, known) {
			if p[1] == unseen {
				alone[p] += weight
			} else {
				t := known.of(p)
				votes[p] += weight << (oneIf(t.even()) + oneIf(t.alike()))
			}
		}
	}
	// The shorter the rows, the more pairs fit them by chance.
	room := maxPairs
	if slices.ContainsFunc(lines, func(s sampleLine) bool { return s.columns < 6 }) {
		room *= 2
	}
	pairs, singles := topPairs(votes, room), topPairs(alone, maxPairs/2)
	for i, single := range singles {
		pairs = append(pairs, single)
		for _, other := range singles[:i] {
			if p, ok := rotated(single[0], other[0]); ok && !slices.Contains(pairs, p) {
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// pairsIn returns the pairs of which the line holds a row, each with a weight that
// grows with how much of the line the row takes up.
func pairsIn(s sampleLine, known tokenSets) map[pair]int {
	at, ink := make([]int, 0, len(s.line)+1), make([]int, 0, len(s.line)+1)
	inked := 0
	for i, r := range s.line {
		at, ink = append(at, i), append(ink, inked)
		inked += oneIf(dropBlank(r) >= 0)
	}
	n := len(at)
	at, ink = append(at, len(s.line)), append(ink, inked)
	found := map[pair]int{}
	// A row's last cell may lack its separator, and so is checked apart.
	vote := func(p pair, start, end, cells int) {
		if cells < s.columns-1 || n-end > s.maxLead() {
			return
		}
		weight := 4*(ink[end]-ink[start]+1)/(inked+1) + 4*(end-start)/n
		if weight *= weight; weight <= found[p] {
			return
		}
		if t := known.of(p); t != nil {
			if _, _, ok := t.cut(make([]byte, 0, 1), s.line[at[end]:], 1); ok || cells >= s.columns {
				found[p] = weight
			}
		}
	}
	for start := range min(s.maxLead(), n-s.columns+2, n) {
		for a := 1; a <= maxToken && start+a <= n; a++ {
			first := s.line[at[start]:at[start+a]]
			next, cells := start, 0
			for strings.HasPrefix(s.line[at[next]:], first) {
				next, cells = next+a, cells+1
			}
			vote(pair{first, unseen}, start, next, cells)
			if next == n || strings.HasPrefix(s.line[at[next]:], s.line[at[start]:at[start+1]]) {
				continue
			}
			for b := 1; b <= maxToken && next+b <= n; b++ {
				second := s.line[at[next]:at[next+b]]
				if cells == s.columns-1 && b < a {
					vote(pairOf(first, second+s.line[at[start+b]:at[start+a]]), start, next+b, s.columns)
				}
				if cells+1+(n-next-b)/min(a, b) < s.columns-1 {
					continue
				}
				end, all := next, cells
				for ; ; all++ {
					if rest := s.line[at[end]:]; strings.HasPrefix(rest, first) {
						end += a
					} else if strings.HasPrefix(rest, second) {
						end += b
					} else {
						break
					}
				}
				vote(pairOf(first, second), start, end, all)
			}
		}
	}
	return found
}

// rotated moves what two tokens start with to their ends, until they start
// differently.
func rotated(a, b string) (pair, bool) {
	for range 2 * maxToken {
		ra, n := utf8.DecodeRuneInString(a)
		if rb, _ := utf8.DecodeRuneInString(b); ra != rb {
			return pairOf(a, b), true
		}
		a, b = a[n:]+a[:n], b[n:]+b[:n]
	}
	return pair{}, false
}

// trimmedPairs finds the pairs of a blank token and a visible one that lines could
// be made of, had their closing blanks been removed.
func trimmedPairs(lines []sampleLine) []pair {
	const maxInks, maxLabel = 3, 12
	inks := map[pair]int{}
	stretches := map[string][]string{}
	for _, s := range lines {
		for start, width := len(s.line), 0; start > 0 && width < maxToken/2; width++ {
			r, n := utf8.DecodeLastRuneInString(s.line[:start])
			if dropBlank(r) < 0 {
				break
			}
			start -= n
			ink, before := s.line[start:], s.line
			from := start
			for strings.HasSuffix(before, ink) {
				from = len(before) - len(ink)
				before = strings.TrimRight(before[:from], blanks)
			}
			isWord := isLetter(r) && strings.Trim(ink, string(r)) != ""
			if !isWord && utf8.RuneCountInString(strings.TrimLeft(before, blanks)) <= maxLabel {
				inks[pair{ink}] += strings.Count(s.line[from:], ink) * (width + 1) * (1 + maxLabel/(1+len(before)))
				stretches[ink] = append(stretches[ink], s.line[from:])
			}
		}
	}
	var pairs []pair
	var cells []byte
	for _, ink := range topPairs(inks, maxInks) {
		votes := map[pair]int{}
		for _, after := range []string{"", " ", "  ", "   ", "    ", "     ", "\t", " \t"} {
			for _, dead := range []string{" ", "  ", "   ", "    ", "     ", "      ", "\t", " \t", "  \t", "   \t"} {
				t := newTokens(dead, ink[0]+after)
				if !t.plausible() {
					continue
				}
				for _, stretch := range stretches[ink[0]] {
					var ok bool
					if cells, ok = t.cutTrimmed(cells[:0], stretch, len(stretch)); ok {
						votes[pairOf(dead, ink[0]+after)]++
					}
				}
			}
		}
		pairs = append(pairs, topPairs(votes, maxPairs)...)
	}
	return pairs
}

// discover returns the sets of tokens that the sample lines may be printed with.
func discover(lines []sampleLine, f Form, trimmed bool) []*tokens {
	find := fullPairs
	if trimmed {
		find = trimmedPairs
	}
	var found []*tokens
	for _, p := range find(lines) {
		found = append(found, newTokens(p[:]...))
	}
	if f.States <= 2 {
		return found
	}
	return append(found, discoverFolded(lines, glyphSets(lines, f), find)...)
}

// discoverVaried returns the sets in which live cells have two glyphs, or digits.
func discoverVaried(lines []sampleLine) []*tokens {
	sets := glyphSets(lines, Form{States: 3})
	sets[0] = []rune("123456789")
	// Against a 0, other digits are more often counts of neighbours than ages.
	return slices.DeleteFunc(discoverFolded(lines, sets[:min(len(sets), 2)], fullPairs), func(t *tokens) bool {
		return t.look(0) != surelyDead || strings.Contains(t.glyphs[0], "0")
	})
}

// discoverFolded makes the glyphs of each set alike, which leaves a matter of two states.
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
		weight := 1 << 12 >> min(bits.OnesCount64(familyOf(s.line).runes), 12)
		for _, r := range s.line {
			if !isDigit(r) && !strings.ContainsRune(neverAlive+"\t|│║,:;[]'\"", r) {
				counts[r] += weight
			}
		}
	}
	common := slices.SortedFunc(maps.Keys(counts), func(a, b rune) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if len(common) < 2 {
		return sets
	}
	common = common[:min(len(common), f.States, maxGlyphs)]
	// Where the dead glyph is among them, any can be set aside: meaning sorts them out.
	return append(sets, common[:min(len(common), f.States-1)], common[1:])
}
