package mistake

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// MaxMistakes is the most that a Set holds.
const MaxMistakes = 5

// Set is a combination of mistakes: ascending indexes, then zeros. The zero
// value is the right program.
type Set [MaxMistakes]Index

// Len is the number of mistakes.
func (s Set) Len() int {
	n := 0
	for n < len(s) && s[n] != 0 {
		n++
	}
	return n
}

// Indexes lists the mistakes.
func (s Set) Indexes() []Index { return s[:s.Len()] }

// Without returns the set with one mistake fixed.
func (s Set) Without(i Index) Set {
	var rest Set
	n := 0
	for _, j := range s {
		if j != i {
			rest[n] = j
			n++
		}
	}
	return rest
}

// With adds a mistake, unless the set is full or has one in the same part.
func (t *Table) With(s Set, i Index) (Set, bool) {
	n := s.Len()
	if n == len(s) || t.touchedBy(s)&t.entries[i].touches != 0 {
		return s, false
	}
	for ; n > 0 && s[n-1] > i; n-- {
		s[n] = s[n-1]
	}
	s[n] = i
	return s, true
}

// Force adds a mistake in place of those in the same part, unless the set is full.
func (t *Table) Force(s Set, i Index) (Set, bool) {
	for _, j := range s {
		if t.entries[j].touches&t.entries[i].touches != 0 {
			s = s.Without(j)
		}
	}
	return t.With(s, i)
}

func (t *Table) touchedBy(s Set) parts {
	var c parts
	for _, i := range s {
		c |= t.entries[i].touches
	}
	return c
}

// Related lists the entries that touch only what two mistakes touch, and so might
// share out the same effect in another way.
func (t *Table) Related(a, b Index) []Index {
	both := t.entries[a].touches | t.entries[b].touches
	if both&(partSelf|partSurvival) != 0 {
		both |= partSelf | partSurvival
	}
	return slices.DeleteFunc(t.Indexes(), func(i Index) bool { return t.entries[i].touches&^both != 0 })
}

// Likely lists each mistake that is not speculative, and the pairs of usual ones,
// with the most plausible first.
func (t *Table) Likely() []Set {
	var sets []Set
	for _, i := range t.Indexes() {
		if t.At(i).Speculative {
			continue
		}
		sets = append(sets, Set{i})
		for j := Index(1); j < i && t.At(i).Cost <= usual; j++ {
			if pair, ok := t.With(Set{j}, i); ok && t.At(j).Cost <= usual {
				sets = append(sets, pair)
			}
		}
	}
	slices.SortFunc(sets, t.Compare)
	return sets
}

// Cost is lower for a simpler and likelier set.
func (t *Table) Cost(s Set) int {
	cost := 0
	for _, i := range s {
		cost += t.entries[i].Cost
	}
	return cost
}

// Compare orders sets with the most plausible first.
func (t *Table) Compare(a, b Set) int {
	if d := t.Cost(a) - t.Cost(b); d != 0 {
		return d
	}
	return slices.Compare(a[:], b[:])
}

// Apply makes p the right program with a set of mistakes.
func (t *Table) Apply(p, right *model.Program, s Set) {
	p.Set(right)
	for _, i := range s {
		if i != 0 {
			t.entries[i].apply(p)
		}
	}
}

// Mistakes names a set, in the order of result.MistakeKinds and then by id.
func (t *Table) Mistakes(s Set) []result.Mistake {
	list := []result.Mistake{}
	for _, i := range s.Indexes() {
		list = append(list, t.At(i).Mistake)
	}
	kinds := result.MistakeKinds()
	slices.SortFunc(list, func(a, b result.Mistake) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), cmp.Compare(a.ID, b.ID))
	})
	return list
}
