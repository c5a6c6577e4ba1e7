package screen

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// FaintGlyphs are the glyphs that leave a cell looking empty.
const FaintGlyphs = " .-_·"

// A glyph in a colour becomes a rune of one of Unicode's two private planes, so that those
// who read the lines need know nothing of colour.
const (
	vividPlane rune = 0xF0000
	faintPlane rune = 0x100000
	planeSize       = 0xFFFE
)

// IsColouredFaint reports whether a rune of Lines.Coloured is one of FaintGlyphs, in a colour
// but with no background.
func IsColouredFaint(r rune) bool { return r >= faintPlane }

// pen is the state of the terminal's colours. A colour is any number that stands
// for it, and 0 is the terminal's own.
type pen struct {
	foreground, background, weight uint32
	reversed                       bool
}

// set obeys the parameters of a sequence such as "\x1b[1;32m".
func (p *pen) set(parameters ansi.Params) {
	if len(parameters) == 0 {
		*p = pen{}
	}
	next := func() uint32 {
		if len(parameters) == 0 {
			return 0
		}
		n := parameters[0].Param(0)
		parameters = parameters[1:]
		return uint32(n)
	}
	// An extended colour is "5;INDEX" or "2;RED;GREEN;BLUE". Its top byte says which.
	extended := func() uint32 {
		const indexed = 5
		if next() == indexed {
			return 1<<24 | next()
		}
		return 2<<24 | next()<<16 | next()<<8 | next()
	}
	for len(parameters) > 0 {
		switch n := ansi.Attr(next()); n {
		case ansi.AttrReset:
			*p = pen{}
		case ansi.AttrBold, ansi.AttrFaint:
			p.weight = uint32(n)
		case ansi.AttrNormalIntensity:
			p.weight = 0
		case ansi.AttrReverse, ansi.AttrNoReverse:
			p.reversed = n == ansi.AttrReverse
		case ansi.AttrExtendedForegroundColor:
			p.foreground = extended()
		case ansi.AttrExtendedBackgroundColor:
			p.background = extended()
		case ansi.AttrDefaultForegroundColor:
			p.foreground = 0
		case ansi.AttrDefaultBackgroundColor:
			p.background = 0
		default:
			p.setBasicColour(n)
		}
	}
}

// setBasicColour takes a code whose last digit is the colour, and whose tens say where it goes.
func (p *pen) setBasicColour(code ansi.Attr) {
	switch code - code%10 {
	case ansi.AttrBlackForegroundColor, ansi.AttrBrightBlackForegroundColor:
		p.foreground = uint32(code)
	case ansi.AttrBlackBackgroundColor, ansi.AttrBrightBlackBackgroundColor:
		p.background = uint32(code)
	}
}

// paint returns the rune that stands for a glyph in the pen's colours. Digits
// keep their own, since they may be labels.
func (p pen) paint(glyph rune) rune {
	// A blank shows only its background.
	if glyph == ' ' && !p.reversed {
		p.foreground, p.weight = 0, 0
	}
	isDigit := glyph >= '0' && glyph <= '9'
	if p == (pen{}) || glyph == '\t' || isDigit {
		return glyph
	}
	plane := vividPlane
	if strings.ContainsRune(FaintGlyphs, glyph) && p.background == 0 && !p.reversed {
		plane = faintPlane
	}
	return plane + rune(p.hash(glyph)%planeSize)
}

// hash depends on nothing but the glyph and the pen, so that all of a program's runs agree.
func (p pen) hash(glyph rune) uint64 {
	// goldenRatio is the usual multiplier of Fibonacci hashing, whose top bits are the best mixed.
	const goldenRatio = 0x9E3779B97F4A7C15
	// reversedBit is above those of any weight.
	const reversedBit = 4
	if p.reversed {
		p.weight |= reversedBit
	}
	hash := uint64(glyph)
	for _, part := range [...]uint32{p.foreground, p.background, p.weight} {
		hash = (hash<<7 ^ hash>>29 ^ uint64(part)) * goldenRatio
	}
	return hash >> 32
}
