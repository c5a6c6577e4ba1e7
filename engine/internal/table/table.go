// Package table is the stepper for rules that are given as a table of transitions.
// It looks at each neighbour of each cell that could change, so it suits any
// edges and any neighbourhood that is not huge.
package table

import (
	"context"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Offset is the distance from a cell to a neighbour.
type Offset struct{ Row, Column, Layer int }

// Condition holds if Counts is true at the number of neighbours in a state.
type Condition struct {
	State  uint8
	Counts []bool
}

// Transition gives a cell the state To if all its conditions hold.
type Transition struct {
	To   uint8
	When []Condition
}

// Rule says how a cell changes.
type Rule struct {
	Neighbours []Offset
	// From has, for every state, its transitions in the order in which they are tried.
	From [][]Transition
}

// Next returns what a cell becomes, given how many of its neighbours are in each state.
func (r *Rule) Next(state uint8, counts []int) uint8 {
	for _, tr := range r.From[state] {
		if tr.applies(counts) {
			return tr.To
		}
	}
	return state
}

// Stepper steps rasters of one size, in which the layers are stacked.
type Stepper struct {
	rule                  *Rule
	edges                 raster.Edges
	layers, rows, columns int
	// lines has, for each neighbour of the current row's cells, the row of the raster
	// that holds it, or -1 if it lies beyond a dead or alive edge.
	lines []int
	// counts has the current cell's neighbours in each state.
	counts []int
}

// New returns a stepper for a grid of at least one layer.
func New(rule *Rule, edges raster.Edges, layers, rows, columns int) *Stepper {
	return &Stepper{
		rule: rule, edges: edges, layers: layers, rows: rows, columns: columns,
		lines: make([]int, len(rule.Neighbours)), counts: make([]int, len(rule.From)),
	}
}

// Step writes the next generation of src to dst. If dst is smaller, it receives
// the middle of that generation.
func (s *Stepper) Step(ctx context.Context, dst, src *raster.Raster) error {
	dst.Clear()
	return s.sweep(ctx, dst, src)
}

// StepInPlace writes to dst what src becomes when its cells change one at a
// time, row by row, each seeing the changes before it.
func (s *Stepper) StepInPlace(ctx context.Context, dst, src *raster.Raster) error {
	dst.Clear()
	dst.Overlay(src, src.Area(), 0, 0)
	return s.sweep(ctx, dst, dst)
}

func (s *Stepper) sweep(ctx context.Context, dst, src *raster.Raster) error {
	top, left := (src.Rows-dst.Rows)/2, (src.Columns-dst.Columns)/2
	for row := range dst.Rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.findLines(top + row)
		for column := range dst.Columns {
			dst.Set(row, column, s.next(src, top+row, left+column))
		}
	}
	return nil
}

func (s *Stepper) findLines(line int) {
	for i, d := range s.rule.Neighbours {
		layer := s.edges.Source(line/s.rows+d.Layer, s.layers)
		row := s.edges.Source(line%s.rows+d.Row, s.rows)
		s.lines[i] = layer*s.rows + row
		if layer < 0 || row < 0 {
			s.lines[i] = -1
		}
	}
}

func (s *Stepper) next(src *raster.Raster, line, column int) uint8 {
	state := src.Get(line, column)
	transitions := s.rule.From[state]
	if len(transitions) > 0 && len(transitions[0].When) > 0 {
		s.count(src, column)
	}
	return s.rule.Next(state, s.counts)
}

func (s *Stepper) count(src *raster.Raster, column int) {
	clear(s.counts)
	for i, d := range s.rule.Neighbours {
		if c := s.edges.Source(column+d.Column, s.columns); c >= 0 && s.lines[i] >= 0 {
			s.counts[src.Get(s.lines[i], c)]++
		} else {
			s.counts[s.edges.Fill()&1]++
		}
	}
}

func (t Transition) applies(counts []int) bool {
	for _, c := range t.When {
		if !c.Counts[counts[c.State]] {
			return false
		}
	}
	return true
}
