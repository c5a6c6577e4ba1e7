package engine

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Board is the state of every cell of a grid. It is made by [NewBoard]. It holds
// any State, whatever rule it is later run under, and takes one bit for a cell
// until a cell is dying.
//
// A Board is safe for concurrent use as long as nothing calls Set or SetBits.
type Board struct {
	grid Grid
	// Exactly one of these is set. In cells, each layer lies below the one before.
	cells *raster.Raster
	plane *quad.Plane
	space space
}

// NewBoard returns a board of dead cells, or the error of g.Validate.
func NewBoard(g Grid) (*Board, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if g.isSpace() {
		return spaceBoard(space{}), nil
	}
	if g.Infinite {
		return planeBoard(new(quad.Plane)), nil
	}
	return &Board{grid: g, cells: raster.New(g.Rows*g.depth(), g.Columns)}, nil
}

func planeBoard(p *quad.Plane) *Board { return &Board{grid: Grid{Infinite: true}, plane: p} }

// Grid returns the grid that the board was made for.
func (b *Board) Grid() Grid { return b.grid }

// line returns the row of b.cells that holds p.
func (b *Board) line(p Point) int { return p.Layer*b.grid.Rows + p.Row }

// inTile returns the place of a row or column within its tile.
func inTile(i int) int { return i & (quad.TileSize - 1) }

// Get returns the state of a cell. Outside the grid it is Dead.
func (b *Board) Get(p Point) State {
	if b.space != nil {
		return b.space[p]
	}
	if !b.grid.Contains(p) {
		return Dead
	}
	if b.plane == nil {
		return State(b.cells.Get(b.line(p), p.Column))
	}
	if tile := b.plane.Tile(p.Row, p.Column); tile != nil {
		return State(tile.Get(inTile(p.Row), inTile(p.Column)))
	}
	return Dead
}

// writable reports why a cell cannot be set.
func (b *Board) writable(p Point) error {
	switch {
	case !b.grid.Contains(p):
		return fmt.Errorf("the cell at %+v, counted from 0, is outside the %s grid", p, b.grid)
	case !b.grid.Infinite:
		return nil
	case int64(p.length()) > maxCoordinate:
		return limitf("the cell at %+v is over the limit of %s rows or columns from the origin",
			p, commas(maxCoordinate))
	case b.plane != nil && b.plane.Bytes() > maxPlaneBytes:
		return errPlaneFull
	}
	return nil
}

// Set changes a cell. It is an error if the cell is outside the grid.
func (b *Board) Set(p Point, s State) error {
	if err := b.writable(p); err != nil {
		return err
	}
	if b.space != nil {
		return b.space.set(p, s)
	}
	if b.plane == nil {
		b.cells.Set(b.line(p), p.Column, uint8(s))
	} else {
		b.plane.Edit(p.Row, p.Column, func(tile *raster.Raster) { tile.Set(inTile(p.Row), inTile(p.Column), uint8(s)) })
	}
	return nil
}

// SetBits is a fast way to fill a row: for each bit i that is set in cells, it
// makes the cell i columns to the right of p Alive. Other cells keep their states.
// If one of those that it would set is outside the grid, it sets none and returns
// an error.
func (b *Board) SetBits(p Point, cells uint64) error {
	if cells == 0 {
		return nil
	}
	first, last := p.plus(Point{Column: bits.TrailingZeros64(cells)}), p.plus(Point{Column: bits.Len64(cells) - 1})
	if b.cells != nil && b.grid.Contains(first) && last.Column < b.grid.Columns {
		b.cells.SetBits(b.line(p), p.Column, cells)
		return nil
	}
	if err := cmp.Or(b.writable(first), b.writable(last)); err != nil {
		return err
	}
	if b.space != nil {
		return b.space.setBits(p, cells)
	}
	shift := inTile(p.Column)
	for i, part := range [...]uint64{cells << shift, cells >> (64 - shift)} {
		if part != 0 {
			b.plane.Edit(p.Row, p.Column+64*i, func(tile *raster.Raster) { tile.SetBits(inTile(p.Row), 0, part) })
		}
	}
	return nil
}

// Bits is a fast way to read a row: bit i of the result is set if the cell i
// columns to the right of p is Alive. Any of the 64 may be outside the grid.
func (b *Board) Bits(p Point) uint64 {
	if b.space != nil {
		return b.space.bits(p)
	}
	if !b.grid.Contains(Point{Row: p.Row, Layer: p.Layer}) {
		return 0
	}
	if b.plane == nil {
		return b.cells.Bits(b.line(p), p.Column)
	}
	var cells uint64
	for _, right := range [...]int{0, 64} {
		if tile := b.plane.Tile(p.Row, p.Column+right); tile != nil {
			cells |= tile.Bits(inTile(p.Row), inTile(p.Column)-right)
		}
	}
	return cells
}

