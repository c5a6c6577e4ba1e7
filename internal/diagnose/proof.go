package diagnose

import (
	"context"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/diagnose/statmistake"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Model is a verified model of one program. It says whether an edit of that program takes
// away exactly one mistake. It is not safe for concurrent use.
type Model struct {
	d     *diagnoser
	whole behaviour
	// without has, for each mistake, the behaviour that is left when it alone is fixed.
	without map[result.MistakeID]behaviour
	// witnesses has, for each mistake, the program's runs that would have come out otherwise without it.
	witnesses map[result.MistakeID][]*run
	fresh     []*run
}

// behaviour is the mistakes in a program's boards, and how each of its statistics comes about.
type behaviour struct {
	set   mistake.Set
	stats map[stat.Name]statSource
}

// statSource is how a statistic comes about, and where it is printed.
type statSource struct {
	entry   *statmistake.Entry
	printed printedIn
}

// ModelOf diagnoses a program as Diagnose does, and returns its model too, or nil if none is verified.
func ModelOf(ctx context.Context, caseRuns []CaseRun, probe Probe) (*result.Diagnosis, *Model, error) {
	d := newDiagnoser(ctx, caseRuns, probe)
	diagnosis, err := d.conclude()
	if err != nil || len(diagnosis.Proved()) == 0 || d.verified == nil {
		return diagnosis, nil, err
	}
	model, err := d.newModel(*d.verified)
	return diagnosis, model, err
}

func (d *diagnoser) newModel(whole behaviour) (*Model, error) {
	m := &Model{
		d: d, whole: whole, without: map[result.MistakeID]behaviour{}, witnesses: map[result.MistakeID][]*run{},
	}
	for _, i := range whole.set.Indexes() {
		m.without[d.Table.At(i).ID] = behaviour{whole.set.Without(i), whole.stats}
	}
	for _, wrong := range whole.stats {
		if wrong.entry == statmistake.Right {
			continue
		}
		stats := maps.Clone(whole.stats)
		for name, s := range stats {
			if s.entry.ID == wrong.entry.ID {
				stats[name] = statSource{statmistake.Right, s.printed}
			}
		}
		m.without[wrong.entry.ID] = behaviour{whole.set, stats}
	}
	for id, fixed := range m.without {
		for _, r := range d.runs {
			if r.sample != nil && !m.gives(fixed, r) {
				m.witnesses[id] = append(m.witnesses[id], r)
			}
		}
	}
	return m, m.drawFreshStarts()
}

// drawFreshStarts draws one of each style, which neither the model nor an edit was chosen by.
func (m *Model) drawFreshStarts() error {
	if m.d.probe == nil {
		return nil
	}
	rng := plan.ForProving
	for _, s := range m.d.Pool(int(plan.StyleCount), &rng) {
		r, err := m.d.newProbe(s.Setting, m.d.crash.avoid(&s.Right, rng.Shuffle(s.Cells), &rng))
		if err != nil {
			return err
		}
		m.fresh = append(m.fresh, r)
	}
	return nil
}

// gives reports whether a behaviour gives a run's boards and statistics.
func (m *Model) gives(b behaviour, r *run) bool {
	if r.sample == nil || !m.d.Fits(b.set, r.sample) {
		return false
	}
	history := statmistake.NewHistory(m.d.Plan, r.setting, search.Run{Set: b.set, Start: &r.sample.Start})
	return !slices.ContainsFunc(plan.AskedStats(r.key.Case), func(name stat.Name) bool {
		s, explained := b.stats[name]
		return explained && !s.entry.Gives(history, name, s.printed(r))
	})
}

// Rerun runs an edited program on the case of a key.
type Rerun func(context.Context, *answer.Key) (Observation, error)

// Removed returns the one among the mistakes that an edited program is proven not to have, or "".
// The proof is that it behaves as the model without that mistake, on every case and on fresh starts.
// Most edits are rejected by a single run.
func (m *Model) Removed(ctx context.Context, edited Rerun, among []result.MistakeID) (result.MistakeID, error) {
	again := map[*run]*run{}
	for _, id := range among {
		if len(m.witnesses[id]) == 0 {
			continue
		}
		proven := true
		for _, original := range m.proof(id, among) {
			if again[original] == nil {
				seen, err := edited(ctx, original.key)
				if err != nil {
					return "", err
				}
				again[original] = &run{Observation: seen, key: original.key, setting: original.setting}
				m.d.takeSample(again[original])
			}
			r := again[original]
			// The model says nothing of a case on which the program gave no answer, and still gives none.
			stillSilent := !original.isProbe() && original.sample == nil && r.sample == nil
			proven = stillSilent || m.gives(m.without[id], r)
			if !proven {
				break
			}
		}
		if proven {
			return id, m.d.Err()
		}
	}
	return "", m.d.Err()
}

// proof lists the runs that an edit must get right. The first is a witness of as many of the
// mistakes as can be, so that one run can reject the edit for them all.
func (m *Model) proof(id result.MistakeID, among []result.MistakeID) []*run {
	shows := func(r *run) (count int) {
		for _, other := range among {
			if slices.Contains(m.witnesses[other], r) {
				count++
			}
		}
		return count
	}
	witnesses := slices.Clone(m.witnesses[id])
	slices.SortStableFunc(witnesses, func(a, b *run) int { return shows(b) - shows(a) })
	cases := slices.DeleteFunc(slices.Clone(m.d.runs), (*run).isProbe)
	// As in verifying the model, the mistake must matter in several of the runs.
	return slices.Concat(witnesses[:min(len(witnesses), minWitnesses+1)], cases, m.fresh)
}
