package layout

import "strings"

// pairSearch looks for the pairs of tokens of which one line holds a row. Its positions and
// widths are in runes.
type pairSearch struct {
	sampleLine
	known tokenSets
	// length is that of the line. For each position up to it, offset has the number of bytes
	// before it, and visible the number of runes before it that are not blank.
	length          int
	offset, visible []int
	weights         map[pair]int
}

// pairsIn returns the pairs of which the line holds a row, each with a weight that
// grows with how much of the line the row takes up.
func pairsIn(line sampleLine, known tokenSets) map[pair]int {
	s := pairSearch{sampleLine: line, known: known, weights: map[pair]int{}}
	s.offset, s.visible = make([]int, 0, len(s.line)+1), make([]int, 1, len(s.line)+1)
	for i, r := range s.line {
		s.offset = append(s.offset, i)
		s.visible = append(s.visible, s.visible[s.length]+oneIf(!isBlankRune(r)))
		s.length++
	}
	s.offset = append(s.offset, len(s.line))
	// A start must leave a rune for each cell but the last, which may be a blank that was left out.
	for start := range min(s.maxLead(), s.length-s.columns+2, s.length) {
		for width := 1; width <= min(maxToken, s.length-start); width++ {
			s.tryFirst(start, width)
		}
	}
	return s.weights
}

func (s *pairSearch) between(from, to int) string { return s.line[s.offset[from]:s.offset[to]] }

func (s *pairSearch) hasAt(at int, text string) bool {
	return strings.HasPrefix(s.line[s.offset[at]:], text)
}

// tryFirst takes a piece of the line for the first cell's token. Where that stops repeating, the other
// token must begin: in ". . * ." the first is ". ", and so the second is "*", "* " or longer.
func (s *pairSearch) tryFirst(start, width int) {
	first := s.between(start, start+width)
	next, cells := start, 0
	for s.hasAt(next, first) {
		next, cells = next+width, cells+1
	}
	s.vote(pair{first, unseen}, start, next, cells)
	// Two tokens start differently.
	if next == s.length || s.hasAt(next, s.between(start, start+1)) {
		return
	}
	for otherWidth := 1; otherWidth <= min(maxToken, s.length-next); otherWidth++ {
		second := s.between(next, next+otherWidth)
		// In "0, 0, 1" only the last cell differs, and it must borrow its separator from the first.
		if cells == s.columns-1 && otherWidth < width {
			s.vote(pairOf(first, second+s.between(start+otherWidth, start+width)), start, next+otherWidth, s.columns)
		}
		mostCells := cells + 1 + (s.length-next-otherWidth)/min(width, otherWidth)
		if mostCells < s.columns-1 {
			continue
		}
		end, more := s.follow(next, first, width, second, otherWidth)
		s.vote(pairOf(first, second), start, end, cells+more)
	}
}

// follow returns where the two tokens stop filling the line from a position on, and how many did.
func (s *pairSearch) follow(at int, first string, firstWidth int, second string, secondWidth int) (end, cells int) {
	for ; ; cells++ {
		switch {
		case s.hasAt(at, first):
			at += firstWidth
		case s.hasAt(at, second):
			at += secondWidth
		default:
			return at, cells
		}
	}
}

// vote records that so many cells of a pair fill the line from start to end, if they make a row.
func (s *pairSearch) vote(p pair, start, end, cells int) {
	if cells < s.columns-1 || s.length-end > s.maxLead() {
		return
	}
	// The shares are in whole quarters, so that a label or a frame makes little difference.
	const quarters = 4
	ofVisible := quarters * (s.visible[end] - s.visible[start] + 1) / (s.visible[s.length] + 1)
	ofLine := quarters * (end - start) / s.length
	weight := (ofVisible + ofLine) * (ofVisible + ofLine)
	if weight <= s.weights[p] {
		return
	}
	if t := s.known.of(p); t != nil {
		// A row's last cell may lack its separator, and so is checked apart.
		_, _, lastFollows := t.cut(make([]byte, 0, 1), s.between(end, s.length), 1)
		if lastFollows || cells >= s.columns {
			s.weights[p] = weight
		}
	}
}
