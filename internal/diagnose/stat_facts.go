package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/statmistake"
)

// probeStatFacts is statFacts for a report that has the cases' own messages, which
// tell of their statistics already.
func (d *diagnoser) probeStatFacts() []string {
	if d.statFacts(slices.DeleteFunc(slices.Clone(d.runs), (*run).isProbe)) != nil {
		return nil
	}
	return d.statFacts(d.runs)
}

// statFacts describes the first run with wrong statistics that a student may see.
func (d *diagnoser) statFacts(runs []*run) []string {
	for _, r := range runs {
		if !d.mayShow(r) || !r.finished() {
			continue
		}
		if facts := d.statFactsOf(r); facts != nil {
			return facts
		}
	}
	return nil
}

func (d *diagnoser) statFactsOf(r *run) []string {
	var facts, missing []string
	for _, name := range plan.AskedStats(r.key.Case) {
		printed, found := r.Stats[name]
		due, source := r.dueStat(name)
		switch {
		case !found && len(r.Spare) == 0 && d.statsAreLocated():
			missing = append(missing, name.Describe())
		case found && due != "" && !name.Agrees(printed, due):
			facts = append(facts, fmt.Sprintf("%s it prints %s for %s, where %s %s.",
				r.title(), printed, name.Describe(), source, due))
		}
	}
	if missing != nil {
		facts = append(facts, fmt.Sprintf("%s it does not print %s.", r.title(), mistake.Join(missing, "or")))
	}
	return facts
}

// dueStat returns the value that goes with the board that a run printed, or "" where
// that cannot be told, and the words that introduce it.
func (r *run) dueStat(name stat.Name) (due stat.Value, source string) {
	if !r.endsWrong() {
		return r.expected().Stats[name], "the right value is"
	}
	c := r.key.Case
	printsWholeBoard := r.last().Grid() == c.Automaton.Grid && !c.Output.Age && c.Output.Window == nil
	if !printsWholeBoard || !statmistake.OfBoard(name) {
		return "", ""
	}
	return statmistake.Measure(name, c.Automaton, r.last(), nil), "its own board gives"
}
