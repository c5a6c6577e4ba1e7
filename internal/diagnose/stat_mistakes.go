package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/diagnose/statmistake"
	"github.com/lifecheck/lifecheck/internal/result"
)

// statMistakes names what is wrong with the statistics, judged against the boards
// that the program itself computes. If any wrong value has no explanation, it
// names nothing and reports so.
func (d *diagnoser) statMistakes(set mistake.Set) (mistakes []result.Mistake, explained bool) {
	d.verified = &behaviour{set: set, stats: map[stat.Name]statSource{}}
	if !d.statsAreLocated() {
		return nil, true
	}
	var names []stat.Name
	histories := map[*run]*statmistake.History{}
	for _, r := range d.runs {
		if r.sample == nil || len(r.key.Case.Output.Stats) == 0 {
			continue
		}
		histories[r] = statmistake.NewHistory(d.Plan, r.setting, search.Run{Set: set, Start: &r.sample.Start})
		for _, name := range plan.AskedStats(r.key.Case) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	searched := newStatSearch(histories)
	entries, ok := searched.explainAll(names)
	if !ok {
		return nil, false
	}
	var made []*statmistake.Entry
	clauses := map[result.MistakeID][]string{}
	hidden := map[result.MistakeID]bool{}
	for _, name := range names {
		entry := entries[name]
		d.verified.stats[name] = statSource{entry, searched.printed(name)}
		if entry == statmistake.Right {
			continue
		}
		if clauses[entry.ID] == nil {
			made = append(made, entry)
		}
		clauses[entry.ID] = append(clauses[entry.ID], entry.Clause(name))
		hidden[entry.ID] = hidden[entry.ID] || d.isHiddenStat(name)
	}
	for _, entry := range made {
		m := entry.Mistake(clauses[entry.ID])
		m.Hidden = hidden[entry.ID]
		mistakes = append(mistakes, m)
	}
	return mistakes, len(made) > 0 || !d.hasVerdict(result.WrongStats)
}

// statsAreLocated reports whether any case ran to its end. Only the cases show where a
// program prints its statistics, so without one, a statistic that is there may seem missing.
func (d *diagnoser) statsAreLocated() bool {
	return slices.ContainsFunc(d.runs, func(r *run) bool { return !r.isProbe() && !r.Crashed })
}
