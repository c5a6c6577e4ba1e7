package layout

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// guess is a way to read rows, with the support that the sample lines give it.
type guess struct {
	rowReader
	votes int
}

// guessMargins returns the margins that most sample lines have around the tokens.
func guessMargins(t *tokens, lines []sampleLine, trimmed bool) []guess {
	const runnersUp, maxTies, mixedVotes = 8, 48, 4
	if trimmed && t.blank < 0 {
		return nil
	}
	votes := map[margins]int{}
	var scratch [256]byte
	for _, s := range lines {
		for start, runes := 0, 0; runes <= s.maxLead() && (start <= len(s.line) || trimmed); runes++ {
			for _, counted := range [...]bool{false, true} {
				rr := rowReader{t, margins{counted: counted, trimmed: trimmed}}
				r, m, ok := rr.readAt(s.line, start, s.columns, scratch[:])
				if r.cells == "" {
					break
				}
				labelled := r.label >= 0 || strings.ContainsFunc(m.lead+m.tail, isLetter)
				if ok && (rowReader{t, m}).standsApart(s.size) && (!trimmed || r.mixed() || int(r.cells[0]) != t.blank) {
					weight := 1 + (mixedVotes-1)*oneIf(r.mixed())
					votes[m] += weight
					if r.digits > 0 {
						m.start, m.grows = start-r.digits, true
						votes[m] += weight
					}
				}
				if !labelled {
					break
				}
			}
			_, n := utf8.DecodeRuneInString(s.line[min(start, len(s.line)):])
			start += max(n, 1)
		}
	}
	order := slices.SortedFunc(maps.Keys(votes), func(a, b margins) int {
		return cmp.Or(votes[b]-votes[a], a.slack-b.slack, a.start-b.start, oneIf(a.grows)-oneIf(b.grows),
			oneIf(b.counted)-oneIf(a.counted), cmp.Compare(a.lead, b.lead), cmp.Compare(a.tail, b.tail))
	})
	var guesses []guess
	for i, m := range order {
		if i >= maxTies || i >= runnersUp && votes[m] < votes[order[0]] {
			break
		}
		guesses = append(guesses, guess{rowReader{t, m}, votes[m]})
	}
	return guesses
}

// standsApart reports whether the margins can be told from cells. The same cell's glyph
// on both sides is a frame; on one side it is a column too many.
func (rr rowReader) standsApart(s size) bool {
	const maxOutline = 20
	if s.rows > 1 && utf8.RuneCountInString(rr.lead+rr.tail) > maxOutline || repeats(rr.lead) || repeats(rr.tail) {
		return false
	}
	left, right := rr.glyphAt(rr.lead, strings.HasSuffix), rr.glyphAt(rr.tail, strings.HasPrefix)
	if left != right && (right >= 0 || !rr.counted) {
		return false
	}
	// Nearly any short line is a trimmed row, and only its fellows can show that it is not.
	wordy := strings.ContainsFunc(rr.lead, isLetter) || rr.digits || rr.glyphAt(rr.lead, strings.Contains) >= 0
	return !rr.trimmed || s.rows > 2 || !wordy
}

// repeats reports whether an outline has a glyph four times running, as cells do.
func repeats(outline string) bool {
	run, last := 0, rune(0)
	for _, r := range outline {
		if run++; r != last {
			run, last = 1, r
		}
		if run == 4 {
			return true
		}
	}
	return false
}
