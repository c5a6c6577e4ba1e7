// Package kernel steps two-state rules whose neighbours are among the eight
// around a cell. It is bit-sliced: each bit of a word is another cell, and the
// neighbours are added up with logic gates. [Rule.Column] is the portable
// kernel, and [Field] runs a bounded grid with the fastest that the processor has.
package kernel

import "slices"

// Rule is a rule in the form that the kernels take. The assembly knows the order
// of its fields.
type Rule struct {
	// masks has all ones for each neighbour that counts, in reading order.
	masks [8]uint64
	// terms is the next state as a polynomial over GF(2): term i is the
	// coefficient of the product of the inputs that the bits of i pick. The inputs
	// are the cell, then the bits of its count from the lowest. The top bit of the
	// count never occurs with the others, so 18 terms are enough.
	terms [18]uint64
	life  bool
}

// NewRule returns the rule with the given counts, each from 0 to 8, over the
// neighbours for which counts returns true.
func NewRule(born, survives []int, counts func(row, column int) bool) *Rule {
	r := new(Rule)
	for i, at := range [...][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
		if counts(at[0], at[1]) {
			r.masks[i] = ^uint64(0)
		}
	}
	for _, n := range born {
		r.terms[2*n] = ^uint64(0)
	}
	for _, n := range survives {
		r.terms[2*n+1] = ^uint64(0)
	}
	const on = ^uint64(0)
	r.life = !slices.Contains(r.masks[:], 0) && r.terms == [18]uint64{2*2 + 1: on, 2 * 3: on, 2*3 + 1: on}
	// The Möbius transform turns the truth table into the polynomial.
	for input := 1; input < len(r.terms); input *= 2 {
		for i := range r.terms {
			if i&input != 0 {
				r.terms[i] ^= r.terms[i^input]
			}
		}
	}
	return r
}

// Column steps a column of words that lie stride apart. Beside each word of
// centre, west and east have the word of its cells' neighbours on that side. All
// three start with the row above the first that is stepped, and centre ends with
// the row below the last. The results go to dst, from its first word on; it may
// be centre itself, which then moves up by a row.
func (r *Rule) Column(dst, west, centre, east []uint64, stride int) {
	if r.life {
		lifeColumn(dst, west, centre, east, uint(stride))
	} else {
		r.anyColumn(dst, west, centre, east, uint(stride))
	}
}

// add is a full adder.
func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// lifeColumn adds up each row once, and uses the sum for the rows above and below.
func lifeColumn(dst, west, centre, east []uint64, stride uint) {
	west, east = west[:len(centre)], east[:len(centre)]
	above1, above2 := add(west[0], east[0], centre[0])
	cell := centre[stride]
	beside1, beside2 := west[stride]^east[stride], west[stride]&east[stride]
	for i := 2 * stride; i < uint(len(centre)); i += stride {
		w, c, e := west[i], centre[i], east[i]
		below1, below2 := add(w, e, c)
		ones, carry := add(above1, below1, beside1)
		// Two or three neighbours: exactly one of the four twos is set.
		oneTwo := (above2 ^ below2 ^ carry ^ beside2) & ((above2 | below2) ^ (carry | beside2))
		dst[i-2*stride] = oneTwo & (ones | cell)
		above1, above2 = beside1^cell, beside2|beside1&cell
		beside1, beside2, cell = w^e, w&e, c
	}
}

func (r *Rule) anyColumn(dst, west, centre, east []uint64, stride uint) {
	west, east = west[:len(centre)], east[:len(centre)]
	m, t := &r.masks, &r.terms
	for below := 2 * stride; below < uint(len(centre)); below += stride {
		above, here := below-2*stride, below-stride
		above1, above2 := add(west[above]&m[0], centre[above]&m[1], east[above]&m[2])
		below1, below2 := add(west[below]&m[5], centre[below]&m[6], east[below]&m[7])
		w, cell, e := west[here]&m[3], centre[here], east[here]&m[4]
		ones, carry := add(above1, below1, w^e)
		some2, some4 := add(above2, below2, w&e)
		twos, carry := some2^carry, some2&carry
		fours, eights := some4^carry, some4&carry
		pair := func(i int) uint64 { return t[i] ^ cell&t[i+1] ^ ones&(t[i+2]^cell&t[i+3]) }
		dst[above] = pair(0) ^ twos&pair(4) ^ fours&(pair(8)^twos&pair(12)) ^ eights&(t[16]^cell&t[17])
	}
}

// portableRows steps some rows of a Field. The slice dst starts at the first word
// of the first of them, and src at the margin of the row above it.
func (r *Rule) portableRows(dst, src []uint64, stride, words, rows int) {
	for j := range words {
		r.Column(dst[j:], src[j:], src[j+1:][:(rows+1)*stride+1], src[j+2:], stride)
	}
}
