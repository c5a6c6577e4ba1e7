package model

import "github.com/lifecheck/lifecheck/engine"

// Part says which of the listed cells a program reads.
type Part uint8

// The parts of a list.
const (
	Whole        Part = iota
	First             // the first Input.Limit cells
	HalfUp            // the first half, rounded up
	HalfDown          // the first half, rounded down
	HalfOrNone        // the first half, or none of an odd number: the half cell overran the array
	AllButFirst       // every cell but the first
	AllButLast        // every cell but the last
	Odd               // the first, the third, ...
	Even              // the second, the fourth, ...
	CountAsFirst      // the count is taken for a row, so each later number is one place out
)

// Overflow says what becomes of a cell that is stored just outside the grid.
type Overflow uint8

// The fates of such a cell.
const (
	Dropped     Overflow = iota
	KeptOnce             // a neighbour for the first step, and part of any margin
	KeptAlways           // a neighbour for ever
	KeptInTurns          // a neighbour for every other step
	Wrapped              // stored at the opposite side
	RunsOn               // stored in the row before or after
)

// Input is how a program turns the listed cells into its generation 0. The zero
// value reads them rightly.
type Input struct {
	Part       Part
	Limit      int
	Lost       Sides // cells listed on these sides are refused
	Transposed bool
	Shift      engine.Point
	Overflow   Overflow
	Erased     Sides // cells stored on these sides are wiped before the first step
}

// Read appends the cells that the program stores. Some may lie one step outside
// the grid.
func (p *Program) Read(stored, listed []engine.Point) []engine.Point {
	in := &p.Input
	for i, c := range listed {
		if !in.reads(i, len(listed)) {
			continue
		}
		if in.Part == CountAsFirst {
			c = engine.Point{Row: len(listed) - 1, Column: c.Row}
			if i > 0 {
				c.Row = listed[i-1].Column
			}
			if !p.Contains(c) {
				continue
			}
		}
		if in.Lost != 0 && p.SidesOf(c)&in.Lost != 0 {
			continue
		}
		if in.Transposed {
			c.Row, c.Column = c.Column, c.Row
		}
		c.Row += in.Shift.Row
		c.Column += in.Shift.Column
		if c, ok := p.store(c); ok && (in.Erased == 0 || p.SidesOf(c)&in.Erased == 0) {
			stored = append(stored, c)
		}
	}
	return stored
}

func (in *Input) reads(i, n int) bool {
	switch in.Part {
	case First:
		return i < in.Limit
	case HalfUp:
		return i < (n+1)/2
	case HalfDown:
		return i < n/2
	case HalfOrNone:
		return i < n/2 && n%2 == 0
	case AllButFirst:
		return i > 0
	case AllButLast:
		return i < n-1
	case Odd:
		return i%2 == 0
	case Even:
		return i%2 == 1
	}
	return true
}

func (p *Program) store(c engine.Point) (engine.Point, bool) {
	if p.Contains(c) {
		return c, true
	}
	switch p.Input.Overflow {
	case Dropped:
		return c, false
	case Wrapped:
		return engine.Point{Row: modulo(c.Row, p.Rows), Column: modulo(c.Column, p.Columns)}, true
	case RunsOn:
		return p.flat(c)
	}
	nearRows := c.Row >= -1 && c.Row <= p.Rows
	nearColumns := c.Column >= -1 && c.Column <= p.Columns
	return c, nearRows && nearColumns
}

// flat returns the cell that c stands for where the rows lie end to end.
func (p *Program) flat(c engine.Point) (engine.Point, bool) {
	i := c.Row*p.Columns + c.Column
	return engine.Point{Row: i / p.Columns, Column: i % p.Columns}, i >= 0 && i < p.Rows*p.Columns
}

func modulo(i, n int) int { return (i%n + n) % n }
