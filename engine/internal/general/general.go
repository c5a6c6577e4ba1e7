// Package general is the plain stepper for what the bit-sliced kernels do not
// cover: dying states, wide neighbourhoods, layers, and in-place update.
package general

import (
	"context"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Run is the neighbours at one layer and row offset, from column First to Last.
type Run struct{ Layer, Row, First, Last int }

// Rule says how a cell changes.
type Rule struct {
	// Runs are the neighbours.
	Runs []Run
	// Born and Survives have an entry for every possible count of neighbours.
	Born, Survives []bool
	States         int
}

// Next returns what a cell becomes.
func (r *Rule) Next(state uint8, neighbours int32) uint8 {
	switch {
	case state == 0 && r.Born[neighbours], state == 1 && r.Survives[neighbours]:
		return 1
	case state == 0 || int(state)+1 == r.States:
		return 0
	}
	return state + 1
}

// Stepper steps rasters of one size, in which the layers are stacked.
type Stepper struct {
	rule                  Rule
	edges                 raster.Edges
	layers, rows, columns int
	// reach is how far the neighbours extend to the left or right.
	reach int
	// sums has, for each row with reach columns added on either side, the number
	// of live cells before each column. It may overflow: only differences over
	// one run are used.
	sums   []uint16
	counts []int32
	// own are the runs that read the row that is being updated in place.
	own []Run
}

// New returns a stepper for a grid of at least one layer.
func New(rule Rule, edges raster.Edges, layers, rows, columns int) *Stepper {
	s := &Stepper{rule: rule, edges: edges, layers: layers, rows: rows, columns: columns}
	for _, run := range rule.Runs {
		s.reach = max(s.reach, -run.First, run.Last)
	}
	s.sums = make([]uint16, layers*rows*s.width())
	s.counts = make([]int32, columns)
	return s
}

func (s *Stepper) width() int { return s.columns + 2*s.reach + 1 }

func (s *Stepper) sumsOf(line int) []uint16 { return s.sums[line*s.width():][:s.width()] }

// sum renews the sums of one row of the raster.
func (s *Stepper) sum(src *raster.Raster, line int) {
	sums, words := s.sumsOf(line)[1:], src.Row(line)
	var total uint16
	for i := range sums {
		if c := s.edges.Source(i-s.reach, s.columns); c >= 0 {
			total += uint16(words[c>>6] >> (c & 63) & 1)
		} else {
			total += uint16(s.edges.Fill() & 1)
		}
		sums[i] = total
	}
}

// source returns the row of the raster that a run reads on behalf of another
// row, or -1 if it lies beyond a dead or alive edge.
func (s *Stepper) source(line int, run Run) int {
	layer := s.edges.Source(line/s.rows+run.Layer, s.layers)
	row := s.edges.Source(line%s.rows+run.Row, s.rows)
	if layer < 0 || row < 0 {
		return -1
	}
	return layer*s.rows + row
}

// count returns the live neighbours of n cells of a row, from column left on.
// It leaves out those that lie in the row skip.
func (s *Stepper) count(line, left, n, skip int) []int32 {
	counts := s.counts[:n]
	clear(counts)
	for _, run := range s.rule.Runs {
		switch from := s.source(line, run); {
		case from < 0:
			outside := int32(s.edges.Fill()&1) * int32(run.Last-run.First+1)
			for i := range counts {
				counts[i] += outside
			}
		case from != skip:
			sums := s.sumsOf(from)[s.reach+left+run.First:]
			before, after := sums[:n], sums[run.Last-run.First+1:][:n]
			for i := range counts {
				counts[i] += int32(after[i] - before[i])
			}
		}
	}
	return counts
}

// Step writes the next generation of src to dst. If dst is smaller, it receives
// the middle of that generation.
func (s *Stepper) Step(ctx context.Context, dst, src *raster.Raster) error {
	for line := range src.Rows {
		s.sum(src, line)
	}
	dst.Clear()
	top, left := (src.Rows-dst.Rows)/2, (src.Columns-dst.Columns)/2
	for row := range dst.Rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		for c, n := range s.count(top+row, left, dst.Columns, -1) {
			if state := s.rule.Next(src.Get(top+row, left+c), n); state != 0 {
				dst.Set(row, c, state)
			}
		}
	}
	return nil
}

// StepInPlace writes to dst what src becomes when its cells change one at a
// time, row by row, each seeing the changes before it.
func (s *Stepper) StepInPlace(ctx context.Context, dst, src *raster.Raster) error {
	dst.Clear()
	dst.Overlay(src, src.Area(), 0, 0)
	for line := range dst.Rows {
		s.sum(dst, line)
	}
	for line := range dst.Rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		// The row's own sums go stale as it changes, so it is read cell by cell.
		s.own = s.own[:0]
		for _, run := range s.rule.Runs {
			if s.source(line, run) == line {
				s.own = append(s.own, run)
			}
		}
		for c, n := range s.count(line, 0, s.columns, line) {
			dst.Set(line, c, s.rule.Next(dst.Get(line, c), n+s.countInRow(dst, line, c)))
		}
		s.sum(dst, line)
	}
	return nil
}

// countInRow counts those live neighbours of a cell that lie in its own row.
func (s *Stepper) countInRow(r *raster.Raster, line, column int) (n int32) {
	for _, run := range s.own {
		for d := run.First; d <= run.Last; d++ {
			if c := s.edges.Source(column+d, s.columns); c < 0 {
				n += int32(s.edges.Fill() & 1)
			} else if r.Get(line, c) == 1 {
				n++
			}
		}
	}
	return n
}
