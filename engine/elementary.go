package engine

import (
	"errors"
	"fmt"
	"slices"
)

// An elementary automaton is a table of eight entries, one for each arrangement of a cell's left
// neighbour, the cell and its right neighbour. Counting the left neighbour twice gives each
// arrangement of the two a count of its own, so birth and survival counts can say the same.

// elementaryOffsets has the left neighbour twice.
var elementaryOffsets = []Point{{Column: -1}, {Column: -1}, {Column: 1}}

// wolframBit is the bit of a rule's number for a cell with a count of neighbours. From the highest,
// the three bits of its place are the left neighbour, the cell and the right neighbour.
func wolframBit(cell State, count int) int {
	left, right := count/2, count%2
	return 1 << (4*left + 2*int(cell) + right)
}

// parseWolfram reads a rule's number, as in W30.
func parseWolfram(part parts) (Notation, error) {
	const greatest = 255
	table := number(part("number"))
	if table > greatest {
		return Notation{}, fmt.Errorf("the elementary rules are W0 to W%d", greatest)
	}
	var rule Rule
	for count := range len(elementaryOffsets) + 1 {
		if table&wolframBit(Dead, count) != 0 {
			rule.Born = append(rule.Born, count)
		}
		if table&wolframBit(Alive, count) != 0 {
			rule.Survives = append(rule.Survives, count)
		}
	}
	return Notation{Rule: rule, Neighbourhood: &Neighbourhood{Shape: Elementary}}, nil
}

// wolframNumber is the inverse of parseWolfram.
func (r Rule) wolframNumber() (table int) {
	for count := range len(elementaryOffsets) + 1 {
		if slices.Contains(r.Born, count) {
			table |= wolframBit(Dead, count)
		}
		if slices.Contains(r.Survives, count) {
			table |= wolframBit(Alive, count)
		}
	}
	return table
}

// validateElementary reports what an elementary automaton cannot have.
func (a Automaton) validateElementary() error {
	if a.Neighbourhood.Shape != Elementary {
		return nil
	}
	part, with := PartRule, PartGrid
	var text string
	switch g := a.Grid; {
	case a.Rule.Table != nil:
		with, text = PartNeighbourhood, "a table counts each neighbour once; use another neighbourhood"
	case a.Rule.states() != 2:
		with, text = PartNeighbourhood, "an elementary rule has two states; leave out the others"
	case a.Neighbourhood.Range > 1:
		part, with, text = PartNeighbourhood, "", "an elementary neighbourhood has a range of 1; leave out the range"
	case g.Rows > 1 || g.Layers > 0:
		text = fmt.Sprintf("%s runs on one row, but the grid is %s; use a grid such as 1x79, or infinite",
			a.RuleString(), g)
	case g.Infinite && a.Rule.bornOfNothing():
		text = fmt.Sprintf("%s, like every odd rule, turns 000 into 1, which would fill an infinite line; "+
			"give the row a size, such as 1x79", a.RuleString())
	default:
		return nil
	}
	return &PartError{Part: part, With: with, Err: errors.New(text)}
}

// acceptsAsLine reports a seed of an elementary automaton that is not one line.
func (a Automaton) acceptsAsLine(seed *Board) error {
	if a.Neighbourhood.Shape != Elementary {
		return nil
	}
	if box, _ := seed.Bounds(); box.Min.Row != box.Max.Row {
		return fmt.Errorf("%s runs on one line, but the start spans %d rows; put all its cells in one row",
			a.RuleString(), box.Max.Row-box.Min.Row+1)
	}
	return nil
}
