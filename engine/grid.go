package engine

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Point is the place of a cell, or the distance from one cell to another. Rows
// grow downwards and columns to the right. On a flat grid Layer is 0.
type Point struct{ Row, Column, Layer int }

func (p Point) plus(q Point) Point {
	return Point{p.Row + q.Row, p.Column + q.Column, p.Layer + q.Layer}
}

func (p Point) minus(q Point) Point {
	return Point{p.Row - q.Row, p.Column - q.Column, p.Layer - q.Layer}
}

func readingOrder(a, b Point) int {
	return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
}

// length is the greatest distance along one axis.
func (p Point) length() int { return max(abs(p.Row), abs(p.Column), abs(p.Layer)) }

// abs stops short of overflow, which no cell's place comes near.
func abs(n int) int { return max(n, -max(n, -quad.Extent)) }

// Box is the cells from Min to Max, both included. It is empty if Min is greater
// than Max along any axis.
type Box struct{ Min, Max Point }

// rect returns the box's rows and columns, as far as the plane has them.
func (b Box) rect() raster.Rect {
	const far = quad.Extent - 1
	bottom, right := min(b.Max.Row, far)+1, min(b.Max.Column, far)+1
	r := raster.Rect{Top: b.Min.Row, Left: b.Min.Column, Bottom: bottom, Right: right}
	return r.Intersect(quad.Everywhere)
}

// State is the state of a cell. States from 2 up are dying: see [Rule].
type State uint8

// The two states that every rule has.
const (
	Dead State = iota
	Alive
)

// Grid is the space that cells live in: Rows by Columns, the infinite plane, or
// open space, which is Grid{Infinite: true, Layers: 1}.
type Grid struct {
	// Layers is 0 on a flat grid. An infinite grid has no Rows or Columns, and
	// there a Layers of 1 says that it has layers, without end.
	Rows, Columns, Layers int
	Infinite              bool
}

func (g Grid) depth() int { return max(g.Layers, 1) }

// Contains reports whether the grid has a cell at p. The infinite plane has one
// at every row and column, negative ones too, in layer 0; open space has one everywhere.
func (g Grid) Contains(p Point) bool {
	if g.Infinite {
		return p.Layer == 0 || g.isSpace()
	}
	within := func(index, size int) bool { return 0 <= index && index < size }
	return within(p.Row, g.Rows) && within(p.Column, g.Columns) && within(p.Layer, g.depth())
}

// String returns "infinite", "infinite-3d", rows by columns as in "20x30", or rows
// by columns by layers as in "20x30x5".
func (g Grid) String() string {
	switch {
	case g.isSpace():
		return "infinite-3d"
	case g.Infinite:
		return "infinite"
	case g.Layers != 0:
		return fmt.Sprintf("%dx%dx%d", g.Rows, g.Columns, g.Layers)
	}
	return fmt.Sprintf("%dx%d", g.Rows, g.Columns)
}

// Validate reports a grid that has no cells, or more than the limit.
func (g Grid) Validate() error {
	switch {
	case g == Grid{Infinite: true}, g == Grid{Infinite: true, Layers: 1}:
		return nil
	case g.Infinite:
		return errors.New("an infinite grid has no size; leave out its rows and columns, " +
			"and give it no layers, or 1 for open space")
	case g.Rows < 1 || g.Columns < 1 || g.Layers < 0:
		return fmt.Errorf("a %s grid has no cells; make each side 1 or more", g)
	case g.exceeds(maxCells, -g.Columns&63):
		return limitf("a %s grid is over the limit of %s cells (16384x16384, with columns counted in whole 64s); "+
			"use a smaller or an infinite grid", g, commas(maxCells))
	case max(g.Rows, g.Columns, g.Layers) > maxSide:
		return limitf("a %s grid is over the limit of %s cells along a side; use a smaller or an infinite grid",
			g, commas(maxSide))
	}
	return nil
}

// exceeds reports whether the grid, with some columns added, has over limit cells.
func (g Grid) exceeds(limit, padding int) bool {
	return g.Columns > limit/g.Rows/g.depth()-padding
}

// Edges says what a cell sees beyond the side of a bounded grid.
type Edges uint8

// The kinds of edge. Each applies along every axis, and a cell that is reached
// twice, as on a torus one or two cells wide, counts twice.
const (
	// EdgesDead has dead cells outside.
	EdgesDead Edges = iota
	// EdgesWrap joins opposite sides, making a torus.
	EdgesWrap
	// EdgesMirror reflects the grid, so that the cell at the edge is repeated.
	EdgesMirror
	// EdgesAlive has live cells outside.
	EdgesAlive
	// EdgesFrame has dead cells outside, and makes the outermost cells dead from generation 1 on.
	EdgesFrame
)

// String returns "dead", "wrap", "mirror", "alive" or "frame".
func (e Edges) String() string { return word(e, "dead", "wrap", "mirror", "alive", "frame") }

// word returns the name of a value of an enumeration.
func word[E ~uint8](value E, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("%T(%d)", value, uint8(value))
}

func (e Edges) raster() raster.Edges {
	return [...]raster.Edges{
		EdgesDead: raster.Dead, EdgesWrap: raster.Wrap, EdgesMirror: raster.Mirror, EdgesAlive: raster.Alive,
		EdgesFrame: raster.Dead,
	}[e]
}

// wrapped returns the cell of a torus that p stands for.
func (g Grid) wrapped(p Point) Point {
	wrap := raster.Wrap.Source
	return Point{wrap(p.Row, g.Rows), wrap(p.Column, g.Columns), wrap(p.Layer, g.depth())}
}
