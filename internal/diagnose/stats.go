package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// statMistakes names what is wrong with the statistics, judged against the boards
// that the program itself computes. If any wrong value has no explanation, it
// names nothing and reports so.
func (q *inquiry) statMistakes(set mistake.Set) (mistakes []result.Mistake, explained bool) {
	if !q.statsAreLocated() {
		return nil, true
	}
	var names []stat.Name
	stories := map[*trial]*story{}
	for _, t := range q.trials {
		if t.sample == nil || len(t.key.Case.Output.Stats) == 0 {
			continue
		}
		stories[t] = q.story(t.setting, search.Run{Set: set, Start: &t.sample.Start})
		for _, name := range asked(t.key.Case) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	printed := newSlipSearch(stories)
	var made []*statSlip
	clauses := map[result.MistakeID][]string{}
	hidden := map[result.MistakeID]bool{}
	var unfound []stat.Name
	slips := map[stat.Name]*statSlip{}
	for _, name := range names {
		if slips[name] = printed.slipFor(name); slips[name] == nil {
			unfound = append(unfound, name)
		}
	}
	for _, name := range unfound {
		if len(printed.spare) > 0 || !printed.holds(name, notPrinted, labelled(name)) {
			return nil, false
		}
		slips[name] = notPrinted
	}
	for _, name := range names {
		slip := slips[name]
		if slip == &rightStat {
			continue
		}
		if clauses[slip.id] == nil {
			made = append(made, slip)
		}
		clauses[slip.id] = append(clauses[slip.id], slip.clause(name))
		hidden[slip.id] = hidden[slip.id] || q.isHiddenStat(name)
	}
	for _, slip := range made {
		m := slip.mistake(clauses[slip.id])
		m.Hidden = hidden[slip.id]
		mistakes = append(mistakes, m)
	}
	return mistakes, len(made) > 0 || !slices.ContainsFunc(q.trials, func(t *trial) bool { return t.verdict == result.WrongStats })
}

// statsAreLocated reports whether any case ran to its end. Only the cases show where a
// program prints its statistics, so without one, a statistic that is there may seem missing.
func (q *inquiry) statsAreLocated() bool {
	return slices.ContainsFunc(q.trials, func(t *trial) bool { return !t.own() && !t.Crashed })
}

func asked(c *scenario.Case) []stat.Name {
	var names []stat.Name
	for _, s := range c.Output.Stats {
		names = append(names, s.Of)
	}
	return names
}

// untoldStatFacts is statFacts for a report that has the cases' own messages, which
// tell of their statistics already.
func (q *inquiry) untoldStatFacts() []string {
	if q.statFacts(slices.DeleteFunc(slices.Clone(q.trials), (*trial).own)) != nil {
		return nil
	}
	return q.statFacts(q.trials)
}

// statFacts sets the first wrong statistics that a student may see against the
// board printed with them.
func (q *inquiry) statFacts(trials []*trial) []string {
	for _, t := range trials {
		c := t.key.Case
		if !q.tellable(t) || !t.finished() {
			continue
		}
		var facts, missing []string
		for _, name := range asked(t.key.Case) {
			printed, ok := t.Stats[name]
			truth, subject := t.expected().Stats[name], "the right value is"
			if t.endsWrong() {
				truth = ""
				if grid := c.Automaton.Grid; ofBoard(name) && t.last().Grid() == grid && !c.Output.Age && c.Output.Window == nil {
					truth, subject = measure(name, c.Automaton, t.last(), nil), "its own board gives"
				}
			}
			if !ok && len(t.Spare) == 0 && q.statsAreLocated() {
				missing = append(missing, name.Describe())
			} else if ok && truth != "" && !name.Agrees(printed, truth) {
				facts = append(facts, fmt.Sprintf("%s it prints %s for %s, where %s %s.", t.title(), printed, name.Describe(), subject, truth))
			}
		}
		if missing != nil {
			facts = append(facts, fmt.Sprintf("%s it does not print %s.", t.title(), mistake.Join(missing, "or")))
		}
		if facts != nil {
			return facts
		}
	}
	return nil
}

// ofBoard reports whether one board is enough to measure a statistic.
func ofBoard(name stat.Name) bool {
	return !name.Kind.OfRun() && !name.Kind.OfStep() && name.Kind != stat.Generation
}

// measure returns "" for what cannot be measured.
func measure(name stat.Name, a engine.Automaton, board, previous *engine.Board) stat.Value {
	if board == nil {
		return ""
	}
	v, err := name.Measure(stat.Subject{Automaton: a, Board: board, Previous: previous})
	if err != nil {
		return ""
	}
	return v
}
