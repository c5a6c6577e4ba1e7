package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
)

// breed changes a start, a few cells at a time, towards one from which a model's
// board neither dies out nor fills up. Some wrong rules leave nothing of almost
// any start, and an empty board is no evidence.
func (p *plan) breed(set mistake.Set, s *setting, cells []engine.Point, d *dice, allowed func([]engine.Point) []engine.Point) []engine.Point {
	right := &s.Right
	starts, runs := make([]model.Start, model.Lanes), make([]search.Run, model.Lanes)
	for range p.breedingRounds() {
		for i := range starts {
			mutant := slices.Clone(cells)
			// The parent is last, so that a mutant that is as good takes over.
			if i < len(starts)-1 {
				corner := engine.Point{Row: d.below(right.Rows) - 1, Column: d.below(right.Columns) - 1}
				near := d.shuffle(onGrid(right, square(corner, 3)))
				for _, c := range near[:min(1+d.below(4), len(near))] {
					if at := slices.Index(mutant, c); at >= 0 {
						mutant = slices.Delete(mutant, at, at+1)
					} else {
						mutant = append(mutant, c)
					}
				}
			}
			starts[i].Cells = allowed(mutant)
			runs[i] = search.Run{Set: set, Start: &starts[i]}
		}
		scores := p.Stamina(s.Setup, runs)
		cells = starts[slices.Index(scores, slices.Max(scores))].Cells
	}
	return cells
}

func (p *plan) breedingRounds() int { return int(min(64, 1+4_000_000/p.runWork())) }
