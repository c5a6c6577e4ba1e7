package mistake

import (
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// ruleKey is half of a rule: the counts for birth, or those for survival.
type ruleKey struct {
	survival bool
	counts   model.Counts
}

func half(p *model.Program, survival bool) *model.Counts {
	if survival {
		return &p.Survives
	}
	return &p.Born
}

// span returns the least and the greatest of the counts up to top.
func span(c model.Counts, top int) (lo, hi int) {
	lo = top
	for n := range top + 1 {
		if c.Has(n) {
			lo, hi = min(lo, n), max(hi, n)
		}
	}
	return lo, hi
}

func (t *Table) addRules() {
	top := t.right.MaxCount()
	for _, survival := range []bool{false, true} {
		right := *half(t.right, survival)
		lo, hi := span(right, top)
		wrongCondition := func(cost int, holds func(n int) bool) {
			t.rule(ruleKey{survival, model.CountsWhere(holds)}, cost, false)
		}
		wrongCondition(common, func(n int) bool { return n >= lo })
		wrongCondition(common, func(n int) bool { return n <= hi })
		wrongCondition(common, func(n int) bool { return right.Has(n) || n > hi+1 })
		wrongCondition(common, func(int) bool { return false })
		wrongCondition(usual, func(int) bool { return true })
		wrongCondition(common, half(t.right, !survival).Has)
		for _, k := range []int{lo - 1, lo, hi, hi + 1} {
			wrongCondition(common, func(n int) bool { return right.Has(n) != (n == k) })
		}
		wrongCondition(usual, func(n int) bool { return right.Has(n - 1) })
		wrongCondition(usual, func(n int) bool { return right.Has(n + 1) })
		wrongCondition(usual, func(n int) bool { return !right.Has(n) })
		wrongCondition(usual, func(n int) bool { return right.Has(n) || n < lo-1 })
		for _, k := range []int{lo - 1, lo + 1, hi, hi + 1, hi + 2} {
			wrongCondition(usual+1, func(n int) bool { return n >= k })
		}
		for _, k := range []int{lo - 2, lo - 1, lo, hi - 1, hi + 1} {
			wrongCondition(usual+1, func(n int) bool { return n <= k })
		}
		wrongCondition(uncommon, func(n int) bool { return n >= lo-1 && n <= hi+1 })
		wrongCondition(uncommon, func(n int) bool { return n > lo && n < hi })
		wrongCondition(uncommon, func(n int) bool { return n != lo-1 && n != hi+1 })
		for k := range top + 1 {
			// Among very many neighbours, most counts can hardly be brought about.
			const fewNeighbours = 12
			if top <= fewNeighbours || k >= lo-1 && k <= hi+1 {
				wrongCondition(uncommon, func(n int) bool { return right.Has(n) != (n == k) })
			}
		}
	}
	const both = partBirth | partSurvival
	if t.anyProgram(func(p *model.Program) bool { return p.Born != p.Survives }) {
		text := fmt.Sprintf("It has birth and survival the wrong way round. "+
			"A dead cell should be born %s, and a live cell survive %s.",
			condition(t.right.Born), condition(t.right.Survives))
		t.add(result.KindRule, "swapped", text, Entry{Cost: uncommon, touches: both,
			apply: func(p *model.Program) { p.Born, p.Survives = p.Survives, p.Born }})
	}
	born, survives := t.right.Born, t.right.Survives
	if t.anyProgram(func(p *model.Program) bool { return p.Born != born || p.Survives != survives }) {
		text := fmt.Sprintf("Whatever rule it is given, a dead cell is born %s and a live cell survives %s. "+
			"Use the rule that is asked for.",
			condition(born), condition(survives))
		t.add(result.KindRule, "fixed", text, Entry{Cost: common, touches: both,
			apply: func(p *model.Program) { p.Born, p.Survives = born, survives }})
	}
}

// rule returns the entry for half a rule, which it adds if need be, or 0 for the
// right one.
func (t *Table) rule(key ruleKey, cost int, speculative bool) Index {
	right := *half(t.right, key.survival)
	if i, ok := t.rules[key]; ok || key.counts == right {
		return i
	}
	c := t.change(key)
	should := c.verb + " " + condition(right)
	text := fmt.Sprintf("A %s. It should %s, and only then: check that condition.", c.fault, should)
	if right == (model.Counts{}) {
		text = fmt.Sprintf("A %s. It should never %s.", c.fault, c.verb)
	}
	entry := Entry{Cost: cost, Speculative: speculative, touches: c.part, apply: c.apply}
	i := t.add(result.KindRule, c.id, text, entry)
	t.rules[key], t.ruleOf[i] = i, []ruleKey{key}
	return i
}

// change is how half a rule differs from the right one.
type change struct {
	// fault is "dead cell is born with ...", and verb what that cell should do.
	id, fault, verb string
	part            parts
	apply           func(*model.Program)
}

func (t *Table) change(key ruleKey) change {
	right := *half(t.right, key.survival)
	extra, missing := key.counts.Without(right), right.Without(key.counts)
	id, subject, happens, fails, verb, part := "born-", "dead cell ", "is born", "stays dead", "be born", partBirth
	if key.survival {
		id, subject, happens, fails, verb, part = "survives-", "live cell ", "survives", "dies", "survive", partSurvival
	}
	var faults []string
	if extra != (model.Counts{}) {
		faults = append(faults, happens+" "+condition(extra))
	}
	if missing != (model.Counts{}) {
		faults = append(faults, fails+" "+condition(missing))
	}
	fault := subject + strings.Join(faults, ", and ")
	return change{id + countsID(key.counts), fault, verb, part, func(p *model.Program) {
		counts := half(p, key.survival)
		*counts = counts.With(extra).Without(missing)
	}}
}

// maxEntries keeps every index within Index.
const maxEntries = 1 << 15

// Variations lists the sets whose rule differs from that of s at one count, or
// from one count upwards. By such steps a search reaches any rule.
func (t *Table) Variations(s Set) []Set {
	if t.elementary {
		// Its table has an entry for every change already.
		return nil
	}
	var p model.Program
	t.Apply(&p, t.right, s)
	s = t.halved(s)
	var sets []Set
	for _, survival := range []bool{false, true} {
		key := ruleKey{survival, *half(t.right, survival)}
		for _, i := range s.Indexes() {
			if keys := t.ruleOf[i]; len(keys) == 1 && keys[0].survival == survival {
				key = keys[0]
			}
		}
		for k := 0; k <= p.MaxCount() && len(t.entries) < maxEntries; k++ {
			one, rest := model.CountsOf(k), model.CountsWhere(func(n int) bool { return n >= k })
			variations := []model.Counts{key.counts.With(one), key.counts.With(rest)}
			if key.counts.Has(k) {
				variations = []model.Counts{key.counts.Without(one), key.counts.Without(rest)}
			}
			for _, counts := range variations {
				if i := t.rule(ruleKey{survival, counts}, odd+len(ranges(counts)), true); i != 0 {
					if next, ok := t.Force(s, i); ok {
						sets = append(sets, next)
					}
				}
			}
		}
	}
	return sets
}
