package diagnose

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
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

// diagnoser is the state of one diagnosis.
type diagnoser struct {
	// Plan is nil for a scenario outside the model.
	*plan.Plan
	ctx        context.Context
	probe      Probe
	runs       []*run
	probesUsed int
	budget     int64
	// noWork is the CaseRun's.
	noWork result.MistakeID
	// err is the first failure. After it nothing more is run.
	err   error
	crash crash
	// verified is the model, once one is.
	verified *behaviour
}

func newDiagnoser(ctx context.Context, caseRuns []CaseRun, probe Probe) *diagnoser {
	cases := make([]*scenario.Case, len(caseRuns))
	for i, caseRun := range caseRuns {
		cases[i] = caseRun.Key.Case
	}
	d := &diagnoser{ctx: ctx, noWork: caseRuns[0].NoWork}
	// Why a scenario is outside the model is for the audit to say.
	d.Plan, _ = plan.New(ctx, cases)
	if d.Plan != nil {
		d.budget = max(minBudget, minLoads*d.RunWork())
		if d.HasInput {
			d.probe = probe
		}
	}
	for _, caseRun := range caseRuns {
		r := &run{Observation: caseRun.Observation, key: caseRun.Key, verdict: caseRun.Verdict}
		if d.Plan != nil {
			r.setting = d.SettingOf[caseRun.Key.Case]
		}
		d.add(r)
	}
	return d
}

func (d *diagnoser) add(r *run) {
	d.runs = append(d.runs, r)
	d.takeSample(r)
}

func (d *diagnoser) takeSample(r *run) {
	if r.setting == nil {
		return
	}
	if d.printedEmptyBoard(r) {
		empty := []model.Bits{r.setting.Right.NewBits()}
		r.sample = search.NewSample(r.setting.Setup, r.key.Case.Seed.Cells(), empty, false)
	}
	if !r.finished() {
		return
	}
	printed := make([]model.Bits, len(r.Boards))
	for i, b := range r.Boards {
		printed[i] = r.setting.PlacePicture(b)
	}
	r.sample = search.NewSample(r.setting.Setup, r.key.Case.Seed.Cells(), printed, d.probe == nil)
}

// printedEmptyBoard reports whether a run's board was empty, though none could be read: that
// takes a layout, which a program that empties every case's board has not shown.
func (d *diagnoser) printedEmptyBoard(r *run) bool {
	zeros := len(r.Stats) > 0
	for _, v := range r.Stats {
		zeros = zeros && v == stat.Int(0)
	}
	endedWithoutBoard := r.printsNoBoard() && !r.Crashed
	return zeros && endedWithoutBoard && d.noWork == result.NotRead
}

// canProbe reports whether the program can be run n more times.
func (d *diagnoser) canProbe(n int) bool {
	stopped := d.err != nil || d.ctx.Err() != nil
	return d.probe != nil && !stopped && d.probesUsed+n <= maxProbes
}

// runProbe tries the program on a start of our own. It returns nil when it cannot.
func (d *diagnoser) runProbe(s *plan.Setting, cells []engine.Point) *run {
	if !d.canProbe(1) {
		return nil
	}
	d.probesUsed++
	r, err := d.newProbe(s, cells)
	if err == nil {
		r.Observation, err = d.probe(d.ctx, r.key.Case)
	}
	if err != nil {
		d.err = err
		return nil
	}
	d.add(r)
	return r
}

// newProbe returns a run that is yet to be made.
func (d *diagnoser) newProbe(s *plan.Setting, cells []engine.Point) (*run, error) {
	c, err := s.Like.WithSeed(cells)
	if err != nil {
		return nil, err
	}
	key, err := answer.Compute(d.ctx, c, false)
	return &run{setting: s, key: key}, err
}

func (d *diagnoser) hasVerdict(v result.Verdict) bool {
	return slices.ContainsFunc(d.runs, func(r *run) bool { return r.verdict == v })
}

func (d *diagnoser) samples() []*search.Sample {
	var samples []*search.Sample
	for _, r := range d.runs {
		if r.sample != nil {
			samples = append(samples, r.sample)
		}
	}
	return samples
}

// exampleSetting is the setting for an example: a visible case's, unless all are hidden.
// It is nil where no such setting takes input.
func (d *diagnoser) exampleSetting() *plan.Setting {
	if d.probe == nil {
		return nil
	}
	if first := d.SettingsWithInput()[0]; first.Like.Hidden == d.Settings[0].Like.Hidden {
		return first
	}
	return nil
}
