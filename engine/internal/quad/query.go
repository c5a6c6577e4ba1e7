package quad

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Everywhere is the rectangle of the whole plane.
var Everywhere = raster.Rect{}.Grown(Extent)

func square(level int) raster.Rect { return raster.Rect{Bottom: 1 << level, Right: 1 << level} }

// corner returns where kid i lies within a node of the given level.
func corner(level, i int) (down, right int) { return i >> 1 << (level - 1), i & 1 << (level - 1) }

// Walk calls visit with each tile that meets a rectangle, and the tile's first
// cell, until visit returns false. Tiles of one row come from left to right.
func (p *Plane) Walk(in raster.Rect, visit func(tile *raster.Raster, top, left int) bool) bool {
	root, level := p.Root()
	return walk(root, level, -p.half(), -p.half(), in, visit)
}

func walk(n *Node, level, top, left int, in raster.Rect, visit func(*raster.Raster, int, int) bool) bool {
	if n == nil || square(level).Moved(top, left).Intersect(in).Empty() {
		return true
	}
	if n.Tile != nil {
		return visit(n.Tile, top, left)
	}
	for i, kid := range n.Kids {
		down, right := corner(level, i)
		if !walk(kid, level-1, top+down, left+right, in, visit) {
			return false
		}
	}
	return true
}

// Cells calls visit with each cell that is not dead, row by row, until visit
// returns false.
func (p *Plane) Cells(visit func(row, column int, state uint8) bool) {
	root, level := p.Root()
	if root == nil {
		return
	}
	occupiedRows(map[*Node]bool{root: true}, level, -p.half(), func(row int) bool {
		line := raster.Rect{Top: row, Left: -Extent, Bottom: row + 1, Right: Extent}
		return p.Walk(line, func(tile *raster.Raster, top, left int) bool {
			for word := tile.Occupied(row-top, 0); word != 0; word &= word - 1 {
				c := bits.TrailingZeros64(word)
				if !visit(row, left+c, tile.Get(row-top, c)) {
					return false
				}
			}
			return true
		})
	})
}

// occupiedRows visits, from the top, the rows in which a band of nodes that lie
// side by side has a cell. The band is a set so that its size is bounded by
// memory in use, however often a node recurs.
func occupiedRows(band map[*Node]bool, level, top int, visit func(row int) bool) bool {
	if level == TileLevel {
		for row := range TileSize {
			var word uint64
			for n := range band {
				word |= n.Tile.Occupied(row, 0)
			}
			if word != 0 && !visit(top+row) {
				return false
			}
		}
		return true
	}
	for half := range 2 {
		kids := map[*Node]bool{}
		for n := range band {
			kids[n.Kids[2*half]], kids[n.Kids[2*half+1]] = true, true
		}
		delete(kids, nil)
		if len(kids) > 0 && !occupiedRows(kids, level-1, top+half<<(level-1), visit) {
			return false
		}
	}
	return true
}

// Bounds returns the smallest rectangle around the cells that are not dead.
func (p *Plane) Bounds() raster.Rect {
	known := map[*Node]raster.Rect{nil: {}}
	var bounds func(n *Node, level int) raster.Rect
	bounds = func(n *Node, level int) raster.Rect {
		around, ok := known[n]
		if ok {
			return around
		}
		if n.Tile != nil {
			around = n.Tile.Bounds(0, TileSize)
		}
		for i, kid := range n.Kids {
			if kid != nil {
				around = around.Union(bounds(kid, level-1).Moved(corner(level, i)))
			}
		}
		known[n] = around
		return around
	}
	return bounds(p.Root()).Moved(-p.half(), -p.half())
}

// PopulationIn counts the live cells in a rectangle within Everywhere.
func (p *Plane) PopulationIn(in raster.Rect) int64 {
	type part struct {
		node *Node
		in   raster.Rect
	}
	known := map[part]int64{}
	var count func(n *Node, level int, in raster.Rect) int64
	count = func(n *Node, level int, in raster.Rect) int64 {
		in = in.Intersect(square(level))
		switch {
		case n == nil || in.Empty():
			return 0
		case in == square(level):
			return n.population
		case n.Tile != nil:
			return n.Tile.PopulationIn(in)
		}
		total, ok := known[part{n, in}]
		if !ok {
			for i, kid := range n.Kids {
				down, right := corner(level, i)
				total = Sum(total, count(kid, level-1, in.Moved(-down, -right)))
			}
			known[part{n, in}] = total
		}
		return total
	}
	root, level := p.Root()
	in = in.Intersect(raster.Rect{}.Grown(p.half()))
	return count(root, level, in.Moved(p.half(), p.half()))
}

// aligned returns the roots of two planes at one level.
func aligned(p, q *Plane) (a, b *Node) {
	a, b = p.root, q.root
	for range q.growth - p.growth {
		a = widened(a)
	}
	for range p.growth - q.growth {
		b = widened(b)
	}
	return a, b
}

// Equal reports whether two planes hold the same states.
func (p *Plane) Equal(q *Plane) bool {
	same := map[[2]*Node]bool{}
	var equal func(a, b *Node) bool
	equal = func(a, b *Node) bool {
		switch {
		case a == b || same[[2]*Node{a, b}]:
			return true
		case a == nil || b == nil || a.population != b.population:
			return false
		case a.Tile != nil:
			return a.Tile.Equal(b.Tile)
		}
		for i := range a.Kids {
			if !equal(a.Kids[i], b.Kids[i]) {
				return false
			}
		}
		same[[2]*Node{a, b}] = true
		return true
	}
	return equal(aligned(p, q))
}

// Common counts the cells that are alive on both planes.
func (p *Plane) Common(q *Plane) int64 {
	known := map[[2]*Node]int64{}
	var common func(a, b *Node) int64
	common = func(a, b *Node) int64 {
		switch {
		case a == nil || b == nil:
			return 0
		case a == b:
			return a.population
		case a.Tile != nil:
			return a.Tile.Common(b.Tile)
		}
		total, ok := known[[2]*Node{a, b}]
		if !ok {
			for i := range a.Kids {
				total = Sum(total, common(a.Kids[i], b.Kids[i]))
			}
			known[[2]*Node{a, b}] = total
		}
		return total
	}
	return common(aligned(p, q))
}

// HighestState returns the greatest dying state on the plane, or 0.
func (p *Plane) HighestState() (highest uint8) {
	seen := map[*Node]bool{nil: true}
	var visit func(n *Node)
	visit = func(n *Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if n.Tile != nil {
			highest = max(highest, n.Tile.HighestState())
		}
		for _, kid := range n.Kids {
			visit(kid)
		}
	}
	visit(p.root)
	return highest
}
