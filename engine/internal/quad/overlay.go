package quad

import "github.com/lifecheck/lifecheck/engine/internal/raster"

// Overlaid returns p with the cells of q that are not dead laid over it, moved
// down and right. They must land within Extent. Its time depends on the number of
// distinct nodes, not of cells, and it returns ErrFull once the new ones take over
// limit bytes.
func (p *Plane) Overlaid(q *Plane, down, right, limit int) (*Plane, error) {
	// The result shares nodes with both planes, so neither may change those in place.
	p, q = p.Clone(), q.Clone()
	// The root must cover where the cells land, and the point from which the origin comes.
	needed := q.Bounds().Moved(down, right).Union(square(0).Moved(-down, -right).Grown(1))
	for q.growth < p.growth || !q.coversAll(needed) {
		q.root, q.growth = widened(q.root), q.growth+1
	}
	if q.root == nil {
		return p, nil
	}
	o := overlay{room: limit, top: q.half() - down, left: q.half() - right}
	o.windows, o.unions = map[[4]*Node]*Node{}, map[[2]*Node]*Node{}
	under, over := aligned(p, q)
	_, level := q.Root()
	root := o.union(under, o.window(widened(over).Kids, level))
	if o.room < 0 {
		return nil, ErrFull
	}
	return New(root, level), nil
}

func (p *Plane) coversAll(r raster.Rect) bool {
	return p.covers(r.Top, r.Left) && p.covers(r.Bottom-1, r.Right-1)
}

// An overlay is one call of Overlaid. Its results mean nothing once room is negative.
type overlay struct {
	room int
	// top and left, modulo the side of a node, are where each window starts.
	top, left int
	windows   map[[4]*Node]*Node
	unions    map[[2]*Node]*Node
}

func (o *overlay) spend(n *Node) *Node {
	o.room -= nodeBytes // for its place in a map
	if n != nil {
		o.room -= n.Bytes()
	}
	return n
}

// window returns a node that is cut from a square of four others of its level.
func (o *overlay) window(four [4]*Node, level int) *Node {
	top, left := o.top&(1<<level-1), o.left&(1<<level-1)
	if top|left == 0 || four == [4]*Node{} || o.room < 0 {
		return four[0]
	}
	if n, ok := o.windows[four]; ok {
		return n
	}
	var n *Node
	if level == TileLevel {
		n = Leaf(cutTile(four, top, left))
	} else {
		var kids [4]*Node
		for i := range kids {
			kids[i] = o.window(kidsFrom(four, top>>(level-1)+i>>1, left>>(level-1)+i&1), level-1)
		}
		n = Branch(kids)
	}
	o.windows[four] = o.spend(n)
	return n
}

// kidsFrom returns two by two of the four by four kids of a square of nodes.
func kidsFrom(four [4]*Node, top, left int) (kids [4]*Node) {
	for i := range kids {
		row, column := top+i>>1, left+i&1
		if parent := four[quarter(2, row, column)]; parent != nil {
			kids[i] = parent.Kids[quarter(1, row, column)]
		}
	}
	return kids
}

func cutTile(four [4]*Node, top, left int) *raster.Raster {
	tile := raster.New(TileSize, TileSize)
	for i, n := range four {
		if n != nil {
			down, right := corner(TileLevel+1, i)
			tile.Overlay(n.Tile, tile.Area().Moved(top-down, left-right), down-top, right-left)
		}
	}
	return tile
}

func (o *overlay) union(under, over *Node) *Node {
	switch {
	case under == nil || o.room < 0:
		return over
	case over == nil:
		return under
	}
	if n, ok := o.unions[[2]*Node{under, over}]; ok {
		return n
	}
	var n *Node
	if under.Tile != nil {
		tile := under.Tile.Clone()
		tile.Overlay(over.Tile, tile.Area(), 0, 0)
		n = Leaf(tile)
	} else {
		var kids [4]*Node
		for i := range kids {
			kids[i] = o.union(under.Kids[i], over.Kids[i])
		}
		n = Branch(kids)
	}
	o.unions[[2]*Node{under, over}] = o.spend(n)
	return n
}
