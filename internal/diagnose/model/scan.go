package model

import "github.com/lifecheck/lifecheck/engine"

// bySide holds a set of lanes for each side.
type bySide [4]uint64

func (b *bySide) add(s Sides, lane uint64) {
	for i := 0; s != 0; i, s = i+1, s>>1 {
		if s&1 != 0 {
			b[i] |= lane
		}
	}
}

// borders gathers what the loaded programs do near the sides.
type borders struct {
	frozen, cleared, stale bySide
	uncounted, unreached   bySide
	stops                  bySide
	keptAlways, keptTurns  uint64
	wrapsEarly, guarded    uint64
	// square is the length of the grid's shorter side.
	square     int
	pastSquare struct{ uncounted, frozen, cleared uint64 }
	// margins[d] has the lanes in which life goes on d+1 cells past each side.
	margins []bySide
}

// line is what holds for a whole row or column.
type line struct {
	zone                         int
	outside                      bool
	live, frozen, cleared, stale uint64
	// replaced has the lanes in which counting finds another line in its place.
	replaced uint64
}

// only returns lane where a condition holds, and else no lanes.
func only(lane uint64, holds bool) uint64 {
	if holds {
		return lane
	}
	return 0
}

func gatherBorders(lanes []Lane, margin int) *borders {
	b := &borders{margins: make([]bySide, margin), square: min(lanes[0].Program.Rows, lanes[0].Program.Columns)}
	for i, l := range lanes {
		p, lane := l.Program, uint64(1)<<i
		b.frozen.add(p.Frozen, lane)
		b.cleared.add(p.Cleared, lane)
		b.stale.add(p.Stale, lane)
		b.uncounted.add(p.Uncounted, lane)
		b.unreached.add(p.Unreached, lane)
		for side := range p.Margin {
			for d := range p.Margin[side] {
				b.margins[d][side] |= lane
			}
			if p.CountStops && p.Beyond[side] == Dead {
				b.stops[side] |= lane
			}
		}
		b.keptAlways |= only(lane, p.Input.Overflow == KeptAlways)
		b.keptTurns |= only(lane, p.Input.Overflow == KeptInTurns)
		b.wrapsEarly |= only(lane, p.WrapsEarly)
		b.guarded |= only(lane, p.Guard != engine.Point{})
		b.pastSquare.uncounted |= only(lane, p.PastSquare.Uncounted)
		b.pastSquare.frozen |= only(lane, p.PastSquare.Frozen)
		b.pastSquare.cleared |= only(lane, p.PastSquare.Cleared)
	}
	return b
}

// lines describes the rows (side 0) or columns (side 2), margins included. Lines
// of one zone count their neighbours alike; zones has one index from each.
func (b *borders) lines(n, side, reach int) (lines []line, zones []int) {
	margin := len(b.margins)
	hidesCells := b.uncounted != bySide{} || b.unreached != bySide{}
	sidesDiffer := hidesCells || b.stops != bySide{} || b.guarded != 0
	lines = make([]line, 0, n+2*margin)
	for i := -margin; i < n+margin; i++ {
		nearSquare := b.pastSquare.uncounted != 0 && i >= b.square-reach && i <= b.square+reach
		nearSide := sidesDiffer && (i <= reach+1 || i >= n-1-reach)
		if len(zones) == 0 || nearSquare || nearSide {
			zones = append(zones, i)
		}
		l := line{zone: len(zones) - 1, live: ^uint64(0), outside: i < 0 || i >= n}
		if i < 0 {
			l.live = b.margins[-1-i][side]
		} else if i >= n {
			l.live = b.margins[i-n][side+1]
		}
		if i >= b.square {
			l.frozen, l.cleared = b.pastSquare.frozen, b.pastSquare.cleared
		}
		l.replaced = only(b.wrapsEarly, i > 0 && i == n-1)
		for end, at := range [2]int{0, n - 1} {
			if i == at {
				l.frozen |= b.frozen[side+end]
				l.cleared |= b.cleared[side+end]
				l.stale |= b.stale[side+end]
			}
		}
		lines = append(lines, l)
	}
	return lines, zones
}

