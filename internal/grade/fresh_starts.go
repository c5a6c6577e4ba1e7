package grade

import (
	"math/rand/v2"

	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// maxFreshCells is the largest grid that random starts are drawn on.
const maxFreshCells = 1 << 16

// casesAndFreshStarts returns what an edit must get right where no model draws the starts: the cases,
// and random starts like one of them. The hidden come last. It returns nil if no start can be drawn.
func (j *job) casesAndFreshStarts() ([]*scenario.Case, error) {
	cases := visibleFirst(j.cases())
	like := cases[0]
	grid := like.Automaton.Grid
	if !like.HasInput() || grid.Infinite || grid.Layers > 0 || grid.Rows*grid.Columns > maxFreshCells {
		return nil, nil
	}
	// The seed is fixed, so that every grading is the same.
	rng := rand.New(rand.NewPCG(2, 1))
	for try, density := range []float64{0.35, 0.2, 0.5, 0.3, 0.65, 0.4} {
		c, err := judge.CaseAtDensity(like, density, rng, try)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return visibleFirst(cases), nil
}
