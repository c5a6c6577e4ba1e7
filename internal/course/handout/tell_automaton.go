package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var edgeWords = map[engine.Edges]string{
	engine.EdgesDead: "Everything outside the grid is dead, and stays so.",
	engine.EdgesWrap: "The edges wrap around: the last row is next to the first, " +
		"and the last column is next to the first.",
	engine.EdgesMirror: "The edges are mirrors: a place just outside the grid counts as the edge cell beside it.",
	engine.EdgesAlive:  "Everything outside the grid counts as alive, and stays so.",
	engine.EdgesFrame: "The outermost cells are dead from generation 1 on. " +
		"At the start they count as neighbours like any other.",
}

// givenSize reports whether the program is told the size of the grid.
func givenSize(c *scenario.Case) bool {
	told := c.Given()
	knowsLayers := c.Automaton.Grid.Layers == 0 || given(c, "Layers")
	return told.Rows && told.Columns && knowsLayers
}

// chosenBy ties a sentence to the word of the input that chooses it, if there is one.
func chosenBy(c *scenario.Case, field, word, sentence string) string {
	if !given(c, field) {
		return sentence
	}
	return fmt.Sprintf("Where the input says %s: %s", code(word), sentence)
}

func (most bounds) tellGrid(c *scenario.Case) []string {
	g, edges := c.Automaton.Grid, c.Automaton.Edges
	if c.IsElementary() {
		return most.tellRow(c)
	}
	if g.Infinite && g.Layers > 0 {
		return []string{"The grid has rows, columns and layers, and no edges: it goes on for ever in every direction."}
	}
	if g.Infinite {
		return []string{"The grid has no edges: it goes on for ever in every direction."}
	}
	sides := []string{message.Count(g.Rows, "row", "rows"), message.Count(g.Columns, "column", "columns")}
	if g.Layers > 0 {
		sides = append(sides, message.Count(g.Layers, "layer", "layers"))
	}
	extent := fmt.Sprintf("The grid has %s.", series(sides, "and"))
	if most.sizeVaries {
		extent = fmt.Sprintf("Boards come in several sizes. No side is longer than %d.", most.side)
	} else if givenSize(c) {
		extent = fmt.Sprintf("The input gives the size of the grid. No side is longer than %d.", most.side)
	}
	outside := chosenBy(c, "Edges", edges.String(), tellOutside(c.Automaton))
	told := []string{extent, "Row 1 is at the top, and column 1 at the left.", outside}
	if g.Layers > 0 && edges == engine.EdgesWrap {
		told = append(told, "The last layer is next to the first too.")
	}
	return told
}

// tellCounts describes a rule by its birth and survival counts.
func tellCounts(a engine.Automaton) []string {
	told := []string{tellNeighbours(a)}
	countIs := func(counts []int) string {
		return "its number of live neighbours is " + numbers(slices.Sorted(slices.Values(counts)), "or")
	}
	if len(a.Rule.Born) == 0 {
		told = append(told, "A dead cell stays dead.")
	} else {
		told = append(told, "A dead cell comes alive if "+countIs(a.Rule.Born)+". Otherwise it stays dead.")
	}
	if len(a.Rule.Survives) == 0 {
		told = append(told, "A live cell always dies.")
	} else {
		told = append(told, "A live cell stays alive if "+countIs(a.Rule.Survives)+". Otherwise it dies.")
	}
	if dying := a.Rule.States - 2; dying > 0 {
		told = append(told, fmt.Sprintf("A cell that dies is dying for %s before it is dead. "+
			"Meanwhile it is not a live neighbour, and cannot come alive.",
			message.Count(dying, "generation", "generations")))
	}
	return told
}

func (most bounds) tellRule(c *scenario.Case) []string {
	a := c.Automaton
	told := tellCounts(a)
	if c.IsElementary() {
		told = tellTable(a)
	} else if a.Rule.Table != nil {
		told = tellTransitions(c)
	}
	for i, sentence := range told {
		told[i] = chosenBy(c, "Rule", a.RuleString(), sentence)
	}
	if a.Update == engine.InPlace {
		told = append(told, "Cells change one at a time, row by row from the top left, "+
			"and each sees the changes made before it.")
	} else {
		told = append(told, "All cells change at once: count every cell's neighbours in the old generation.")
	}
	if c.HasCalls() {
		return told
	}
	length := message.Count(c.Generations, "generation", "generations")
	if given(c, "Generations") {
		length = fmt.Sprintf("as many generations as the input asks for, which is at most %d", most.generations)
	}
	told = append(told, fmt.Sprintf("The start is generation 0. Run %s.", length))
	if c.Until.Stable {
		told = append(told, "Stop sooner at a generation that the next one would equal.")
	}
	if c.Until.Extinct {
		told = append(told, "Stop sooner at a generation whose board is empty.")
	}
	return told
}

func tellNeighbours(a engine.Automaton) string {
	n, offsets := a.Neighbourhood, a.Neighbours()
	reach := max(n.Range, 1)
	var which string
	switch {
	case n.Shape == engine.Moore && reach == 1:
		which = "that touch it, diagonally too"
	case n.Shape == engine.Moore:
		which = fmt.Sprintf("within %d steps of it, where a step may be diagonal", reach)
	case n.Shape == engine.VonNeumann && reach == 1:
		which = "that share a side with it"
	case n.Shape == engine.VonNeumann:
		which = fmt.Sprintf("within %d steps of it, where no step is diagonal", reach)
	case n.Shape == engine.Hex && reach == 1:
		which = "that touch it, except the one above to the right and the one below to the left"
	case n.Shape == engine.Circular:
		which = fmt.Sprintf("whose centres are less than %d.5 cells from its own", reach)
	default:
		var places []string
		for _, p := range offsets {
			if a.Grid.Layers > 0 {
				places = append(places, fmt.Sprintf("(%d, %d, %d layers on)", p.Row, p.Column, p.Layer))
			} else {
				places = append(places, fmt.Sprintf("(%d, %d)", p.Row, p.Column))
			}
		}
		which = "at these offsets, in rows down and columns to the right: " + strings.Join(places, ", ")
	}
	return fmt.Sprintf("A cell's neighbours are the %s %s.", message.Count(len(offsets), "cell", "cells"), which)
}
