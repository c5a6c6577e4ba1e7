package plan

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// RNG is a stream of numbers that is the same on every machine and in every release of Go,
// so that the same runs always get the same diagnosis. Its value is its place in the stream.
type RNG uint64

// Each job begins at its own place in the stream, so that no job draws the starts that another
// has used. A verification begins at its number of probes times 2^32, between the first two.
const (
	ForSameOutput RNG = iota << 40
	ForExploring
	ForCrashes
	ForModelExample
	ForProbedExample
	ForAudit
	ForExtinction
	ForProving
)

// Below returns a number from 0 to n-1.
func (rng *RNG) Below(n int) int {
	*rng++
	return int(model.Mix(uint64(*rng)) % uint64(n))
}

// Shuffle puts cells in a random order, in place, and returns them.
func (rng *RNG) Shuffle(cells []engine.Point) []engine.Point {
	for i := len(cells) - 1; i > 0; i-- {
		j := rng.Below(i + 1)
		cells[i], cells[j] = cells[j], cells[i]
	}
	return cells
}

// place returns where something of a size starts on a line of n cells: at either
// end, or anywhere.
func (rng *RNG) place(n, size int) int {
	room := max(n-size, 0)
	return []int{0, room, rng.Below(room + 1), rng.Below(room + 1)}[rng.Below(4)]
}
