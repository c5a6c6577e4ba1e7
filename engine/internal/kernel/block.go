package kernel

// Block is 16x16 cells. Word j holds the rows 4j to 4j+3, from its low bits up.
type Block [4]uint64

// Square is 64x64 cells, a row to each word.
type Square [64]uint64

// SquareGenerations is how long the middle half of a square owes nothing to the cells around it.
const SquareGenerations = 16

// SetBand fills the 16 rows from top with four blocks that lie side by side.
func (s *Square) SetBand(top int, a, b, c, d *Block) {
	for j := range a {
		rows := s[top+4*j:][:4]
		rows[0], rows[1], rows[2], rows[3] = transposeQuarters(a[j], b[j], c[j], d[j])
	}
}

// Band returns the four blocks in the 16 rows from top, after moving those rows west by some cells.
func (s *Square) Band(top int, west uint) (band [4]Block) {
	for j := range band {
		rows := s[top+4*j:][:4]
		band[0][j], band[1][j], band[2][j], band[3][j] =
			transposeQuarters(rows[0]>>west, rows[1]>>west, rows[2]>>west, rows[3]>>west)
	}
	return band
}

// transposeQuarters takes four words for a matrix of 4x4 entries, each of 16 bits.
func transposeQuarters(a, b, c, d uint64) (_, _, _, _ uint64) {
	const even, low = 0x0000_ffff_0000_ffff, 0xffff_ffff
	a, b = a&even|b&even<<16, a>>16&even|b&^even
	c, d = c&even|d&even<<16, c>>16&even|d&^even
	return a&low | c<<32, b&low | d<<32, a>>32 | c&^low, b>>32 | d&^low
}

// portableSquare is StepSquare without assembly.
func (r *Rule) portableSquare(s *Square, generations int) {
	var west, east Square
	rows := s[SquareGenerations-generations : len(s)-SquareGenerations+generations]
	for range generations {
		for i, row := range rows {
			west[i], east[i] = row<<1, row>>1
		}
		r.Column(rows, west[:], rows, east[:], 1)
		rows = rows[:len(rows)-2]
	}
	// Each generation has moved the rows up by one.
	copy(s[SquareGenerations:], rows)
}
