package engine

import (
	"errors"
	"fmt"
	"slices"
)

// Shape is the form of a neighbourhood.
type Shape uint8

// The shapes, for a range r. On a grid with layers Moore is a cube, VonNeumann an
// octahedron and Circular a ball.
const (
	// Moore is a square: 8 neighbours at range 1, or 26 with layers.
	Moore Shape = iota
	// VonNeumann is a diamond, the cells within r steps along rows and columns:
	// 4 neighbours at range 1, or 6 with layers.
	VonNeumann
	// Hex is a hexagon on a sheared grid: at range 1, Moore without north-east and
	// south-west. It is for flat grids only.
	Hex
	// Circular is the cells nearer than r + 1/2.
	Circular
	// Listed is the cells that Neighbourhood.Offsets names.
	Listed
	// Elementary is for Wolfram's rules, on a grid of one row or an infinite line.
	// The left neighbour counts as 2 and the right one as 1, so that a [Rule] can
	// tell them apart. [ParseRule] gives the counts for a rule's number.
	Elementary
)

// String returns "moore", "von-neumann", "hex", "circular", "listed" or "elementary".
func (s Shape) String() string {
	return word(s, "moore", "von-neumann", "hex", "circular", "listed", "elementary")
}

// holds reports whether the shape has a cell that lies in the square of range r.
func (s Shape) holds(p Point, r int) bool {
	switch s {
	case VonNeumann:
		return abs(p.Row)+abs(p.Column)+abs(p.Layer) <= r
	case Hex:
		return abs(p.Row-p.Column) <= r
	case Circular:
		return p.Row*p.Row+p.Column*p.Column+p.Layer*p.Layer <= r*r+r
	}
	return true
}

// Neighbourhood says which cells a cell counts. It never counts itself. The zero
// Neighbourhood is the eight cells around it.
type Neighbourhood struct {
	Shape Shape
	// Range is how far the shape extends; 0 means 1. Listed ignores it.
	Range int
	// Offsets are the distances from a cell to its neighbours, in any order and
	// each once. They need not be symmetric. Only Listed takes them.
	Offsets []Point
}

// reach is the distance to the farthest neighbour along any axis.
func (n Neighbourhood) reach() int {
	if n.Shape != Listed {
		return max(n.Range, 1)
	}
	reach := 1
	for _, p := range n.Offsets {
		reach = max(reach, p.length())
	}
	return reach
}

func (n Neighbourhood) validate() error {
	switch {
	case n.Shape > Elementary:
		return fmt.Errorf("unknown shape %s", n.Shape)
	case n.Range < 0:
		return fmt.Errorf("a range of %d is negative; use 1 to %d", n.Range, maxRange)
	case n.reach() > maxRange:
		return limitf("a range of %d is over the limit of %d", n.reach(), maxRange)
	case n.Shape != Listed && len(n.Offsets) > 0:
		return fmt.Errorf("a %s neighbourhood takes no offsets; give a shape or offsets, not both", n.Shape)
	case n.Shape != Listed:
		return nil
	case len(n.Offsets) == 0:
		return errors.New("the neighbourhood lists no offsets; list at least one")
	}
	sorted := n.offsets(false)
	for i, p := range sorted {
		if p == (Point{}) {
			return errors.New("the offset [0, 0] is the cell itself, which is never its own neighbour; " +
				"leave it out and lower each survival count by 1")
		}
		if i > 0 && p == sorted[i-1] {
			return fmt.Errorf("the offset [%d, %d] is listed twice; list it once", p.Row, p.Column)
		}
	}
	return nil
}

func (n Neighbourhood) offsets(layered bool) []Point {
	if n.Shape == Elementary {
		return slices.Clone(elementaryOffsets)
	}
	if n.Shape == Listed {
		return slices.SortedFunc(slices.Values(n.Offsets), readingOrder)
	}
	r, depth := n.reach(), 0
	if layered {
		depth = r
	}
	if r > maxRange || depth > maxRangeInLayers {
		return nil
	}
	offsets := make([]Point, 0, (2*r+1)*(2*r+1)*(2*depth+1))
	for layer := -depth; layer <= depth; layer++ {
		for row := -r; row <= r; row++ {
			for column := -r; column <= r; column++ {
				if p := (Point{row, column, layer}); p != (Point{}) && n.Shape.holds(p, r) {
					offsets = append(offsets, p)
				}
			}
		}
	}
	return offsets
}
