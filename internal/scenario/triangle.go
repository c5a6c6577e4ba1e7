package scenario

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// maxTriangle is the longest run that is printed whole without being asked to.
const maxTriangle = 1000

// IsElementary reports whether the case runs one of Wolfram's rules, so that a board is one line.
func (c *Case) IsElementary() bool { return c.Automaton.Neighbourhood.Shape == engine.Elementary }

// defaultToTriangle has an elementary case print every generation, unless its output says otherwise.
// On an infinite line the window is as wide as the start can spread, a cell a generation each way.
func defaultToTriangle(c *Case, output *yamlform.Value) {
	if !c.IsElementary() || c.Generations > maxTriangle {
		return
	}
	if output.Get("show") == nil {
		c.Output.Show = ShowAll
	}
	needsWindow := c.Automaton.Grid.Infinite && output.Get("window") == nil
	if !needsWindow || c.Seed.Board == nil {
		return
	}
	window, _ := c.Seed.Board.Bounds()
	window.Min.Column -= int(c.Generations)
	window.Max.Column += int(c.Generations)
	window.Max.Row = window.Min.Row
	if area(sizeOf(window)) <= maxWindowCells {
		c.Output.Window = &window
	}
}
