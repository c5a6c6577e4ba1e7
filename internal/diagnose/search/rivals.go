package search

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Rivals starts from a set that fits the samples, and returns those near it that
// fit too, with the most plausible first. No set near the first is more plausible.
// Sets with one more mistake are among them: the samples have yet to rule it out.
func (sim *Simulator) Rivals(set mistake.Set, samples []*Sample) []mistake.Set {
	samples = slices.Clone(samples)
	slices.SortStableFunc(samples, func(x, y *Sample) int { return cmp.Compare(weight(y), weight(x)) })
	rivals := []mistake.Set{set}
	tried := map[mistake.Set]bool{set: true}
	for sim.Err() == nil {
		near := slices.DeleteFunc(sim.near(set), func(s mistake.Set) bool {
			seen := tried[s]
			tried[s] = true
			return seen
		})
		rivals = append(rivals, sim.Fitting(near, samples...)...)
		slices.SortFunc(rivals, sim.Table.Compare)
		if rivals[0] == set {
			break
		}
		set = rivals[0]
	}
	return rivals
}

// near lists the sets that have any of the mistakes fixed and at most one
// added, or those in counting and the rule shared out in another way.
func (sim *Simulator) near(set mistake.Set) []mistake.Set {
	near := sim.Table.Variations(set)
	add := func(to mistake.Set, entries []mistake.Index) {
		for _, i := range entries {
			if s, ok := sim.Table.With(to, i); ok {
				near = append(near, s)
			}
		}
	}
	subsets := []mistake.Set{set}
	for _, i := range set.Indexes() {
		for _, s := range subsets {
			subsets = append(subsets, s.Without(i))
		}
	}
	all := sim.Table.Indexes()
	for _, s := range subsets {
		near = append(near, s)
		add(s, all)
	}
	counting := slices.DeleteFunc(set.Indexes(), func(i mistake.Index) bool {
		kind := sim.Table.At(i).Kind
		return kind != result.KindNeighbours && kind != result.KindRule
	})
	for k, i := range counting {
		for _, j := range counting[k:] {
			related := sim.Table.Related(i, j)
			for n, first := range related {
				if s, ok := sim.Table.With(set.Without(i).Without(j), first); ok {
					add(s, related[n+1:])
				}
			}
		}
	}
	return near
}
