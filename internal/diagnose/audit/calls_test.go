package audit

import (
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

func TestCallsAreAuditedForTheMistakesThatTheyCanMake(t *testing.T) {
	const head = "grid: 8\nseed: {pattern: blinker}\nprogram:\n  calls:\n"
	const count = "    - {name: count, call: 'count(board, row0, column0)', gives: neighbours}\n"
	const step = "    - {name: step, call: 'step(board)', gives: board, after: 1}\n"
	const twice = "    - {name: twice, call: 'twice(board)', gives: board, after: 2}\n"
	for _, c := range []struct {
		why, calls string
		id         result.MistakeID
		isGap      bool
	}{
		{"a blinker touches no edge", count, "edges/wrapped", true},
		{"a count has no rule", count, "rule/survives-2-to-4", false},
		{"a step has one", count + step, "rule/survives-2-to-4", true},
		{"a blinker is back after two steps", twice, result.NeverAdvanced, true},
		{"one step shows what two hide", twice + step, result.NeverAdvanced, false},
	} {
		gaps := must(Run(t.Context(), load(t, head+c.calls))).Gaps
		if slices.ContainsFunc(gaps, func(g Gap) bool { return g.ID == c.id }) != c.isGap {
			t.Errorf("%s: whether %s is a gap should be %t", c.why, c.id, c.isGap)
		}
	}
}
