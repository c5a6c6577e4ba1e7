package engine

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Notation is what a rule string says.
type Notation struct {
	// Rule has its counts in rising order, each once, and States 0 unless there
	// are dying states.
	Rule Rule
	// Neighbourhood is nil if the text has no range, V, H or W. Its Range is 0 for 1.
	Neighbourhood *Neighbourhood
	// Grid is nil if the text has no suffix for it. Edges goes with Grid.
	Grid  *Grid
	Edges Edges
}

// ParseRule reads a rule in one of Golly's notations, or by its name. Letter case
// and spaces do not matter.
//
//	B3/S23  B3S23  S23/B3  B2/S     birth and survival counts
//	23/3                            survival first, then birth
//	345/2/4  B2/S345/C4  g4b2s345   with the number of states ("Generations")
//	B13/S012V  B2/S34H              von Neumann and hex neighbourhoods
//	R5,C0,M1,S34..58,B34..45,NM     Larger than Life; M1 counts the cell itself
//	5,34,45,34,58                   the same, as range, birth and survival
//	R2,C2,S6-9,12,B7-8,NM           lists of counts; NM, NN, NC or NH is the shape
//	W30  Rule 30                    Wolfram's elementary rules, 0 to 255
//	Life  Brian's Brain  Wireworld  names
//
// Any of them may end in :Pw,h for a grid of w columns and h rows with dead
// edges, or in :Tw,h for a torus. Other families and surfaces are refused with an
// error that names them.
func ParseRule(text string) (Notation, error) {
	body, suffix, bounded := strings.Cut(text, ":")
	n, err := parseBody(body)
	if err == nil {
		err = n.Rule.validate()
	}
	if err == nil && bounded {
		n.Grid, n.Edges, err = parseGrid(compact(suffix))
	}
	if err != nil {
		return Notation{}, fmt.Errorf("rule %.80q: %w", text, err)
	}
	if n.Rule.States == 2 {
		n.Rule.States = 0
	}
	return n, nil
}

func compact(text string) string { return strings.ToUpper(strings.Join(strings.Fields(text), "")) }

// A spelling is one way to write a rule. Its form names the parts that it has.
type spelling struct {
	form  func() *regexp.Regexp
	parse func(part parts) (Notation, error)
}

// parts gives the text of a named part of a spelling, or "".
type parts func(name string) string

// form compiles an expression on first use, which most runs never come to.
func form(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^" + expression + "$") })
}

const (
	statesAndShape = `(?:/[CG]?(?P<states>\d+)|[CG](?P<states>\d+))?(?P<shape>[VH]?)`
	countList      = `(?:\d+(?:(?:-|\.\.)\d+)?(?:,\d+(?:(?:-|\.\.)\d+)?)*)?`
)

var spellings = []spelling{
	{form(`B(?P<born>\d*)(?:[/_]?S(?P<survives>\d*)|/(?P<survives>\d*))?` + statesAndShape), parseDigits},
	{form(`S(?P<survives>\d*)(?:[/_]?B(?P<born>\d*)|/(?P<born>\d*))?` + statesAndShape), parseDigits},
	{form(`(?P<survives>\d*)/(?P<born>\d*)` + statesAndShape), parseDigits},
	{form(`G(?P<states>\d+)/?B(?P<born>\d*)/?S(?P<survives>\d*)(?P<shape>[VH]?)`), parseDigits},
	{form(`R(?P<range>\d+),C(?P<states>\d+),(?:M(?P<middle>[01]),)?S(?P<survives>` + countList + `),` +
		`B(?P<born>` + countList + `)(?:,N(?P<shape>.+))?`), parseRanged},
	{form(`(?P<range>\d+),(?P<born>\d+,\d+),(?P<survives>\d+,\d+)`), parseEvans},
	{form(`(?:W|RULE)(?P<number>\d+)`), parseWolfram},
}

func parseBody(text string) (Notation, error) {
	plain := compact(cmp.Or(ruleNamed(text), text))
	if plain == compact(wireworldName) {
		return Notation{Rule: wireworld()}, nil
	}
	if plain == "" {
		return Notation{}, errors.New("it is empty; write counts as in B3/S23, or a name such as Life")
	}
	for _, s := range spellings {
		match := s.form().FindStringSubmatch(plain)
		if match == nil {
			continue
		}
		return s.parse(func(name string) string {
			for i, found := range s.form().SubexpNames() {
				if found == name && match[i] != "" {
					return match[i]
				}
			}
			return ""
		})
	}
	return Notation{}, unknownRule(text)
}

// number reads digits, or "" as 0. One too large for any use stays too large.
func number(text string) int {
	n, _ := strconv.ParseInt(text, 10, 32) // Out of range, it gives the greatest value.
	return int(n)
}

