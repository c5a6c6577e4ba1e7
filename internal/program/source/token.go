package source

import (
	"slices"
)

// Kind says what a token is.
type Kind uint8

// The kinds of token.
const (
	// Word is a name, a keyword or a number.
	Word Kind = iota + 1
	// Punctuation is one character that is no part of a word.
	Punctuation
	// Quoted is a string or character constant, without its quotes.
	Quoted
	// Included is the name in an #include line, without its quotes or brackets.
	Included
)

// Token is a piece of a source file.
type Token struct {
	Kind Kind
	Text string
	// Start is the offset of Text in the file.
	Start int
	// Raw is set for a string in which a backslash escapes nothing.
	Raw bool
	// Depth is the number of braces around it.
	Depth int
}

// End returns the offset just after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Tokens are a file's. Their methods take any index, so that a pattern can look past either end.
type Tokens []Token

// At returns the text of the word or punctuation at i, or "" for anything else.
func (ts Tokens) At(i int) string {
	if i < 0 || i >= len(ts) || ts[i].Kind > Punctuation {
		return ""
	}
	return ts[i].Text
}

// Are reports whether the words and punctuation from i on are these.
func (ts Tokens) Are(i int, texts ...string) bool {
	for n, text := range texts {
		if ts.At(i+n) != text {
			return false
		}
	}
	return true
}

// Is reports whether the token at i is of a kind.
func (ts Tokens) Is(i int, kind Kind) bool { return i >= 0 && i < len(ts) && ts[i].Kind == kind }

// MaxBracketed keeps a file of unclosed brackets from taking quadratic time.
const MaxBracketed = 200

// Closing returns the index of the ")" for the "(" at i, or -1.
func (ts Tokens) Closing(i int) int {
	if ts.At(i) != "(" {
		return -1
	}
	for depth, end := 0, min(len(ts), i+MaxBracketed); i < end; i++ {
		switch ts.At(i) {
		case "(":
			depth++
		case ")":
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

// ImportsAt reports whether the token at i is the name of a module, as in require("fs") or import "os".
func (ts Tokens) ImportsAt(i int) bool {
	inStatement := ts.At(i-1) == "from" || ts.At(i-1) == "import"
	inCall := ts.Are(i-2, "require", "(") || ts.Are(i-2, "import", "(")
	return ts.Is(i, Quoted) && (inStatement || inCall)
}

// IsOneOf reports whether the word or punctuation at i is among these.
func (ts Tokens) IsOneOf(i int, texts ...string) bool { return slices.Contains(texts, ts.At(i)) }
