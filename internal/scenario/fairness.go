package scenario

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
)

// Unfairness describes a graded case that asks for something else than the first, when
// nothing in its input says so. A right program would then fail one of the two. It
// returns "" where there is no such case.
func Unfairness(cases []*Case) string {
	graded := slices.DeleteFunc(slices.Clone(cases), func(c *Case) bool { return c.Program == nil })
	for _, c := range graded {
		if key := differingKey(graded[0], c); key != "" && sameInput(graded[0], c) {
			return fmt.Sprintf("the cases %q and %q differ in `%s`, but programs are not told, so a right one may "+
				"fail; "+
				"pass it in program.args or program.stdin", graded[0].Name, c.Name, key)
		}
	}
	return ""
}

func differingKey(a, b *Case) string {
	switch x, y := a.Automaton, b.Automaton; {
	case a.HasCalls() && a.Program.Plan.String() != b.Program.Plan.String():
		// Other calls may well be for another rule.
	case x.Grid != y.Grid && !a.HasCalls():
		return "grid"
	case x.Edges != y.Edges:
		return "edges"
	case x.RuleString() != y.RuleString():
		return "rule"
	case a.HasCalls():
		// A call is given the board and the generations.
	case a.Generations != b.Generations && a.Until == engine.Until{}:
		return "generations"
	}
	return ""
}

// sameInput reports whether two cases would run a program alike from the same start.
func sameInput(a, b *Case) bool {
	var calls [2]Invocation
	for i, c := range []*Case{a, b} {
		c, err := c.WithSeed([]engine.Point{{}})
		if err != nil {
			return false
		}
		if calls[i], err = c.Invocation("", ""); err != nil {
			return false
		}
	}
	return reflect.DeepEqual(calls[0], calls[1])
}
