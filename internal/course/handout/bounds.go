package handout

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/scenario"
)

// bounds are round numbers that no case passes. They let a student size an array,
// and do not give away a hidden case's own numbers.
type bounds struct {
	side, generations int64
	sizeVaries        bool
}

func boundsOf(cases []*scenario.Case) bounds {
	// No bound is below 10, which would all but tell a small number.
	b := bounds{10, 10, sizeVaries(cases)}
	visible, hidden := byVisibility(cases)
	for _, c := range slices.Concat(visible, hidden) {
		g := c.Automaton.Grid
		b.side = widen(b.side, int64(max(g.Rows, g.Columns, g.Layers)), c.Hidden)
		b.generations = widen(b.generations, c.Generations, c.Hidden)
	}
	return b
}

// widen returns a bound that holds for n too. A hidden number does not become the bound, however round it is.
func widen(bound, n int64, hidden bool) int64 {
	if hidden && n > bound {
		n++
	}
	return max(bound, roundUp(n))
}

// roundUp returns the first of 1, 2, 5, 10, 20, 50 and so on that is n or more.
func roundUp(n int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, digit := range []int64{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}
