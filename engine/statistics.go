package engine

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Population returns the number of cells that are Alive. Dying cells do not count.
func (b *Board) Population() int64 {
	if b.space != nil {
		return b.space.population()
	}
	if b.plane != nil {
		return b.plane.Population()
	}
	return b.cells.Population()
}

// PopulationIn returns the number of cells in a box that are Alive. The box may
// reach outside the grid.
func (b *Board) PopulationIn(box Box) int64 {
	if b.space != nil {
		return b.space.count(box.holds)
	}
	var n int64
	for layer := max(box.Min.Layer, 0); layer <= min(box.Max.Layer, b.grid.depth()-1); layer++ {
		if b.plane != nil {
			n += b.plane.PopulationIn(box.rect())
		} else {
			n += b.cells.PopulationIn(b.inLayer(box.rect(), layer))
		}
	}
	return n
}

// empty reports whether every cell is Dead.
func (b *Board) empty() bool {
	if b.space != nil {
		return len(b.space) == 0
	}
	if b.plane != nil {
		return b.plane.Tiles() == 0
	}
	return b.cells.Empty()
}

// Bounds returns the smallest box around the cells that are not Dead, or false if
// there are none. The box does not wrap round a torus.
func (b *Board) Bounds() (Box, bool) {
	if b.space != nil {
		return b.space.bounds()
	}
	var all raster.Rect
	first, last := b.grid.depth(), -1
	for layer := range b.grid.depth() {
		if r := b.layerBounds(layer); !r.Empty() {
			all, first, last = all.Union(r), min(first, layer), layer
		}
	}
	if last < 0 {
		return Box{}, false
	}
	return Box{Point{all.Top, all.Left, first}, Point{all.Bottom - 1, all.Right - 1, last}}, true
}

func (b *Board) layerBounds(layer int) raster.Rect {
	if b.plane != nil {
		return b.plane.Bounds()
	}
	top := layer * b.grid.Rows
	return b.cells.Bounds(top, top+b.grid.Rows).Moved(-top, 0)
}

// Changes returns the number of cells that are Alive on b but not on previous,
// and the number that are Alive on previous but not on b. If the grids differ, a
// cell that one of them lacks is Dead there.
func (b *Board) Changes(previous *Board) (births, deaths int64) {
	kept := b.common(previous)
	return b.Population() - kept, previous.Population() - kept
}

// common counts the cells that are Alive on both boards.
func (b *Board) common(other *Board) (n int64) {
	switch {
	case b.space != nil:
		return b.space.count(func(p Point) bool { return other.Get(p) == Alive })
	case b.plane != nil && other.plane != nil:
		return b.plane.Common(other.plane)
	case b.plane != nil:
		return other.common(b)
	case b.grid == other.grid:
		return b.cells.Common(other.cells)
	}
	for p, state := range b.Cells() {
		if state == Alive && other.Get(p) == Alive {
			n++
		}
	}
	return n
}

// accepts reports why the automaton cannot work on a board.
func (a Automaton) accepts(b *Board) error {
	if err := a.Validate(); err != nil {
		return err
	}
	if b == nil {
		return fmt.Errorf("there is no board; make one for the %s grid with NewBoard", a.Grid)
	}
	if b.grid != a.Grid {
		return fmt.Errorf("the board is %s, but the automaton's grid is %s", b.grid, a.Grid)
	}
	return nil
}

// Groups returns the number of connected groups of Alive cells on a board of the
// automaton's grid. Two cells are connected if either is a neighbour of the
// other. Only EdgesWrap connects cells across an edge.
func (a Automaton) Groups(b *Board) (int64, error) {
	if err := a.accepts(b); err != nil {
		return 0, err
	}
	links := a.Neighbours()
	if n := b.Population(); n > maxGroupWork/int64(len(links)) {
		return 0, limitf("%s live cells with %s neighbours each "+
			"are over the limit of %s neighbours in all for counting groups",
			commas(n), commas(int64(len(links))), commas(maxGroupWork))
	}
	if a.Neighbourhood.Shape == Listed {
		for _, p := range a.Neighbourhood.Offsets {
			links = append(links, Point{}.minus(p))
		}
		slices.SortFunc(links, readingOrder)
		links = slices.Compact(links)
	}
	var groups int64
	unseen := b.Clone()
	for p, state := range b.Cells() {
		if state == Alive && unseen.Get(p) == Alive {
			groups++
			if err := a.erase(unseen, p, links); err != nil {
				return 0, err
			}
		}
	}
	return groups, nil
}

// erase kills a live cell and all that are connected to it. It works breadth
// first, which keeps only the rim of a group in memory.
func (a Automaton) erase(b *Board, start Point, links []Point) error {
	if err := b.Set(start, Dead); err != nil {
		return err
	}
	for queue := []Point{start}; len(queue) > 0; queue = queue[1:] {
		for _, link := range links {
			p := queue[0].plus(link)
			if a.Edges == EdgesWrap {
				p = a.Grid.wrapped(p)
			}
			if b.Get(p) != Alive {
				continue
			}
			if err := b.Set(p, Dead); err != nil {
				return err
			}
			queue = append(queue, p)
		}
	}
	return nil
}