// Cells lists the cells that are not Dead, layer by layer, row by row and from
// left to right. The board must not change meanwhile. An infinite board may have
// more cells than anyone can list: look at its Population first.
func (b *Board) Cells() iter.Seq2[Point, State] {
	if b.space != nil {
		return b.space.inReadingOrder
	}
	return func(yield func(Point, State) bool) {
		if b.plane != nil {
			b.plane.Cells(func(row, column int, state uint8) bool {
				return yield(Point{Row: row, Column: column}, State(state))
			})
			return
		}
		for line := range b.cells.Rows {
			p := Point{Row: line % b.grid.Rows, Layer: line / b.grid.Rows}
			for w := range b.cells.Stride {
				for word := b.cells.Occupied(line, w); word != 0; word &= word - 1 {
					p.Column = 64*w + bits.TrailingZeros64(word)
					if !yield(p, State(b.cells.Get(line, p.Column))) {
						return
					}
				}
			}
		}
	}
}

// Clone returns a copy. A change to either board leaves the other as it was.
func (b *Board) Clone() *Board {
	if b.space != nil {
		return spaceBoard(maps.Clone(b.space))
	}
	if b.plane != nil {
		return planeBoard(b.plane.Clone())
	}
	return &Board{grid: b.grid, cells: b.cells.Clone()}
}

// Equal reports whether two boards have the same grid and the same state in every
// cell. A nil board equals only nil.
func (b *Board) Equal(other *Board) bool {
	switch {
	case b == nil || other == nil:
		return b == other
	case b.grid != other.grid:
		return false
	case b.space != nil:
		return maps.Equal(b.space, other.space)
	case b.plane != nil:
		return b.plane.Equal(other.plane)
	}
	return b.cells.Equal(other.cells)
}

// Crop returns a bounded board of the box's size with the cells in the box, whose
// Min becomes the origin. The box may reach outside the grid, where cells are
// Dead. If it has one layer, the result is flat. It is an error if the box is
// empty or larger than a grid may be.
func (b *Board) Crop(box Box) (*Board, error) {
	if int64(max(box.Min.length(), box.Max.length())) > 2*maxCoordinate {
		return nil, limitf("the box %+v is far over the limit of %s rows or columns from the origin",
			box, commas(maxCoordinate))
	}
	size := box.Max.minus(box.Min).plus(Point{1, 1, 1})
	if min(size.Row, size.Column, size.Layer) < 1 {
		return nil, fmt.Errorf("the box %+v holds no cells; Min must not be greater than Max", box)
	}
	g := Grid{Rows: size.Row, Columns: size.Column}
	if size.Layer > 1 {
		g.Layers = size.Layer
	}
	out, err := NewBoard(g)
	if err != nil {
		return nil, err
	}
	if b.space != nil {
		return out, b.space.copyTo(out, box)
	}
	from := box.rect()
	for layer := max(box.Min.Layer, 0); layer <= min(box.Max.Layer, b.grid.depth()-1); layer++ {
		down, right := (layer-box.Min.Layer)*g.Rows-box.Min.Row, -box.Min.Column
		if b.plane == nil {
			out.cells.Overlay(b.cells, b.inLayer(from, layer), down-layer*b.grid.Rows, right)
			continue
		}
		b.plane.Walk(from, func(tile *raster.Raster, top, left int) bool {
			out.cells.Overlay(tile, from.Moved(-top, -left), down+top, right+left)
			return true
		})
	}
	return out, nil
}

// inLayer returns the part of b.cells that holds a rectangle of one layer.
func (b *Board) inLayer(r raster.Rect, layer int) raster.Rect {
	return r.Intersect(raster.Rect{Bottom: b.grid.Rows, Right: b.grid.Columns}).Moved(layer*b.grid.Rows, 0)
}

// padded returns a bounded board with a margin of dead cells on every side. It may
// be a little larger than a grid is allowed to be.
func (b *Board) padded(margin int) *Board {
	g, above := Grid{Rows: b.grid.Rows + 2*margin, Columns: b.grid.Columns + 2*margin}, 0
	if b.grid.Layers > 0 {
		g.Layers, above = b.grid.Layers+2*margin, margin
	}
	out := &Board{grid: g, cells: raster.New(g.Rows*g.depth(), g.Columns)}
	for layer := range b.grid.depth() {
		down := (above+layer)*g.Rows + margin - layer*b.grid.Rows
		out.cells.Overlay(b.cells, b.inLayer(quad.Everywhere, layer), down, margin)
	}
	return out
}

// highestState returns the greatest dying state on the board, or Dead.
func (b *Board) highestState() State {
	if b.space != nil {
		return b.space.highestState()
	}
	if b.plane != nil {
		return State(b.plane.HighestState())
	}
	return State(b.cells.HighestState())
}
