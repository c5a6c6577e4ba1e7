package layout

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"
)

const (
	// maxToken is the width of the widest cell, with its separator, in runes.
	maxToken = 12
	// maxLead is the widest lead or tail, in runes. A board of one row may have
	// its title there.
	maxLead       = 48
	maxLeadOneRow = 120
	// maxPairs is the number of pairs of tokens that a stage goes on to try.
	maxPairs = 8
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
		t = newTokens(p[0], p[1])
		if !t.plausible() {
			t = nil
		}
		known[p] = t
	}
	return t
}

// topPairs returns the n pairs with most votes; of equals, the plainest.
func topPairs(votes map[pair]int, n int) []pair {
	uneven := func(p pair) int { return distance(utf8.RuneCountInString(p[0]), utf8.RuneCountInString(p[1])) }
	pairs := slices.SortedFunc(maps.Keys(votes), func(a, b pair) int {
		if d := votes[b] - votes[a]; d != 0 {
			return d
		}
		longer := len(a[0]) + len(a[1]) - len(b[0]) - len(b[1])
		return cmp.Or(uneven(a)-uneven(b), longer, slices.Compare(a[:], b[:]))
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
				// Each way in which the tokens are like most programs' doubles their votes.
				t := known.of(p)
				votes[p] += weight << (oneIf(t.even()) + oneIf(t.alike()))
			}
		}
	}
	// The shorter the rows, the more pairs fit them by chance.
	const shortRow = 6
	room := maxPairs
	if slices.ContainsFunc(lines, func(s sampleLine) bool { return s.columns < shortRow }) {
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

// rotated moves what two tokens start with to their ends, until they start
// differently: " ." and " *" become ". " and "* ".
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
