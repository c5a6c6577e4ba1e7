package calls

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Named states have no usual values, as alive and dead have. Code that has its own, such as 1 for wire and 2 for
// head, gives wrong boards, gives its board back or crashes, and may be right all the same.

// stateDoubts returns an obstacle for a failed call, unless the code is seen to share the scenario's values.
func (g *grader) stateDoubts(m *callMark) []execution.Obstacle {
	gaveSomething := m.gaveValue() && slices.ContainsFunc(m.outcome.Values, func(v string) bool { return v != "null" })
	mayHaveOwnValues := gaveSomething || m.Verdict == result.Crashed
	isInDoubt := m.of.Automaton.Rule.Table != nil && mayHaveOwnValues
	if !isInDoubt || slices.ContainsFunc(g.functions, (*function).knowsStates) {
		return nil
	}
	const detail = "no call shows that it has the scenario's value for each state"
	return []execution.Obstacle{{Kind: execution.OtherType, Detail: detail}}
}

// knowsStates reports whether the function steps its board, and has made each kind of change rightly at least once:
// head to tail, wire to head, wire to wire. With the values in another order, one of them is always wrong.
func (f *function) knowsStates() bool {
	type change struct{ from, to engine.State }
	due, made := map[change]bool{}, map[change]bool{}
	steps := false
	for _, m := range f.all() {
		if m.Board == nil {
			continue
		}
		grid := m.Board.Grid()
		for row := m.of.Margin(); row < grid.Rows-m.of.Margin(); row++ {
			for column := m.of.Margin(); column < grid.Columns-m.of.Margin(); column++ {
				p := engine.Point{Row: row, Column: column}
				c := change{m.of.Seed.Board.Get(p), m.Key.Final.Board.Get(p)}
				due[c], steps = true, steps || c.from != c.to
				if m.Board.Get(p) == c.to {
					made[c] = true
				}
			}
		}
	}
	return steps && len(made) == len(due)
}
