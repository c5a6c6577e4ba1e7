package kernel

// Block is 16x16 cells. Word j holds the rows j, j+4, j+8 and j+12, from its low
// bits up, so that the rows above and below a word's are in the words beside it.
type Block [4]uint64

// Row returns the 16 cells of a row.
func (b *Block) Row(i int) uint64 { return b[i&3] >> (i & 12 * 4) & 0xffff }

// AddRow puts the low 16 bits of cells in a row that is empty.
func (b *Block) AddRow(i int, cells uint64) { b[i&3] |= cells & 0xffff << (i & 12 * 4) }

// Middle returns the middle of the 32x32 square that four blocks make.
func Middle(nw, ne, sw, se *Block) (middle Block) {
	const left = 0x00ff_00ff_00ff_00ff
	for j := range middle {
		west, east := nw[j]>>32|sw[j]<<32, ne[j]>>32|se[j]<<32
		middle[j] = west>>8&left | east&left<<8
	}
	return middle
}

// portableSquare is Square without assembly.
func (r *Rule) portableSquare(nw, ne, sw, se *Block, generations int) (middle Block) {
	var rows [32]uint64
	for i := range 16 {
		rows[i], rows[16+i] = nw.Row(i)|ne.Row(i)<<16, sw.Row(i)|se.Row(i)<<16
	}
	// A word holds two rows, 8 apart. What leaks from one into the other has not
	// reached the middle by the last generation.
	var packed, west, east [24]uint64
	words := packed[:8+2*generations]
	for i := range words {
		words[i] = rows[8-generations+i] | rows[16-generations+i]<<32
	}
	for ; len(words) > 8; words = words[:len(words)-2] {
		for i, word := range words {
			west[i], east[i] = word<<1, word>>1
		}
		r.Column(words, west[:], words, east[:], 1)
	}
	for i, word := range words {
		middle.AddRow(i, word>>8)
		middle.AddRow(i+8, word>>40)
	}
	return middle
}
