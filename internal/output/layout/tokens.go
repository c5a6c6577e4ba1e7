package layout

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// unseen is the token of a state that a text never shows. No line holds it.
const unseen = "\x00"

// tokens are the texts that cells are printed as: "0, " and "1, " in the row "0, 1, 1, 0". Each takes
// in what separates it from the next cell, and starts where it differs from the others, so that a row
// can be cut into cells without ever going back.
type tokens struct {
	texts []string
	// glyphs are the texts without separator, the ending that they share. A row's last
	// cell may have something else in its place.
	glyphs    []string
	separator string
	// blank is the index of the token that is all blanks, or -1.
	blank int
	// digits says that a cell may be taken for part of a number.
	digits bool
	// longest is the length of the longest text, in bytes.
	longest int
}

func newTokens(texts ...string) *tokens {
	t := &tokens{texts: texts, blank: slices.IndexFunc(texts, isBlank)}
	t.separator = texts[0]
	for _, text := range texts {
		for !strings.HasSuffix(text, t.separator) {
			t.separator = t.separator[len(firstRune(t.separator)):]
		}
	}
	if texts[1] == unseen {
		t.separator = texts[0][len(firstRune(texts[0])):]
	}
	for _, text := range texts {
		glyph := strings.TrimSuffix(text, t.separator)
		t.glyphs, t.longest = append(t.glyphs, glyph), max(t.longest, len(text))
		t.digits = t.digits || glyph != "" && isDigit(rune(glyph[0]))
	}
	return t
}

// plausible rules out the ways of cutting a line that no program means.
func (t *tokens) plausible() bool {
	invisible := 0
	for i, glyph := range t.glyphs {
		ink := strings.Trim(glyph, blanks)
		switch {
		case ink == "":
			invisible++
		// Punctuation alone is no cell: "0,1" has two cells, not three.
		case len(ink) == 1 && strings.ContainsAny(ink, ",:;>[](){}"):
			return false
		// A cell is one thing, not two with a gap or a separator between: "* *".
		case len(ink) > 1 && strings.ContainsAny(ink, blanks+",|"):
			return false
		// Nor is it another cell and more: "*." against ".".
		case t.holdsOtherToken(i):
			return false
		}
	}
	// Only words and numbers end alike in more than punctuation.
	return invisible == 0 || invisible == 1 && strings.Trim(t.separator, blanks+punctuation) == ""
}

func (t *tokens) holdsOtherToken(i int) bool {
	return slices.ContainsFunc(t.texts, func(text string) bool {
		return text != t.texts[i] && !isBlank(text) && strings.Contains(t.glyphs[i], text)
	})
}

// alike reports whether the tokens are of one width, and each glyph one rune, perhaps
// repeated, as in most programs: "██" and "░░".
func (t *tokens) alike() bool {
	return t.even() && !slices.ContainsFunc(t.glyphs, func(glyph string) bool {
		return strings.Trim(glyph, firstRune(glyph)) != ""
	})
}

// cut reads n cells from the start of s, as indexes of tokens, and appends them to
// cells. It returns the text after the last glyph.
func (t *tokens) cut(cells []byte, s string, n int) (_ []byte, rest string, ok bool) {
	for range n - 1 {
		i := t.next(s)
		if i < 0 {
			return cells, "", false
		}
		cells, s = append(cells, byte(i)), s[len(t.texts[i]):]
	}
	last := -1
	for i, glyph := range t.glyphs {
		if strings.HasPrefix(s, glyph) && (last < 0 || len(glyph) > len(t.glyphs[last])) {
			last = i
		}
	}
	if last < 0 {
		return cells, "", false
	}
	return append(cells, byte(last)), s[len(t.glyphs[last]):], true
}

// cutTrimmed is cut for a row that ends at its last visible cell.
func (t *tokens) cutTrimmed(cells []byte, s string, n int) (_ []byte, ok bool) {
	for range n {
		i := t.next(s)
		switch {
		case s == "":
			i = t.blank
		case i >= 0 && len(s) > len(t.texts[i]):
			s = s[len(t.texts[i]):]
		default:
			i, s = t.closing(s), ""
		}
		if i < 0 {
			return cells, false
		}
		cells = append(cells, byte(i))
	}
	return cells, s == ""
}

// next returns the index of the token that s starts with, or -1.
func (t *tokens) next(s string) int {
	if s == "" {
		return -1
	}
	for i, text := range t.texts {
		// Most tokens are one byte, or differ in their first, and this is the hottest loop.
		if s[0] == text[0] && (len(text) == 1 || strings.HasPrefix(s, text)) {
			return i
		}
	}
	return -1
}

// closing returns the index of the token that is s once its blanks are trimmed, or -1.
func (t *tokens) closing(s string) int {
	return slices.IndexFunc(t.texts, func(text string) bool { return s == strings.TrimRight(text, blanks) })
}

// foreign reports whether no token holds the rune.
func (t *tokens) foreign(r rune) bool {
	return r != ' ' && !slices.ContainsFunc(t.texts, func(text string) bool { return strings.ContainsRune(text, r) })
}

func (t *tokens) isInk(r rune) bool { return r != ' ' && !t.foreign(r) }

// glyphAt returns the index of the visible glyph that s has in some place, or -1. touches says
// which place: it is strings.HasPrefix, strings.HasSuffix or strings.Contains.
func (t *tokens) glyphAt(s string, touches func(s, glyph string) bool) int {
	return slices.IndexFunc(t.glyphs, func(glyph string) bool {
		glyph = strings.Trim(glyph, blanks)
		return glyph != "" && touches(s, glyph)
	})
}

// width is the number of runes in the longest token.
func (t *tokens) width() int {
	width := 0
	for _, text := range t.texts {
		width = max(width, utf8.RuneCountInString(text))
	}
	return width
}

// even reports whether all tokens are as wide as each other.
func (t *tokens) even() bool {
	width := t.width()
	return !slices.ContainsFunc(t.texts, func(text string) bool {
		return text != unseen && utf8.RuneCountInString(text) != width
	})
}

// drawsRules reports whether people draw lines with the token: "--------".
func (t *tokens) drawsRules(i byte) bool {
	r, _ := utf8.DecodeRuneInString(t.glyphs[i])
	return strings.ContainsRune("-_=*#~+", r) || isBoxOrBlock(r)
}
