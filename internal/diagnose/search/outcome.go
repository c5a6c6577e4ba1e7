package search

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// Outcome is what a model does from one start.
type Outcome struct {
	// Last is the last board printed.
	Last model.Bits
	// hashes has the hashes of consecutive generations, and shown the places among them
	// of those that are printed.
	hashes []uint64
	shown  []int
}

// Boards is the number of boards printed.
func (o Outcome) Boards() int { return len(o.shown) }

// PassesFor reports whether what o prints would do for want.
func (o Outcome) PassesFor(want Outcome) bool {
	if len(want.hashes) == 1 {
		return o.hashes[len(o.hashes)-1] == want.hashes[0]
	}
	printed := make([]uint64, len(o.shown))
	for i, g := range o.shown {
		printed[i] = o.hashes[g]
	}
	_, ok := want.match(printed)
	return ok
}

// match reports whether the printed boards end with those that o shows, with
// nothing among them but repeats and true generations, and returns what is left.
func (o Outcome) match(printed []uint64) (before []uint64, ok bool) {
	pop := func(h uint64) bool {
		n := len(printed)
		if n == 0 || printed[n-1] != h {
			return false
		}
		printed = printed[:n-1]
		return true
	}
	for i, g := range slices.Backward(o.shown) {
		if !pop(o.hashes[g]) {
			return nil, false
		}
		if i == 0 {
			break
		}
		earlier := o.shown[i-1]
		for ; g > earlier; g-- {
			for o.hashes[g] != o.hashes[earlier] && pop(o.hashes[g]) {
				continue
			}
		}
	}
	return printed, true
}
