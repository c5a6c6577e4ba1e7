package model

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
)

// Corner is a mistake in code that a program has for one corner cell alone.
type Corner struct {
	// At is the two sides that meet there, or 0 for no mistake.
	At      Sides
	Mistake CornerMistake
	// Offset leads from the corner to the cell that is missed or added.
	Offset engine.Point
}

// CornerMistake says what goes wrong in a corner.
type CornerMistake uint8

// The mistakes in a corner.
const (
	Misses    CornerMistake = iota // a cell is counted once less
	Adds                           // a cell is counted once more
	KeepsOld                       // the corner is not worked out, and stays as it is
	StaysDead                      // the corner is not worked out, and is dead
)

// CornerCell returns the cell at which two sides meet.
func (p *Program) CornerCell(at Sides) engine.Point {
	var c engine.Point
	if at&Bottom != 0 {
		c.Row = p.Rows - 1
	}
	if at&Right != 0 {
		c.Column = p.Columns - 1
	}
	return c
}

// loadCorners changes the scan at each lane's faulty corner.
func (m *Machine) loadCorners(lanes []Lane, margin int) {
	for i, l := range lanes {
		p, lane := l.Program, uint64(1)<<i
		if p.Corner.At == 0 {
			continue
		}
		c := p.CornerCell(p.Corner.At)
		k := (c.Row+margin)*(m.columns+2*margin) + c.Column + margin
		if p.ByColumn {
			k = (c.Column+margin)*(m.rows+2*margin) + c.Row + margin
		}
		s := &m.scan[k]
		switch p.Corner.Mistake {
		case KeepsOld:
			s.keep |= s.compute & lane
			s.compute &^= lane
		case StaysDead:
			s.compute &^= lane
		case Misses, Adds:
			// The corner gets a zone of its own, as other cells may share the one it has.
			m.zones = append(m.zones, m.miscounted(m.zones[s.zone], p.Corner, lane))
			s.zone = int32(len(m.zones) - 1)
		}
	}
}

// miscounted returns a copy of a cell's terms with a corner's mistake in one lane.
func (m *Machine) miscounted(terms []term, c Corner, lane uint64) []term {
	terms = slices.Clone(terms)
	offset := c.Offset.Row*m.stride + c.Offset.Column
	if c.Mistake == Adds {
		// Terms come in pairs.
		return append(terms, term{offset, lane}, term{})
	}
	if i := slices.IndexFunc(terms, func(t term) bool { return t.offset == offset && t.lanes&lane != 0 }); i >= 0 {
		terms[i].lanes &^= lane
	}
	return terms
}
