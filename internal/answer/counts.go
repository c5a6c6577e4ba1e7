package answer

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Counts returns the board whose neighbours a call counts, and the count for each of its cells, row by row.
// The engine does the counting, so that edges mean here what they mean in a step.
func Counts(ctx context.Context, c *scenario.Case, one scenario.Call) (*engine.Board, []int, error) {
	board, err := advanced(ctx, c.Automaton, c.Seed.Board, c.GenerationOf(one))
	if err != nil {
		return nil, nil, err
	}
	a := c.Automaton
	counts := make([]int, a.Grid.Rows*a.Grid.Columns)
	if table := a.Rule.Table; table != nil {
		state := slices.Index(table.Names, one.Among)
		for i := range counts {
			neighbours, _ := a.Explain(board, engine.Point{Row: i / a.Grid.Columns, Column: i % a.Grid.Columns})
			counts[i] = neighbours[state]
		}
		return board, counts, nil
	}
	for n := 1; n <= len(a.Neighbours()); n++ {
		// Under this rule, just the cells with n neighbours come out alive.
		a.Rule, a.Update = engine.Rule{Born: []int{n}, Survives: []int{n}}, engine.Simultaneous
		having, err := advanced(ctx, a, board, 1)
		if err != nil {
			return nil, nil, err
		}
		for p := range having.Cells() {
			counts[p.Row*a.Grid.Columns+p.Column] = n
		}
	}
	return board, counts, nil
}

func advanced(ctx context.Context, a engine.Automaton, start *engine.Board, generations int64) (*engine.Board, error) {
	simulation, err := engine.Start(a, start)
	if err != nil {
		return nil, err
	}
	if err := simulation.Advance(ctx, generations); err != nil {
		return nil, err
	}
	return simulation.Board(), nil
}
