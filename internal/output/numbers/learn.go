package numbers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Run is one run of a program that ended with its output whole.
type Run struct {
	Page *Page
	// Right has the answer, and Own the values on the program's last board where that is wrong.
	Right, Own stat.Values
	// Given are numbers that the program was told, such as the size of the grid.
	Given []stat.Value
	// Pictures is how many the run printed.
	Pictures int
}

// Doubt is a statistic that is proven neither right nor wrong.
type Doubt struct {
	Of stat.Name
	// Seen says why, for the instructor.
	Seen string
	// MoreRuns says that runs on other starts may settle it.
	MoreRuns bool
	// Follows says that the number that is read for it is right in every run.
	Follows bool
}

// MinValues is how many different values a slot must follow to need no label. With two, a
// small count is too often met by chance.
const MinValues = 3

// search is the search for one statistic.
type search struct {
	scenario.Stat
	// track is where the statistic is printed, or nil. follows says that it is right in every run.
	track   *track
	follows bool
	// byPattern says that the scenario's pattern finds it.
	byPattern bool
}

// learner holds the state of Learn.
type learner struct {
	runs     []Run
	tracks   []*track
	searches []*search
	// owner keeps one number to one statistic.
	owner  map[*number]*search
	reader *Reader
}

// Learn finds where a program prints each statistic, from all of its runs.
func Learn(runs []Run) *Reader {
	l := learner{runs: runs, tracks: tracksOf(runs), owner: map[*number]*search{}}
	l.reader = &Reader{slots: map[stat.Name]Slot{}, axes: 2}
	for _, run := range runs {
		l.addSearches(run)
	}
	l.takeFollowers()
	l.checkOrder()
	for _, s := range l.searches {
		if s.follows {
			l.checkRivals(s)
		}
	}
	for _, s := range l.searches {
		if s.track == nil && !s.byPattern {
			l.take(s, l.wrongTrack(s))
		}
	}
	spare := l.spare()
	for _, t := range spare {
		l.reader.spare = append(l.reader.spare, t.Slot)
	}
	for _, s := range l.searches {
		l.conclude(s, spare)
	}
	return l.reader
}

// addSearches starts a search for each statistic that a run asks for, and gives it the numbers
// that the scenario's pattern captures.
func (l *learner) addSearches(run Run) {
	for _, asked := range run.Page.stats {
		i := slices.IndexFunc(l.searches, func(s *search) bool { return s.Of == asked.Of })
		if i < 0 {
			i, l.searches = len(l.searches), append(l.searches, &search{Stat: asked})
		}
		s := l.searches[i]
		s.byPattern = s.byPattern || run.Page.match(asked) != nil
		for _, line := range run.Page.lines {
			for _, n := range line.numbers {
				if captures(asked, n) {
					l.owner[n] = s
				}
			}
		}
		if s.Of.Kind == stat.Shift {
			l.reader.axes = max(l.reader.axes, strings.Count(string(run.Right[s.Of]), ",")+1)
		}
	}
}

// agreement counts the runs in which a track is right, those that ask for the statistic,
// and the different values that it was right about.
func (l *learner) agreement(s *search, t *track) (right, asked, values int) {
	seen := map[stat.Value]bool{}
	for i, run := range l.runs {
		if run.Right[s.Of] == "" {
			continue
		}
		asked++
		if t.numbers[i] == nil {
			continue
		}
		printed := t.numbers[i].as(s.Of, l.reader.axes)
		if s.Of.Agrees(printed, run.Right[s.Of]) || s.Of.Agrees(printed, run.Own[s.Of]) {
			right++
			seen[printed] = true
		}
	}
	return right, asked, len(seen)
}

// free reports whether no statistic has taken any of the track's numbers.
func (l *learner) free(t *track) bool {
	return t.every(func(_ int, n *number) bool { return l.owner[n] == nil })
}

