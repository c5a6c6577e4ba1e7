package calls

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Tally is how the calls of one case went. It earns no mark.
type Tally struct {
	// Verdict is that of the first call that fails, or Pass.
	Verdict result.Verdict
	// Failed counts the calls that have not passed, and Missing those that were not found.
	Failed, Missing int
}

// Glance is runCase up to the first failure that counts, with no probe and no diagnosis. Of w it needs only Run.
func Glance(ctx context.Context, w Work, c *scenario.Case) (Tally, error) {
	g := &grader{Work: w, ctx: ctx}
	tally := Tally{Verdict: result.Pass}
	for pending := slices.Clone(c.Program.Calls); len(pending) > 0 && tally.Verdict == result.Pass; {
		made, err := g.run(c, pending, false)
		if err != nil {
			return Tally{}, err
		}
		for i, m := range made {
			if m.isMissing() {
				tally.Missing++
			}
			if m.isMissing() || m.Verdict == result.Pass {
				pending = slices.DeleteFunc(pending, func(one scenario.Call) bool { return one.Index == m.call.Index })
			} else if i == 0 {
				tally.Verdict = m.Verdict
			}
		}
		tally.Failed = len(pending)
	}
	return tally, nil
}
