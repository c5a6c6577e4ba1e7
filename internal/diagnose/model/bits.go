package model

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine"
)

// Bits is a board, a bit for each cell, row by row with no gaps.
type Bits []uint64

// NewBits returns an empty board of the program's grid.
func (p *Program) NewBits() Bits { return make(Bits, (p.Rows*p.Columns+63)/64) }

// BitsOf returns the board on which those of the cells that are on the grid live.
func (p *Program) BitsOf(cells []engine.Point) Bits {
	b := p.NewBits()
	for _, c := range cells {
		if p.Contains(c) {
			i := c.Row*p.Columns + c.Column
			b[i/64] |= 1 << (i % 64)
		}
	}
	return b
}

// CellsOf lists a board's live cells, row by row.
func (p *Program) CellsOf(b Bits) []engine.Point {
	cells := make([]engine.Point, 0, b.Population())
	for w, word := range b {
		for ; word != 0; word &= word - 1 {
			i := w*64 + bits.TrailingZeros64(word)
			cells = append(cells, engine.Point{Row: i / p.Columns, Column: i % p.Columns})
		}
	}
	return cells
}

// Population counts the live cells.
func (b Bits) Population() int {
	n := 0
	for _, word := range b {
		n += bits.OnesCount64(word)
	}
	return n
}

// Hash identifies the part of the board that lies within view.
func (b Bits) Hash(view Bits) uint64 {
	var h uint64
	for i, word := range b {
		h = Mix(h ^ word&view[i])
	}
	return h
}

// Mix scrambles a word, one to one, so that every bit of it affects every other.
// The constants are those of SplitMix64.
func Mix(h uint64) uint64 {
	h += 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// transpose turns a 64x64 matrix of bits about its diagonal, by swapping ever
// smaller blocks.
func transpose(a *[64]uint64) {
	mask := uint64(1<<32 - 1)
	for width := uint(32); width > 0; width /= 2 {
		for i := uint(0); i < 64; i = (i + width + 1) &^ width {
			lo, hi := &a[i&63], &a[(i+width)&63]
			t := (*lo>>(width&63) ^ *hi) & mask
			*lo ^= t << (width & 63)
			*hi ^= t
		}
		mask ^= mask << (width / 2)
	}
}
