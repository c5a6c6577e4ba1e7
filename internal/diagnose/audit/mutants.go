package audit

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/diagnose/statmistake"
	"github.com/lifecheck/lifecheck/internal/result"
)

// mutant is one thing that a scenario's cases should catch: an entry of the table,
// a mistake in one statistic, or a test of the right answer itself.
type mutant struct {
	Gap
	entry       mistake.Index
	statMistake *statmistake.Entry
	statName    stat.Name
	killedIf    func(s *plan.Seed, right search.Outcome) bool
	// needsHidden says that only a hidden case can catch it.
	needsHidden bool
	// needsVariation says that only a case with other numbers can.
	needsVariation bool
	// killedBy is, for one that the cases miss, whether each of the audit's own
	// starts shows it.
	killedBy []bool
}

// marginID names the gap through which a shifted board could pass as a matter of layout.
const marginID result.MistakeID = "layout/shift-in-margin"

func gapOf(m result.Mistake) Gap { return Gap{m.ID, mistake.Summary(m)} }

func (a *auditor) listMutants() []*mutant {
	var mutants []*mutant
	for _, i := range slices.Concat(a.Table.Indexes(), a.Table.Corners()) {
		if e := a.Table.At(i); !e.Speculative {
			mutants = append(mutants, &mutant{Gap: gapOf(e.Mistake), entry: i})
		}
	}
	var names []stat.Name
	var published []search.Outcome
	for _, c := range a.cases {
		for _, s := range c.Output.Stats {
			if statmistake.OfBoard(s.Of) && !slices.Contains(names, s.Of) {
				names = append(names, s.Of)
			}
		}
		if !c.Hidden {
			published = append(published, a.OutcomesFrom(mistake.Set{}, []*plan.Seed{a.seedOf(c)})[0])
		}
	}
	for _, entry := range statmistake.Table {
		for _, name := range names {
			if entry.Audited && (name.Kind.Indexed() || entry.ID == mistake.StatOtherGeneration) {
				mutants = append(mutants, &mutant{Gap: gapOf(entry.Mistake([]string{entry.Clause(name)})), statMistake: entry, statName: name})
			}
		}
	}
	mutants = append(mutants, &mutant{Gap: Gap{marginID, "No expected board has live cells on all four edges, so a board that is shifted by a row or a column could hide in a margin."}, killedIf: a.touchesAllEdges})
	if len(published) > 0 {
		mutants = append(mutants, &mutant{Gap: Gap{result.HardCoded, "It prints a visible case's answer, whatever the input. Only a hidden case with another answer catches that."}, needsHidden: true,
			killedIf: func(_ *plan.Seed, right search.Outcome) bool {
				return !slices.ContainsFunc(published, func(o search.Outcome) bool { return o.PassesFor(right) })
			}})
	}
	return slices.Concat(mutants, a.ignoredCount(), a.ignoredNumbers())
}

// touchesAllEdges reports whether a board that should be printed has live cells on all four edges.
func (a *auditor) touchesAllEdges(s *plan.Seed, right search.Outcome) bool {
	boards := []model.Bits{right.Last}
	if len(s.Earlier) > 0 {
		history := a.History(s.Setup, search.Run{Start: &s.Start})
		for _, g := range s.Earlier {
			boards = append(boards, history[g])
		}
	}
	w := plan.Window(s.Like)
	picture := model.Program{Rows: w.Max.Row - w.Min.Row + 1, Columns: w.Max.Column - w.Min.Column + 1}
	return slices.ContainsFunc(boards, func(b model.Bits) bool {
		var sides model.Sides
		for _, c := range s.Right.CellsOf(b) {
			c.Row, c.Column = c.Row-w.Min.Row, c.Column-w.Min.Column
			if picture.Contains(c) {
				sides |= picture.SidesOf(c)
			}
		}
		return sides == model.AllSides
	})
}

// kills reports, for each mutant, whether each start would catch it.
func (a *auditor) kills(mutants []*mutant, seeds []*plan.Seed) [][]bool {
	kills := make([][]bool, len(mutants))
	for i := range kills {
		kills[i] = make([]bool, len(seeds))
	}
	right := a.OutcomesFrom(mistake.Set{}, seeds)
	for _, s := range a.Settings {
		var runs []search.Run
		var places [][2]int
		flush := func() {
			for n, o := range a.Outcomes(s.Setup, runs) {
				i, k := places[n][0], places[n][1]
				kills[i][k] = !o.PassesFor(right[k])
			}
			runs, places = runs[:0], places[:0]
		}
		for i, m := range mutants {
			if a.Err() != nil {
				return kills
			}
			for k, seed := range seeds {
				if m.entry != 0 && seed.Setting == s && (s.Like.HasInput() || a.Table.At(m.entry).Kind != result.KindInput) {
					runs, places = append(runs, search.Run{Set: mistake.Set{m.entry}, Start: &seed.Start}), append(places, [2]int{i, k})
				}
			}
			if len(runs) >= 16*model.Lanes {
				flush()
			}
		}
		flush()
	}
	for k, seed := range seeds {
		var history *statmistake.History
		for i, m := range mutants {
			switch {
			case a.Err() != nil:
				return kills
			case m.killedIf != nil:
				kills[i][k] = m.killedIf(seed, right[k])
			case m.statMistake != nil && slices.Contains(plan.AskedStats(seed.Like), m.statName):
				if history == nil {
					history = statmistake.NewHistory(a.Plan, seed.Setting, search.Run{Start: &seed.Start})
				}
				kills[i][k] = m.statMistake.Value(history, m.statName) != statmistake.Right.Value(history, m.statName)
			}
		}
	}
	return kills
}
