package judge

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// This file has what differs under a rule of named states, whose starts are more than lists of live cells.

// WhyCellChanges tells how a cell of a right board came by its state. It is "" where
// the board before does not show that.
func WhyCellChanges(c *scenario.Case, right answer.Frame, p engine.Point) string {
	a := c.Automaton
	if right.Before == nil || a.Update != engine.Simultaneous {
		return ""
	}
	names := a.Rule.Table.Names
	counts, transition := a.Explain(right.Before, p)
	var neighbours []string
	for state, n := range counts {
		if n > 0 {
			neighbours = append(neighbours, fmt.Sprintf("%d %s", n, names[state]))
		}
	}
	outcome := "no transition applies, and it stays as it is"
	if transition >= 0 {
		outcome = fmt.Sprintf("transition %d applies: %s", transition+1, c.TellTransition(transition))
	}
	return fmt.Sprintf(" On the right board for generation %d it is %s and its neighbours are %s, so %s.",
		right.Generation-1, names[right.Before.Get(p)], strings.Join(neighbours, ", "), outcome)
}

// swappedCases is nudgedCases for named states: a cell trades places with the one to its right,
// which keeps the number in each state. Most such moves, as of a dead end of wire, change those
// two cells and no more, so the moves whose effect spreads come first.
func swappedCases(ctx context.Context, key *answer.Key) iter.Seq2[*scenario.Case, error] {
	const maxTries, maxRuns = 32, 4
	return func(yield func(*scenario.Case, error) bool) {
		var spreading, others []*scenario.Case
		cells, right := swappableCells(key.Case.Seed.Board), frame{pictures: lastShown(key).Pictures}
		tries := min(len(cells), maxTries)
		for try := 0; try < tries && len(spreading) < maxRuns; try++ {
			c, err := swapped(key.Case, cells[try*len(cells)/tries])
			var other *answer.Key
			if err == nil {
				other, err = answer.Compute(ctx, c, false)
			}
			switch {
			case err != nil:
				yield(nil, err)
				return
			case spreadsNearby(c.Automaton.Rule, right, frame{pictures: lastShown(other).Pictures}):
				spreading = append(spreading, c)
			case !sameAnswer(key, other):
				others = append(others, c)
			}
		}
		found := slices.Concat(spreading, others)
		for _, c := range found[:min(len(found), maxRuns)] {
			if !yield(c, nil) {
				return
			}
		}
	}
}

func rightOf(p engine.Point) engine.Point {
	p.Column++
	return p
}

// swappableCells lists the cells that differ from the one to their right.
func swappableCells(b *engine.Board) []engine.Point {
	var cells []engine.Point
	for p, state := range b.Cells() {
		if b.Grid().Contains(rightOf(p)) && b.Get(rightOf(p)) != state {
			cells = append(cells, p)
		}
	}
	return cells
}

func swapped(c *scenario.Case, p engine.Point) (*scenario.Case, error) {
	seed := c.Seed.Board
	board := seed.Clone()
	if err := board.Set(p, seed.Get(rightOf(p))); err != nil {
		return nil, err
	}
	return c.WithStart(board), board.Set(rightOf(p), seed.Get(p))
}

// randomCase returns a case like another, but from a random start.
func randomCase(like *scenario.Case, try int) (*scenario.Case, error) {
	return withRandomStates(like, randomStart(like, try), try)
}

// CaseAtDensity returns a case like another, whose start fills a flat, bounded grid at random to a density.
func CaseAtDensity(like *scenario.Case, density float64, rng *rand.Rand, try int) (*scenario.Case, error) {
	var cells []engine.Point
	grid := like.Automaton.Grid
	for n := range grid.Rows * grid.Columns {
		if rng.Float64() < density {
			cells = append(cells, engine.Point{Row: n / grid.Columns, Column: n % grid.Columns})
		}
	}
	return withRandomStates(like, cells, try)
}

// withRandomStates is Case.WithSeed. Named states are drawn from those of the case's own start,
// since a program may expect no others.
func withRandomStates(like *scenario.Case, cells []engine.Point, try int) (*scenario.Case, error) {
	var states []engine.State
	for _, state := range like.Seed.Board.Cells() {
		if like.Automaton.Rule.Table != nil && !slices.Contains(states, state) {
			states = append(states, state)
		}
	}
	c, err := like.WithSeed(cells)
	if err != nil || states == nil {
		return c, err
	}
	rng := rand.New(rand.NewPCG(uint64(try), 1))
	for _, p := range cells {
		if err := c.Seed.Board.Set(p, states[rng.IntN(len(states))]); err != nil {
			return nil, err
		}
	}
	return c.WithStart(c.Seed.Board), nil
}
