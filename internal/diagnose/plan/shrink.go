package plan

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// maxShorter bounds the lists that one round tries, to four loads of the machine.
const maxShorter = 4 * model.Lanes

// Shrink takes ever shorter stretches out of a list of cells for as long as it
// keeps some property. first returns the first of several lists that has it, or
// -1, and is asked at most rounds times.
func Shrink(cells []engine.Point, rounds int, first func([][]engine.Point) int) []engine.Point {
	for size := len(cells) / 2; size > 0 && rounds > 0; rounds-- {
		var shorter [][]engine.Point
		for at := 0; at < len(cells) && len(shorter) < maxShorter; at += size {
			shorter = append(shorter, slices.Concat(cells[:at], cells[min(at+size, len(cells)):]))
		}
		if i := first(shorter); i >= 0 {
			cells = shorter[i]
			size = min(size, len(cells)/2)
		} else {
			size /= 2
		}
	}
	return cells
}

// ShrinkRounds is how many rounds Shrink may take with models: fewer where runs are costly.
func (p *Plan) ShrinkRounds() int { return p.PoolSize(maxShorter) / 2 }
