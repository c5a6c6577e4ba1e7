package locate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// edit puts other text in the place of one term.
type edit struct {
	term
	unit *source.Unit
	// index is the term's place in its line.
	index int
	to    string
	// odds says how likely the edit is whatever the mistake. Only the order of odds means anything.
	odds int
}

// applied returns the unit's text with the edit made.
func (e *edit) applied() string { return e.unit.Text[:e.start] + e.to + e.unit.Text[e.end:] }

// shown gives the edit with the terms beside it, as in "n >= 3" and "n == 3".
func (e *edit) shown() *result.Edit {
	start, end := e.start, e.end
	if before := e.line.at(e.index - 1); before != "" && before != `"` {
		start = e.line.terms[e.index-1].start
	}
	if after := e.line.at(e.index + 1); after != "" && after != `"` {
		end = e.line.terms[e.index+1].end
	}
	text := e.unit.Text
	return &result.Edit{From: text[start:end], To: text[start:e.start] + e.to + text[e.end:end]}
}

// The odds of a slip.
const (
	usual   = 6
	unusual = 3
	rare    = 0
)

type swap struct {
	to   string
	odds int
}

// swaps has what may have been meant by each operator or word.
var swaps = map[string][]swap{
	"<":   {{"<=", usual}, {">", rare}, {"==", rare}},
	"<=":  {{"<", usual}, {"==", unusual}, {">=", rare}},
	">":   {{">=", usual}, {"<", rare}, {"==", rare}},
	">=":  {{">", usual}, {"==", unusual}, {"<=", rare}},
	"==":  {{"!=", unusual}, {">=", rare}, {"<=", rare}},
	"!=":  {{"==", unusual}},
	"===": {{"!==", unusual}, {">=", rare}, {"<=", rare}},
	"!==": {{"===", unusual}},
	"&&":  {{"||", usual}}, "||": {{"&&", usual}}, "and": {{"or", usual}}, "or": {{"and", usual}},
	"+": {{"-", unusual}}, "-": {{"+", unusual}}, "+=": {{"-=", rare}}, "-=": {{"+=", unusual}},
	"..": {{"..=", usual}}, "..=": {{"..", usual}},
	"true": {{"false", rare}}, "false": {{"true", rare}}, "True": {{"False", rare}}, "False": {{"True", rare}},
	"break": {{"continue", usual}},
}

// maxTerms is more than any program that is written by hand has. The rest are not edited.
const maxTerms = 20_000

// maxLineTerms leaves out a line of data, or of generated code.
const maxLineTerms = 200

// editsOf lists the small edits of the units.
func editsOf(units []*source.Unit, n numbers) []*edit {
	var edits []*edit
	var all []*line
	room := maxTerms
	for _, u := range units {
		for _, l := range linesOf(u) {
			room -= len(l.terms)
			if room < 0 || len(l.terms) > maxLineTerms {
				continue
			}
			all = append(all, l)
			for i, t := range l.terms {
				for _, s := range swapsAt(l, i, n) {
					edits = append(edits, &edit{t, u, i, s.to, s.odds})
				}
			}
		}
	}
	favourUsualCode(edits, all)
	return edits
}

func swapsAt(l *line, i int, n numbers) []swap {
	text := l.at(i)
	if value, isNumber := numberIn(text); isNumber {
		return numberSwaps(l, i, value, n)
	}
	if isName(text) {
		return nameSwaps(l, i)
	}
	if (text == "<" || text == ">") && namesType().MatchString(l.words) && !controls().MatchString(l.words) {
		return nil
	}
	if text == "=" && l.at(i+1) == "+" {
		return []swap{{"+=", usual}}
	}
	return swaps[text]
}

// namesType matches a line whose angle brackets compare nothing: "vector<int> row".
var namesType = lazy.Regexp(`(?:vector|vec|list|set|map|pair|array|option|result|cast|template|::) <`)

func numberSwaps(l *line, i, value int, n numbers) []swap {
	found := []swap{{strconv.Itoa(value + 1), usual - 1}, {strconv.Itoa(value - 1), usual - 1}}
	if value == 0 {
		found[1].odds = unusual
	}
	isSigned := l.at(i-1) == "+" || l.at(i-1) == "-"
	if isSigned && value == 0 {
		// Nobody means to write "c - 0".
		return []swap{{"1", 2 * usual}}
	}
	if (value == 1 || value == -1) && !isSigned {
		found = append(found, swap{strconv.Itoa(-value), rare + 1})
	}
	// "range(10)", where five generations are asked for.
	isFarOut := value > 0 && abs(value-n.generations) > 1
	if isFarOut && value <= 2*n.generations {
		found = append(found, swap{strconv.Itoa(n.generations), farOut})
	}
	return found
}

// farOut is the odds of an edit that is tried only where the number of generations is wrong.
const farOut = -4

// nameLines is how far off another name may be. A slip takes one that is in sight.
const nameLines = 4

// nameSwaps offers the names nearby that are used in the same way: "c + dr" for "c + dc".
func nameSwaps(l *line, i int) []swap {
	role := roleOf(l, i)
	if role == "" {
		return nil
	}
	name := l.at(i)
	var found []swap
	for _, near := range l.around(nameLines) {
		for k, t := range near.terms {
			isKnown := t.text == name || slices.ContainsFunc(found, func(s swap) bool { return s.to == t.text })
			if isKnown || !isName(t.text) || roleOf(near, k) != role {
				continue
			}
			odds := rare - 3
			switch {
			case role == "array":
				odds = rare - 1
			case !arePartners(name, t.text):
			case l.count(name) == l.count(t.text)+2:
				// "board[r][r]" has one of a pair in the place of the other.
				odds = usual + 1
			default:
				odds = rare
			}
			found = append(found, swap{t.text, odds})
		}
	}
	return found
}

// roleOf says how a name is used, or "" where no other could take its place, as in a declaration.
func roleOf(l *line, i int) string {
	before, after := l.at(i-1), l.at(i+1)
	switch {
	case slices.Contains(declarers, before), slices.Contains([]string{"(", ".", "::", ":=", "!", "++"}, after):
		return ""
	case before == "." || before == "::" || isName(before):
		return ""
	case after == "[":
		return "array"
	}
	return "value"
}

var declarers = strings.Fields(`int long char bool boolean auto size_t let var const mut for def class import`)

func (l *line) count(text string) (n int) {
	for _, t := range l.terms {
		if t.text == text {
			n++
		}
	}
	return n
}

// pairs are what the names of two things that go together differ in.
var pairs = [][2]string{
	{"row", "col"}, {"row", "column"}, {"height", "width"}, {"r", "c"}, {"y", "x"}, {"i", "j"}, {"a", "b"}, {"h", "w"},
}

// arePartners reports whether two names are of a pair: "dr" and "dc", or "numRows" and "numCols".
func arePartners(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return slices.ContainsFunc(pairs, func(pair [2]string) bool {
		return strings.ReplaceAll(a, pair[0], pair[1]) == strings.ReplaceAll(b, pair[0], pair[1])
	})
}

func abs(n int) int { return max(n, -n) }
