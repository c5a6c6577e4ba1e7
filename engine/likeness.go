package engine

import (
	"cmp"
	"slices"
)

// A likeness is a sense in which one board repeats another of equal population.
// It finds the shift from a to b, which is no longer than most along any axis.
type likeness func(a, b *Board, most int64) (shift Point, ok bool)

// likeness returns the sense in which a board, once it has repeated, goes on
// repeating for ever.
func (m *machine) likeness() likeness {
	switch {
	case m.grid.Infinite:
		return moved
	case m.edges == EdgesWrap && m.update == Simultaneous:
		return movedRound
	}
	return func(a, b *Board, _ int64) (Point, bool) { return Point{}, a.Equal(b) }
}

// walled reports whether the grid has edges for a spaceship to run into.
func (m *machine) walled() bool { return !m.grid.Infinite && m.edges != EdgesWrap }

// matches compares the current board with that of another generation, and returns
// the shift from that one to this.
func (s *Simulation) matches(other mark, same likeness) (Point, bool, error) {
	if s.population() != other.population {
		return Point{}, false, nil
	}
	if err := s.meter.spend(other.population, listWork); err != nil {
		return Point{}, false, err
	}
	lag := max(s.generation-other.generation, other.generation-s.generation)
	shift, ok := same(other.board, s.current(), lag*int64(s.machine.reach))
	return shift, ok, nil
}

// moved is the likeness of boards whose cells differ only in where they are.
func moved(a, b *Board, _ int64) (Point, bool) {
	from, _ := a.Bounds()
	to, _ := b.Bounds()
	shift := to.Min.minus(from.Min)
	switch {
	case to.Max.minus(from.Max) != shift:
		return Point{}, false
	case shift == Point{}:
		return shift, a.Equal(b)
	}
	return shift, a.showsOn(b, shift.plus) && b.showsOn(a, Point{}.minus(shift).plus)
}

// showsOn reports whether every cell that is not dead has its state where place
// puts it on another board.
func (b *Board) showsOn(other *Board, place func(Point) Point) bool {
	for p, state := range b.Cells() {
		if other.Get(place(p)) != state {
			return false
		}
	}
	return true
}

// movedRound is the likeness of boards on a torus. The only shifts that it tries
// are those that carry the totals of a's rows, columns and layers on to b's.
func movedRound(a, b *Board, most int64) (Point, bool) {
	if a.Equal(b) {
		return Point{}, true
	}
	from, to := a.totals(), b.totals()
	var turns [3][]int
	for axis := range turns {
		turns[axis] = rotations(from[axis], to[axis], most)
		if turns[axis] == nil {
			return Point{}, false
		}
	}
	var best Point
	size := func(p Point) int { return abs(p.Row) + abs(p.Column) + abs(p.Layer) }
	for _, layer := range turns[2] {
		for _, row := range turns[0] {
			for _, column := range turns[1] {
				shift := Point{row, column, layer}
				if best != (Point{}) && size(shift) >= size(best) {
					break
				}
				if a.showsOn(b, func(p Point) Point { return a.grid.wrapped(p.plus(shift)) }) {
					best = shift
				}
			}
		}
	}
	return best, best != Point{}
}

// totals counts the cells that are not dead in each row, column and layer.
func (b *Board) totals() [3][]int32 {
	rows, columns, layers := make([]int32, b.grid.Rows), make([]int32, b.grid.Columns), make([]int32, b.grid.depth())
	for p := range b.Cells() {
		rows[p.Row]++
		columns[p.Column]++
		layers[p.Layer]++
	}
	return [...][]int32{rows, columns, layers}
}

// rotations returns the shifts that turn one ring of numbers into another,
// shortest first. Half way round counts as forwards.
func rotations(from, to []int32, most int64) []int {
	var shifts []int
	n := len(from)
	for d := range n {
		shift := d
		if 2*d > n {
			shift -= n
		}
		if int64(abs(shift)) <= most && slices.Equal(from[:n-d], to[d:]) && slices.Equal(from[n-d:], to[:d]) {
			shifts = append(shifts, shift)
		}
	}
	slices.SortStableFunc(shifts, func(a, b int) int { return cmp.Compare(abs(a), abs(b)) })
	return shifts
}
