package handout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var endWords = map[engine.Edges]string{
	engine.EdgesDead:   "The places beyond its two ends are dead, and stay so.",
	engine.EdgesWrap:   "The ends wrap around: the last cell is next to the first.",
	engine.EdgesMirror: "The ends are mirrors: the place just beyond an end counts as the end cell itself.",
	engine.EdgesAlive:  "The places beyond its two ends count as alive, and stay so.",
}

// tellRow describes the grid of an elementary automaton.
func (most bounds) tellRow(c *scenario.Case) []string {
	g, edges := c.Automaton.Grid, c.Automaton.Edges
	if g.Infinite {
		return []string{"The cells lie in one row, which goes on for ever to the left and to the right."}
	}
	extent := fmt.Sprintf("The grid is one row of %s.", message.Count(g.Columns, "cell", "cells"))
	if c.Given().Columns {
		extent = fmt.Sprintf("The grid is one row. The input gives its length, which is at most %d.", most.side)
	}
	return []string{extent, "Column 1 is at the left.", chosenBy(c, "Edges", edges.String(), endWords[edges])}
}

// tellTable describes an elementary rule by its eight entries, from 111 down as is usual.
func tellTable(a engine.Automaton) []string {
	var entries []string
	for triple := 0b111; triple >= 0; triple-- {
		counts := a.Rule.Born
		if triple&0b010 != 0 {
			counts = a.Rule.Survives
		}
		// The engine counts the left neighbour as 2, and the right one as 1.
		next := 0
		if slices.Contains(counts, 2*(triple>>2)+triple&1) {
			next = 1
		}
		entries = append(entries, fmt.Sprintf("%03b gives %d", triple, next))
	}
	return []string{
		"A cell's next state depends on three cells: its left neighbour, itself and its right neighbour.",
		fmt.Sprintf("With 1 for alive and 0 for dead, %s.", series(entries, "and")),
		fmt.Sprintf("This is rule %s, since those eight results are its number in binary.",
			strings.TrimPrefix(a.RuleString(), "W")),
	}
}
