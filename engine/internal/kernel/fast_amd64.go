//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:noescape
func lifeAVX2(dst, src *uint64, stride, words, rows int)

// anyAVX2 takes a Rule's masks and terms with each word four times over.
//
//go:noescape
func anyAVX2(dst, src *uint64, stride, words, rows int, rule *[26][vector]uint64)

func (r *Rule) fastestRows() rowsFunc {
	if !cpu.X86.HasAVX2 {
		return r.portableRows
	}
	if r.life {
		return func(dst, src []uint64, stride, words, rows int) {
			checkRows(dst, src, stride, words, rows)
			lifeAVX2(&dst[0], &src[0], stride, words, rows)
		}
	}
	var wide [len(r.masks) + len(r.terms)][vector]uint64
	for i, word := range append(r.masks[:], r.terms[:]...) {
		wide[i] = [vector]uint64{word, word, word, word}
	}
	return func(dst, src []uint64, stride, words, rows int) {
		checkRows(dst, src, stride, words, rows)
		anyAVX2(&dst[0], &src[0], stride, words, rows, &wide)
	}
}

// checkRows makes the bounds checks that the assembly does not.
func checkRows(dst, src []uint64, stride, words, rows int) {
	_, _ = dst[(rows-1)*stride+words-1], src[(rows+1)*stride+words+1]
}

//go:noescape
func lifeSquareAVX2(middle, nw, ne, sw, se *Block, generations int)

// Square returns the [Middle] of four blocks after 1 to 8 generations.
func (r *Rule) Square(nw, ne, sw, se *Block, generations int) (middle Block) {
	if !r.life || !cpu.X86.HasAVX2 {
		return r.portableSquare(nw, ne, sw, se, generations)
	}
	lifeSquareAVX2(&middle, nw, ne, sw, se, generations)
	return middle
}
