package model

import "github.com/lifecheck/lifecheck/engine"

// Lanes is the number of programs that a Machine runs at once.
const Lanes = 64

// Start is where a program begins.
type Start struct {
	// Cells are in the order of the input.
	Cells []engine.Point
	// Resumed says that Cells are a board from the middle of a run: they are not
	// read as input, and the next step is not the first.
	Resumed bool
}

// Lane is one run.
type Lane struct {
	Program *Program
	Start   *Start
}

// Machine steps many programs together. It keeps a word for each cell and gives
// each program one bit of every word, so that a plain scan of the cells serves
// them all, and an update in place costs no more than any other.
//
// The zero value is ready for Load. A Machine is not safe for concurrent use.
type Machine struct {
	// Work grows by about one for each cell that is stepped in a 3x3 neighbourhood.
	Work int64

	rows, columns int
	lanes         int
	pad, stride   int
	steps         int

	// seen is the board as the counting finds it: with what lies past the sides,
	// and with the cells that have already been updated in place.
	now, next, seen []uint64
	scan            []site
	zones           [][]term
	links           []link
	linksFrom       []int32 // by cell: the first of its links, from 1
	alive           []link

	// born and differs are by count: the lanes where a dead cell is born, and
	// those where a live cell's fate is the opposite of that.
	born, differs [CountLimit]uint64
	maxCount      int
	updates       [updateLimit]uint64
	resumed       uint64

	stored []engine.Point
	terms  []term
	boards []Bits
	words  []uint64
}

// site is a cell, with the lanes in which it is computed, keeps its state, or
// takes the state before that. In other lanes it dies.
type site struct {
	index, zone          int32
	compute, keep, stale uint64
	// own are the lanes in which the cell is a real one, not a stand-in for another.
	own uint64
}

// term adds the cell at an offset to the count, in some lanes.
type term struct {
	offset int
	lanes  uint64
}

// link makes a cell past the side show a cell of the grid, in some lanes.
type link struct {
	to, from int
	lanes    uint64
	next     int32
}

// Step advances every lane by one generation.
func (m *Machine) Step() {
	later := m.resumed
	if m.steps > 0 {
		later = ^uint64(0)
	}
	inPlace := m.updates[InPlace] | m.updates[InPlaceLater]&later
	uncleared, unclearedSwap := m.updates[Uncleared]&later, m.updates[UnclearedSwap]
	if lost := (m.updates[Unkept] | m.updates[UnkeptUnlessBorn]) &^ later; lost != 0 {
		// After this step the spare array holds the old board, so survivors need no writing.
		defer func(differs [CountLimit]uint64) { m.differs = differs }(m.differs)
		for n := range m.maxCount + 1 {
			m.differs[n] = pick(lost, m.differs[n], m.born[n]&m.updates[Unkept])
		}
	}

	now, next, seen := m.now, m.next, m.seen
	copy(seen, now)
	for _, l := range m.alive {
		seen[l.to] |= l.lanes
	}
	for _, l := range m.links {
		seen[l.to] ^= (seen[l.to] ^ now[l.from]) & l.lanes
	}
	for k := range m.scan {
		s := &m.scan[k]
		i := int(s.index)
		var v uint64
		switch {
		case s.compute == 0:
		case m.maxCount < fewNeighbours:
			v = m.fateOfFew(i, m.zones[s.zone])
		default:
			v = m.fate(i, m.zones[s.zone])
		}
		self, before := now[i], next[i]
		v = (v|self&uncleared|before&unclearedSwap)&s.compute | self&s.keep | before&s.stale
		next[i] = v
		if inPlace != 0 {
			seen[i] ^= (seen[i] ^ v) & inPlace & s.own
			for n := m.linksFrom[i]; n != 0; n = m.links[n-1].next {
				l := &m.links[n-1]
				seen[l.to] ^= (seen[l.to] ^ v) & inPlace & l.lanes
			}
		}
	}
	m.now, m.next = next, now
	m.steps++
	m.Work += int64(len(m.scan)) * cellWork(m.maxCount)
}