// take gives a statistic a track, or none, in place of the one that it had.
func (l *learner) take(s *search, t *track) {
	maps.DeleteFunc(l.owner, func(_ *number, owner *search) bool { return owner == s })
	s.track, s.follows = t, false
	if t == nil {
		return
	}
	width := 1
	if s.Of.Kind == stat.Shift && t.first.value != stat.None {
		width = l.reader.axes
	}
	for _, n := range t.numbers {
		for i := 0; n != nil && i < width && n.place+i < len(n.line.numbers); i++ {
			l.owner[n.line.numbers[n.place+i]] = s
		}
	}
}

// takeFollowers gives each statistic a track that is right in every run, the best labelled first.
func (l *learner) takeFollowers() {
	type candidate struct {
		*search
		track *track
		// preference is compared from its start: any label, then more repeats, then a surer label.
		preference []int
	}
	var candidates []candidate
	for _, s := range l.searches {
		for _, t := range l.tracks {
			right, asked, values := l.agreement(s, t)
			if s.byPattern || right == 0 || right < asked {
				continue
			}
			rank := t.rank(s.Of)
			// The 10 in "Row 10" is no count of 10, unless it moves with the count.
			onlyAnIndex := rank == unlabelled && values == 1 && t.inLabel()
			if rank == vetoed || onlyAnIndex {
				continue
			}
			repeats := 0
			if s.Each {
				repeats = t.first.line.repeats
			}
			candidates = append(candidates, candidate{s, t, []int{oneIf(rank > unlabelled), repeats, int(rank)}})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return slices.Compare(b.preference, a.preference) })
	for _, c := range candidates {
		if c.search.track == nil && l.free(c.track) {
			l.take(c.search, c.track)
			c.follows = true
		}
	}
}

// wrongTrack finds where a statistic is printed that no track follows: under its label, or else
// where it is right more often than not.
func (l *learner) wrongTrack(s *search) *track {
	var best *track
	var most []int
	bestAnswers := false
	for _, t := range l.tracks {
		if !l.free(t) || t.inLabel() && s.Of.Kind != stat.Generation {
			continue
		}
		right, asked, values := l.agreement(s, t)
		rank, mostly := t.rank(s.Of), 2*right > asked && values > 1
		if rank == vetoed || rank == unlabelled && !mostly {
			continue
		}
		answers := !t.explained(l.runs) || rank > byWord
		preference := []int{oneIf(answers), int(rank), t.count, oneIf(mostly), oneIf(t.varies())}
		order := slices.Compare(preference, most)
		// Of two equals on one line, the earlier is taken unless another label needs it.
		tiesOnLine := order == 0 && t.always(best, sameLine)
		if order > 0 || tiesOnLine && !l.labelsAhead(s, t) {
			best, most, bestAnswers = t, preference, answers
		}
	}
	// "Loaded 137 live cells" above the board is no answer.
	if best != nil && !bestAnswers && best.varies() {
		return nil
	}
	return best
}

// labelsAhead reports whether a track is needed for another label, which stands before the statistic's own.
func (l *learner) labelsAhead(s *search, t *track) bool {
	line, ahead, before := t.first.line, 0, 0
	for _, other := range l.searches {
		at := line.position(other.Of)
		ahead += oneIf(other.track == nil && at >= 0 && at < line.position(s.Of))
	}
	for _, n := range line.numbers[:t.place] {
		before += oneIf(!n.index && l.owner[n] == nil)
	}
	return before < ahead
}

// earlierValue reports whether a track is a labelled statistic for an earlier generation.
func (l *learner) earlierValue(t *track) bool {
	return slices.ContainsFunc(l.searches, func(s *search) bool {
		return s.track != nil && t.samePlace(s.track) && t.rank(s.Of) > unlabelled
	})
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// spare returns the tracks that nothing explains.
func (l *learner) spare() []*track {
	explained := map[*number]bool{}
	var spare []*track
	for _, t := range l.tracks {
		if t.shape != "" && (t.explained(l.runs) || l.earlierValue(t)) {
			for _, n := range t.numbers {
				explained[n] = true
			}
		}
	}
	for _, t := range l.tracks {
		if l.free(t) && !t.every(func(_ int, n *number) bool { return explained[n] }) {
			spare = append(spare, t)
		}
	}
	slices.SortStableFunc(spare, func(a, b *track) int { return cmp.Compare(b.count, a.count) })
	return spare
}
