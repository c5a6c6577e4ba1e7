package layout

import (
	"strconv"
	"strings"
)

// Coloured glyphs become runes of the two private planes, so that the rest of the
// package need know nothing of colour.
const (
	colouredInk rune = 0xF0000
	// colouredFaint holds the glyphs that mean dead unless only colour tells two
	// of them apart.
	colouredFaint rune = 0x100000
)

const planeSize = 0xFFFE

// pen is the state of the terminal's colours. A colour is any number that stands
// for it, and 0 is the terminal's own.
type pen struct {
	fore, back, weight uint32
	reversed           bool
}

func (p *pen) set(parameters string) {
	for parameters += ";"; parameters != ""; {
		next := func() uint32 {
			end := strings.IndexAny(parameters, ";:")
			if end < 0 {
				return 0
			}
			n, _ := strconv.ParseUint(parameters[:end], 10, 8)
			parameters = parameters[end+1:]
			return uint32(n)
		}
		extended := func() uint32 {
			if next() == 5 {
				return 1<<24 | next()
			}
			return 2<<24 | next()<<16 | next()<<8 | next()
		}
		switch n := next(); {
		case n == 0:
			*p = pen{}
		case n == 1, n == 2:
			p.weight = n
		case n == 22:
			p.weight = 0
		case n == 7, n == 27:
			p.reversed = n == 7
		case n == 38:
			p.fore = extended()
		case n == 48:
			p.back = extended()
		case n == 39:
			p.fore = 0
		case n == 49:
			p.back = 0
		case n/10 == 3, n/10 == 9:
			p.fore = n
		case n/10 == 4, n/10 == 10:
			p.back = n
		}
	}
}

// paint returns the rune that stands for a glyph in the pen's colours. Digits
// keep their own, since they may be labels.
func (p pen) paint(glyph rune) rune {
	if glyph == ' ' && !p.reversed {
		p.fore, p.weight = 0, 0
	}
	if p == (pen{}) || glyph == '\t' || isDigit(glyph) {
		return glyph
	}
	if p.reversed {
		p.weight += 4
	}
	hash := uint64(glyph)
	for _, part := range [...]uint32{p.fore, p.back, p.weight} {
		hash = (hash<<7 ^ hash>>29 ^ uint64(part)) * 0x9E3779B97F4A7C15
	}
	plane := colouredInk
	if strings.ContainsRune(neverAlive, glyph) && p.back == 0 && !p.reversed {
		plane = colouredFaint
	}
	return plane + rune(hash>>32%planeSize)
}