func parseDigits(part parts) (Notation, error) {
	n := Notation{Rule: Rule{Born: digitCounts(part("born")), Survives: digitCounts(part("survives"))}}
	if states := part("states"); states != "" {
		n.Rule.States = number(states)
		if n.Rule.States < 2 {
			return n, fmt.Errorf("a rule needs 2 states or more, not %d", n.Rule.States)
		}
	}
	shape := map[string]Shape{"V": VonNeumann, "H": Hex}[part("shape")]
	if shape != Moore {
		n.Neighbourhood = &Neighbourhood{Shape: shape}
	}
	if _, greatest := n.Rule.counts(); greatest > digitLimit(shape) {
		return n, fmt.Errorf("it counts %d neighbours, but the %s neighbourhood has only %d",
			greatest, shape, digitLimit(shape))
	}
	return n, nil
}

func digitCounts(text string) []int {
	var counts []int
	for n := range 10 {
		if strings.Contains(text, strconv.Itoa(n)) {
			counts = append(counts, n)
		}
	}
	return counts
}

// parseEvans reads the five numbers of Kellie Evans's notation, which counts the
// cell itself.
func parseEvans(part parts) (Notation, error) {
	return parseRanged(func(name string) string {
		if name == "middle" {
			return "1"
		}
		return strings.Replace(part(name), ",", "-", 1)
	})
}

func parseRanged(part parts) (Notation, error) {
	hood := Neighbourhood{Range: number(part("range"))}
	letter := cmp.Or(part("shape"), "M")
	for hood.Shape < Listed && shapeLetters[hood.Shape] != letter {
		hood.Shape++
	}
	if hood.Shape == Listed {
		return Notation{}, fmt.Errorf("the neighbourhood %.8q is not supported; use NM, NN, NC or NH", "N"+letter)
	}
	if hood.Range == 0 {
		return Notation{}, fmt.Errorf("a range of 0 has no neighbours; use 1 to %d", maxRange)
	}
	if err := hood.validate(); err != nil {
		return Notation{}, err
	}
	// The grid is not known yet, and with layers there may be more neighbours.
	side := 2*hood.Range + 1
	most := side * side
	if hood.Range <= maxRangeInLayers {
		most *= side
	}
	born, bornErr := listedCounts(part("born"), most)
	survives, survivesErr := listedCounts(part("survives"), most)
	if err := cmp.Or(bornErr, survivesErr); err != nil {
		return Notation{}, err
	}
	if part("middle") == "1" {
		born, survives = withoutMiddle(born, survives, len(hood.offsets(false)))
	}
	if hood.Range == 1 {
		hood.Range = 0
	}
	rule := Rule{Born: born, Survives: survives, States: max(number(part("states")), 2)}
	return Notation{Rule: rule, Neighbourhood: &hood}, nil
}

// withoutMiddle converts counts that include the cell itself. A live cell is
// always one of its own count, and a dead cell never.
func withoutMiddle(born, survives []int, neighbours int) (b, s []int) {
	if len(born) > 0 && born[len(born)-1] == neighbours+1 {
		born = born[:len(born)-1]
	}
	for _, n := range survives {
		if n > 0 {
			s = append(s, n-1)
		}
	}
	return append(b, born...), s
}

// listedCounts reads counts and spans of them, such as "2,4-6" or "34..58".
func listedCounts(text string, most int) ([]int, error) {
	var all []span
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		first, last, _ := strings.Cut(strings.Replace(item, "..", "-", 1), "-")
		s := span{number(first), number(cmp.Or(last, first))}
		switch {
		case s.first > s.last:
			return nil, fmt.Errorf("the counts %.40s run backwards; put the smaller first", item)
		case s.last > most:
			return nil, fmt.Errorf("the counts %.40s are more than a neighbourhood of this range has", item)
		}
		all = append(all, s)
	}
	slices.SortFunc(all, func(a, b span) int { return a.first - b.first })
	var counts []int
	next := 0
	for _, s := range all {
		for next = max(next, s.first); next <= s.last; next++ {
			counts = append(counts, next)
		}
	}
	return counts, nil
}

var (
	gridForm       = form(`([PT])(\d+)(?:,(\d+))?`)
	lackedSurfaces = map[string]string{"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}
)

func parseGrid(suffix string) (*Grid, Edges, error) {
	const cure = "end the rule in :Pw,h for dead edges or :Tw,h for a torus, with w columns and h rows"
	match := gridForm().FindStringSubmatch(suffix)
	if match == nil {
		surface := lackedSurfaces[suffix[:min(1, len(suffix))]]
		if strings.HasPrefix(suffix, "T") && strings.ContainsAny(suffix, "+-") {
			surface = "a shifted torus"
		}
		if surface != "" {
			return nil, 0, fmt.Errorf("%s is not supported; %s", surface, cure)
		}
		return nil, 0, errors.New("what follows the colon is not a grid; " + cure)
	}
	g := Grid{Columns: number(match[2]), Rows: number(cmp.Or(match[3], match[2]))}
	switch {
	case g == Grid{}:
		return &Grid{Infinite: true}, EdgesDead, nil
	case g.Rows == 0 || g.Columns == 0:
		return nil, 0, errors.New("a tube or strip, infinite in one direction only, is not supported; " + cure)
	case match[1] == "T":
		return &g, EdgesWrap, g.Validate()
	}
	return &g, EdgesDead, g.Validate()
}
