package pattern

import (
	"fmt"
	"math/bits"

	"github.com/lifecheck/lifecheck/engine"
)

// Place overlays the pattern on b. Its top left corner goes to at, or, where at
// is nil, to the format's own place. For a list of pairs it returns the cells
// in the order listed, repeats included. A pattern that does not fit is an
// *Error, and leaves b as it was.
func (p *Pattern) Place(b *engine.Board, at *engine.Point) (order []engine.Point, err error) {
	corner := p.home(b.Grid())
	if at != nil {
		corner = *at
	}
	shift := engine.Point{Row: corner.Row - p.corner.Row, Column: corner.Column - p.corner.Column, Layer: corner.Layer}
	if err := p.checkFit(b.Grid(), corner, shift, at != nil); err != nil {
		return nil, err
	}
	if p.tree != nil {
		return nil, p.placeTree(b, corner, shift, at != nil)
	}
	for _, s := range p.spans {
		first := s.start(shift)
		if err := paint(b, first, s.bits>>bits.TrailingZeros64(s.bits), s.state); err != nil {
			return nil, err
		}
		if p.listed {
			order = append(order, first)
		}
	}
	return order, nil
}

// start returns the span's first cell on the board.
func (s span) start(shift engine.Point) engine.Point {
	return engine.Point{Row: int(s.row) + shift.Row, Column: s.first() + shift.Column,
		Layer: int(s.layer) + shift.Layer}
}

func paint(b *engine.Board, from engine.Point, cells uint64, state engine.State) error {
	if state == engine.Alive {
		return b.SetBits(from, cells)
	}
	for ; cells != 0; cells &= cells - 1 {
		cell := from
		cell.Column += bits.TrailingZeros64(cells)
		if err := b.Set(cell, state); err != nil {
			return err
		}
	}
	return nil
}

// centre is the cell that Golly calls (0, 0).
func centre(g engine.Grid) engine.Point {
	if g.Infinite {
		return engine.Point{}
	}
	return engine.Point{Row: g.Rows / 2, Column: g.Columns / 2, Layer: g.Layers / 2}
}

// home returns the format's own place for the pattern's corner.
func (p *Pattern) home(g engine.Grid) engine.Point {
	c := centre(g)
	switch {
	case p.anchor == positioned:
		return engine.Point{Row: c.Row + p.position.Row, Column: c.Column + p.position.Column, Layer: c.Layer}
	case p.anchor == centred && !g.Infinite:
		return engine.Point{Row: c.Row - p.Rows/2, Column: c.Column - p.Columns/2, Layer: c.Layer}
	}
	return engine.Point{}
}

func (p *Pattern) checkFit(g engine.Grid, corner, shift engine.Point, moved bool) error {
	if g.Infinite && p.Layers <= 1 && corner.Layer == 0 {
		return nil
	}
	size := engine.Grid{Rows: p.Rows, Columns: p.Columns, Layers: p.Layers}
	tooLarge := !g.Infinite && (p.Rows > g.Rows || p.Columns > g.Columns)
	if p.anchor != topLeft && tooLarge {
		return errorAt(0, 0, "the pattern is %s (rows x columns) and does not fit the %s grid; use a larger grid",
			size, g)
	}
	far := engine.Point{Row: corner.Row + p.Rows - 1, Column: corner.Column + p.Columns - 1,
		Layer: corner.Layer + max(p.Layers, 1) - 1}
	isEmpty := p.Rows == 0 || p.Columns == 0
	fits := isEmpty || g.Contains(corner) && g.Contains(far)
	// Only a list can have cells before its first row or column.
	if fits && !p.listed {
		return nil
	}
	for _, s := range p.spans {
		cell := s.start(shift)
		if g.Contains(cell) && !g.Infinite && cell.Column+s.last()-s.first() >= g.Columns {
			beyond := s.bits >> bits.TrailingZeros64(s.bits) >> (g.Columns - cell.Column)
			cell.Column = g.Columns + bits.TrailingZeros64(beyond)
		}
		if !g.Contains(cell) {
			return p.outside(g, cell, int(s.line), moved)
		}
	}
	if p.framed && !fits {
		return errorAt(0, 0, "the pattern is %s (rows x columns) and, from row %d, column %d, "+
			"does not fit the %s grid; trim its dead margin or use a larger grid",
			size, corner.Row+1, corner.Column+1, g)
	}
	return nil
}

// outside names the coordinate at fault as the user wrote it, where they did.
func (p *Pattern) outside(g engine.Grid, cell engine.Point, line int, moved bool) *Error {
	name, index := "layer", cell.Layer
	switch {
	case g.Infinite:
	case cell.Row < 0 || cell.Row >= g.Rows:
		name, index = "row", cell.Row
	case cell.Column < 0 || cell.Column >= g.Columns:
		name, index = "column", cell.Column
	}
	number, hint := index+1, ""
	switch {
	case moved:
		hint = " once the pattern is moved by `at`; move it, or use a larger grid"
	case p.anchor == positioned:
		hint = ": the file places its cells around the grid's centre; use `at` to put them elsewhere"
	case p.listed && p.base == 0:
		number, hint = index, fmt.Sprintf(", whose %ss count from 0 here", name)
	}
	return errorAt(line, 0, "%s %d is outside the %s grid%s", name, number, g, hint)
}
