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

// lifeSquareAVX2 takes a square with row 16i+j in lane i of vector j, and one more vector to work in.
//
//go:noescape
func lifeSquareAVX2(square *[17][vector]uint64, generations int)

// StepSquare advances the middle 32x32 cells of a square by up to SquareGenerations. It spoils the rest.
func (r *Rule) StepSquare(s *Square, generations int) {
	if !r.life || !cpu.X86.HasAVX2 {
		r.portableSquare(s, generations)
		return
	}
	var lanes [17][vector]uint64
	for j := range 16 {
		v := &lanes[j]
		v[0], v[1], v[2], v[3] = s[j], s[16+j], s[32+j], s[48+j]
	}
	lifeSquareAVX2(&lanes, generations)
	for j := range 16 {
		s[16+j], s[32+j] = lanes[j][1], lanes[j][2]
	}
}
