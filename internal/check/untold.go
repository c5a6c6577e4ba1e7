package check

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// untold warns of a graded case that asks for something else than the first, when
// nothing in its input says so. A right program would then fail one of the two.
func untold(cases []*scenario.Case) []string {
	graded := slices.DeleteFunc(slices.Clone(cases), func(c *scenario.Case) bool { return c.Program == nil })
	for _, c := range graded {
		if key := differingKey(graded[0], c); key != "" && sameInput(graded[0], c) {
			return []string{fmt.Sprintf("the cases %q and %q differ in `%s`, but programs are not told, so a right one may fail; pass it in program.args or program.stdin", graded[0].Name, c.Name, key)}
		}
	}
	return nil
}

func differingKey(a, b *scenario.Case) string {
	switch x, y := a.Automaton, b.Automaton; {
	case x.Grid != y.Grid:
		return "grid"
	case x.Edges != y.Edges:
		return "edges"
	case x.RuleString() != y.RuleString():
		return "rule"
	case a.Generations != b.Generations && a.Until == engine.Until{}:
		return "generations"
	}
	return ""
}

// sameInput reports whether two cases would run a program alike from the same start.
func sameInput(a, b *scenario.Case) bool {
	var calls [2]scenario.Invocation
	for i, c := range []*scenario.Case{a, b} {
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
