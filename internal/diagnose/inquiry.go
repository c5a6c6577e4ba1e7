package diagnose

import (
	"context"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// minBudget is the work, in model.Machine's units, that the searches for one
// program may do. A costly assignment gets enough for minLoads loads of the machine.
const (
	minBudget = 32_000_000
	minLoads  = 120
)

// inquiry is the state of one diagnosis.
type inquiry struct {
	// plan is nil for a scenario outside the model.
	*plan
	ctx    context.Context
	probe  Probe
	trials []*trial
	runs   int
	budget int64
	// noWork is the CaseRun's.
	noWork result.MistakeID
	// err is the first failure. After it nothing more is run.
	err   error
	crash crash
}

func newInquiry(ctx context.Context, evidence []CaseRun, probe Probe) *inquiry {
	cases := make([]*scenario.Case, len(evidence))
	for i, e := range evidence {
		cases[i] = e.Key.Case
	}
	q := &inquiry{ctx: ctx, noWork: evidence[0].NoWork}
	if q.plan, _ = newPlan(ctx, cases); q.plan != nil {
		q.budget = max(minBudget, minLoads*q.runWork())
		if q.input {
			q.probe = probe
		}
	}
	for _, e := range evidence {
		t := &trial{Observation: e.Observation, key: e.Key, verdict: e.Verdict}
		if q.plan != nil {
			t.setting = q.of[e.Key.Case]
		}
		q.add(t)
	}
	return q
}

func (q *inquiry) add(t *trial) {
	q.trials = append(q.trials, t)
	if t.setting == nil {
		return
	}
	if q.blank(t) {
		t.sample = search.NewSample(t.setting.Setup, t.key.Case.Seed.Cells(), []model.Bits{t.setting.Right.NewBits()}, false)
	}
	if !t.finished() {
		return
	}
	printed := make([]model.Bits, len(t.Boards))
	for i, b := range t.Boards {
		printed[i] = t.setting.bitsOf(b)
	}
	t.sample = search.NewSample(t.setting.Setup, t.key.Case.Seed.Cells(), printed, q.probe == nil)
}

// blank reports whether a run's board was empty, though none could be read: that
// takes a layout, which a program that empties every case's board has not shown.
func (q *inquiry) blank(t *trial) bool {
	zeros := len(t.Stats) > 0
	for _, v := range t.Stats {
		zeros = zeros && v == stat.Int(0)
	}
	return zeros && len(t.Boards) == 0 && !t.Crashed && !t.Unread && q.noWork == result.NotRead
}

// canRun reports whether the program can be run n more times.
func (q *inquiry) canRun(n int) bool {
	return q.probe != nil && q.runs+n <= maxRuns && q.err == nil && q.ctx.Err() == nil
}

// run tries the program on a start of our own. It returns nil when it cannot.
func (q *inquiry) run(s *setting, cells []engine.Point) *trial {
	if !q.canRun(1) {
		return nil
	}
	q.runs++
	t := &trial{setting: s}
	c, err := s.like.WithSeed(cells)
	if err == nil {
		t.key, err = answer.Compute(q.ctx, c, false)
	}
	if err == nil {
		t.Observation, err = q.probe(q.ctx, c)
	}
	if err != nil {
		q.err = err
		return nil
	}
	q.add(t)
	return t
}

func (q *inquiry) samples() []*search.Sample {
	var samples []*search.Sample
	for _, t := range q.trials {
		if t.sample != nil {
			samples = append(samples, t.sample)
		}
	}
	return samples
}

// showable is the setting for an example: a visible case's, unless all are hidden.
// It is nil where no such setting takes input.
func (q *inquiry) showable() *setting {
	if open := q.open(); q.probe != nil && open[0].like.Hidden == q.settings[0].like.Hidden {
		return open[0]
	}
	return nil
}
