// Package hashlife leaps over many generations of the infinite plane by Gosper's
// algorithm: each distinct square of cells is stored once, with what its middle
// becomes. It runs the rules that package kernel does, if empty space stays empty.
package hashlife

import (
	"cmp"
	"context"
	"errors"
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/kernel"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
)

// ErrFull says that the pattern does not fit in the universe's memory, even after
// garbage collection.
var ErrFull = errors.New("the universe is full")

const (
	// baseLevel is the level of a kernel.Square, which is stepped cell by cell. That is quicker
	// than looking up the smaller squares in it, and leaves far fewer to remember.
	baseLevel = leafLevel + 2
	// baseCost is how many larger squares take as long to step as one of those.
	baseCost = 3
	// firstLog limits the first step to 2^firstLog generations. Steps grow from
	// there while memory allows, so that little work is lost when it runs out.
	firstLog = 12
	// reportEvery is the number of squares stepped between two calls of Options.Spend.
	reportEvery = 1024
)

// Options bound a leap.
type Options struct {
	// PlaneBytes is the most that the resulting plane may take.
	PlaneBytes int
	// Spend is told of the squares stepped so far, a batch at a time. An error
	// from it ends the leap.
	Spend func(squares int64) error
}

// Universe remembers squares from one leap to the next.
type Universe struct {
	store
	rule  *kernel.Rule
	limit int

	// The rest belongs to the leap in progress.
	report  func() error
	stepped int
	// err is why the current step must be given up.
	err error
}

// New returns a universe that takes about limit bytes at most.
func New(rule *kernel.Rule, limit int) *Universe {
	return &Universe{store: newStore(), rule: rule, limit: limit}
}

// Leap returns what a plane of two states is n generations later. Its own errors
// are ErrFull and quad.ErrFull.
func (u *Universe) Leap(ctx context.Context, from *quad.Plane, n int64, o Options) (*quad.Plane, error) {
	u.report = func() error {
		if u.bytes() > u.limit {
			return ErrFull
		}
		return cmp.Or(ctx.Err(), o.Spend(reportEvery))
	}
	root, level := u.load(from)
	for maxLog := firstLog; n > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if u.bytes() > u.limit/4*3 {
			root = u.keep(root)
			if u.bytes() > u.limit/2 {
				return nil, ErrFull
			}
		}
		// Short steps come first, while the pattern is likely to be smallest.
		log, before := min(bits.TrailingZeros64(uint64(n)), maxLog), u.bytes()
		next, nextLevel := u.advance(root, level, log)
		switch grown := u.bytes() - before; {
		case u.err == nil:
			root, level, n = next, nextLevel, n-1<<log
			if log == maxLog && grown < u.limit/16 {
				maxLog++
			}
		case !errors.Is(u.err, ErrFull), log == 0 && grown >= u.limit/2:
			return nil, u.err
		default:
			maxLog = max(log-1, 0)
		}
	}
	return u.save(root, level, o.PlaneBytes)
}

// advance steps a square that has nothing around it by 2^log generations.
func (u *Universe) advance(root id, level, log int) (id, int) {
	u.err = nil
	for root, level = u.trimmed(root, level); level < log+1; level++ {
		root = u.widened(root)
	}
	// The pattern can spread by half its square's side, so the result is twice as
	// wide, and that is the middle of a square twice as wide again.
	return u.step(u.widened(u.widened(root)), level+2, log), level + 1
}

// trimmed takes away empty margins, down to the least root that a plane has.
func (u *Universe) trimmed(root id, level int) (id, int) {
	for level > quad.TileLevel+1 && u.widened(u.middle(root)) == root {
		root, level = u.middle(root), level-1
	}
	return root, level
}

// widened returns a branch of twice the side, with n in its middle.
func (u *Universe) widened(n id) id {
	k := u.kids(n)
	return u.join(u.join(0, 0, 0, k.nw), u.join(0, 0, k.ne, 0), u.join(0, k.sw, 0, 0), u.join(k.se, 0, 0, 0))
}

// middle returns the square of half the side in the middle of a branch of branches.
func (u *Universe) middle(n id) id {
	k := u.kids(n)
	return u.join(u.kids(k.nw).se, u.kids(k.ne).sw, u.kids(k.sw).ne, u.kids(k.se).nw)
}

// step returns the middle of a branch after 2^log generations, where log is at
// most level-2. The result means nothing if u.err is set.
func (u *Universe) step(n id, level, log int) id {
	if n == 0 || u.err != nil {
		return 0
	}
	full := log == level-2
	if f := &u.futures[n]; full && f.full != 0 {
		return f.full - 1
	} else if !full && f.part != 0 && int(f.partLog) == log {
		return f.part - 1
	}
	if u.stepped >= reportEvery {
		u.stepped, u.err = u.stepped-reportEvery, u.report()
	}
	var result id
	if level == baseLevel {
		u.stepped += baseCost
		result = u.stepCells(n, log)
	} else {
		u.stepped++
		result = u.stepQuarters(u.kids(n), level, log)
	}
	switch f := &u.futures[n]; {
	case u.err != nil:
	case full:
		f.full = result + 1
	default:
		f.part, f.partLog = result+1, uint8(log)
	}
	return result
}

// stepCells is step for a square of baseLevel.
func (u *Universe) stepCells(n id, log int) id {
	var s kernel.Square
	u.unpack(&s, n)
	u.rule.StepSquare(&s, 1<<log)
	const margin = kernel.SquareGenerations
	north, south := s.Band(margin, margin), s.Band(2*margin, margin)
	return u.join(u.leaf(&north[0]), u.leaf(&north[1]), u.leaf(&south[0]), u.leaf(&south[1]))
}

// stepQuarters steps nine overlapping squares of half the side, then the four
// that their middles make. A step that is not the longest skips the first stage.
func (u *Universe) stepQuarters(k quarters, level, log int) id {
	nw, ne, sw, se := u.kids(k.nw), u.kids(k.ne), u.kids(k.sw), u.kids(k.se)
	nine := [9]id{
		k.nw, u.join(nw.ne, ne.nw, nw.se, ne.sw), k.ne,
		u.join(nw.sw, nw.se, sw.nw, sw.ne), u.join(nw.se, ne.sw, sw.ne, se.nw), u.join(ne.sw, ne.se, se.nw, se.ne),
		k.sw, u.join(sw.ne, se.nw, sw.se, se.sw), k.se,
	}
	full := log == level-2
	if full {
		log--
	}
	for i, square := range nine {
		if full {
			nine[i] = u.step(square, level-1, log)
		} else {
			nine[i] = u.middle(square)
		}
	}
	var four [4]id
	for i, at := range [...]int{0, 1, 3, 4} {
		four[i] = u.step(u.join(nine[at], nine[at+1], nine[at+3], nine[at+4]), level-1, log)
	}
	return u.join(four[0], four[1], four[2], four[3])
}
