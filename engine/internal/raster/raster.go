// Package raster holds a dense rectangle of cells, one bit for each until a
// dying state needs more. A bounded board is one raster, and the infinite plane
// is made of many. It knows nothing of rules.
package raster

import (
	"bytes"
	"math/bits"
	"slices"
)

// Raster is a rectangle of cells. State 0 is dead, 1 alive, and the rest dying.
type Raster struct {
	Rows, Columns int
	// Stride is the number of words in a row.
	Stride int
	// Alive has column c of a row in bit c%64 of the row's word c/64. Bits past
	// the last column are 0.
	Alive []uint64
	// Dying is nil, or has a byte for each cell: its state if it is dying, else 0.
	Dying []uint8
}

// New returns a raster of dead cells.
func New(rows, columns int) *Raster {
	stride := (columns + 63) / 64
	return &Raster{Rows: rows, Columns: columns, Stride: stride, Alive: make([]uint64, rows*stride)}
}

// LowBits returns a word whose lowest n bits are set, for n of 0 or more.
func LowBits(n int) uint64 { return 1<<uint(n) - 1 }

// Area returns the rectangle of all the cells.
func (r *Raster) Area() Rect { return Rect{Bottom: r.Rows, Right: r.Columns} }

// Row returns the words of a row of Alive.
func (r *Raster) Row(row int) []uint64 { return r.Alive[row*r.Stride : (row+1)*r.Stride] }

// Get returns the state of a cell that is inside the raster.
func (r *Raster) Get(row, column int) uint8 {
	alive := uint8(r.Alive[row*r.Stride+column>>6] >> (column & 63) & 1)
	if r.Dying == nil {
		return alive
	}
	return alive | r.Dying[row*r.Columns+column]
}

// Set changes a cell that is inside the raster.
func (r *Raster) Set(row, column int, state uint8) {
	word, bit := &r.Alive[row*r.Stride+column>>6], uint64(1)<<(column&63)
	*word &^= bit
	if state == 1 {
		*word |= bit
		state = 0
	}
	if state != 0 && r.Dying == nil {
		r.Dying = make([]uint8, r.Rows*r.Columns)
	}
	if r.Dying != nil {
		r.Dying[row*r.Columns+column] = state
	}
}

// Bits returns 64 cells of a row, from any column. Cells outside are dead.
func (r *Raster) Bits(row, column int) uint64 {
	words, w, shift := r.Row(row), column>>6, uint(column&63)
	var found uint64
	if uint(w) < uint(len(words)) {
		found = words[w] >> shift
	}
	if uint(w+1) < uint(len(words)) {
		found |= words[w+1] << (64 - shift)
	}
	return found
}

// SetBits makes cell column+i alive for each bit i. Those cells must be inside.
func (r *Raster) SetBits(row, column int, cells uint64) {
	w, shift := row*r.Stride+column>>6, uint(column&63)
	if low := cells << shift; low != 0 {
		r.Alive[w] |= low
	}
	if high := cells >> (64 - shift); high != 0 {
		r.Alive[w+1] |= high
	}
	for ; r.Dying != nil && cells != 0; cells &= cells - 1 {
		r.Dying[row*r.Columns+column+bits.TrailingZeros64(cells)] = 0
	}
}

// Occupied returns word w of a row, with a bit for each cell that is not dead.
func (r *Raster) Occupied(row, w int) uint64 {
	word := r.Alive[row*r.Stride+w]
	if r.Dying == nil {
		return word
	}
	for i, state := range r.Dying[row*r.Columns:][w*64 : min(w*64+64, r.Columns)] {
		word |= uint64(min(state, 1)) << i
	}
	return word
}

// Clear kills every cell.
func (r *Raster) Clear() {
	clear(r.Alive)
	clear(r.Dying)
}

// Clone returns a copy that shares nothing.
func (r *Raster) Clone() *Raster {
	c := *r
	c.Alive, c.Dying = slices.Clone(r.Alive), slices.Clone(r.Dying)
	return &c
}

// Overlay copies the cells of src that lie in from and are not dead, moved down
// and right by the given amounts. They must land inside r.
func (r *Raster) Overlay(src *Raster, from Rect, down, right int) {
	from = from.Intersect(src.Area())
	for row := from.Top; row < from.Bottom; row++ {
		for c := from.Left; c < from.Right; c += 64 {
			r.SetBits(row+down, c+right, src.Bits(row, c)&LowBits(from.Right-c))
		}
		for c := from.Left; src.Dying != nil && c < from.Right; c++ {
			if state := src.Dying[row*src.Columns+c]; state != 0 {
				r.Set(row+down, c+right, state)
			}
		}
	}
}

// Equal reports whether two rasters of one size hold the same states.
func (r *Raster) Equal(other *Raster) bool {
	switch {
	case !slices.Equal(r.Alive, other.Alive):
		return false
	case r.Dying == nil || other.Dying == nil:
		return allZero(r.Dying) && allZero(other.Dying)
	}
	return bytes.Equal(r.Dying, other.Dying)
}

// Empty reports whether every cell is dead.
func (r *Raster) Empty() bool {
	return !slices.ContainsFunc(r.Alive, func(w uint64) bool { return w != 0 }) && allZero(r.Dying)
}

func allZero(states []uint8) bool { return bytes.Count(states, []byte{0}) == len(states) }

// Population counts the live cells.
func (r *Raster) Population() int64 {
	n := 0
	for _, word := range r.Alive {
		n += bits.OnesCount64(word)
	}
	return int64(n)
}

// PopulationIn counts the live cells in a rectangle, which may reach outside.
func (r *Raster) PopulationIn(in Rect) int64 {
	in = in.Intersect(r.Area())
	n := 0
	for row := in.Top; row < in.Bottom; row++ {
		for c := in.Left; c < in.Right; c += 64 {
			n += bits.OnesCount64(r.Bits(row, c) & LowBits(in.Right-c))
		}
	}
	return int64(n)
}

// Common counts the cells that are alive in both of two rasters of one size.
func (r *Raster) Common(other *Raster) int64 {
	n := 0
	for i, word := range r.Alive {
		n += bits.OnesCount64(word & other.Alive[i])
	}
	return int64(n)
}

// Bounds returns the smallest rectangle around the cells that are not dead, in
// the rows from top up to but not including bottom.
func (r *Raster) Bounds(top, bottom int) Rect {
	var bounds Rect
	for w := range r.Stride {
		var columns uint64
		first, last := bottom, top
		for row := top; row < bottom; row++ {
			if word := r.Occupied(row, w); word != 0 {
				columns |= word
				first, last = min(first, row), row
			}
		}
		bounds = bounds.Union(Rect{first, w*64 + bits.TrailingZeros64(columns), last + 1, w*64 + bits.Len64(columns)})
	}
	return bounds
}

// HighestState returns the greatest dying state in the raster, or 0.
func (r *Raster) HighestState() uint8 {
	if allZero(r.Dying) {
		return 0
	}
	return slices.Max(r.Dying)
}
