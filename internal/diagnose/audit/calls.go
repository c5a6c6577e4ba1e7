package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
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

// singleSteps returns, as whole programs, the calls that give generation 1 in cases whose other calls go further.
func singleSteps(cases []*scenario.Case) (steps []*scenario.Case) {
	for _, c := range cases {
		i := slices.IndexFunc(c.Program.Calls, func(one scenario.Call) bool {
			givesCells := one.Gives == scenario.GivesBoard || one.Gives == scenario.GivesCell
			return givesCells && one.Share > 0 && c.GenerationOf(one) == 1
		})
		if i >= 0 && asProgram(c).Generations > 1 {
			steps = append(steps, c.ForCall(c.Program.Calls[i]))
		}
	}
	return steps
}

// runSingleSteps takes from the survivors those that one step shows, though later generations lose the trace.
func (a *auditor) runSingleSteps(ctx context.Context, steps []*scenario.Case) {
	if len(steps) == 0 {
		return
	}
	single := &auditor{cases: steps, killed: map[Gap]bool{}}
	// A case is within the model if a longer one like it is.
	single.Plan, _ = plan.New(ctx, steps)
	single.survivors = single.boardMutants()
	for _, c := range steps {
		single.runCase(c)
	}
	a.survivors = slices.DeleteFunc(a.survivors, func(m *mutant) bool {
		survives := slices.ContainsFunc(single.survivors, func(other *mutant) bool { return other.Gap == m.Gap })
		isKilled := single.killed[m.Gap] && !survives && m.ID.Kind() != result.KindGenerations
		a.killed[m.Gap] = a.killed[m.Gap] || isKilled
		return isKilled
	})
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
