package diagnose

import (
	"fmt"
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
	printed := newStatSearch(histories)
	var made []*statmistake.Entry
	clauses := map[result.MistakeID][]string{}
	hidden := map[result.MistakeID]bool{}
	var unfound []stat.Name
	entries := map[stat.Name]*statmistake.Entry{}
	for _, name := range names {
		if entries[name] = printed.mistakeFor(name); entries[name] == nil {
			unfound = append(unfound, name)
		}
	}
	for _, name := range unfound {
		if len(printed.spare) > 0 || !printed.explains(name, statmistake.NotPrinted, labelled(name)) {
			return nil, false
		}
		entries[name] = statmistake.NotPrinted
	}
	for _, name := range names {
		entry := entries[name]
		if entry == &statmistake.Right {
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
	return mistakes, len(made) > 0 || !slices.ContainsFunc(d.runs, func(r *run) bool { return r.verdict == result.WrongStats })
}

// statsAreLocated reports whether any case ran to its end. Only the cases show where a
// program prints its statistics, so without one, a statistic that is there may seem missing.
func (d *diagnoser) statsAreLocated() bool {
	return slices.ContainsFunc(d.runs, func(r *run) bool { return !r.isProbe() && !r.Crashed })
}

// newStatFacts is statFacts for a report that has the cases' own messages, which
// tell of their statistics already.
func (d *diagnoser) newStatFacts() []string {
	if d.statFacts(slices.DeleteFunc(slices.Clone(d.runs), (*run).isProbe)) != nil {
		return nil
	}
	return d.statFacts(d.runs)
}

// statFacts sets the first wrong statistics that a student may see against the
// board printed with them.
func (d *diagnoser) statFacts(runs []*run) []string {
	for _, r := range runs {
		c := r.key.Case
		if !d.mayShow(r) || !r.finished() {
			continue
		}
		var facts, missing []string
		for _, name := range plan.AskedStats(r.key.Case) {
			printed, ok := r.Stats[name]
			truth, subject := r.expected().Stats[name], "the right value is"
			if r.endsWrong() {
				truth = ""
				if grid := c.Automaton.Grid; statmistake.OfBoard(name) && r.last().Grid() == grid && !c.Output.Age && c.Output.Window == nil {
					truth, subject = statmistake.Measure(name, c.Automaton, r.last(), nil), "its own board gives"
				}
			}
			if !ok && len(r.Spare) == 0 && d.statsAreLocated() {
				missing = append(missing, name.Describe())
			} else if ok && truth != "" && !name.Agrees(printed, truth) {
				facts = append(facts, fmt.Sprintf("%s it prints %s for %s, where %s %s.", r.title(), printed, name.Describe(), subject, truth))
			}
		}
		if missing != nil {
			facts = append(facts, fmt.Sprintf("%s it does not print %s.", r.title(), mistake.Join(missing, "or")))
		}
		if facts != nil {
			return facts
		}
	}
	return nil
}
