package handout

import (
	"fmt"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// tellTransitions gives a rule of named states.
func tellTransitions(c *scenario.Case) []string {
	table := c.Automaton.Rule.Table
	transitions := make([]string, len(table.Transitions))
	for i := range transitions {
		transitions[i] = fmt.Sprintf("Transition %d: %s.", i+1, c.TellTransition(i))
	}
	return []string{
		fmt.Sprintf("A cell is %s. One that is %s counts as dead, and any other as live.",
			series(table.Names, "or"), table.Names[engine.Dead]),
		tellNeighbours(c.Automaton),
		items("A cell changes by the first of these that applies. If none does, it stays as it is.", transitions),
	}
}

// tellOutside says what lies beyond the edges of a bounded grid.
func tellOutside(a engine.Automaton) string {
	fixed := map[engine.Edges]engine.State{engine.EdgesDead: engine.Dead, engine.EdgesAlive: engine.Alive}
	state, isFixed := fixed[a.Edges]
	if a.Rule.Table == nil || !isFixed {
		return edgeWords[a.Edges]
	}
	return fmt.Sprintf("Everything outside the grid is %s, and stays so.", a.Rule.Table.Names[state])
}

// stateGlyphWords reads like "`.` for empty and `#` for wire".
func stateGlyphWords(c *scenario.Case) string {
	var words []string
	for state, glyph := range c.Output.Glyphs {
		shown := code(glyph)
		if glyph == " " {
			shown = "a space"
		}
		words = append(words, shown+" for "+c.Automaton.Rule.Table.Names[state])
	}
	return series(words, "and")
}
