package grade

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// explanation is a diagnosis, and the key that it is cached under.
type explanation struct {
	// diagnosis is nil for a program with nothing to explain.
	diagnosis *result.Diagnosis
	key       cache.Key
	// work is what the diagnosis rests on.
	work judge.Work
	// model diagnoses the program again if need be, since no model is cached.
	model func() (*diagnose.Model, error)
}

func (j *job) diagnose(
	ctx context.Context, judgement *judge.Judgement, work judge.Work, runs []runRecord,
) (explanation, error) {
	if !slices.ContainsFunc(judgement.Cases, func(c result.CaseGrade) bool { return diagnose.CanExplain(c.Verdict) }) {
		return explanation{work: work}, nil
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

	var probe diagnose.Probe
	if work.Probe != nil {
		probe = func(_ context.Context, c *scenario.Case) (diagnose.Observation, error) {
			run, err := work.Probe(c)
			if err != nil {
				return diagnose.Observation{}, err
			}
			seen := observation(judgement.Observe(run))
			if seen.Crashed && !c.Hidden && j.crashedProbe == nil {
				probeKey := cache.NewKey(runs[0].key[:], []byte(startOf(c)))
				j.crashedProbe = &failedRun{runRecord: runRecord{run.Run, probeKey}, c: c, crashed: true}
			}
			return seen, nil
		}
	}
	found := explanation{key: cache.NewKey(parts...), work: work}
	if kept, hit := cache.Get[result.Diagnosis](j.store.cache, found.key); hit {
		found.diagnosis = &kept
		found.model = sync.OnceValues(func() (*diagnose.Model, error) {
			_, model, err := diagnose.ModelOf(ctx, evidence, probe)
			return model, err
		})
		return found, nil
	}
	diagnosis, model, err := diagnose.ModelOf(ctx, evidence, probe)
	found.diagnosis, found.model = diagnosis, func() (*diagnose.Model, error) { return model, nil }
	if err == nil && diagnosis != nil && !j.uncacheable {
		keep(j.store, found.key, *diagnosis)
	}
	return found, err
}

func observation(e judge.Observation) diagnose.Observation {
	return diagnose.Observation{
		Boards: e.Boards, Stats: e.Printed.Last, Spare: e.Printed.Spare,
		Crashed: e.Broke, Unread: e.Unread, SameEnd: e.SameEnd,
	}
}
