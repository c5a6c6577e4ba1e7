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
	// The first few guesses are kept, and beyond them only those that tie with the best. Blank dead
	// cells can make a tie of every start, up to the widest lead.
	const runnersUp, maxTies = 8, maxLead
	if trimmed && t.blank < 0 {
		return nil
	}
	votes := map[margins]int{}
	for _, s := range lines {
		s.voteForMargins(votes, t, trimmed)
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

// voteForMargins tries each place at which the line's cells could start.
func (s sampleLine) voteForMargins(votes map[margins]int, t *tokens, trimmed bool) {
	// A row of both live and dead cells says more than one that could be a rule.
	const mixedVotes = 4
	scratch := make([]byte, 0, s.columns)
	for start, runes := 0, 0; runes <= s.maxLead() && (start <= len(s.line) || trimmed); runes++ {
		for _, counted := range [...]bool{false, true} {
			rr := rowReader{t, margins{counted: counted, trimmed: trimmed}}
			r, m, ok := rr.readAt(s.line, start, s.columns, scratch)
			if r.cells == "" {
				break
			}
			// Any line at all is an empty trimmed row, with the whole line for its lead.
			isAllLead := trimmed && !r.mixed() && int(r.cells[0]) == t.blank
			if ok && !isAllLead && (rowReader{t, m}).standsApart(s.size) {
				weight := max(1, mixedVotes*oneIf(r.mixed()))
				votes[m] += weight
				if r.digits > 0 {
					m.start, m.grows = start-r.digits, true
					votes[m] += weight
				}
			}
			if labelled := r.label >= 0 || strings.ContainsFunc(m.lead+m.tail, isLetter); !labelled {
				break
			}
		}
		start += max(len(firstRune(s.line[min(start, len(s.line)):])), 1)
	}
}

// standsApart reports whether the margins can be told from cells.
func (rr rowReader) standsApart(s size) bool {
	// Margins with more runes than this are a sentence, which only a board of one row has beside it.
	const maxOutline = 20
	isSentence := s.rows > 1 && utf8.RuneCountInString(rr.lead+rr.tail) > maxOutline
	if isSentence || repeats(rr.lead) || repeats(rr.tail) {
		return false
	}
	// The same cell's glyph on both sides is a frame: "#  # #". On one side it is a column too many.
	left, right := rr.glyphAt(rr.lead, strings.HasSuffix), rr.glyphAt(rr.tail, strings.HasPrefix)
	if left != right && (right >= 0 || !rr.counted) {
		return false
	}
	// Nearly any short line is a trimmed row, as "Step 1" is, and only other rows can show that it is not.
	wordy := strings.ContainsFunc(rr.lead, isLetter) || rr.digits || rr.glyphAt(rr.lead, strings.Contains) >= 0
	return !rr.trimmed || s.rows > 2 || !wordy
}

// repeats reports whether an outline has one rune many times running, as cells do.
func repeats(outline string) bool {
	// Three may still be a margin: ">>>".
	const many = 4
	times, last := 0, rune(0)
	for _, r := range outline {
		if r != last {
			times, last = 0, r
		}
		times++
		if times == many {
			return true
		}
	}
	return false
}
