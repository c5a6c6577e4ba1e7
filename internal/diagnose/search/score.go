package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// perfect is the likeness of equal boards. Scores are whole numbers, so that no
// machine's rounding can change the order of a search.
const perfect = 1 << 16

// costWeight is the likeness that a mistake must add for each unit of its cost.
const costWeight = perfect / 1500

// candidate is a set, with how near it comes to the last boards of some samples.
type candidate struct {
	// set is without miscount, the near miscount of generations that suits it best, or 0.
	set      mistake.Set
	miscount mistake.Index
	score    int
	exact    bool
	// worst is the sample that has the most left to explain.
	worst *Sample
}

func better(a, b candidate) int {
	switch {
	case a.exact && !b.exact:
		return -1
	case b.exact && !a.exact:
		return 1
	case a.score != b.score:
		return cmp.Compare(b.score, a.score)
	}
	return slices.Compare(a.set[:], b.set[:])
}

// overlap counts, within view, the cells alive in both boards and those in each.
func overlap(a, b, view model.Bits) (both, inA, inB int) {
	for i, v := range view {
		both += bits.OnesCount64(a[i] & b[i] & v)
		inA += bits.OnesCount64(a[i] & v)
		inB += bits.OnesCount64(b[i] & v)
	}
	return both, inA, inB
}

// likeness is Cohen's kappa, less a little for a wrong density: about 0 for
// unrelated boards however full they are, and perfect only for equal ones.
func likeness(both, got, want, area int) int {
	wrong := got + want - 2*both
	if wrong == 0 {
		return perfect
	}
	chance := got*(area-want) + want*(area-got)
	return perfect - 1 - perfect*wrong*area/chance - perfect*max(got-want, want-got)/(4*area)
}

// weight is how much a sample counts in a score: more for a livelier board, up to an eighth
// of the grid, and a little even for an empty one.
func weight(s *Sample) int { return 4 + min(s.Setup.Liveliness(s.Last()), s.Setup.View.Population()/8) }

// tally adds up one set's scores under one count of generations.
type tally struct {
	sum, loss int
	worst     *Sample
}

// rate scores sets against samples. It tries each near miscount of generations
// along the way, since one run passes through them all.
func (s *Searcher) rate(sets []mistake.Set, samples []*Sample) []candidate {
	rated := make([]candidate, len(sets))
	total := 0
	for _, sample := range samples {
		total += weight(sample)
	}
	tallies := make([][model.Lanes]tally, len(s.miscounts))
	for _, batch := range s.batches(len(sets), func(i int) mistake.Set { return sets[i] }) {
		clear(tallies)
		for _, sample := range samples {
			s.tally(tallies, sets, batch, sample)
		}
		for lane, i := range batch {
			best := candidate{score: math.MinInt}
			for k, miscount := range s.miscounts {
				t, cost := &tallies[k][lane], s.Table.At(miscount).Cost
				score := t.sum/total - costWeight*cost
				c := candidate{set: sets[i], miscount: miscount, score: score, exact: t.loss == 0, worst: t.worst}
				if better(c, best) < 0 {
					if _, ok := s.complete(c); ok {
						best = c
					}
				}
			}
			best.score -= costWeight * s.Table.Cost(best.set)
			rated[i] = best
		}
	}
	return rated
}

func (s *Searcher) tally(tallies [][model.Lanes]tally, sets []mistake.Set, batch []int, sample *Sample) {
	ends := make([]int, len(s.miscounts))
	for k, miscount := range s.miscounts {
		s.Table.Apply(&s.programs[0], &sample.Setup.Right, mistake.Set{miscount})
		ends[k] = s.programs[0].Generations
	}
	last := s.load(sample.Setup, batch, func(i int) Run { return Run{sets[i], &sample.Start} })
	want, view := sample.Last(), sample.Setup.View
	area, w := view.Population(), weight(sample)
	s.play(max(last, slices.Max(ends)), func(g int) {
		var boards []model.Bits
		for k, end := range ends {
			if k > 0 && end != g {
				continue
			}
			for lane := range batch {
				if k == 0 && s.programs[lane].Generations != g {
					continue
				}
				if boards == nil {
					boards = s.machine.Boards()
				}
				both, got, wanted := overlap(boards[lane], want, view)
				like, t := likeness(both, got, wanted, area), &tallies[k][lane]
				t.sum += w * like
				if loss := w * (perfect - like); loss > t.loss {
					t.loss, t.worst = loss, sample
				}
			}
		}
	})
}

// complete returns a candidate's set with its count of generations.
func (s *Searcher) complete(c candidate) (mistake.Set, bool) {
	if c.miscount == 0 {
		return c.set, true
	}
	return s.Table.With(c.set, c.miscount)
}

// top returns the sets of the n best candidates that have not been considered.
func (s *Searcher) top(rated []candidate, n int) []mistake.Set {
	var best []candidate
	for _, c := range rated {
		if len(best) == n && better(c, best[n-1]) > 0 || s.considered[c.set] {
			continue
		}
		if i, found := slices.BinarySearchFunc(best, c, better); !found {
			best = slices.Insert(best, i, c)
			best = best[:min(len(best), n)]
		}
	}
	sets := make([]mistake.Set, len(best))
	for i, c := range best {
		sets[i] = c.set
	}
	return sets
}