// look returns the lanes that do not count line i+d from line i, and those whose
// count ends there.
func (b *borders) look(i, d, n, side int) (hidden, stopped uint64) {
	hidden = only(b.pastSquare.uncounted, i+d >= b.square)
	for end, at := range [2]int{0, n - 1} {
		if i+d == at {
			hidden |= b.uncounted[side+end]
			if d != 0 {
				hidden |= b.unreached[side+end]
			}
		}
	}
	if i+d < 0 {
		stopped = b.stops[side]
	} else if i+d >= n {
		stopped = b.stops[side+1]
	}
	return hidden, stopped
}

func (m *Machine) loadScan(lanes []Lane, margin int) {
	first := lanes[0].Program
	b := gatherBorders(lanes, margin)
	rows, rowZones := b.lines(m.rows, 0, first.Reach)
	columns, columnZones := b.lines(m.columns, 2, first.Reach)
	m.loadZones(lanes, b, rowZones, columnZones)

	never := m.updates[Never]
	m.scan = resize(m.scan, len(rows)*len(columns))
	for r := range rows {
		for c := range columns {
			row, column := &rows[r], &columns[c]
			k := r*len(columns) + c
			if first.ByColumn {
				k = c*len(rows) + r
			}
			s := &m.scan[k]
			s.index, s.zone = int32(m.index(r-margin, c-margin)), int32(row.zone*len(columnZones)+column.zone)
			s.own = row.live & column.live
			cleared := (row.cleared | column.cleared) &^ never
			s.keep = (row.frozen|column.frozen)&^cleared | never
			s.stale = (row.stale | column.stale) &^ (cleared | s.keep)
			s.compute = s.own &^ (cleared | s.keep | s.stale)
			if row.outside || column.outside {
				s.keep, s.stale = pick(s.own, b.keptAlways, s.keep), pick(s.own, b.keptTurns, s.stale)
			}
			s.own &^= row.replaced | column.replaced
		}
	}
}

func (m *Machine) loadZones(lanes []Lane, b *borders, rowZones, columnZones []int) {
	first := lanes[0].Program
	// counted[i][k] has the lanes that count cell i more than k times.
	counted := make([][4]uint64, len(first.Weights))
	// guards lists the counts that are made only where another cell is on the grid.
	type guard struct {
		stray, guard engine.Point
		lane         uint64
	}
	var guards []guard
	for lane, l := range lanes {
		if p := l.Program; p.Guard != (engine.Point{}) {
			guards = append(guards, guard{p.Stray, p.Guard, 1 << lane})
		}
		for i, w := range l.Program.Weights {
			if i == len(counted)/2 && l.Program.SubtractsSelf {
				w++
			}
			for k := range w {
				counted[i][k] |= 1 << lane
			}
		}
	}
	m.zones, m.terms = m.zones[:0], m.terms[:0]
	for _, row := range rowZones {
		for _, column := range columnZones {
			start := len(m.terms)
			var stopped uint64
			for i := range counted {
				d := first.Offset(i)
				hiddenRow, stopRow := b.look(row, d.Row, m.rows, 0)
				hiddenColumn, stopColumn := b.look(column, d.Column, m.columns, 2)
				stopped |= (stopRow | stopColumn) & counted[i][0]
				sets := counted[i]
				var held uint64
				for _, g := range guards {
					tested := engine.Point{Row: row + g.guard.Row, Column: column + g.guard.Column}
					held |= only(g.lane, g.stray == d && !first.Contains(tested))
				}
				sets[0] &^= held
				for _, set := range sets {
					if set &^= hiddenRow | hiddenColumn | stopped; set != 0 {
						m.terms = append(m.terms, term{d.Row*m.stride + d.Column, set})
					}
				}
			}
			if (len(m.terms)-start)%2 == 1 {
				m.terms = append(m.terms, term{})
			}
			m.zones = append(m.zones, m.terms[start:])
		}
	}
	m.Work += int64(len(m.terms))
}
