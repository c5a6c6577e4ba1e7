package grade

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/cache"
	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/execution"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/observe"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// diagnose returns nil for a program with nothing to explain.
func (a *attempt) diagnose(ctx context.Context, j *judge.Judgement, runs []runRecord) (*result.Diagnosis, error) {
	if !slices.ContainsFunc(j.Cases, func(c result.Attempt) bool { return diagnose.Wanted(c.Verdict) }) {
		return nil, nil
	}
	evidence := make([]diagnose.Evidence, len(runs))
	parts := [][]byte{[]byte("diagnosis"), []byte(a.Scenario.Digest())}
	hasInput, stalled := false, false
	for i, key := range a.keys {
		evidence[i] = diagnose.Evidence{Key: key, Verdict: j.Cases[i].Verdict, Observation: observation(j.Readings[i], runs[i].Run)}
		parts = append(parts, fmt.Appendf(nil, "%q %s", key.Case.Name, j.Cases[i].Verdict), runs[i].key[:])
		hasInput = hasInput || key.Case.HasInput()
		stalled = stalled || runs[i].Ending == execution.WallLimit
	}
	key := cache.NewKey(parts...)
	if kept, hit := cache.Get[result.Diagnosis](a.Cache, key); hit {
		return &kept, nil
	}

	var probe diagnose.Probe
	doubtful := false
	if hasInput {
		probe = func(ctx context.Context, c *scenario.Case) (diagnose.Observation, error) {
			run, err := a.run(ctx, c)
			if err != nil {
				return diagnose.Observation{}, err
			}
			// A program that stalls on its cases as well is not the machine's victim.
			if run.Ending == execution.WallLimit && !stalled {
				if doubtful = true; !a.alone {
					return diagnose.Observation{}, errStalled
				}
			}
			right, err := answer.Compute(ctx, c, true)
			if err != nil {
				return diagnose.Observation{}, err
			}
			return observation(j.Read(judge.Trial{Key: right, Run: run.Run}), run.Run), nil
		}
	}
	diagnosis, err := diagnose.Diagnose(ctx, evidence, probe)
	if err == nil && diagnosis != nil && !doubtful {
		keep(a.Cache, key, *diagnosis)
	}
	return diagnosis, err
}

func observation(r observe.Reading, run execution.Run) diagnose.Observation {
	return diagnose.Observation{Boards: r.Boards, Stats: r.Stats, Crashed: run.Ending != execution.Finished && len(r.Boards) == 0}
}
