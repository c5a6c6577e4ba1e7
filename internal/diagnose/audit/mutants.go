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
	// starts kills it.
	killedBy []bool
}

// killable reports whether one of the audit's own starts kills a survivor.
func (m *mutant) killable() bool { return slices.Contains(m.killedBy, true) }

// marginID names the gap through which a shifted board could pass as a matter of layout.
const marginID result.MistakeID = "layout/shift-in-margin"

func gapOf(m result.Mistake) Gap { return Gap{m.ID, mistake.Summary(m)} }

func (a *auditor) listMutants() []*mutant {
	margin := Gap{marginID, "No expected board has live cells on all four edges, " +
		"so a board that is shifted by a row or a column could hide in a margin."}
	shifted := []*mutant{{Gap: margin, killedIf: a.touchesAllEdges}}
	if a.cases[0].HasCalls() {
		// A board that is returned has no margin.
		shifted = nil
	}
	ignoresInput := slices.Concat(a.hardCoded(), a.ignoredCount(), a.ignoredNumbers())
	return slices.Concat(a.boardMutants(), a.statMutants(), shifted, ignoresInput)
}

func (a *auditor) boardMutants() []*mutant {
	var mutants []*mutant
	for _, i := range slices.Concat(a.Table.Indexes(), a.Table.Corners()) {
		if e := a.Table.At(i); !e.Speculative && a.canMake(e.Kind) {
			mutants = append(mutants, &mutant{Gap: gapOf(e.Mistake), entry: i})
		}
	}
	return mutants
}

func (a *auditor) statMutants() []*mutant {
	var names []stat.Name
	for _, c := range a.cases {
		for _, name := range plan.AskedStats(c) {
			if statmistake.OfBoard(name) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	var mutants []*mutant
	for _, entry := range statmistake.Table {
		for _, name := range names {
			applies := name.Kind.Indexed() || entry.ID == mistake.StatOtherGeneration
			if entry.Audited && applies {
				gap := gapOf(entry.Mistake([]string{entry.Clause(name)}))
				mutants = append(mutants, &mutant{Gap: gap, statMistake: entry, statName: name})
			}
		}
	}
	return mutants
}

// hardCoded is the program that prints a published answer, if there is one.
func (a *auditor) hardCoded() []*mutant {
	var published []search.Outcome
	for _, c := range a.cases {
		if !c.Hidden {
			published = append(published, a.OutcomesFrom(mistake.Set{}, []*plan.Seed{a.seedOf(c)})[0])
		}
	}
	if len(published) == 0 {
		return nil
	}
	hasNewAnswer := func(_ *plan.Seed, right search.Outcome) bool {
		return !slices.ContainsFunc(published, func(o search.Outcome) bool { return o.PassesFor(right) })
	}
	gap := Gap{result.HardCoded, "It prints a visible case's answer, whatever the input. " +
		"Only a hidden case with another answer catches that."}
	return []*mutant{{Gap: gap, needsHidden: true, killedIf: hasNewAnswer}}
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
