package audit

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// asProgram returns a case with calls as the whole program of its most telling call: the board that is
// furthest from the start, or else the counts. It returns nil where the calls give only statistics.
func asProgram(c *scenario.Case) *scenario.Case {
	if !c.HasCalls() {
		return c
	}
	reach := func(one scenario.Call) int64 {
		switch {
		case one.Gives == scenario.GivesStat || one.Share == 0:
			return -1
		case one.Gives == scenario.GivesNeighbours:
			return 1
		}
		return 2 * c.GenerationOf(one)
	}
	best := slices.MaxFunc(c.Program.Calls, func(a, b scenario.Call) int { return cmp.Compare(reach(a), reach(b)) })
	if reach(best) < 0 {
		return nil
	}
	return c.ForCall(best)
}

// asWritten undoes asProgram, for a case that may since have been given other numbers.
func asWritten(s *scenario.Scenario, like *scenario.Case) *scenario.Case {
	if !like.HasCalls() {
		return like
	}
	written := *s.Cases[slices.IndexFunc(s.Cases, func(c *scenario.Case) bool { return c.Name == like.Name })]
	written.Automaton.Grid = like.Automaton.Grid
	if like.Given().Generations {
		written.Generations = like.Generations
	}
	return &written
}

// canMake reports whether the code that is graded has the part that a kind of mistake is in.
func (a *auditor) canMake(kind result.MistakeKind) bool {
	steps := func(c *scenario.Case) bool {
		return !c.HasCalls() || c.Program.Calls[0].Gives != scenario.GivesNeighbours
	}
	return kind == result.KindNeighbours || kind == result.KindEdges || slices.ContainsFunc(a.cases, steps)
}
