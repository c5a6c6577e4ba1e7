package hashlife

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/kernel"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// leafAt returns where a tile has leaf j of its quarter i.
func leafAt(i, j int) (top, left int) { return i>>1*32 + j>>1*16, i&1*32 + j&1*16 }

// load stores a plane, and returns its root.
func (u *Universe) load(p *quad.Plane) (root id, level int) {
	known := map[*quad.Node]id{nil: 0}
	var load func(n *quad.Node) id
	load = func(n *quad.Node) id {
		if found, ok := known[n]; ok {
			return found
		}
		var b [4]id
		for i, kid := range n.Kids {
			if n.Tile == nil {
				b[i] = load(kid)
			} else {
				b[i] = u.loadQuarter(n.Tile, i)
			}
		}
		known[n] = u.join(b[0], b[1], b[2], b[3])
		return known[n]
	}
	top, level := p.Root()
	return load(top), level
}

func (u *Universe) loadQuarter(tile *raster.Raster, i int) id {
	var b [4]id
	for j := range b {
		var l kernel.Block
		top, left := leafAt(i, j)
		for row, word := range tile.Alive[top:][:16] {
			l.AddRow(row, word>>left)
		}
		b[j] = u.leaf(l)
	}
	return u.join(b[0], b[1], b[2], b[3])
}

// save is the inverse of load. It gives up once the plane takes over limit bytes.
func (u *Universe) save(root id, level, limit int) (*quad.Plane, error) {
	known := map[id]*quad.Node{0: nil}
	var save func(n id, level int) *quad.Node
	save = func(n id, level int) *quad.Node {
		node, ok := known[n]
		switch k := u.kids(n); {
		case ok || limit < 0:
			return node
		case level == quad.TileLevel:
			node = quad.Leaf(u.tile(n))
		default:
			kids := [4]*quad.Node{save(k.nw, level-1), save(k.ne, level-1), save(k.sw, level-1), save(k.se, level-1)}
			node = quad.Branch(kids)
		}
		known[n] = node
		if node != nil {
			limit -= node.Bytes()
		}
		return node
	}
	root, level = u.trimmed(root, level)
	if top := save(root, level); limit >= 0 && level <= bits.Len(quad.Extent) {
		return quad.New(top, level), nil
	}
	return nil, quad.ErrFull
}

func (u *Universe) tile(n id) *raster.Raster {
	tile := raster.New(quad.TileSize, quad.TileSize)
	for i, quarter := range u.kids(n).all() {
		for j, l := range u.kids(quarter).all() {
			top, left := leafAt(i, j)
			for row := range 16 {
				tile.Alive[top+row] |= u.cells(l).Row(row) << left
			}
		}
	}
	return tile
}
