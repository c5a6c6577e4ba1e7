package numbers

import (
	"slices"
	"strings"
	"unicode"
)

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

// rivalryOf weighs a wrong track against a statistic's right one. constant says that the right
// value never varies.
func (l *learner) rivalryOf(t *track, s *search, constant bool) rivalry {
	mine := s.track
	ours, theirs := mine.rank(s.Of), t.rank(s.Of)
	after := t.always(mine, printedAfter)
	// Only a number that moves with the start, or a counter stuck at 0, looks like an answer.
	moves := t.varies() || t.stuckAtZero()
	answers := (moves || constant) && !t.given(l.runs)
	miscount := answers && t.always(mine, near)

	if t.always(mine, sameLine) {
		switch {
		// "Total: 89 (debug 88)", or "Step 5: 4 alive" where 5 is right.
		case miscount && !s.Each:
			return mayBeAnswer
		case constant && (answers || mine.given(l.runs)):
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
	repeated := t.samePlace(mine)
	asWell := theirs == ours && ours > unlabelled
	// "Total: 312" claims to be the statistic. "Total time: 3" may not.
	claims := asWell && t.first.line.plain && !t.first.line.namesOther(s.Of)
	doubtfulMiscount := miscount && (asWell || ours < byIndex)
	switch {
	// The later of "Total: 88" and "Total: 89" is the answer.
	case asWell && repeated:
		return isAnswer
	case claims && miscount && !constant:
		return isAnswer
	case !answers:
		return harmless
	case claims, asWell && (constant || t.stuckAtZero()), doubtfulMiscount:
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
