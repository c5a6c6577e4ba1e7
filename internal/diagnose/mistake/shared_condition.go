package mistake

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// addSharedConditions adds the mistakes that change birth and survival together,
// because the code has one condition for both. Each is one mistake, not two.
func (t *Table) addSharedConditions() {
	born, survives, top := t.right.Born, t.right.Survives, t.right.MaxCount()
	var none model.Counts
	all := model.CountsWhere(func(int) bool { return true })

	// n == 3 or alive and n == 2, with the first test wrong.
	if both := born.Without(born.Without(survives)); both != none {
		lo, hi := span(both, top)
		wrongCondition := func(cost int, holds func(n int) bool) {
			test := model.CountsWhere(holds)
			t.addShared(cost, born.Without(both).With(test), survives.Without(both).With(test))
		}
		wrongCondition(common+1, func(n int) bool { return n >= lo })
		wrongCondition(usual, func(n int) bool { return n <= hi })
		wrongCondition(usual, func(n int) bool { return n > hi })
		wrongCondition(usual, func(n int) bool { return n < lo })
		wrongCondition(usual, func(n int) bool { return !both.Has(n) })
		wrongCondition(usual, func(int) bool { return false })
		wrongCondition(usual, func(int) bool { return true })
		for _, by := range []int{-2, -1, 1, 2} {
			wrongCondition(usual+abs(by), func(n int) bool { return both.Has(n - by) })
		}
		for _, k := range []int{lo - 1, lo, hi, hi + 1} {
			wrongCondition(uncommon, func(n int) bool { return both.Has(n) != (n == k) })
		}
		// The same with or for and.
		t.addShared(usual, born.With(survives), all)
	}

	// if n < 2 or n > 3 the cell dies, and only otherwise can it be born; the first test is wrong.
	if born.Without(survives) == none {
		_, hi := span(survives, top)
		for _, spared := range []model.Counts{
			model.CountsWhere(func(n int) bool { return n > hi }),
			model.CountsWhere(func(n int) bool { return n > hi+1 }),
			all.Without(survives),
		} {
			t.addShared(usual, born.Without(all.Without(spared)), spared)
		}
	}

	// Alive and dead have changed places in the result.
	t.addShared(uncommon, all.Without(born), all.Without(survives))
	// The count starts from 1, or has 1 taken off.
	for _, by := range []int{1, -1} {
		shift := func(c model.Counts) model.Counts {
			return model.CountsWhere(func(n int) bool { return c.Has(n + by) })
		}
		t.addShared(uncommon, shift(born), shift(survives))
	}
}

// addShared passes over a rule with a right half, and one that is in the table.
func (t *Table) addShared(cost int, born, survives model.Counts) {
	keys := []ruleKey{{false, born}, {true, survives}}
	halfRight := born == t.right.Born || survives == t.right.Survives
	swapped := born == t.right.Survives && survives == t.right.Born
	if halfRight || swapped {
		return
	}
	for _, known := range t.ruleOf {
		if slices.Equal(known, keys) {
			return
		}
	}
	b, s := t.change(keys[0]), t.change(keys[1])
	should := func(c change, right model.Counts) string {
		if right == (model.Counts{}) {
			return "never " + c.verb
		}
		return c.verb + " " + condition(right)
	}
	text := fmt.Sprintf("A %s; a %s. A dead cell should %s, and a live cell %s. "+
		"One slip can change both: check the test that they share, and where the count starts.",
		b.fault, s.fault, should(b, t.right.Born), should(s, t.right.Survives))
	i := t.add(result.KindRule, b.id+"-"+s.id, text, Entry{Cost: cost, touches: b.part | s.part,
		apply: func(p *model.Program) { b.apply(p); s.apply(p) }})
	t.ruleOf[i] = keys
}

// halved puts the two halves of a shared condition in its place, where there is room.
func (t *Table) halved(s Set) Set {
	for _, i := range s.Indexes() {
		if keys := t.ruleOf[i]; len(keys) == 2 && s.Len() < len(s) && len(t.entries) < maxEntries {
			s = s.Without(i)
			for _, key := range keys {
				s, _ = t.With(s, t.rule(key, odd+len(ranges(key.counts)), true))
			}
			break
		}
	}
	return s
}
