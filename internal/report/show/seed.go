package show

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var pictureFormats = []pattern.Format{
	pattern.Picture, pattern.SizedPicture, pattern.Cells,
	pattern.PBM, pattern.PGM, pattern.BinaryPBM, pattern.BinaryPGM,
}

// Seed returns the last generation of a case as a seed file.
func Seed(ctx context.Context, c scenario.Case, format pattern.Format) ([]byte, error) {
	c.Expect, c.Output = nil, scenario.Output{Glyphs: c.Output.Glyphs}
	key, err := answer.Compute(ctx, &c, false)
	if err != nil {
		return nil, err
	}
	options := pattern.WriteOptions{Rule: c.Automaton.RuleString() + gridSuffix(c.Automaton), Glyphs: c.StateGlyphs()}
	if key.Final.Generation == 0 {
		options.Order = c.Seed.Order
	}
	board := key.Final.Board
	// A picture has no position, so of the infinite plane it holds the box around the cells.
	isPicture := slices.Contains(pictureFormats, format)
	if box, ok := board.Bounds(); ok && board.Grid().Infinite && isPicture {
		if board, err = board.Crop(box); err != nil {
			return nil, err
		}
	}
	return pattern.Write(format, board, options)
}

// gridSuffix returns the ending of a rule by which Golly knows a grid, as in B3/S23:T30,20.
// It is "" for the infinite plane, and for the grids that the notation lacks.
func gridSuffix(a engine.Automaton) string {
	surface := map[engine.Edges]string{engine.EdgesDead: "P", engine.EdgesWrap: "T"}[a.Edges]
	if surface == "" || a.Grid.Infinite || a.Grid.Layers > 0 {
		return ""
	}
	return fmt.Sprintf(":%s%d,%d", surface, a.Grid.Columns, a.Grid.Rows)
}
