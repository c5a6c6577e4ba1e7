package grade

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// diagnose returns nil for a program with nothing to explain.
func (j *job) diagnose(
	ctx context.Context, judgement *judge.Judgement, work judge.Work, runs []runRecord,
) (*result.Diagnosis, error) {
	if !slices.ContainsFunc(judgement.Cases, func(c result.CaseGrade) bool { return diagnose.CanExplain(c.Verdict) }) {
		return nil, nil
	}
	evidence := make([]diagnose.CaseRun, len(runs))
	parts := [][]byte{[]byte("diagnosis"), []byte(j.scenario.Digest())}
	for i, run := range work.Runs {
		key := run.Key
		verdict := judgement.Cases[i].Verdict
		evidence[i] = diagnose.CaseRun{
			Key: key, Verdict: verdict, NoWork: judgement.NoWork(),
			Observation: observation(judgement.ObserveCase(i)),
		}
		parts = append(parts, fmt.Appendf(nil, "%q %s", key.Case.Name, verdict), runs[i].key[:])
	}
	key := cache.NewKey(parts...)
	if kept, hit := cache.Get[result.Diagnosis](j.store.cache, key); hit {
		return &kept, nil
	}

	var probe diagnose.Probe
	if work.Probe != nil {
		probe = func(_ context.Context, c *scenario.Case) (diagnose.Observation, error) {
			run, err := work.Probe(c)
			if err != nil {
				return diagnose.Observation{}, err
			}
			return observation(judgement.Observe(run)), nil
		}
	}
	diagnosis, err := diagnose.Diagnose(ctx, evidence, probe)
	if err == nil && diagnosis != nil && !j.uncacheable {
		keep(j.store, key, *diagnosis)
	}
	return diagnosis, err
}

func observation(e judge.Observation) diagnose.Observation {
	return diagnose.Observation{
		Boards: e.Boards, Stats: e.Printed.Last, Spare: e.Printed.Spare,
		Crashed: e.Broke, Unread: e.Unread, SameEnd: e.SameEnd,
	}
}
