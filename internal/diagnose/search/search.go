// Package search finds the sets of mistakes that reproduce a program's boards.
// It is bounded by work, not by time, so it finds the same on every machine. It
// chooses no inputs and proves nothing: what it finds only fits what it was given.
package search

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

const (
	// The numbers of candidates whose neighbours are tried at each stage.
	firstClimb  = 14
	pairsClimb  = 10
	tripleClimb = 4
	// pairsAtOnce pairs are extended to triples between two climbs.
	pairsAtOnce = 160
	// maxFrontier candidates are kept to climb from.
	maxFrontier = 256
	// A sweep rates this many pairs or triples between two looks at the budget.
	pairsPerCheck   = 16 * model.Lanes
	triplesPerCheck = 32 * model.Lanes
	// keptFromScreen candidates of a sweep are then rated on all the samples.
	keptFromScreen = 2 * model.Lanes
	// A search that starts with the budget spent still gets one part in lastShare of
	// it, to fix a model that was nearly right.
	lastShare = 50
)

// Searcher looks for a set that fits.
//
// It climbs from what fits best so far, one mistake at a time. A chaotic rule can
// hide all likeness until the last mistake is in place, so it also tries every
// pair, and then the triples of the entries that are not details, the most
// promising first. Candidates are screened on one sample, and the best of them
// rated on all.
type Searcher struct {
	*Simulator
	budget int64
	// miscounts are 0 and the miscounts of generations that rate tries unasked. moves
	// are all other entries, and coarse those of them that are not details.
	miscounts, moves, coarse []mistake.Index

	samples    []*Sample
	limit      int64
	considered map[mistake.Set]bool
	frontier   []candidate
	found      []mistake.Set
}

// NewSearcher returns a searcher that gives up once the simulator has done so much
// work, in model.Machine's units.
func NewSearcher(sim *Simulator, budget int64) *Searcher {
	s := &Searcher{Simulator: sim, budget: budget, miscounts: []mistake.Index{0}}
	for _, i := range sim.Table.Indexes() {
		e := sim.Table.At(i)
		switch {
		case e.Kind == result.KindGenerations && !e.Detail:
			s.miscounts = append(s.miscounts, i)
			continue
		case e.Kind == result.KindGenerations || !e.Detail:
			s.coarse = append(s.coarse, i)
		}
		s.moves = append(s.moves, i)
	}
	return s
}

// Effort is how far a search goes before it gives up.
type Effort uint8

// The efforts.
const (
	Quick    Effort = iota // climbing, and the pairs without details
	Thorough               // all pairs, and triples until the budget is spent
)

// Find returns a set that reproduces every sample. The hints are tried first.
func (s *Searcher) Find(samples []*Sample, hints []mistake.Set, effort Effort) (mistake.Set, bool) {
	hints = append([]mistake.Set{{}}, hints...)
	if single := singleSteps(samples); len(single) > 0 {
		// Single steps only guide the search, so they get half of the budget that is left.
		s.search(single, hints, effort, s.machine.Work+(s.budget-s.machine.Work)/2)
		hints = append(hints, s.found...)
		for _, c := range s.frontier[:min(len(s.frontier), model.Lanes/2)] {
			hints = append(hints, c.set)
		}
	}
	s.search(samples, hints, effort, max(s.budget, s.machine.Work+s.budget/lastShare))
	if len(s.found) == 0 {
		return mistake.Set{}, false
	}
	return slices.MinFunc(s.found, s.Table.Compare), true
}

func (s *Searcher) search(samples []*Sample, hints []mistake.Set, effort Effort, limit int64) {
	s.samples, s.limit = samples, limit
	s.considered, s.frontier, s.found = map[mistake.Set]bool{}, nil, nil
	var starts []mistake.Set
	for _, set := range hints {
		for _, i := range set.Indexes() {
			if slices.Contains(s.miscounts, i) {
				set = set.Without(i)
			}
		}
		starts = append(starts, set)
	}
	s.consider(starts)
	s.climb(firstClimb)
	s.tryCorners()
	if s.done() {
		return
	}
	screen := []*Sample{s.clearest()}
	pairs := s.sweepPairs(screen, func(details int) bool { return details == 0 })
	if effort == Thorough {
		s.sweepPairs(screen, func(details int) bool { return details > 0 })
		s.sweepTriples(pairs, screen)
	}
}

// tryCorners tries each mistake in one corner as the only mistake.
func (s *Searcher) tryCorners() {
	if s.done() {
		return
	}
	var sets []mistake.Set
	for _, i := range s.Table.Corners() {
		sets = append(sets, mistake.Set{i})
	}
	s.found = s.Fitting(sets, s.samples...)
}

func (s *Searcher) done() bool { return len(s.found) > 0 || s.machine.Work > s.limit || s.Err() != nil }

