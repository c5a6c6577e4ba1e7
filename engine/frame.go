package engine

import (
	"context"
	"errors"
	"fmt"
)

// againstFrame finds a part that does not suit EdgesFrame on a bounded grid.
func (a Automaton) againstFrame() error {
	// A frame has a cell at each end, and one more must lie inside it.
	const shortest = 3
	g := a.Grid
	switch tooFewLayers := g.Layers > 0 && g.Layers < shortest; {
	case a.Edges != EdgesFrame:
	case min(g.Rows, g.Columns) < shortest || tooFewLayers:
		return &PartError{Part: PartEdges, With: PartGrid, Err: fmt.Errorf(
			"a frame would cover the whole %s grid; use a larger grid, or dead edges", g)}
	case a.Update == InPlace:
		return &PartError{Part: PartEdges, With: PartUpdate, Err: errors.New(
			"a frame dies after each generation, which in-place update does not have; change one of them")}
	}
	return nil
}

// A frameStepper takes one step with dead edges, and then clears the outermost cells.
type frameStepper struct {
	stepper
	unframed *machine
}

func (m *machine) loadFramed(b *Board) (stepper, error) {
	unframed := *m
	unframed.edges = EdgesDead
	inner, err := unframed.load(b)
	return &frameStepper{inner, &unframed}, err
}

func (s *frameStepper) step(ctx context.Context, _ int64) (int64, error) {
	if _, err := s.stepper.step(ctx, 1); err != nil {
		return 0, err
	}
	b := s.board()
	err := b.clearFrame()
	if err == nil {
		s.stepper, err = s.unframed.load(b)
	}
	return 1, err
}

// cost counts the copying of the board, which takes about as long as a few dozen fast steps.
func (s *frameStepper) cost() int64 { return 32 * s.stepper.cost() }

func (b *Board) clearFrame() error {
	g := b.grid
	for layer := range g.depth() {
		isOuterLayer := g.Layers > 0 && (layer == 0 || layer == g.Layers-1)
		for row := range g.Rows {
			// An inner row has only its two ends in the frame.
			stride := g.Columns - 1
			if isOuterLayer || row == 0 || row == g.Rows-1 {
				stride = 1
			}
			for column := 0; column < g.Columns; column += stride {
				if err := b.Set(Point{row, column, layer}, Dead); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
