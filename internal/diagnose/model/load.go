package model

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine"
)

// Load puts 1 to Lanes runs at generation 0. Their programs must agree in Rows,
// Columns, Reach and ByColumn.
func (m *Machine) Load(lanes []Lane) {
	first := lanes[0].Program
	margin := 0
	for _, l := range lanes {
		p := l.Program
		margin = max(margin, p.Margin[0], p.Margin[1], p.Margin[2], p.Margin[3])
		if o := p.Input.Overflow; o == KeptOnce || o == KeptAlways || o == KeptInTurns {
			margin = max(margin, 1)
		}
	}
	m.rows, m.columns, m.lanes, m.steps = first.Rows, first.Columns, len(lanes), 0
	m.pad = margin + first.Reach
	m.stride = m.columns + 2*m.pad
	size := m.stride * (m.rows + 2*m.pad)
	m.now, m.next, m.seen = resize(m.now, size), resize(m.next, size), resize(m.seen, size)
	m.linksFrom = resize(m.linksFrom, size)

	m.loadRules(lanes)
	m.loadStarts(lanes)
	m.loadLinks(lanes)
	m.loadScan(lanes, margin)
	m.loadCorners(lanes, margin)
	// Loading is charged to Work too, by rough weights against the step of one cell.
	m.Work += int64(size/2 + 8*len(lanes))
}

// eachGroup calls f once for each set of lanes that are the same in some respect.
func eachGroup(lanes []Lane, same func(a, b *Lane) bool, f func(first *Lane, group uint64)) {
	for left := ^uint64(0) >> (Lanes - len(lanes)); left != 0; {
		first := &lanes[bits.TrailingZeros64(left)]
		var group uint64
		for rest := left; rest != 0; rest &= rest - 1 {
			if same(first, &lanes[bits.TrailingZeros64(rest)]) {
				group |= rest & -rest
			}
		}
		f(first, group)
		left &^= group
	}
}

func (m *Machine) loadRules(lanes []Lane) {
	m.maxCount, m.updates = 0, [len(m.updates)]uint64{}
	clear(m.born[:])
	clear(m.differs[:])
	for i, l := range lanes {
		p := l.Program
		m.updates[p.Update] |= 1 << i
		self := 0
		if p.SubtractsSelf {
			self = 1
		}
		top := p.MaxCount() + self
		if p.Corner.Mistake == Adds {
			top++
		}
		m.maxCount = max(m.maxCount, top)
		for n := 0; n <= top; n++ {
			born := p.Born[n>>6] >> (n & 63) & 1
			var survives uint64
			if k := n - self; k >= 0 {
				survives = p.Survives[k>>6] >> (k & 63) & 1
			}
			m.born[n] |= born << i
			m.differs[n] |= (born ^ survives) << i
		}
	}
}

func (m *Machine) loadStarts(lanes []Lane) {
	m.resumed = 0
	eachGroup(lanes, func(a, b *Lane) bool {
		return a.Start == b.Start && a.Program.Input == b.Program.Input
	}, func(l *Lane, group uint64) {
		cells := l.Start.Cells
		if l.Start.Resumed {
			m.resumed |= group
		} else if l.Program.Input != (Input{}) {
			m.stored = l.Program.Read(m.stored[:0], cells)
			cells = m.stored
		}
		for _, c := range cells {
			m.now[m.index(c.Row, c.Column)] |= group
		}
		m.Work += int64(len(cells) / 4)
	})
}

func (m *Machine) loadLinks(lanes []Lane) {
	m.links, m.alive = m.links[:0], m.alive[:0]
	eachGroup(lanes, func(a, b *Lane) bool {
		return a.Program.Beyond == b.Program.Beyond && a.Program.WrapsEarly == b.Program.WrapsEarly
	}, func(l *Lane, group uint64) {
		p := l.Program
		if p.Beyond == [4]Beyond{} {
			return
		}
		rows, columns := p.period()
		for row := -p.Reach; row < p.Rows+p.Reach; row++ {
			for column := -p.Reach; column < p.Columns+p.Reach; column++ {
				if column == 0 && row >= 0 && row < rows {
					column = columns
				}
				switch from, found := p.lookPast(engine.Point{Row: row, Column: column}); found {
				case Dead:
				case Alive:
					m.alive = append(m.alive, link{to: m.index(row, column), lanes: group})
				default:
					m.addLink(m.index(row, column), m.index(from.Row, from.Column), group)
				}
			}
		}
		m.Work += int64(p.Rows+p.Columns) * 2
	})
}

func (m *Machine) addLink(to, from int, lanes uint64) {
	for n := m.linksFrom[from]; n != 0; n = m.links[n-1].next {
		if l := &m.links[n-1]; l.to == to {
			l.lanes |= lanes
			return
		}
	}
	m.links = append(m.links, link{to: to, from: from, lanes: lanes, next: m.linksFrom[from]})
	m.linksFrom[from] = int32(len(m.links))
}

// period is the number of rows and of columns that are found at their own places.
func (p *Program) period() (rows, columns int) {
	if p.WrapsEarly {
		return max(p.Rows-1, 1), max(p.Columns-1, 1)
	}
	return p.Rows, p.Columns
}

// lookPast says what is found at a place outside the grid: Dead, Alive, or
// otherwise the cell of the grid that it returns.
func (p *Program) lookPast(c engine.Point) (engine.Point, Beyond) {
	rows, columns := p.period()
	row, down := fold(c.Row, rows, p.Beyond[0], p.Beyond[1])
	column, across := fold(c.Column, columns, p.Beyond[2], p.Beyond[3])
	rowOnGrid := down != Dead && down != Alive
	switch {
	case across == RunOnFlat || across == RunOn && rowOnGrid:
		if from, ok := p.flat(engine.Point{Row: row, Column: column}); ok {
			return from, across
		}
		return c, Dead
	case down == Dead || across == Dead:
		return c, Dead
	case down == Alive || across == Alive:
		return c, Alive
	}
	return engine.Point{Row: row, Column: column}, Wrap
}

// fold brings an index into 0..n-1 where the side that it is past allows, and
// says what that side does. An index that is inside counts as wrapped.
func fold(i, n int, low, high Beyond) (int, Beyond) {
	beyond := Wrap
	if i < 0 {
		beyond = low
	} else if i >= n {
		beyond = high
	}
	switch beyond {
	case Wrap:
		i = modulo(i, n)
	case Mirror:
		i = modulo(i, 2*n)
		i = min(i, 2*n-1-i)
	case Reflect:
		i = modulo(i, max(2*n-2, 1))
		i = min(i, 2*n-2-i)
	}
	return i, beyond
}
