package layout

import (
	"strings"
	"unicode/utf8"
)

const (
	blanks = " \t"
	// bars are drawn between cells, groups of cells and boards.
	bars = "|│║┃"
	// punctuation is what stands between cells and around them.
	punctuation = ",;:[](){}<>'\"/¦" + bars
)

func isBlank(s string) bool { return strings.TrimLeft(s, blanks) == "" }

func isBlankRune(r rune) bool { return r == ' ' || r == '\t' }

// isSpacer reports whether a rune may only keep cells apart.
func isSpacer(r rune) bool { return isBlankRune(r) || strings.ContainsRune(bars, r) }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isLetter knows only ASCII, since other letters are as often a cell's glyph.
func isLetter(r rune) bool {
	const lowerCaseBit = 0x20
	return r|lowerCaseBit >= 'a' && r|lowerCaseBit <= 'z'
}

// isBoxOrBlock reports whether a rune is one of Unicode's box-drawing lines or block elements.
func isBoxOrBlock(r rune) bool { return r >= '─' && r <= '▟' }

// firstRune returns the start of a text, as far as its second rune.
func firstRune(s string) string {
	_, n := utf8.DecodeRuneInString(s)
	return s[:n]
}

// oneIf lets a condition be counted or compared.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func distance(a, b int) int { return max(a-b, b-a) }
