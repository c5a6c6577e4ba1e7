// Package quad holds the infinite plane as a quadtree of tiles. Equal parts may
// be one shared node, so a regular pattern of 10^12 cells is small, and no query
// but the listing of cells takes time in proportion to the population. It knows
// nothing of rules.
package quad

import (
	"errors"
	"math"
	"sync/atomic"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

const (
	// TileLevel is the level of a leaf. A node of level n is 2^n cells square.
	TileLevel = 6
	// TileSize is the side of a leaf, and the bits in a word.
	TileSize = 1 << TileLevel
	// Extent is more than any row or column of the plane, in either direction.
	Extent = math.MaxInt>>2 + 1

	nodeBytes = 64
	tileBytes = 600
)

// ErrFull says that a plane would take more memory than it may.
var ErrFull = errors.New("the plane is full")

// Node is a square of the plane. A square of dead cells is always nil.
type Node struct {
	// Kids are the north-west, north-east, south-west and south-east quarters.
	Kids [4]*Node
	// Tile holds the cells of a leaf.
	Tile *raster.Raster

	population, tiles int64
	owner             *owner
}

// An owner marks the nodes that one plane may change in place.
type owner struct{ bytes int }

// Leaf returns the node of a tile, which must not be changed afterwards.
func Leaf(tile *raster.Raster) *Node { return (&Node{Tile: tile}).recount() }

// Branch returns the node with the given quarters.
func Branch(kids [4]*Node) *Node { return (&Node{Kids: kids}).recount() }

// recount renews the node's totals, and returns it, or nil if it is empty.
func (n *Node) recount() *Node {
	n.population, n.tiles = 0, 0
	if n.Tile != nil && !n.Tile.Empty() {
		n.population, n.tiles = n.Tile.Population(), 1
	}
	for _, kid := range n.Kids {
		if kid != nil {
			n.population, n.tiles = Sum(n.population, kid.population), Sum(n.tiles, kid.tiles)
		}
	}
	if n.tiles == 0 {
		return nil
	}
	return n
}

// Sum adds two counts, stopping at math.MaxInt64.
func Sum(a, b int64) int64 { return min(a, math.MaxInt64-b) + b }

// Plane is the infinite plane. The zero Plane is empty. It is safe for
// concurrent reads, and Clone counts as a read.
type Plane struct {
	root *Node
	// growth is the level of the root, less the least level that it can have.
	growth int
	owner  atomic.Pointer[owner]
}

// New returns the plane whose cells are those of root, a branch of the given
// level that is centred on the origin.
func New(root *Node, level int) *Plane {
	return &Plane{root: root, growth: level - TileLevel - 1}
}

// Root returns what New takes.
func (p *Plane) Root() (root *Node, level int) { return p.root, p.growth + TileLevel + 1 }

// Clone returns a plane with the same cells, in constant time. Afterwards each
// of the two copies a node before it changes it.
func (p *Plane) Clone() *Plane {
	p.owner.Store(nil)
	return New(p.Root())
}

// Population counts the live cells, up to math.MaxInt64.
func (p *Plane) Population() int64 {
	if p.root == nil {
		return 0
	}
	return p.root.population
}

// Tiles counts the places that hold a tile, up to math.MaxInt64.
func (p *Plane) Tiles() int64 {
	if p.root == nil {
		return 0
	}
	return p.root.tiles
}

// Bytes estimates the memory of the nodes that Edit has made and not shared.
func (p *Plane) Bytes() int {
	if o := p.owner.Load(); o != nil {
		return o.bytes
	}
	return 0
}

// widened returns a node of twice the side, with root in its middle.
func widened(root *Node) *Node {
	if root == nil {
		return nil
	}
	var kids [4]*Node
	for i, kid := range root.Kids {
		var quarter [4]*Node
		quarter[3-i] = kid
		kids[i] = Branch(quarter)
	}
	return Branch(kids)
}

// half returns the distance from the origin to each side of the root.
func (p *Plane) half() int { return TileSize << p.growth }

func (p *Plane) covers(row, column int) bool {
	half := p.half()
	return -half <= min(row, column) && max(row, column) < half
}

// quarter picks the kid that holds a cell, counted from the root's corner.
func quarter(level, row, column int) int { return row>>(level-1)&1<<1 | column>>(level-1)&1 }

// Tile returns the tile that holds a cell, or nil if all its cells are dead.
// Tiles start at multiples of TileSize.
func (p *Plane) Tile(row, column int) *raster.Raster {
	if !p.covers(row, column) {
		return nil
	}
	n, level := p.Root()
	for row, column = row+p.half(), column+p.half(); n != nil; level-- {
		if n.Tile != nil {
			return n.Tile
		}
		n = n.Kids[quarter(level, row, column)]
	}
	return nil
}

// Edit lets change alter the tile that holds a cell, which is within Extent.
func (p *Plane) Edit(row, column int, change func(tile *raster.Raster)) {
	for !p.covers(row, column) {
		p.root = widened(p.root)
		p.growth++
	}
	o := p.owner.Load()
	if o == nil {
		o = new(owner)
		p.owner.Store(o)
	}
	_, level := p.Root()
	p.root = o.edit(p.root, level, row+p.half(), column+p.half(), change)
}

func (o *owner) edit(n *Node, level, row, column int, change func(*raster.Raster)) *Node {
	if n != nil && n.owner == o {
		o.bytes -= n.Bytes()
	} else {
		n = o.adopt(n, level)
	}
	if level == TileLevel {
		change(n.Tile)
	} else {
		kid := &n.Kids[quarter(level, row, column)]
		*kid = o.edit(*kid, level-1, row, column, change)
	}
	n = n.recount()
	if n != nil {
		o.bytes += n.Bytes()
	}
	return n
}

// adopt returns a copy of a node that o may change.
func (o *owner) adopt(n *Node, level int) *Node {
	own := &Node{owner: o}
	switch {
	case n == nil && level == TileLevel:
		own.Tile = raster.New(TileSize, TileSize)
	case level == TileLevel:
		own.Tile = n.Tile.Clone()
	case n != nil:
		own.Kids = n.Kids
	}
	return own
}

// Bytes estimates the memory of the node, without its kids.
func (n *Node) Bytes() int {
	if n.Tile == nil {
		return nodeBytes
	}
	return nodeBytes + tileBytes + len(n.Tile.Dying)
}
