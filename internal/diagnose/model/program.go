// Package model describes a program that steps a bounded, flat, two-state
// automaton, rightly or wrongly, and runs 64 such programs at once. It knows
// what a mistake does to the boards, and nothing of names or of searching.
package model

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
)

// MaxReach is the furthest that a neighbour may be, in rows or columns. It keeps
// every count of neighbours within Counts.
const MaxReach = 7

// Sides is a set of the grid's sides.
type Sides uint8

// The sides, in the order that Program.Beyond and Program.Margin use.
const (
	Top Sides = 1 << iota
	Bottom
	Left
	Right
	AllSides = Top | Bottom | Left | Right
)

// Has reports whether the set holds side number i.
func (s Sides) Has(i int) bool { return s>>i&1 != 0 }

// Beyond says what a program finds when it looks past a side.
type Beyond uint8

// The things to find past a side.
const (
	Dead      Beyond = iota
	Alive            // live cells
	Wrap             // the opposite side
	Mirror           // the edge cell again
	Reflect          // the cell next to the edge cell
	RunOn            // left and right only: the row before or after, once the row number has been checked
	RunOnFlat        // the same, where only the index into the whole array is checked
)

// Update says where a program writes the next generation.
type Update uint8

// The ways to write the next generation.
const (
	Simultaneous     Update = iota
	InPlace                 // into the array that is being read
	InPlaceLater            // the same, from the second step on
	Never                   // nowhere
	Uncleared               // live cells only, into one spare array that is then copied back
	UnclearedSwap           // live cells only, into two arrays that take turns
	Unkept                  // births and deaths only, into one spare array that starts empty and is copied back
	UnkeptUnlessBorn        // the same, where a live cell may be born again
	updateLimit
)

// Program is all that decides which boards a program computes.
type Program struct {
	Rows, Columns int
	// Weights says how often each cell within Reach is counted, row by row, with
	// the cell itself in the middle.
	Reach          int
	Weights        []uint8
	Born, Survives Counts
	// One count of the cell at offset Stray is made only where the cell at offset
	// Guard is on the grid. A zero Guard holds nothing back.
	Stray, Guard engine.Point

	Beyond [4]Beyond
	// WrapsEarly, where every side wraps, takes the last row and column for the first.
	WrapsEarly bool
	// Margin is the number of unprinted rows or columns past each side in which
	// life goes on.
	Margin [4]int
	// Uncounted are the sides whose cells nobody counts, and Unreached those whose
	// cells are counted only from the same row or column.
	Uncounted, Unreached Sides
	// SubtractsSelf counts the cell with its neighbours and then takes it off
	// again, which goes wrong where it was not counted.
	SubtractsSelf bool
	// CountStops ends a count, row by row, at the first cell past a dead side.
	CountStops bool
	// The cells of these sides are not computed. They stay as they are, die, or
	// go back to what they were a generation earlier.
	Frozen, Cleared, Stale Sides
	// PastSquare says the same of the cells that an oblong grid has beyond the
	// square on its shorter side.
	PastSquare struct{ Uncounted, Frozen, Cleared bool }
	Corner     Corner

	Update Update
	// ByColumn scans column by column, which only an update in place can show.
	ByColumn bool
	// Generations is the number of steps, and Stride the number of them from one
	// printed generation to the next.
	Generations, Stride int
	Input               Input
}

var beyondEdges = map[engine.Edges]Beyond{
	engine.EdgesDead: Dead, engine.EdgesWrap: Wrap, engine.EdgesMirror: Mirror, engine.EdgesAlive: Alive,
}

// Correct returns the right program for a bounded, flat, two-state automaton.
func Correct(a engine.Automaton, generations int) Program {
	p := Program{Rows: a.Grid.Rows, Columns: a.Grid.Columns, Reach: 1, Generations: generations, Stride: 1}
	offsets := a.Neighbours()
	for _, d := range offsets {
		p.Reach = max(p.Reach, d.Row, -d.Row, d.Column, -d.Column)
	}
	p.Weights = make([]uint8, (2*p.Reach+1)*(2*p.Reach+1))
	for _, d := range offsets {
		*p.Weight(d)++
	}
	p.Born, p.Survives = CountsOf(a.Rule.Born...), CountsOf(a.Rule.Survives...)
	beyond := beyondEdges[a.Edges]
	p.Beyond = [4]Beyond{beyond, beyond, beyond, beyond}
	if a.Edges == engine.EdgesFrame {
		p.Cleared = AllSides
	}
	if a.Update == engine.InPlace {
		p.Update = InPlace
	}
	return p
}

// Set makes p a copy of q that shares no memory with it.
func (p *Program) Set(q *Program) {
	weights := p.Weights[:0]
	weights = append(weights, q.Weights...)
	*p = *q
	p.Weights = weights
}

// Weight returns the weight of the cell at an offset, or nil beyond Reach.
func (p *Program) Weight(d engine.Point) *uint8 {
	if max(d.Row, -d.Row, d.Column, -d.Column) > p.Reach {
		return nil
	}
	return &p.Weights[(d.Row+p.Reach)*(2*p.Reach+1)+d.Column+p.Reach]
}

// Offset is the inverse of Weight: the offset that Weights[i] is for.
func (p *Program) Offset(i int) engine.Point {
	side := 2*p.Reach + 1
	return engine.Point{Row: i/side - p.Reach, Column: i%side - p.Reach}
}

// MaxCount is the highest count of neighbours that the program can reach.
func (p *Program) MaxCount() int {
	n := 0
	for _, w := range p.Weights {
		n += int(w)
	}
	return n
}

// Same reports whether two right programs are for the same automaton and the
// same number of generations.
func (p *Program) Same(q *Program) bool {
	sameGrid := p.Rows == q.Rows && p.Columns == q.Columns
	sameEdges := p.Beyond == q.Beyond && p.Cleared == q.Cleared
	sameRule := slices.Equal(p.Weights, q.Weights) && p.Born == q.Born && p.Survives == q.Survives
	sameSteps := p.Update == q.Update && p.Generations == q.Generations
	sameBoard := sameGrid && sameEdges
	return sameBoard && sameRule && sameSteps
}

// SidesOf returns the sides of the grid that a cell of it lies on.
func (p *Program) SidesOf(c engine.Point) Sides {
	var s Sides
	for i, on := range [4]bool{c.Row == 0, c.Row == p.Rows-1, c.Column == 0, c.Column == p.Columns-1} {
		if on {
			s |= 1 << i
		}
	}
	return s
}

// Contains reports whether a cell is on the grid.
func (p *Program) Contains(c engine.Point) bool {
	return uint(c.Row) < uint(p.Rows) && uint(c.Column) < uint(p.Columns)
}
