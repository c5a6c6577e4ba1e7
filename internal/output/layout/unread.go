package layout

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A layout reads only what fits it exactly. This file asks the looser question of whether the
// rest of a text looks like a board: many lines, or one long one, that repeat a few symbols.

// fewestSymbols is the least number of symbols in a line, and of lines in a block, that shows a pattern.
const fewestSymbols = 3

// holdsUnread reports whether something like a board stands outside the pictures.
func holdsUnread(t *Text, pictures []picture, f Form) bool {
	lines := t.shown()
	from := 0
	for i, p := range pictures {
		top := min(p.rows[0].line, len(lines))
		// Anything may come before the first required board, such as an echo of the input.
		matters := i > 0 || len(pictures) < f.Pictures
		if matters && top > from && holdsBoardLike(lines[from:top], f) {
			return true
		}
		from = max(from, p.rows[len(p.rows)-1].line+1)
	}
	return holdsBoardLike(t.linesAfter(pictures), f)
}

// shown returns the lines, with their colours if they have any.
func (t *Text) shown() []string {
	if t.lines.Coloured != nil {
		return t.lines.Coloured
	}
	return t.lines.Plain
}

// linesAfter returns the lines that come after all the pictures.
func (t *Text) linesAfter(pictures []picture) []string {
	lines, from := t.shown(), 0
	for _, p := range pictures {
		from = max(from, p.rows[len(p.rows)-1].line+1)
	}
	return lines[min(from, len(lines)):]
}

// holdsBoardLike reports whether the lines hold most of a board's rows, with no sentence between them.
func holdsBoardLike(lines []string, f Form) bool {
	states := max(f.States, 2)
	var b block
	for _, line := range lines {
		l := tallyOf(line, states)
		cells := l.cells(states)
		switch {
		case l.isWholeBoard(cells, f):
			return true
		// A row may be a few cells short, and is then a row all the same.
		case cells >= max(f.Columns*3/4, fewestSymbols):
			b.add(l)
		case slices.ContainsFunc(l.symbols, isWord):
			if b.isBoardLike(f.Rows, states) {
				return true
			}
			b = block{}
		}
	}
	return b.isBoardLike(f.Rows, states)
}

// block sums up lines that look like rows.
type block struct {
	rows int
	// numbers are the different ones that stand among the cells.
	numbers []string
}

func (b *block) add(l tally) {
	// "Row 3:" is two symbols before the cells, and a count may be one after them.
	const labelSymbols, maxNumbers = 2, 64
	b.rows++
	for i, symbol := range l.symbols {
		isCell := i >= labelSymbols && i < len(l.symbols)-1
		if isCell && isNumber(symbol) && len(b.numbers) < maxNumbers {
			b.numbers = appendNew(b.numbers, symbol)
		}
	}
}

// isBoardLike allows one number beside the states. More make a table, such as of neighbours: "0 1 3 2 0".
func (b *block) isBoardLike(rows, states int) bool {
	return b.rows >= max(rows/2+1, fewestSymbols) && len(b.numbers) <= states+1
}

func appendNew(symbols []string, symbol string) []string {
	if slices.Contains(symbols, symbol) {
		return symbols
	}
	return append(symbols, symbol)
}

// tally is a line as symbols: its words, numbers and other glyphs, without blanks and punctuation.
type tally struct {
	symbols []string
	blanks  int
}

func tallyOf(line string, states int) tally {
	var l tally
	for line != "" {
		symbol := firstSymbol(line)
		line = line[len(symbol):]
		switch {
		case isBlank(symbol):
			l.blanks++
		case strings.Contains(punctuation, symbol):
		case isTouchingCells(symbol, states):
			l.symbols = append(l.symbols, strings.Split(symbol, "")...)
		default:
			l.symbols = append(l.symbols, symbol)
		}
	}
	return l
}

// firstSymbol returns the word, number or single other rune that a text starts with.
func firstSymbol(text string) string {
	first, n := utf8.DecodeRuneInString(text)
	switch {
	case unicode.IsLetter(first):
		n = len(text) - len(strings.TrimLeftFunc(text, unicode.IsLetter))
	case isDigit(first):
		n = len(text) - len(strings.TrimLeftFunc(text, isDigit))
	}
	return text[:n]
}

// isTouchingCells tells cells that touch, as in "XOOXO" or "00100", from a word or a number.
func isTouchingCells(symbol string, states int) bool {
	// Words and labels are seldom longer than this with only two or three different glyphs.
	const longestWord, mostGlyphs = 3, 3
	if len(symbol) <= longestWord {
		return strings.Trim(symbol, symbol[:1]) == "" && !isNumber(symbol) && len(symbol) > 1
	}
	glyphs := []rune(symbol)
	slices.Sort(glyphs)
	return len(slices.Compact(glyphs)) <= min(states, mostGlyphs)
}

// cells returns the number of cells that the line could show, or 0 if it is too varied to be a row.
func (l tally) cells(states int) int {
	// strays is the room for a label and a count: "Row 3: *  ** (3)".
	const strays = 3
	if len(l.symbols) < 2 {
		return 0
	}
	counts := map[string]int{}
	commonest := l.symbols[0]
	for _, symbol := range l.symbols {
		counts[symbol]++
		if counts[symbol] > counts[commonest] {
			commonest = symbol
		}
	}
	// A word that stands once among glyphs makes a title: "==== Results ====".
	isTitleWord := func(symbol string) bool { return isWord(symbol) && counts[symbol] == 1 }
	if !isWord(commonest) && slices.ContainsFunc(l.symbols[1:], isTitleWord) {
		return 0
	}
	most := counts[commonest]
	// Where dead cells are blanks, one symbol is repeated: "   *  ** ". In "x =  3  y =  3" none leads.
	if others := len(l.symbols) - most; others <= strays && most > max(others, 1) {
		return max(len(l.symbols), most+l.blanks)
	}
	sizes := slices.Sorted(maps.Values(counts))
	cells := 0
	for _, n := range sizes[max(len(sizes)-states, 0):] {
		cells += n
	}
	// Symbols that fill under two thirds of the line, or that hardly repeat, are ordinary text.
	if 3*cells < 2*len(l.symbols) || cells <= min(states, len(sizes))+1 {
		return 0
	}
	return cells
}

// isWholeBoard reports whether the line could be all the rows of a board, run together.
func (l tally) isWholeBoard(cells int, f Form) bool {
	if f.Rows == 1 || cells < f.Rows*f.Columns {
		return false
	}
	// A rule may have corners, and has few blanks.
	isRule := isPeriodic(l.symbols[1:len(l.symbols)-1]) && l.blanks <= len(l.symbols)
	return !isRule
}

// isPeriodic reports whether the symbols repeat as those of a rule do: "+---+---+".
func isPeriodic(symbols []string) bool {
	for period := 1; period <= min(maxToken, len(symbols)/2); period++ {
		if slices.Equal(symbols[period:], symbols[:len(symbols)-period]) {
			return true
		}
	}
	return false
}

func isNumber(symbol string) bool { return isDigit(rune(symbol[0])) }

func isWord(symbol string) bool {
	first, n := utf8.DecodeRuneInString(symbol)
	return unicode.IsLetter(first) && len(symbol) > n
}
