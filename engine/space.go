package engine

import (
	"context"
	"maps"
	"slices"
)

// maxSpaceCells keeps a board of open space, and the counts of one generation, each within
// maxPlaneBytes: an entry of a map takes under 128 bytes, with the room that it leaves to grow.
const maxSpaceCells = maxPlaneBytes / 128

var errSpaceFull = limitf("the pattern needs more than the limit of %d MiB for open space, "+
	"which is %s cells that are alive or beside a live one; use fewer generations or a bounded grid",
	maxPlaneBytes>>20, commas(maxSpaceCells))

// isSpace reports whether the grid is open space: infinite, with layers.
func (g Grid) isSpace() bool { return g.Infinite && g.Layers > 0 }

// A space holds the cells of open space that are not Dead.
type space map[Point]State

func spaceBoard(s space) *Board { return &Board{grid: Grid{Infinite: true, Layers: 1}, space: s} }

func (s space) set(p Point, state State) error {
	switch {
	case state == Dead:
		delete(s, p)
	case len(s) >= maxSpaceCells && s[p] == Dead:
		return errSpaceFull
	default:
		s[p] = state
	}
	return nil
}

func (s space) setBits(p Point, cells uint64) error {
	for ; cells != 0; cells, p.Column = cells>>1, p.Column+1 {
		if cells&1 == 0 {
			continue
		}
		if err := s.set(p, Alive); err != nil {
			return err
		}
	}
	return nil
}

func (s space) bits(p Point) (cells uint64) {
	for i := range 64 {
		if s[p.plus(Point{Column: i})] == Alive {
			cells |= 1 << i
		}
	}
	return cells
}

func (s space) inReadingOrder(yield func(Point, State) bool) {
	for _, p := range slices.SortedFunc(maps.Keys(s), readingOrder) {
		if !yield(p, s[p]) {
			return
		}
	}
}

// count returns the number of Alive cells in the places that are wanted.
func (s space) count(wanted func(Point) bool) (n int64) {
	for p, state := range s {
		if state == Alive && wanted(p) {
			n++
		}
	}
	return n
}

func (s space) population() int64 { return s.count(func(Point) bool { return true }) }

func (s space) bounds() (box Box, found bool) {
	for p := range s {
		if !found {
			box, found = Box{p, p}, true
		}
		box = box.including(p)
	}
	return box, found
}

func (s space) highestState() (highest State) {
	for _, state := range s {
		if state > Alive {
			highest = max(highest, state)
		}
	}
	return highest
}

// copyTo sets the cells in a box on another board, with the box's Min as the origin.
func (s space) copyTo(out *Board, box Box) error {
	for p, state := range s {
		if !box.holds(p) {
			continue
		}
		if err := out.Set(p.minus(box.Min), state); err != nil {
			return err
		}
	}
	return nil
}

// including returns the smallest box that holds b and p.
func (b Box) including(p Point) Box {
	return Box{
		Min: Point{min(b.Min.Row, p.Row), min(b.Min.Column, p.Column), min(b.Min.Layer, p.Layer)},
		Max: Point{max(b.Max.Row, p.Row), max(b.Max.Column, p.Column), max(b.Max.Layer, p.Layer)},
	}
}

func (b Box) holds(p Point) bool { return b.including(p) == b }

// A spaceStepper runs a rule in open space. Each live cell adds
// one to the count of every cell that has it as a neighbour.
type spaceStepper struct {
	*machine
	// now is replaced by each generation, and never changed.
	now space
}

func (s *spaceStepper) step(ctx context.Context, _ int64) (int64, error) {
	counts, err := s.counts(ctx)
	if err != nil {
		return 0, err
	}
	next := space{}
	for p, n := range counts {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if state := s.next(p, n); state != 0 {
			next[p] = State(state)
		}
	}
	s.now = next
	return 1, nil
}

// next returns the next state of a cell that has so many live neighbours.
func (s *spaceStepper) next(p Point, live int32) uint8 {
	if s.table == nil {
		return s.plain.Next(uint8(s.now[p]), live)
	}
	counts := make([]int, len(s.table.From))
	for _, offset := range s.neighbours {
		counts[s.now[p.plus(offset)]]++
	}
	return s.table.Next(uint8(s.now[p]), counts)
}

// counts has the live neighbours of every cell that has any, or is not Dead. Under a table,
// all but Dead cells are live.
func (s *spaceStepper) counts(ctx context.Context) (map[Point]int32, error) {
	counts := make(map[Point]int32, len(s.now))
	for p := range s.now {
		counts[p] = 0
	}
	for p, state := range s.now {
		if state != Alive && s.table == nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, offset := range s.neighbours {
			counts[p.minus(offset)]++
			if len(counts) > maxSpaceCells {
				return nil, errSpaceFull
			}
		}
	}
	return counts, nil
}

func (s *spaceStepper) cost() int64 {
	lookups := int64(len(s.now)+1) * int64(len(s.neighbours))
	if s.table != nil {
		// Each cell that those reach looks at its own neighbours.
		lookups += min(lookups, maxSpaceCells) * int64(len(s.neighbours))
	}
	return lookups * listWork
}

func (s *spaceStepper) population() int64 { return s.now.population() }
func (s *spaceStepper) board() *Board     { return spaceBoard(maps.Clone(s.now)) }