// consider rates sets on all the samples, and keeps them to climb from.
func (s *Searcher) consider(sets []mistake.Set) {
	var exact []mistake.Set
	for _, c := range s.rate(sets, s.samples) {
		if s.considered[c.set] {
			continue
		}
		s.considered[c.set] = true
		if c.exact {
			// Boards before the last may need another count of generations, or be
			// wrong still.
			for _, c.miscount = range s.miscounts {
				if set, ok := s.complete(c); ok {
					exact = append(exact, set)
				}
			}
			c.worst = s.samples[0]
		}
		s.frontier = append(s.frontier, c)
	}
	s.found = append(s.found, s.Fitting(exact, s.samples...)...)
	slices.SortFunc(s.frontier, better)
	s.frontier = s.frontier[:min(len(s.frontier), maxFrontier)]
}

// climb tries the sets next to each of the n best candidates in turn.
func (s *Searcher) climb(n int) {
	for ; n > 0 && len(s.frontier) > 0 && !s.done(); n-- {
		c := s.frontier[0]
		s.frontier = s.frontier[1:]
		next := s.Table.Variations(c.set)
		for _, i := range s.moves {
			if set, ok := s.Table.Force(c.set, i); ok {
				next = append(next, set)
			}
		}
		var fewer []mistake.Set
		for _, old := range c.set.Indexes() {
			rest := c.set.Without(old)
			fewer = append(fewer, rest)
			for _, i := range s.moves {
				if s.Table.At(i).Kind != s.Table.At(old).Kind {
					continue
				}
				if _, beside := s.Table.With(c.set, i); beside {
					set, _ := s.Table.With(rest, i)
					next = append(next, set)
				}
			}
		}
		next = slices.DeleteFunc(next, func(set mistake.Set) bool { return s.considered[set] })
		s.consider(append(fewer, s.top(s.rate(next, []*Sample{c.worst}), model.Lanes-len(fewer))...))
	}
}

// clearest is the sample that best tells models apart: a wrong and lively one,
// from as few cells as may be, where mistakes have the least chance to pile up.
func (s *Searcher) clearest() *Sample {
	var best *Sample
	var most []int
	for _, sample := range s.samples {
		merit := []int{1, weight(sample), -len(sample.Start.Cells)}
		if s.Fits(mistake.Set{}, sample) {
			merit[0] = 0
		}
		if slices.Compare(merit, most) > 0 {
			best, most = sample, merit
		}
	}
	return best
}

// sweepPairs screens the pairs with a wanted number of details, climbs from the
// best, and returns them all with the best first.
func (s *Searcher) sweepPairs(screen []*Sample, wanted func(details int) bool) []candidate {
	if s.done() {
		return nil
	}
	details := make([]int, len(s.overheads))
	for _, i := range s.moves {
		if !slices.Contains(s.coarse, i) {
			details[i] = 1
		}
	}
	var pairs []mistake.Set
	for k, i := range s.moves {
		for _, j := range s.moves[k+1:] {
			if set, ok := s.Table.With(mistake.Set{i}, j); ok && wanted(details[i]+details[j]) {
				pairs = append(pairs, set)
			}
		}
	}
	var rated []candidate
	for some := range slices.Chunk(pairs, pairsPerCheck) {
		if s.done() {
			return nil
		}
		part := s.rate(some, screen)
		rated = append(rated, part...)
		s.considerExact(part)
	}
	s.consider(s.top(rated, keptFromScreen))
	s.climb(pairsClimb)
	if s.done() {
		return nil
	}
	slices.SortFunc(rated, better)
	return rated
}

func (s *Searcher) considerExact(rated []candidate) {
	if slices.ContainsFunc(rated, func(c candidate) bool { return c.exact }) {
		s.consider(s.top(rated, model.Lanes))
	}
}

// sweepTriples screens each triple once, under the best of its pairs.
func (s *Searcher) sweepTriples(pairs []candidate, screen []*Sample) {
	size := len(s.overheads)
	done := make([]bool, size*size)
	var triples []mistake.Set
	var rated []candidate
	for some := range slices.Chunk(pairs, pairsAtOnce) {
		triples, rated = triples[:0], rated[:0]
		for _, pair := range some {
			a, b := int(pair.set[0]), int(pair.set[1])
			for _, i := range s.coarse {
				if done[a*size+int(i)] || done[b*size+int(i)] {
					continue
				}
				if set, ok := s.Table.With(pair.set, i); ok {
					triples = append(triples, set)
				}
			}
			done[a*size+b], done[b*size+a] = true, true
		}
		for part := range slices.Chunk(triples, triplesPerCheck) {
			if s.done() {
				return
			}
			rated = append(rated, s.rate(part, screen)...)
		}
		s.consider(s.top(rated, keptFromScreen))
		s.climb(tripleClimb)
	}
}
