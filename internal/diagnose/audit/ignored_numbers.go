package audit

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// The gaps through which a program could pass that ignores a number that it is given.
const (
	fixedSizeID        result.MistakeID = "input/size-ignored"
	fixedCountID       result.MistakeID = "input/count-ignored"
	fixedGenerationsID result.MistakeID = "generations/fixed"
)

// variation is a case that gives other numbers where all of a scenario's cases give the same.
type variation struct {
	// varied is a hidden copy of like with those numbers changed, and no start.
	like, varied *scenario.Case
}

// vary returns nil where the cases already differ in all that programs are given.
func vary(cases []*scenario.Case) *variation {
	cases = slices.DeleteFunc(plan.VisibleFirst(cases), func(c *scenario.Case) bool { return !c.HasInput() })
	if len(cases) == 0 {
		return nil
	}
	all := func(holds func(*scenario.Case) bool) bool {
		return !slices.ContainsFunc(cases, func(c *scenario.Case) bool { return !holds(c) })
	}
	like, varied := cases[0], *cases[0]
	given, grid := like.Given(), like.Automaton.Grid
	if given.Generations && all(func(c *scenario.Case) bool { return c.Generations == like.Generations }) {
		varied.Generations++
	}
	rows := given.Rows && all(func(c *scenario.Case) bool { return c.Automaton.Grid.Rows == grid.Rows })
	columns := given.Columns && all(func(c *scenario.Case) bool { return c.Automaton.Grid.Columns == grid.Columns })
	if all(func(c *scenario.Case) bool { return c.Automaton.Grid.Rows == c.Automaton.Grid.Columns }) {
		// The assignment may promise a square, and one number may stand for both sides.
		rows, columns = rows || columns, rows || columns
	}
	varied.Automaton.Grid = resized(like, rows && !like.IsElementary(), columns)
	if varied.Generations == like.Generations && varied.Automaton.Grid == grid {
		return nil
	}
	varied.Hidden, varied.Seed, varied.Expect = true, scenario.Seed{}, nil
	return &variation{like, &varied}
}

// resized returns a case's grid with other rows or columns. It is smaller where the
// output allows, since a right program may have no room for a larger one.
func resized(c *scenario.Case, rows, columns bool) engine.Grid {
	// One less could pass for a margin, and a very small grid shows few mistakes.
	const step, least = 2, 5
	by := func(change int) engine.Grid {
		g := c.Automaton.Grid
		if rows {
			g.Rows += change
		}
		if columns {
			g.Columns += change
		}
		return g
	}
	smaller := by(-step)
	statLost := slices.ContainsFunc(c.Output.Stats, func(s scenario.Stat) bool { return s.Of.Check(smaller) != nil })
	windowLost := c.Output.Window != nil && !smaller.Contains(c.Output.Window.Max)
	tooLow, tooNarrow := rows && smaller.Rows < least, columns && smaller.Columns < least
	tooSmall := tooLow || tooNarrow
	if statLost || windowLost || tooSmall {
		return by(step)
	}
	return smaller
}

// ignoredNumbers lists the programs that keep to a number of the usual cases when
// the variation gives another.
func (a *auditor) ignoredNumbers() []*mutant {
	if a.variation == nil {
		return nil
	}
	like, varied := a.variation.like, a.variation.varied
	var mutants []*mutant
	add := func(gap Gap, restore func(*scenario.Case)) {
		c := *varied
		restore(&c)
		if c.Generations != varied.Generations || c.Automaton.Grid != varied.Automaton.Grid {
			differs := a.differsFrom(plan.NewSetup(&c))
			mutants = append(mutants, &mutant{Gap: gap, killedIf: differs, needsVariation: true})
		}
	}
	grid := like.Automaton.Grid
	size := Gap{fixedSizeID, fmt.Sprintf("It ignores the size that it is given, and keeps to the %s grid.", grid)}
	add(size, func(c *scenario.Case) { c.Automaton.Grid = grid })
	add(size, func(c *scenario.Case) { c.Automaton.Grid.Rows = grid.Rows })
	add(size, func(c *scenario.Case) { c.Automaton.Grid.Columns = grid.Columns })
	runs := message.Count(like.Generations, "generation", "generations")
	add(Gap{fixedGenerationsID, "It runs " + runs + " however many are asked for."},
		func(c *scenario.Case) { c.Generations = like.Generations })
	return mutants
}

// differsFrom returns a test of whether a start of the variation ends on other cells
// in a program that keeps to the given setup.
func (a *auditor) differsFrom(kept *search.Setup) func(*plan.Seed, search.Outcome) bool {
	return func(s *plan.Seed, right search.Outcome) bool {
		if s.Like != a.variation.varied {
			return false
		}
		start := model.Start{Cells: plan.OnGrid(&kept.Right, slices.Clone(s.Cells))}
		wrong := a.Outcomes(kept, []search.Run{{Set: mistake.Set{}, Start: &start}})[0]
		return !slices.Equal(printedCells(kept, wrong), printedCells(s.Setup, right))
	}
}

// printedCells lists the live cells of the last board that lie in the window.
func printedCells(s *search.Setup, o search.Outcome) []engine.Point {
	board := slices.Clone(o.Last)
	for i := range board {
		board[i] &= s.View[i]
	}
	return s.Right.CellsOf(board)
}

// ignoredCount is the program that reads as many cells as the first list has,
// whatever a list's length.
func (a *auditor) ignoredCount() []*mutant {
	for _, c := range plan.VisibleFirst(a.cases) {
		if plan.ReadsStart(c) && plan.MayListCells(c.Program) {
			n := len(c.Seed.Cells())
			text := "It reads exactly " + message.Count(n, "cell", "cells") + ", however many the input holds."
			return []*mutant{{Gap: Gap{fixedCountID, text}, killedIf: func(s *plan.Seed, _ search.Outcome) bool {
				return len(s.Cells) != n
			}}}
		}
	}
	return nil
}
