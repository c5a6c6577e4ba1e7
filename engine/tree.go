package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Square is a node of a quadtree: a square whose side is 2^Level cells.
type Square struct {
	Level int
	// Quarters are the north-west, north-east, south-west and south-east ones. At
	// level 1 each is the State of a cell. Above that, each is the number, from 1,
	// of an earlier square of the level below, or 0 for dead cells.
	Quarters [4]int
	// Cells may stand in for Quarters at level 3. Bit 8*row+column is a live cell.
	Cells uint64
}

// maxTreeLevel keeps a tree's cells within maxCoordinate of the origin.
const maxTreeLevel = bits.UintSize - 4

// NewTreeBoard returns the infinite board whose cells are those of the last square,
// with the first cell of its south-east quarter at the origin. A square is stored
// once however often it recurs, so a short list may hold trillions of cells.
func NewTreeBoard(squares []Square) (*Board, error) {
	if len(squares) == 0 {
		return planeBoard(new(quad.Plane)), nil
	}
	t := tree{squares: squares, nodes: make([]*quad.Node, len(squares)+1)}
	room := maxPlaneBytes
	for i, s := range squares {
		if err := s.validate(squares[:i]); err != nil {
			return nil, fmt.Errorf("square %d: %w", i+1, err)
		}
		if s.Level < quad.TileLevel {
			continue
		}
		t.nodes[i+1] = t.node(s)
		if n := t.nodes[i+1]; n != nil {
			room -= n.Bytes()
		}
		if room < 0 {
			return nil, errPlaneFull
		}
	}
	plane := t.plane()
	if plane.Tiles() > maxTreeTiles {
		return nil, errCrowded
	}
	return planeBoard(plane), nil
}

// maxTreeTiles keeps a population within an int64.
const maxTreeTiles = math.MaxInt64 / (quad.TileSize * quad.TileSize)

var errCrowded = limitf("the cells fill more than the limit of %s squares of %d by %[2]d",
	commas(maxTreeTiles), quad.TileSize)

func (s Square) validate(earlier []Square) error {
	switch {
	case s.Level > maxTreeLevel:
		return limitf("its side of 2^%d cells is over the limit of 2^%d", s.Level, maxTreeLevel)
	case s.Level < 1:
		return fmt.Errorf("its level is %d, and must be at least 1", s.Level)
	case s.Cells != 0 && s != Square{Level: 3, Cells: s.Cells}:
		return errors.New("only a square of level 3 without quarters may have Cells")
	}
	for _, q := range s.Quarters {
		switch {
		case s.Level == 1 && uint(q) >= maxStates:
			return fmt.Errorf("%d is not a state; they run from 0 to %d", q, maxStates-1)
		case s.Level == 1 || q == 0:
		case uint(q) > uint(len(earlier)):
			return fmt.Errorf("its quarter %d is not an earlier square", q)
		case earlier[q-1].Level != s.Level-1:
			return fmt.Errorf("its quarter %d has level %d, not %d", q, earlier[q-1].Level, s.Level-1)
		}
	}
	return nil
}

// A tree turns valid squares into the nodes of a plane.
type tree struct {
	squares []Square
	// nodes has the node of each square that is at least a tile, by its number.
	nodes []*quad.Node
}

func (t tree) node(s Square) *quad.Node {
	if s.Level == quad.TileLevel {
		tile := raster.New(quad.TileSize, quad.TileSize)
		t.paint(tile, s, 0, 0)
		return quad.Leaf(tile)
	}
	var kids [4]*quad.Node
	for i, q := range s.Quarters {
		kids[i] = t.nodes[q]
	}
	return quad.Branch(kids)
}

func (t tree) paint(r *raster.Raster, s Square, top, left int) {
	for row := 0; s.Cells>>(8*row) != 0; row++ {
		r.SetBits(top+row, left, s.Cells>>(8*row)&0xff)
	}
	for i, q := range s.Quarters {
		row, column := top+i>>1<<(s.Level-1), left+i&1<<(s.Level-1)
		switch {
		case q == 0:
		case s.Level == 1:
			r.Set(row, column, uint8(q))
		default:
			t.paint(r, t.squares[q-1], row, column)
		}
	}
}

// plane centres the last square on the origin.
func (t tree) plane() *quad.Plane {
	root := t.squares[len(t.squares)-1]
	if root.Level > quad.TileLevel {
		return quad.New(t.nodes[len(t.squares)], root.Level)
	}
	// A plane's root is at least four tiles.
	const side = quad.TileSize
	whole, corner := raster.New(2*side, 2*side), side-1<<(root.Level-1)
	t.paint(whole, root, corner, corner)
	var kids [4]*quad.Node
	for i := range kids {
		tile, top, left := raster.New(side, side), i>>1*side, i&1*side
		tile.Overlay(whole, tile.Area().Moved(top, left), -top, -left)
		kids[i] = quad.Leaf(tile)
	}
	return quad.New(quad.Branch(kids), quad.TileLevel+1)
}

// Overlay copies to b the cells of the infinite plane from that are not Dead, each
// moved by shift. On the plane it keeps their tree, and never visits them one by one.
// If a cell would land outside the grid, it copies none and returns an error.
func (b *Board) Overlay(from *Board, shift Point) error {
	if from.plane == nil {
		return fmt.Errorf("only the infinite plane can be laid over a board, not a %s grid", from.grid)
	}
	box, ok := from.Bounds()
	switch {
	case !ok:
		return nil
	case int64(shift.length()) > 2*maxCoordinate:
		return limitf("a move by %+v is far over the limit of %s rows or columns", shift, commas(maxCoordinate))
	}
	if err := cmp.Or(b.writable(box.Min.plus(shift)), b.writable(box.Max.plus(shift))); err != nil {
		return err
	}
	if b.space != nil {
		return b.space.overlay(from, shift)
	}
	if b.plane == nil {
		from.plane.Walk(quad.Everywhere, func(tile *raster.Raster, top, left int) bool {
			b.cells.Overlay(tile, tile.Bounds(0, quad.TileSize), b.line(shift)+top, shift.Column+left)
			return true
		})
		return nil
	}
	plane, err := b.plane.Overlaid(from.plane, shift.Row, shift.Column, maxPlaneBytes)
	switch {
	case err != nil:
		return named(err)
	case plane.Tiles() > maxTreeTiles:
		return errCrowded
	}
	b.plane = plane
	return nil
}

// overlay is Overlay for open space, which keeps no tree.
func (s space) overlay(from *Board, shift Point) error {
	if from.Population() > maxSpaceCells {
		return errSpaceFull
	}
	for p, state := range from.Cells() {
		if err := s.set(p.plus(shift), state); err != nil {
			return err
		}
	}
	return nil
}
