package diagnose

import (
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/output/numbers"
)

// slipSearch finds the slip whose wrong values a printed number follows from run to run.
type slipSearch struct {
	stories map[*trial]*story
	// spare has the slots that neither a statistic nor a slip explains yet.
	spare []numbers.Slot
}

// printedIn picks one number out of a run's, or "".
type printedIn func(*trial) stat.Value

func labelled(name stat.Name) printedIn { return func(t *trial) stat.Value { return t.Stats[name] } }

func newSlipSearch(stories map[*trial]*story) *slipSearch {
	spare := map[numbers.Slot]stat.Value{}
	for t := range stories {
		maps.Copy(spare, t.Spare)
	}
	return &slipSearch{stories, slices.SortedFunc(maps.Keys(spare), numbers.Slot.Compare)}
}

func (s *slipSearch) holds(name stat.Name, slip *statSlip, printed printedIn) bool {
	for t, story := range s.stories {
		if slices.Contains(asked(t.key.Case), name) && !slip.gives(story, name, printed(t)) {
			return false
		}
	}
	return true
}

// slipFor returns how a statistic that is printed comes about, or nil.
func (s *slipSearch) slipFor(name stat.Name) *statSlip {
	read := !s.holds(name, notPrinted, labelled(name))
	if s.holds(name, &rightStat, labelled(name)) {
		return &rightStat
	}
	for _, slip := range statSlips {
		if slip == notPrinted {
			continue
		}
		if read && s.holds(name, slip, labelled(name)) || !read && s.takeSpare(name, slip) {
			return slip
		}
	}
	return nil
}

// takeSpare finds a number that has no known label and follows a slip. It then serves no other.
func (s *slipSearch) takeSpare(name stat.Name, slip *statSlip) bool {
	for i, slot := range s.spare {
		values := map[stat.Value]bool{}
		for t := range s.stories {
			values[t.Spare[slot]] = true
		}
		if len(values) >= numbers.MinValues && s.holds(name, slip, func(t *trial) stat.Value { return t.Spare[slot] }) {
			s.spare = slices.Delete(s.spare, i, i+1)
			return true
		}
	}
	return false
}
