package numbers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

// doubt keeps the first reason that is found for each statistic. The format quotes each track's line.
func (l *learner) doubt(s *search, moreRuns bool, format string, lines ...*track) {
	if slices.ContainsFunc(l.reader.Doubts, func(d Doubt) bool { return d.Of == s.Of }) {
		return
	}
	var quotes []any
	for _, t := range lines {
		quotes = append(quotes, shorten(t.first.line.Text))
	}
	l.reader.Doubts = append(l.reader.Doubts, Doubt{s.Of, fmt.Sprintf(format, quotes...), moreRuns, s.follows})
}

// checkOrder finds right values that stand in each other's places: "Row 10: 5, column 10: 8".
func (l *learner) checkOrder() {
	for i, a := range l.searches {
		for _, b := range l.searches[i+1:] {
			if a.follows && b.follows {
				l.checkPair(a, b)
			}
		}
	}
}

// checkPair takes two statistics in the order that the scenario has them.
func (l *learner) checkPair(a, b *search) {
	ta, tb := a.track, b.track
	if ta.always(tb, func(x, y *number) bool { return x.value == y.value }) {
		return
	}
	reversed := ta.always(tb, printedAfter)
	atA, atB := ta.first.line.position(a.Of), ta.first.line.position(b.Of)
	labelled := ta.always(tb, sameLine) && min(atA, atB) >= 0
	unknown := ta.rank(a.Of) == unlabelled && tb.rank(b.Of) == unlabelled
	againstLabels := labelled && reversed != (atA > atB)
	bothNarrow := (label{Name: a.Of}).narrow() && (label{Name: b.Of}).narrow()
	bothIndexed := a.Of.Kind.Indexed() && b.Of.Kind.Indexed()
	bothCounts := a.Of.Kind == stat.Count && b.Of.Kind == stat.Count
	switch {
	case againstLabels && bothNarrow:
		l.take(a, tb)
		l.take(b, ta)
	case againstLabels && len(ta.first.line.vetoes()) <= ta.first.line.values():
		l.doubt(a, false, "the numbers in %q are right, but seem not to be in the order of their labels", ta)
	// Rows for columns is the commonest slip, and under unknown labels only the order shows it.
	case unknown && reversed && (bothIndexed || bothCounts):
		l.doubt(a, false, "its value is in %q, after %q, so the two may be swapped", ta, tb)
	case unknown && bothIndexed && l.indicesReversed(a, b):
		l.doubt(a, false, "its value is in %q, but the label there has another statistic's number", ta)
	}
}

// indicesReversed reports whether the labels of two statistics, in any language, give their
// indices in the other order: "Columna 7: 1, fila 3: 4" for row 3 and column 7.
func (l *learner) indicesReversed(a, b *search) bool {
	indexOf := func(s *search) int {
		return slices.IndexFunc(l.tracks, func(t *track) bool {
			isBeside := t.always(a.track, sameLine) || t.always(b.track, sameLine)
			return isBeside && !t.varies() && t.first.value == stat.Int(int64(s.Of.Index))
		})
	}
	ofA, ofB := indexOf(a), indexOf(b)
	return min(ofA, ofB) >= 0 && l.tracks[ofA].always(l.tracks[ofB], printedAfter)
}

// conclude records where a statistic is, and doubts what only a label or more values could prove.
func (l *learner) conclude(s *search, spare []*track) {
	if s.byPattern {
		return
	}
	if s.track == nil {
		l.doubtMissing(s, spare)
		return
	}
	l.reader.slots[s.Of] = s.track.Slot
	rank := s.track.rank(s.Of)
	_, _, values := l.agreement(s, s.track)
	wrongUnderWord := !s.follows && rank == byWord
	switch {
	case s.follows && rank == unlabelled && values < MinValues:
		l.doubt(s, true, "%q has its value, but no known label, and the value varies too little to prove it", s.track)
	case !s.follows && rank == unlabelled:
		l.doubt(s, true, "%q has no known label, and has its value in some runs only", s.track)
	// "Total: 400" may be the size of the grid, and the answer another number.
	case wrongUnderWord && len(spare) > 0 && s.track.given(l.runs):
		l.doubt(s, false, "%q is not its value, and %q is not explained", s.track, spare[0])
	}
}

// doubtMissing doubts a statistic that was not found, if the program printed something that may be it.
func (l *learner) doubtMissing(s *search, spare []*track) {
	hasText := slices.ContainsFunc(l.runs, func(r Run) bool {
		return slices.ContainsFunc(r.Page.text, func(t Line) bool {
			return t.After == r.Pictures && len(tokens(t.Text)) > 0
		})
	})
	switch {
	case len(spare) > 0:
		l.doubt(s, false, "no number with a known label gives it, and %q is not explained", spare[0])
	case s.Of.Kind == stat.Pattern && hasText:
		l.doubt(s, false, "no known word gives it")
	}
}

// shorten makes a line fit in a message.
func shorten(text string) string {
	const most = 60
	runes := []rune(strings.TrimSpace(text))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}
