package numbers

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
)

// track is what one slot holds from run to run.
type track struct {
	Slot
	// numbers has one for each run, or nil.
	numbers []*number
	// first is the first of them that is there, and count how many are.
	first *number
	count int
}

// tracksOf returns a track for each slot, the last printed first. It leaves out a slot by place
// that holds the same numbers as one by shape.
func tracksOf(runs []Run) []*track {
	var tracks []*track
	seen := map[Slot]bool{}
	from := map[*number][]*track{}
	for _, run := range runs {
		for _, slot := range run.Page.slots {
			if seen[slot] {
				continue
			}
			seen[slot] = true
			t := &track{Slot: slot, first: run.Page.at[slot]}
			for _, r := range runs {
				n := r.Page.at[slot]
				t.numbers, t.count = append(t.numbers, n), t.count+oneIf(n != nil)
			}
			if !slices.ContainsFunc(from[t.first], func(u *track) bool { return slices.Equal(u.numbers, t.numbers) }) {
				tracks, from[t.first] = append(tracks, t), append(from[t.first], t)
			}
		}
	}
	return tracks
}

// every reports whether a test holds in each run that has the slot.
func (t *track) every(test func(run int, n *number) bool) bool {
	for run, n := range t.numbers {
		if n != nil && !test(run, n) {
			return false
		}
	}
	return true
}

// always reports whether two tracks meet in some run, and the test holds wherever they do.
func (t *track) always(u *track, test func(mine, other *number) bool) bool {
	met := false
	holds := t.every(func(run int, n *number) bool {
		met = met || u.numbers[run] != nil
		return u.numbers[run] == nil || test(n, u.numbers[run])
	})
	return met && holds
}

// samePlace reports whether two tracks are in the same place on lines of the same shape.
func (t *track) samePlace(u *track) bool { return t.shape == u.shape && t.place == u.place }

func (t *track) varies() bool {
	return !t.every(func(_ int, n *number) bool { return n.value == t.first.value })
}

// stuckAtZero reports whether the track may be a counter that is never raised, and no list of cells.
func (t *track) stuckAtZero() bool {
	return t.first.value == "0" && !t.varies() && t.first.line.values() <= minList
}

// rank is the lowest that any of its numbers has.
func (t *track) rank(name stat.Name) rank {
	lowest := byOwnLabel
	for _, n := range t.numbers {
		if n != nil {
			lowest = min(lowest, n.rank(name))
		}
	}
	return lowest
}

func (t *track) inLabel() bool { return t.every(func(_ int, n *number) bool { return n.index }) }

// given reports whether the track only repeats what the program was told.
func (t *track) given(runs []Run) bool {
	return t.every(func(run int, n *number) bool { return slices.Contains(runs[run].Given, n.value) })
}

// explained reports whether the track is plainly no try at a statistic.
func (t *track) explained(runs []Run) bool {
	above := t.every(func(run int, n *number) bool { return n.line.After < runs[run].Pictures })
	switch {
	case t.inLabel():
		return true
	case t.varies():
		// "Read 137 cells".
		return above && t.given(runs)
	case t.stuckAtZero():
		return false
	}
	// What stands above the boards and never changes is a title: "Assignment 3".
	isTitle := above && len(runs) > 1
	return isTitle || t.given(runs) || t.first.line.ruler()
}

// ruler reports whether the line may number the columns: "12345678901234567890".
func (l *line) ruler() bool {
	const minDigits = 10
	return !strings.ContainsFunc(l.Text, unicode.IsLetter) && len(strings.Join(strings.Fields(l.Text), "")) >= minDigits
}

func printedAfter(a, b *number) bool {
	return a.line.order > b.line.order || a.line == b.line && a.place > b.place
}

func sameLine(a, b *number) bool { return a.line == b.line }

// near reports whether one number could be a miscount of another.
func near(a, b *number) bool {
	// A slip of a cell or two is near even where the count is small.
	const slip, share = 2, 1.0 / 3
	x, _ := a.value.Number()
	y, _ := b.value.Number()
	return math.Abs(x-y) <= max(slip, y*share)
}
