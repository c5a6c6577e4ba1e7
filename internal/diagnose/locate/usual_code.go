package locate

import (
	"slices"
	"strings"
)

// A slip makes code less usual: it breaks an idiom, or the likeness of the code for rows to that
// for columns. So an edit that makes code more usual is the likelier.

// idioms are shapes of code that is most often right.
var idioms = []string{
	"= 0 ; x < x ;", "= 0 ; x < x .", "= 1 ; x <= x ;", "= -1 ; x <= 1 ;", "= -1 ; x < 2 ;",
	"= x - 1 ; x <= x + 1", "( -1 , 2 )", "( x - 1 , x + 2 )", "( 1 , x + 1 )", "-1 , 0 , 1", "-1 ..= 1",
	"0 .. x", "1 ..= x", "x >= 0 && x < x", "x >= 1 && x <= x", "x < 0 || x >= x", "x < 1 || x > x",
	"0 <= x < x", "1 <= x <= x", "x == 0 && x == 0", "x != 0 || x != 0", "x == x && x == x", "x != x || x != x",
	"x == 2 || x == 3", "x == 3 || x == 2", "x < 2 || x > 3", "x == 3", "x == 2", "( 2 , 3 )",
	"[ x + x ] [ x + x ]", "[ x - 1 ] [ x - 1 ]", "+= 1", "x = 0", "== 1",
}

// The weights of the evidence, on the scale of an edit's odds.
const (
	idiomWeight = 4
	twinWeight  = 2
	// twinTerms on either side of a term are compared with the rest of the program.
	twinTerms = 2
	// largestOffset is the largest number that has a shape of its own. Above it are sizes and counts.
	largestOffset = 4
)

var sameShape = map[string]string{"and": "&&", "or": "||", "===": "==", "!==": "!=", ":=": "="}

// shapeOf is a term as idioms have it: any name or size is "x".
func shapeOf(text string) string {
	if n, isNumber := numberIn(text); isName(text) || isNumber && n > largestOffset {
		return "x"
	}
	if shape, ok := sameShape[text]; ok {
		return shape
	}
	return text
}

func (l *line) shapes() []string {
	shapes := make([]string, len(l.terms))
	for i, t := range l.terms {
		shapes[i] = shapeOf(t.text)
	}
	return shapes
}

func window(shapes []string, i int) string {
	return strings.Join(shapes[max(i-twinTerms, 0):min(i+twinTerms+1, len(shapes))], " ")
}

// favourUsualCode adds to the odds of the edits that make code more usual, and takes from the others.
func favourUsualCode(edits []*edit, lines []*line) {
	var idiomShapes [][]string
	for _, idiom := range idioms {
		idiomShapes = append(idiomShapes, strings.Fields(idiom))
	}
	seen, shapesOf := map[string]int{}, map[*line][]string{}
	for _, l := range lines {
		shapesOf[l] = l.shapes()
		for i := range l.terms {
			seen[window(shapesOf[l], i)]++
		}
	}
	for _, e := range edits {
		before := shapesOf[e.line]
		after := slices.Clone(before)
		after[e.index] = shapeOf(e.to)
		if after[e.index] == before[e.index] {
			continue
		}
		e.odds += idiomWeight * (inIdiom(idiomShapes, after, e.index) - inIdiom(idiomShapes, before, e.index))
		e.odds += twinWeight * (min(seen[window(after, e.index)], 1) - min(seen[window(before, e.index)]-1, 1))
	}
}

// inIdiom is 1 if term i is part of an idiom, and otherwise 0.
func inIdiom(idioms [][]string, shapes []string, i int) int {
	for _, idiom := range idioms {
		for start := max(i-len(idiom)+1, 0); start <= i && start+len(idiom) <= len(shapes); start++ {
			if slices.Equal(shapes[start:start+len(idiom)], idiom) {
				return 1
			}
		}
	}
	return 0
}
