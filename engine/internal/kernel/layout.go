package kernel

import (
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// vector is the number of words that the widest kernel steps at once.
const vector = 4

// A layout deals the cells of a row round its words: column c is bit c/words of
// word c%words. The neighbours of a word's cells are then the words on either
// side of it, and the kernels need no shifts.
//
// A row is stored as a margin word, its words, another margin word, and padding.
// Bits past the last column hold rubbish, but for the first, which like the
// margins is renewed after every step, so that the rubbish never spreads.
type layout struct {
	columns, words, stride int
	edges                  raster.Edges
	// lastWord and lastBit are the place of the last column.
	lastWord, lastBit int
}

func newLayout(columns int, edges raster.Edges) layout {
	words := (columns + 64*vector - 1) / (64 * vector) * vector
	return layout{
		columns: columns, words: words, stride: words + vector, edges: edges,
		lastWord: (columns - 1) % words, lastBit: (columns - 1) / words,
	}
}

// allocate returns room for some rows, placed so that their words, which follow
// the margin, are aligned as vectors.
func (l *layout) allocate(rows int) []uint64 {
	return make([]uint64, vector-1+rows*l.stride)[vector-1:]
}

// cells returns the bits of word j that are columns of the grid.
func (l *layout) cells(j int) uint64 {
	if j > l.lastWord {
		return raster.LowBits(l.lastBit)
	}
	return raster.LowBits(l.lastBit + 1)
}

// closeSides puts beside each of some rows the cells that the edges put there.
func (l *layout) closeSides(rows []uint64) {
	if l.edges == raster.Wrap && l.columns == 64*l.words {
		wrapFullRows(rows, uint(l.words))
		return
	}
	var wrap, mirror uint64
	switch l.edges {
	case raster.Wrap:
		wrap = 1
	case raster.Mirror:
		mirror = 1
	}
	fill := l.edges.Fill() & 1
	words, stride, lastWord, lastBit := l.words, l.stride, 1+l.lastWord, uint(l.lastBit)&63
	for ; len(rows) >= stride; rows = rows[stride:] {
		first, last := rows[1], rows[lastWord]>>lastBit
		rows[0] = rows[words]<<1 | last&wrap | first&mirror | fill
		rows[words+1] = first >> 1
		rows[lastWord+1] = rows[lastWord+1]&^(1<<lastBit) | (first&wrap|last&mirror|fill)<<lastBit
	}
}

// wrapFullRows is closeSides for a torus whose rows have no bit to spare.
func wrapFullRows(rows []uint64, words uint) {
	for i := uint(0); i+words+1 < uint(len(rows)); i += words + vector {
		rows[i+words+1], rows[i] = bits.RotateLeft64(rows[i+1], -1), bits.RotateLeft64(rows[i+words], 1)
	}
}

// deal copies a row of a raster to words that are all 0.
func (l *layout) deal(words []uint64, src *raster.Raster, row int) {
	if l.words == vector {
		for w, word := range src.Row(row) {
			for ; word != 0; word &= word - 1 {
				c := uint(64*w + bits.TrailingZeros64(word))
				words[c%vector] |= 1 << (c / vector)
			}
		}
		return
	}
	var square [64]uint64
	for j := 0; j < l.words; j += 64 {
		for bit := range square {
			square[bit] = src.Bits(row, bit*l.words+j)
		}
		transpose(&square)
		copy(words[j:l.words], square[:])
	}
}

// gather is the inverse of deal.
func (l *layout) gather(dst *raster.Raster, row int, words []uint64) {
	if l.words == vector {
		out := dst.Row(row)
		for j, word := range words[:vector] {
			for word &= l.cells(j); word != 0; word &= word - 1 {
				c := uint(bits.TrailingZeros64(word)*vector + j)
				out[c/64] |= 1 << (c % 64)
			}
		}
		return
	}
	for j := 0; j < l.words; j += 64 {
		var square [64]uint64
		for i, word := range words[j:min(j+64, l.words)] {
			square[i] = word & l.cells(j+i)
		}
		transpose(&square)
		for bit, cells := range &square {
			dst.SetBits(row, bit*l.words+j, cells)
		}
	}
}

// transpose swaps bit j of word i with bit i of word j, by swapping ever smaller
// blocks across the diagonal.
func transpose(m *[64]uint64) {
	mask := raster.LowBits(32)
	for size := uint(32); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			low, high := &m[i], &m[(i+size)&63]
			swap := (*low>>(size&63) ^ *high) & mask
			*low ^= swap << (size & 63)
			*high ^= swap
		}
	}
}
