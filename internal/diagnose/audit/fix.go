package audit

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Addition is a hidden case to add: one like an existing case, with another start.
type Addition struct {
	// Like may be a copy of that case with another grid or number of generations.
	Like *scenario.Case
	// Cells are row by row.
	Cells []engine.Point
}

// Fix returns a few small starts that, as hidden cases, close every gap that Run
// finds. The same scenario gives the same starts. An error is the context's.
func Fix(ctx context.Context, s *scenario.Scenario) ([]Addition, error) {
	a, _ := newAuditor(ctx, s, true)
	if a == nil {
		return nil, ctx.Err()
	}
	gaps := slices.DeleteFunc(a.survivors, func(m *mutant) bool { return !m.killable() })
	var additions []Addition
	for len(gaps) > 0 && ctx.Err() == nil {
		best, closed := a.bestSeed(gaps)
		cells := plan.Shrink(best.Cells, a.ShrinkRounds(), func(starts [][]engine.Point) int {
			return a.firstToKill(closed, best.NewSeeds(starts...))
		})
		additions = append(additions, Addition{Like: asWritten(s, best.Like), Cells: cells})
		kills := a.kills(gaps, best.NewSeeds(cells))
		var left []*mutant
		for i, m := range gaps {
			if !kills[i][0] {
				left = append(left, m)
			}
		}
		gaps = left
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return additions, nil
}

// bestSeed returns the seed that kills most of the mutants, with the fewest cells, and those that it kills.
func (a *auditor) bestSeed(mutants []*mutant) (best *plan.Seed, most []*mutant) {
	for k, seed := range a.seeds {
		killed := slices.DeleteFunc(slices.Clone(mutants), func(m *mutant) bool { return !m.killedBy[k] })
		smaller := best == nil || len(seed.Cells) < len(best.Cells)
		if len(killed) > len(most) || len(killed) == len(most) && smaller {
			best, most = seed, killed
		}
	}
	return best, most
}

// firstToKill returns the first seed that kills every mutant, or -1.
func (a *auditor) firstToKill(mutants []*mutant, seeds []*plan.Seed) int {
	left := slices.Clone(seeds)
	// A few mutants at a time, since most starts soon fall out.
	for some := range slices.Chunk(mutants, 4) {
		kills := a.kills(some, left)
		var kept []*plan.Seed
		for k, s := range left {
			if !slices.ContainsFunc(kills, func(by []bool) bool { return !by[k] }) {
				kept = append(kept, s)
			}
		}
		left = kept
		if len(left) == 0 {
			return -1
		}
	}
	return slices.Index(seeds, left[0])
}
