package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// shapeLetters are the letters that follow N in a rule with a range.
var shapeLetters = map[Shape]string{Moore: "M", VonNeumann: "N", Hex: "H", Circular: "C", Listed: "M"}

// RuleString returns the rule and neighbourhood in Golly's notation, with no
// suffix for the grid:
//
//	B3/S23  B123/S123V  B2/S34H     range 1
//	345/2/4                         dying states: survival, birth, states
//	R5,C0,M0,S33..57,B34..45,NM     a range, and one span of counts on each side
//	R2,C2,S6-9,12,B7-8,NM           a range, and any counts
//	W30                             Elementary
//
// [ParseRule] reads each of them back. The notation cannot list offsets, so for
// Listed it gives the counts alone, as if the shape were Moore.
// A [Table] is "WireWorld", or else is spelt on a line that is only for people.
func (a Automaton) RuleString() string {
	if a.Rule.Table != nil {
		return a.Rule.Table.text()
	}
	if a.Neighbourhood.Shape == Elementary {
		return fmt.Sprintf("W%d", a.Rule.wolframNumber())
	}
	born, survives := ordered(a.Rule.Born), ordered(a.Rule.Survives)
	shape, r, states := a.Neighbourhood.Shape, a.Neighbourhood.reach(), a.Rule.states()
	if shape == Listed {
		r = 1
	}
	if _, greatest := a.Rule.counts(); r == 1 && shape != Circular && greatest <= digitLimit(shape) {
		suffix := map[Shape]string{VonNeumann: "V", Hex: "H"}[shape]
		if states > 2 {
			return fmt.Sprintf("%s/%s/%d%s", digits(survives), digits(born), states, suffix)
		}
		return fmt.Sprintf("B%s/S%s%s", digits(born), digits(survives), suffix)
	}
	b, s := spans(born), spans(survives)
	if len(b) != 1 || len(s) != 1 || shape == Hex {
		return fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", r, states, spanList(s), spanList(b), shapeLetters[shape])
	}
	if states == 2 {
		states = 0
	}
	return fmt.Sprintf("R%d,C%d,M0,S%d..%d,B%d..%d,N%s",
		r, states, s[0].first, s[0].last, b[0].first, b[0].last, shapeLetters[shape])
}

// digitLimit is the greatest count that a rule written in digits may have.
func digitLimit(s Shape) int {
	switch s {
	case VonNeumann:
		return 4
	case Hex:
		return 6
	}
	return 8
}

// ordered returns the counts in rising order, each once.
func ordered(counts []int) []int { return slices.Compact(slices.Sorted(slices.Values(counts))) }

func digits(counts []int) string {
	var text strings.Builder
	for _, n := range counts {
		text.WriteString(strconv.Itoa(n))
	}
	return text.String()
}

// A span is the counts from first to last, both included.
type span struct{ first, last int }

func spans(counts []int) []span {
	var all []span
	for _, n := range counts {
		if len(all) > 0 && all[len(all)-1].last == n-1 {
			all[len(all)-1].last = n
		} else {
			all = append(all, span{n, n})
		}
	}
	return all
}

func spanList(all []span) string {
	texts := make([]string, len(all))
	for i, s := range all {
		texts[i] = strconv.Itoa(s.first)
		if s.last > s.first {
			texts[i] += "-" + strconv.Itoa(s.last)
		}
	}
	return strings.Join(texts, ",")
}
