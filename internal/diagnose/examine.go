package diagnose

import (
	"context"
	"math/bits"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Examiner says at a glance how far one run is from right. It is for guiding a search, and proves
// nothing. It is not safe for concurrent use. One that has only its Keys serves cases outside the model.
type Examiner struct {
	// Keys are the cases', and then those of fresh starts: one of each style, if there is input.
	Keys []*answer.Key

	plan    *plan.Plan
	singles []mistake.Set
}

// NewExaminer returns nil for cases that are outside the model.
func NewExaminer(ctx context.Context, keys []*answer.Key) (*Examiner, error) {
	caseRuns := make([]CaseRun, len(keys))
	for i, key := range keys {
		caseRuns[i].Key = key
	}
	d := newDiagnoser(ctx, caseRuns, nil)
	if d.Plan == nil {
		return nil, ctx.Err()
	}
	e := &Examiner{Keys: slices.Clone(keys), plan: d.Plan}
	for _, i := range d.Table.Indexes() {
		e.singles = append(e.singles, mistake.Set{i})
	}
	slices.SortFunc(e.singles, d.Table.Compare)
	if !d.HasInput {
		return e, nil
	}
	rng := plan.ForProving
	for _, s := range d.Pool(int(plan.StyleCount), &rng) {
		c, err := s.Like.WithSeed(rng.Shuffle(s.Cells))
		if err != nil {
			return nil, err
		}
		key, err := answer.Compute(ctx, c, true)
		if err != nil {
			return nil, err
		}
		e.Keys, d.SettingOf[c] = append(e.Keys, key), s.Setting
	}
	return e, nil
}

// Like returns a case whose numbers the mistakes' texts use: a visible one, if there is any.
func (e *Examiner) Like() *scenario.Case {
	if e.plan == nil {
		return e.Keys[0].Case
	}
	return e.plan.Settings[0].Like
}

// Examine counts the wrong cells of a run's last board, and names the likeliest mistake that
// would give its boards, or "". The key is one of Keys.
func (e *Examiner) Examine(key *answer.Key, seen Observation) (wrongCells int, resembles result.MistakeID) {
	if e.plan == nil {
		return 0, ""
	}
	r := &run{Observation: seen, key: key, setting: e.plan.SettingOf[key.Case]}
	new(diagnoser).takeSample(r)
	if r.sample == nil || len(r.expected().Pictures) == 0 {
		return 0, ""
	}
	right := r.setting.PlacePicture(r.expected().Pictures[0])
	for i, word := range r.sample.Last() {
		wrongCells += bits.OnesCount64(word ^ right[i])
	}
	// Many mistakes empty a board, so an empty one resembles none.
	if r.setting.Liveliness(r.sample.Last()) == 0 {
		return wrongCells, ""
	}
	if fitting := e.plan.Fitting(e.singles, r.sample); len(fitting) > 0 {
		resembles = e.plan.Table.At(fitting[0][0]).ID
	}
	return wrongCells, resembles
}
