package hashlife

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/kernel"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// load stores a plane, and returns its root.
func (u *Universe) load(p *quad.Plane) (root id, level int) {
	known := map[*quad.Node]id{nil: 0}
	var load func(n *quad.Node) id
	load = func(n *quad.Node) id {
		if found, ok := known[n]; ok {
			return found
		}
		if n.Tile != nil {
			known[n] = u.pack((*kernel.Square)(n.Tile.Alive))
		} else {
			known[n] = u.join(load(n.Kids[0]), load(n.Kids[1]), load(n.Kids[2]), load(n.Kids[3]))
		}
		return known[n]
	}
	top, level := p.Root()
	return load(top), level
}

// pack stores the cells of a square of baseLevel, which is as large as a tile.
func (u *Universe) pack(s *kernel.Square) id {
	half := func(top int) (west, east id) {
		north, south := s.Band(top, 0), s.Band(top+16, 0)
		quarter := func(i int) id {
			return u.join(u.leaf(&north[i]), u.leaf(&north[i+1]), u.leaf(&south[i]), u.leaf(&south[i+1]))
		}
		return quarter(0), quarter(2)
	}
	nw, ne := half(0)
	sw, se := half(32)
	return u.join(nw, ne, sw, se)
}

// unpack is the inverse of pack.
func (u *Universe) unpack(s *kernel.Square, n id) {
	half := func(top int, west, east quarters) {
		s.SetBand(top, u.cells(west.nw), u.cells(west.ne), u.cells(east.nw), u.cells(east.ne))
		s.SetBand(top+16, u.cells(west.sw), u.cells(west.se), u.cells(east.sw), u.cells(east.se))
	}
	k := u.kids(n)
	half(0, u.kids(k.nw), u.kids(k.ne))
	half(32, u.kids(k.sw), u.kids(k.se))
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
	u.unpack((*kernel.Square)(tile.Alive), n)
	return tile
}
