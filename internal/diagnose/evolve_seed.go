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
// board neither dies out nor fills up. Some wrong rules leave nothing of almost
// any start, and an empty board is no evidence.
func (d *diagnoser) evolveSeed(set mistake.Set, s *plan.Setting, cells []engine.Point, rng *plan.RNG, allowed func([]engine.Point) []engine.Point) []engine.Point {
	right := &s.Right
	starts, runs := make([]model.Start, model.Lanes), make([]search.Run, model.Lanes)
	for range d.evolutionRounds() {
		for i := range starts {
			variant := slices.Clone(cells)
			// The parent is last, so that a mutant that is as good takes over.
			if i < len(starts)-1 {
				corner := engine.Point{Row: rng.Below(right.Rows) - 1, Column: rng.Below(right.Columns) - 1}
				near := rng.Shuffle(plan.OnGrid(right, plan.Square(corner, 3)))
				for _, c := range near[:min(1+rng.Below(4), len(near))] {
					if at := slices.Index(variant, c); at >= 0 {
						variant = slices.Delete(variant, at, at+1)
					} else {
						variant = append(variant, c)
					}
				}
			}
			starts[i].Cells = allowed(variant)
			runs[i] = search.Run{Set: set, Start: &starts[i]}
		}
		scores := d.Stamina(s.Setup, runs)
		cells = starts[slices.Index(scores, slices.Max(scores))].Cells
	}
	return cells
}

func (d *diagnoser) evolutionRounds() int { return int(min(64, 1+4_000_000/d.RunWork())) }
