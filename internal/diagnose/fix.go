package diagnose

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Addition is a hidden case to add: one like an existing case, with another start.
type Addition struct {
	// Like may be a copy of that case with another grid or number of generations.
	Like *scenario.Case
	// Cells are row by row.
	Cells []engine.Point
}

// Fix returns a few small starts that, as hidden cases, close every gap that Audit
// finds. The same scenario gives the same starts. An error is the context's.
func Fix(ctx context.Context, s *scenario.Scenario) ([]Addition, error) {
	a, _ := newAudit(ctx, s, true)
	if a == nil {
		return nil, ctx.Err()
	}
	gaps := slices.DeleteFunc(a.missed, func(h *hazard) bool { return !slices.Contains(h.shownBy, true) })
	var additions []Addition
	for len(gaps) > 0 && ctx.Err() == nil {
		// The start that closes most gaps, with the fewest cells.
		var best *seed
		var closed []*hazard
		for k, start := range a.starts {
			shown := slices.DeleteFunc(slices.Clone(gaps), func(h *hazard) bool { return !h.shownBy[k] })
			if best == nil || len(shown) > len(closed) || len(shown) == len(closed) && len(start.Cells) < len(best.Cells) {
				best, closed = start, shown
			}
		}
		cells := shrink(best.Cells, a.poolSize(256)/2, func(starts [][]engine.Point) int {
			return a.firstToShow(closed, seedsOf(best.setting, starts))
		})
		additions = append(additions, Addition{Like: best.like, Cells: cells})
		shown := a.shows(gaps, seedsOf(best.setting, [][]engine.Point{cells}))
		var left []*hazard
		for i, h := range gaps {
			if !shown[i][0] {
				left = append(left, h)
			}
		}
		gaps = left
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return additions, nil
}

// firstToShow returns the first start that shows every hazard, or -1.
func (a *audit) firstToShow(hazards []*hazard, seeds []*seed) int {
	left := slices.Clone(seeds)
	// A few hazards at a time, since most starts soon fall out.
	for some := range slices.Chunk(hazards, 4) {
		shown := a.shows(some, left)
		var kept []*seed
		for k, s := range left {
			if !slices.ContainsFunc(shown, func(by []bool) bool { return !by[k] }) {
				kept = append(kept, s)
			}
		}
		if left = kept; len(left) == 0 {
			return -1
		}
	}
	return slices.Index(seeds, left[0])
}
