package numbers

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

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
	switch {
	case labelled && reversed != (atA > atB) && (label{Name: a.Of}).narrow() && (label{Name: b.Of}).narrow():
		l.take(a, tb)
		l.take(b, ta)
	case labelled && reversed != (atA > atB) && len(ta.first.line.vetoes()) <= ta.first.line.values():
		l.doubt(a, false, "the numbers in %q are right, but seem not to be in the order of their labels", ta)
	// Rows for columns is the commonest slip, and under unknown labels only the order shows it.
	case unknown && reversed && a.Of.Kind.Indexed() && b.Of.Kind.Indexed():
		l.doubt(a, false, "its value is in %q, after %q, so the two may be swapped", ta, tb)
	}
}

// minList is how many more numbers of its kind make a number one of a list, such as every row's count.
const minList = 3

// rivalry says what another number means for one that is right.
type rivalry int

const (
	harmless rivalry = iota
	// listed is a number of the same list, such as another row's count.
	listed
	// mayBeAnswer and isAnswer say how surely the other number is the program's real answer.
	mayBeAnswer
	isAnswer
)

// checkRivals looks for another number that may be the program's real answer, as "Row 10: 9"
// is after "debug 8 5 88".
func (l *learner) checkRivals(s *search) {
	mine, inList := s.track, 0
	_, _, values := l.agreement(s, mine)
	for _, t := range l.tracks {
		if t.rank(s.Of) == vetoed || t.inLabel() || !l.mayRival(s, t) {
			continue
		}
		switch l.rivalryOf(t, s, values == 1) {
		case isAnswer:
			l.take(s, t)
			l.reader.Doubts = slices.DeleteFunc(l.reader.Doubts, func(d Doubt) bool { return d.Of == s.Of })
			return
		case mayBeAnswer:
			l.doubt(s, values < MinValues, "its value is in %q, but another number in %q may be the answer", mine, t)
		case listed:
			inList++
		case harmless:
		}
	}
	if inList >= minList {
		l.doubt(s, false, "its value is in %q, but only as one of a list", mine)
	}
}

// rivalryOf weighs a wrong track against a statistic's right one. constant says that the right value never varies.
func (l *learner) rivalryOf(t *track, s *search, constant bool) rivalry {
	mine := s.track
	ours, theirs := mine.rank(s.Of), t.rank(s.Of)
	after := t.always(mine, printedAfter)
	// Only a number that moves with the start, or a counter stuck at 0, looks like an answer.
	answers := (t.varies() || t.stuckAtZero() || constant) && !t.given(l.runs)
	miscount := answers && t.always(mine, near)

	if t.always(mine, sameLine) {
		switch {
		// "Total: 89 (debug 88)", or "Step 5: 4 alive" where 5 is right.
		case miscount && !s.Each, constant && (answers || mine.given(l.runs)):
			return mayBeAnswer
		case after && answers && ours == unlabelled:
			return listed
		}
		return harmless
	}
	sameBoard := t.always(mine, func(a, b *number) bool { return a.line.After == b.line.After })
	if theirs > ours && (after || sameBoard) {
		switch {
		case theirs == byOwnLabel, theirs == byIndex && answers, miscount:
			return isAnswer
		case answers, ours == unlabelled:
			return mayBeAnswer
		}
	}
	if !after {
		return harmless
	}
	repeated := t.shape == mine.shape && t.place == mine.place
	asWell := theirs == ours && ours > unlabelled
	// "Total: 312" claims to be the statistic. "Total time: 3" may not.
	claims := asWell && t.first.line.plain && !t.first.line.namesOther(s.Of)
	switch {
	case asWell && repeated, claims && miscount && !constant:
		return isAnswer
	case !answers:
		return harmless
	case claims, asWell && (constant || t.stuckAtZero()), miscount && (asWell || ours < byIndex):
		return mayBeAnswer
	case repeated && ours == unlabelled && strings.ContainsFunc(t.shape, unicode.IsLetter):
		return mayBeAnswer
	case repeated && ours == unlabelled:
		return listed
	}
	return harmless
}

// mayRival reports whether a track is wrong for a statistic, and is not rightly another's.
func (l *learner) mayRival(s *search, t *track) bool {
	right, _, _ := l.agreement(s, t)
	if right == t.count || t.count < s.track.count {
		return false
	}
	return t.every(func(_ int, n *number) bool {
		owner := l.owner[n]
		if owner == nil || owner == s {
			return owner == nil
		}
		// The column's value in "Row 10: 5/20" is still the answer for the row.
		misplaced := n.rank(owner.Of) == unlabelled && n.line != s.track.first.line
		return misplaced && n.rank(s.Of) > byWord && s.track.rank(s.Of) == unlabelled
	})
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
	switch {
	case s.follows && rank == unlabelled && values < MinValues:
		l.doubt(s, true, "%q has its value, but no known label, and the value varies too little to prove it", s.track)
	case !s.follows && rank == unlabelled:
		l.doubt(s, true, "%q has no known label, and has its value in some runs only", s.track)
	// "Total: 400" may be the size of the grid, and the answer another number.
	case !s.follows && rank == byWord && len(spare) > 0 && s.track.given(l.runs):
		l.doubt(s, false, "%q is not its value, and %q is not explained", s.track, spare[0])
	}
}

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
