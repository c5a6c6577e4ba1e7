package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
)

// probePool is the most starts that a probe is chosen from.
const probePool = 3 * model.Lanes

// fillPool draws starts that the program has not been given.
func (v *verifier) fillPool() {
	// A model that is fitted after more probes is tested on other starts.
	rng := plan.RNG(v.probesUsed) << 32
	v.pool = v.Pool(v.PoolSize(probePool), &rng)
	for _, s := range v.pool {
		s.Cells = v.crash.avoid(&s.Right, rng.Shuffle(s.Cells), &rng)
	}
	v.predicted = v.OutcomesFrom(v.rivals[0], v.pool)
	var liveliest [plan.StyleCount]int
	for i, s := range v.pool {
		liveliest[s.Style] = max(liveliest[s.Style], s.Liveliness(v.predicted[i].Last))
	}
	for _, s := range v.pool[:plan.StyleCount] {
		// Three styles that reach this give enough liveliness between them. A small grid has room for less.
		enough := min(minLiveliness/3, s.View.Population()/8)
		if liveliest[s.Style] < enough {
			avoidCrash := func(cells []engine.Point) []engine.Point { return v.crash.avoid(&s.Right, cells, &rng) }
			s.Cells = v.evolveSeed(v.rivals[0], s, &rng, avoidCrash)
		}
	}
	copy(v.predicted, v.OutcomesFrom(v.rivals[0], v.pool[:plan.StyleCount]))
	v.used, v.differences = make([]bool, len(v.pool)), map[mistake.Set][]bool{}
}

// choose returns the start that tests the model hardest, while any is needed.
func (v *verifier) choose() (int, bool) {
	best := v.rivals[0]
	rivals := v.rivals[1:min(len(v.rivals), maxRivals+1)]
	if best.Len() == 0 {
		// The boards are right as far as the cases go, which is all that is claimed.
		rivals = nil
	}
	choice, most := -1, []int(nil)
	for i, s := range v.pool {
		if v.used[i] {
			continue
		}
		newStyle, refutes, refutesSimple, witnessed := 0, 0, 0, 0
		if !v.styles[s.Style] {
			newStyle = 1
		}
		for _, rival := range rivals {
			if !v.differsOn(rival, i) {
				continue
			}
			refutes++
			if rival.Len() <= best.Len() {
				refutesSimple++
			}
		}
		for k, m := range best.Indexes() {
			if v.witnesses[k] < minWitnesses && v.differsOn(best.Without(m), i) {
				witnessed++
			}
		}
		lively := s.Liveliness(v.predicted[i].Last)
		addsLiveliness := lively > 0 && !v.livelyEnough()
		if newStyle+refutes+witnessed == 0 && !addsLiveliness {
			continue
		}
		// Each merit outweighs all those after it.
		merit := []int{newStyle, refutesSimple, witnessed, refutes, lively}
		if slices.Compare(merit, most) > 0 {
			choice, most = i, merit
		}
	}
	return choice, choice >= 0
}

// differsOn reports whether a set differs from the model on start i.
func (v *verifier) differsOn(set mistake.Set, i int) bool {
	if v.differences[set] == nil {
		v.differences[set] = make([]bool, len(v.pool))
		for k, o := range v.OutcomesFrom(set, v.pool) {
			v.differences[set][k] = !v.predicted[k].PassesFor(o)
		}
	}
	return v.differences[set][i]
}
