package hashlife

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/kernel"
)

// An id names a square of cells. At every level 0 is the empty square.
type id uint32

// leafBit tells leaves from branches, so that no branch stands for two levels.
const leafBit id = 1 << 30

// A branch is the ids of a square's quarters, two in each word. It is not an
// array, so that the compiler keeps it in registers.
type branch struct{ north, south uint64 }

// A leaf is the cells of a square of leafLevel.
type leaf kernel.Block

const leafLevel = 4

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

func (b branch) hash() uint64 { return mix(b.north, b.south) }
func (l leaf) hash() uint64   { return mix(mix(l[0], l[1]), mix(l[2], l[3])) }

type key interface {
	comparable
	hash() uint64
}

// A table gives equal keys the same id, and the zero key 0. It takes less than
// half the memory of a map, and has no pointer for the garbage collector to follow.
type table[K key] struct {
	keys []K
	// slots is an open-addressed index of keys, at most half full.
	slots []id
}

// firstKeys spares a short run most of the copying of tables.
const firstKeys = 1 << 13

func newTable[K key]() table[K] {
	return table[K]{keys: make([]K, 1, firstKeys), slots: blank[id](2 * firstKeys)}
}

// blank returns zeros that have been written. A fresh page that is read first, as a slot is,
// costs the system a second fault when it is written.
func blank[T any](n int) []T {
	zeros := make([]T, n)
	clear(zeros)
	return zeros
}

// intern takes a key that is not zero. The caller hashes it, since a generic
// function cannot inline that.
func (t *table[K]) intern(k K, hash uint64) id {
	for mask := uint64(len(t.slots) - 1); ; hash++ {
		switch n := t.slots[hash&mask]; {
		case t.keys[n] == k:
			return n
		case n == 0:
			n = id(len(t.keys))
			t.slots[hash&mask], t.keys = n, append(t.keys, k)
			if len(t.keys) == cap(t.keys) {
				t.grow()
			}
			return n
		}
	}
}

// grow doubles the table, which leaves less garbage on the way than append does.
func (t *table[K]) grow() {
	size := 2 * len(t.keys)
	t.keys, t.slots = append(make([]K, 0, size), t.keys...), blank[id](2*size)
	mask := uint64(len(t.slots) - 1)
	for n, k := range t.keys[1:] {
		i := k.hash()
		for t.slots[i&mask] != 0 {
			i++
		}
		t.slots[i&mask] = id(n + 1)
	}
}

// A future is what the middle of a branch becomes.
type future struct {
	// full is for the longest step that the branch's level allows, and part for
	// the shorter one last asked for. Each is one more than an id, or 0 if unknown.
	full, part id
	partLog    uint8
}

// A store holds every square that has been met, once.
type store struct {
	leaves   table[leaf]
	branches table[branch]
	futures  []future
}

func newStore() store {
	return store{leaves: newTable[leaf](), branches: newTable[branch](), futures: make([]future, 1, firstKeys)}
}

// bytes estimates the memory in use, slack included.
func (s *store) bytes() int { return 56*len(s.leaves.keys) + 48*len(s.branches.keys) }

// join returns the square with the given quarters.
func (s *store) join(nw, ne, sw, se id) id {
	b := branch{uint64(nw) | uint64(ne)<<32, uint64(sw) | uint64(se)<<32}
	if b == (branch{}) {
		return 0
	}
	n := s.branches.intern(b, b.hash())
	if int(n) == len(s.futures) {
		if len(s.futures) == cap(s.futures) {
			s.futures = append(make([]future, 0, cap(s.branches.keys)), s.futures...)
		}
		s.futures = append(s.futures, future{})
	}
	return n
}

// quarters is the inverse of join.
type quarters struct{ nw, ne, sw, se id }

func (s *store) kids(n id) quarters {
	b := s.branches.keys[n]
	return quarters{id(b.north), id(b.north >> 32), id(b.south), id(b.south >> 32)}
}

func (s *store) leaf(cells *kernel.Block) id {
	if cells[0]|cells[1]|cells[2]|cells[3] == 0 {
		return 0
	}
	return s.leaves.intern(leaf(*cells), leaf(*cells).hash()) | leafBit
}

func (s *store) cells(n id) *kernel.Block { return (*kernel.Block)(&s.leaves.keys[n&^leafBit]) }

// keep collects garbage: it forgets everything but one square, whose new id it
// returns.
func (s *store) keep(root id) id {
	old := *s
	*s = newStore()
	moved := make([]id, len(old.branches.keys))
	var move func(n id) id
	move = func(n id) id {
		if n&leafBit != 0 {
			return s.leaf(old.cells(n))
		}
		if n != 0 && moved[n] == 0 {
			k := old.kids(n)
			moved[n] = s.join(move(k.nw), move(k.ne), move(k.sw), move(k.se))
		}
		return moved[n]
	}
	return move(root)
}
