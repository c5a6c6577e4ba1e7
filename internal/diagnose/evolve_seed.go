package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
)

// evolveSeed changes a start, a few cells at a time, towards one from which a model's
// board neither dies out nor fills up. Some wrong rules leave nothing of almost any
// start, and an empty board tells nothing. Each variant is passed through restrict.
func (d *diagnoser) evolveSeed(
	set mistake.Set, seed *plan.Seed, rng *plan.RNG, restrict func([]engine.Point) []engine.Point,
) []engine.Point {
	// The rounds are fewer where runs are costly, so that all take about an eighth of a search's budget.
	const maxRounds, maxWork = 64, minBudget / 8
	cells := seed.Cells
	starts, runs := make([]model.Start, model.Lanes), make([]search.Run, model.Lanes)
	for range min(maxRounds, 1+maxWork/d.RunWork()) {
		for i := range starts {
			variant := slices.Clone(cells)
			// The parent is last, so that a variant that is as good takes over.
			if i < len(starts)-1 {
				variant = flipFew(&seed.Right, variant, rng)
			}
			starts[i].Cells = restrict(variant)
			runs[i] = search.Run{Set: set, Start: &starts[i]}
		}
		scores := d.Stamina(seed.Setup, runs)
		cells = starts[slices.Index(scores, slices.Max(scores))].Cells
	}
	return cells
}

// flipFew flips up to four of the nine cells around a random one.
func flipFew(p *model.Program, cells []engine.Point, rng *plan.RNG) []engine.Point {
	corner := engine.Point{Row: rng.Below(p.Rows) - 1, Column: rng.Below(p.Columns) - 1}
	near := rng.Shuffle(plan.OnGrid(p, plan.Square(corner, 3)))
	for _, c := range near[:min(1+rng.Below(4), len(near))] {
		if at := slices.Index(cells, c); at >= 0 {
			cells = slices.Delete(cells, at, at+1)
		} else {
			cells = append(cells, c)
		}
	}
	return cells
}