// fewNeighbours is the bound on the counts that fateOfFew takes: eight neighbours and a few
// that are counted by mistake.
const fewNeighbours = 12

func cellWork(maxCount int) int64 {
	if maxCount < fewNeighbours {
		return 1
	}
	return int64(maxCount) / 2
}

// Work is about what one run of the program adds to Machine.Work.
func (p *Program) Work() int64 {
	return int64(p.Rows) * int64(p.Columns) * int64(p.Generations+1) * cellWork(p.MaxCount())
}

// fateOfFew is fate for counts below fewNeighbours, whose four bits stay in registers. The
// terms come in pairs.
func (m *Machine) fateOfFew(i int, terms []term) uint64 {
	seen := m.seen
	var ones, twos, fours, eights uint64
	for k := 1; k < len(terms); k += 2 {
		a, b := seen[i+terms[k-1].offset]&terms[k-1].lanes, seen[i+terms[k].offset]&terms[k].lanes
		odd := a ^ b
		carry := a&b | odd&ones
		ones ^= odd
		twos, carry = twos^carry, twos&carry
		fours, eights = fours^carry, eights|fours&carry
	}
	self := m.now[i]
	b, d := &m.born, &m.differs
	low := pick(twos, pick(ones, b[0]^d[0]&self, b[1]^d[1]&self), pick(ones, b[2]^d[2]&self, b[3]^d[3]&self))
	mid := pick(twos, pick(ones, b[4]^d[4]&self, b[5]^d[5]&self), pick(ones, b[6]^d[6]&self, b[7]^d[7]&self))
	v := pick(fours, low, mid)
	if eights != 0 {
		high := pick(twos, pick(ones, b[8]^d[8]&self, b[9]^d[9]&self), pick(ones, b[10]^d[10]&self, b[11]^d[11]&self))
		v = pick(eights, v, high)
	}
	return v
}

// fate returns the lanes in which the rule makes cell i alive.
func (m *Machine) fate(i int, terms []term) uint64 {
	var sum [8]uint64
	for _, t := range terms {
		carry := m.seen[i+t.offset] & t.lanes
		for bit := 0; carry != 0; bit++ {
			sum[bit], carry = sum[bit]^carry, sum[bit]&carry
		}
	}
	var v uint64
	for n := 0; n <= m.maxCount; n++ {
		lanes := m.born[n] ^ m.differs[n]&m.now[i]
		for bit := 0; bit < len(sum) && lanes != 0; bit++ {
			lanes &= sum[bit] ^ (uint64(n>>bit&1) - 1)
		}
		v |= lanes
	}
	return v
}

// pick takes each bit from set where choice has it, and from unset elsewhere.
func pick(choice, unset, set uint64) uint64 { return unset ^ (unset^set)&choice }

// Boards returns each lane's board. The next call overwrites them.
func (m *Machine) Boards() []Bits {
	size := (m.rows*m.columns + 63) / 64
	m.words = resize(m.words, size*m.lanes)
	m.boards = m.boards[:0]
	for lane := range m.lanes {
		m.boards = append(m.boards, m.words[lane*size:(lane+1)*size:(lane+1)*size])
	}
	row, column := 0, 0
	for w := range size {
		var block [64]uint64
		for n := 0; n < len(block) && row < m.rows; {
			at := m.index(row, 0)
			copied := copy(block[n:], m.now[at+column:at+m.columns])
			n += copied
			column += copied
			if column == m.columns {
				row, column = row+1, 0
			}
		}
		transpose(&block)
		for lane, word := range block[:m.lanes] {
			m.words[lane*size+w] = word
		}
	}
	m.Work += int64(size) * 16
	return m.boards
}

func (m *Machine) index(row, column int) int { return (row+m.pad)*m.stride + column + m.pad }

// resize returns n zero values, in the memory of s where that is enough.
func resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	s = s[:n]
	clear(s)
	return s
}
