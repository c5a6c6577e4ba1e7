package locate

import (
	_ "embed"
	"hash/fnv"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A slip makes code less usual: it breaks an idiom, or the likeness of the code for rows to that
// for columns. So an edit that makes code more usual is the likelier.

//go:embed usual_code.txt
var usualCode string

// A phrase is a run of terms of one of these lengths.
var phraseLengths = []int{2, 3, 4, 5, 7, 10}

// largestOffset is the largest number that has a shape of its own. Above it are sizes and counts.
const largestOffset = 4

var (
	sameShape = map[string]string{
		"and": "&&", "or": "||", "not": "!", "===": "==", "!==": "!=", ":=": "=", "elif": "if", "of": "in",
		"true": "1", "True": "1", "false": "0", "False": "0", "NULL": "null", "None": "null",
	}
	// shapeless terms differ from one language to the next, in code that does the same.
	shapeless = strings.Fields(`( ) { } . :: int long short char bool boolean byte auto unsigned size_t usize isize
		i32 i64 u8 let var const final static private public mut as self this std len length Math # define`)
)

// shapeOf spells a term as usual_code.txt does, or gives "" for one that it leaves out.
func (n numbers) shapeOf(text string) string {
	value, isNumber := numberIn(text)
	switch {
	case slices.Contains(shapeless, text):
		return ""
	case sameShape[text] != "":
		return sameShape[text]
	case isName(text) && len(text) > 1 && text == strings.ToUpper(text):
		return "N"
	case !isNumber || value <= largestOffset:
		return text
	case slices.Contains(n.all(), value):
		return "N"
	case slices.Contains(n.sizes, value+1):
		return "N-1"
	case slices.Contains(n.sizes, value-1), value-1 == n.generations:
		return "N+1"
	case slices.Contains(n.sizes, value-2):
		return "N+2"
	}
	return text
}

// shape is a term of a phrase. Phrases are compared by hash, since a program has millions of them.
type shape struct {
	hash                   uint64
	isVariable, isConstant bool
}

func newShape(text string) shape {
	h := fnv.New64a()
	h.Write([]byte(text))
	return shape{h.Sum64(), isName(text) && !strings.ContainsAny(text, "+-"), text == "N"}
}

// shapes returns a line's shapes between marks for its ends, and where each term is among them.
func (n numbers) shapes(l *line) (shapes []shape, places []int) {
	shapes = []shape{newShape("^")}
	for k, t := range l.terms {
		places = append(places, len(shapes))
		isLastMark := k == len(l.terms)-1 && (t.text == ";" || t.text == ":")
		if text := n.shapeOf(t.text); text != "" && !isLastMark {
			shapes = append(shapes, newShape(text))
		}
	}
	return append(shapes, newShape("$")), places
}

// spelling says how much of its names a phrase keeps.
type spelling int

const (
	// unnamed is "x [ x ] [ x ]", numbered "x0 [ x1 ] [ x1 ]" and literal "board [ r ] [ r ]".
	unnamed spelling = iota
	numbered
	literal
	spellings
)

type phrase uint64

func (s spelling) of(shapes []shape) (p phrase) {
	const prime = 1099511628211
	for i, term := range shapes {
		switch {
		case !term.isVariable || s == literal:
		case s == unnamed || term.isConstant:
			// A size is one constant in some programs, and two in others.
			term.hash = 1
		default:
			term.hash = uint64(1 + i - slices.Index(shapes, term))
		}
		p = (p ^ phrase(term.hash)) * prime
	}
	return p
}

// phrasebook counts the phrases of some code, in each spelling.
type phrasebook [spellings]map[phrase]int

func newPhrasebook(lines [][]shape) (book phrasebook) {
	for s := range spellings {
		book[s] = map[phrase]int{}
		for _, shapes := range lines {
			for _, length := range phraseLengths {
				for start := 0; start+length <= len(shapes); start++ {
					book[s][s.of(shapes[start:start+length])]++
				}
			}
		}
	}
	return book
}

var usualPhrases = sync.OnceValue(func() phrasebook {
	var lines [][]shape
	for text := range strings.Lines(usualCode) {
		if strings.HasPrefix(text, "#") {
			continue
		}
		var shapes []shape
		for word := range strings.FieldsSeq("^ " + text + " $") {
			shapes = append(shapes, newShape(word))
		}
		lines = append(lines, shapes)
	}
	return newPhrasebook(lines)
})

// phrasesAt lists the phrases that hold term i, the shorter first.
func (s spelling) phrasesAt(shapes []shape, i int) (phrases []phrase) {
	for _, length := range phraseLengths {
		for start := max(i-length+1, 0); start <= i && start+length <= len(shapes); start++ {
			phrases = append(phrases, s.of(shapes[start:start+length]))
		}
	}
	return phrases
}

// known gives the share of the phrases that are in a book, besides those that are the edited term's own.
func known(book map[phrase]int, phrases, own []phrase) float64 {
	found := 0
	for i, p := range phrases {
		count := book[p]
		if own != nil && own[i] == p {
			count--
		}
		if count > 0 {
			found++
		}
	}
	return float64(found) / float64(len(phrases))
}

// weighUsualCode adds how usual the code is before each edit, and after it.
func weighUsualCode(edits []*edit, lines []*line, n numbers) {
	shapes, places := map[*line][]shape{}, map[*line][]int{}
	for _, l := range lines {
		shapes[l], places[l] = n.shapes(l)
	}
	usual, own := usualPhrases(), newPhrasebook(slices.Collect(maps.Values(shapes)))
	for _, e := range edits {
		before, i := shapes[e.line], places[e.line][e.index]
		after := slices.Clone(before)
		after[i] = newShape(n.shapeOf(e.to))
		for s := range spellings {
			was, is := s.phrasesAt(before, i), s.phrasesAt(after, i)
			shift := clue(s)
			if e.clues[changesName] > 0 {
				shift += nameWasUsual - wasUsual
			}
			if s != literal {
				e.clues[wasUsual+shift] = known(usual[s], was, nil)
				e.clues[isUsual+shift] = known(usual[s], is, nil)
			}
			e.clues[hadTwin+shift], e.clues[hasTwin+shift] = known(own[s], was, was), known(own[s], is, was)
		}
	}
}
