package hashlife

import "math/bits"

// An id names a square of cells. At every level 0 is the empty square.
type id uint32

// leafBit tells leaves from branches, so that no branch stands for two levels.
const leafBit id = 1 << 30

// A branch is the north-west, north-east, south-west and south-east quarters.
type branch [4]id

// A leaf is 16x16 cells, four rows in each word.
type leaf [4]uint64

const leafLevel = 4

func (l *leaf) row(i int) uint64 { return l[i>>2&3] >> (i & 3 * 16) & 0xffff }

// addRow takes the low 16 bits of cells for a row that is empty.
func (l *leaf) addRow(i int, cells uint64) { l[i>>2&3] |= cells & 0xffff << (i & 3 * 16) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd1b54a32d192ed03)
	return high ^ low
}

func (b branch) hash() uint64 {
	return mix(uint64(b[0])<<32|uint64(b[1]), uint64(b[2])<<32|uint64(b[3]))
}
func (l leaf) hash() uint64 { return mix(mix(l[0], l[1]), mix(l[2], l[3])) }

type key interface {
	comparable
	hash() uint64
}

// A table gives equal keys the same id. It takes less than half the memory of a
// map, and holds no pointer for the garbage collector to follow.
type table[K key] struct {
	keys []K
	// slots is an open-addressed index of keys, at most half full.
	slots []id
}

func newTable[K key]() table[K] { return table[K]{keys: make([]K, 1, 256), slots: make([]id, 512)} }

// slot returns where a key is indexed, or would be.
func (t *table[K]) slot(k K) *id {
	for i := k.hash(); ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; *s == 0 || t.keys[*s] == k {
			return s
		}
	}
}

func (t *table[K]) intern(k K) id {
	if k == t.keys[0] {
		return 0
	}
	s := t.slot(k)
	if *s != 0 {
		return *s
	}
	n := id(len(t.keys))
	*s, t.keys = n, append(t.keys, k)
	if 2*len(t.keys) > len(t.slots) {
		t.slots = make([]id, 2*len(t.slots))
		for i, k := range t.keys[1:] {
			*t.slot(k) = id(i + 1)
		}
	}
	return n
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
	return store{leaves: newTable[leaf](), branches: newTable[branch](), futures: make([]future, 1, 256)}
}

// bytes estimates the memory in use, slack included.
func (s *store) bytes() int { return 56*len(s.leaves.keys) + 48*len(s.branches.keys) }

func (s *store) join(b branch) id {
	n := s.branches.intern(b)
	if int(n) == len(s.futures) {
		s.futures = append(s.futures, future{})
	}
	return n
}

func (s *store) kids(n id) branch { return s.branches.keys[n] }

func (s *store) leaf(l leaf) id {
	if n := s.leaves.intern(l); n != 0 {
		return n | leafBit
	}
	return 0
}

func (s *store) cells(n id) *leaf { return &s.leaves.keys[n&^leafBit] }

// keep collects garbage: it forgets everything but one square, whose new id it
// returns.
func (s *store) keep(root id) id {
	old := *s
	*s = newStore()
	moved := make([]id, len(old.branches.keys))
	var move func(n id) id
	move = func(n id) id {
		if n&leafBit != 0 {
			return s.leaf(*old.cells(n))
		}
		if n != 0 && moved[n] == 0 {
			k := old.kids(n)
			moved[n] = s.join(branch{move(k[0]), move(k[1]), move(k[2]), move(k[3])})
		}
		return moved[n]
	}
	return move(root)
}
