package pattern

import (
	"fmt"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Shape names a seed that is drawn to the size of its grid.
type Shape string

var shapes = []struct {
	name Shape
	draw func(b *engine.Board, whole engine.Box) error
}{
	{"diagonals", drawDiagonals},
	{"border", drawBorder},
	{"full", drawFull},
	{"empty", nil},
}

// Shapes lists every shape.
func Shapes() []Shape {
	names := make([]Shape, len(shapes))
	for i, s := range shapes {
		names[i] = s.name
	}
	return names
}

// Draw overlays a shape on b.
func Draw(b *engine.Board, s Shape) error {
	for _, shape := range shapes {
		switch {
		case shape.name != s:
			continue
		case shape.draw == nil:
			return nil
		case b.Grid().Infinite:
			return fmt.Errorf("the shape %q needs a grid with edges; give the grid a size", string(s))
		}
		return shape.draw(b, wholeOf(b.Grid()))
	}
	return fmt.Errorf("unknown shape %q; %s", string(s), message.Hint(string(s), Shapes()))
}

func wholeOf(g engine.Grid) engine.Box {
	return engine.Box{Max: engine.Point{Row: g.Rows - 1, Column: g.Columns - 1, Layer: max(g.Layers, 1) - 1}}
}

func drawFull(b *engine.Board, box engine.Box) error { return fill(b, box, lowBits) }

// drawBorder draws the outermost cells: with several layers, the six faces.
func drawBorder(b *engine.Board, whole engine.Box) error {
	far := whole.Max
	faces := []engine.Box{
		{Max: engine.Point{Column: far.Column, Layer: far.Layer}}, {Min: engine.Point{Row: far.Row}, Max: far},
		{Max: engine.Point{Row: far.Row, Layer: far.Layer}}, {Min: engine.Point{Column: far.Column}, Max: far},
	}
	if far.Layer > 0 {
		faces = append(faces,
			engine.Box{Max: engine.Point{Row: far.Row,
				Column: far.Column}}, engine.Box{Min: engine.Point{Layer: far.Layer}, Max: far})
	}
	for _, face := range faces {
		if err := drawFull(b, face); err != nil {
			return err
		}
	}
	return nil
}

// drawDiagonals joins opposite corners. It steps along the longest side and
// takes the nearest cell on the others.
func drawDiagonals(b *engine.Board, whole engine.Box) error {
	far := whole.Max
	steps := max(far.Row, far.Column, far.Layer, 1)
	for i := range steps + 1 {
		along := func(side int) int { return int((2*int64(i)*int64(side) + int64(steps)) / (2 * int64(steps))) }
		row, column, layer := along(far.Row), along(far.Column), along(far.Layer)
		for corner := range 8 {
			cell := engine.Point{
				Row:    [2]int{row, far.Row - row}[corner&1],
				Column: [2]int{column, far.Column - column}[corner>>1&1],
				Layer:  [2]int{layer, far.Layer - layer}[corner>>2],
			}
			if err := b.Set(cell, engine.Alive); err != nil {
				return err
			}
		}
	}
	return nil
}
