package diagnose

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// hazard is one thing that a scenario's cases should catch: an entry of the table,
// a slip in one statistic, or a test of the right answer itself.
type hazard struct {
	Gap
	entry mistake.Index
	slip  *statSlip
	name  stat.Name
	test  func(s *seed, right search.Outcome) bool
	// needsHidden says that only a hidden case can catch it.
	needsHidden bool
	// needsVariation says that only a case with other numbers can.
	needsVariation bool
	// shownBy is, for one that the cases miss, whether each of the audit's own
	// starts shows it.
	shownBy []bool
}

// marginID names the gap through which a shifted board could pass as a matter of layout.
const marginID result.MistakeID = "layout/shift-in-margin"

// gapOf keeps the sentence that says what the program does. The rest is advice for a student.
func gapOf(m result.Mistake) Gap {
	first, _, _ := strings.Cut(m.Text, ". ")
	return Gap{m.ID, strings.TrimSuffix(first, ".") + "."}
}

func (a *audit) listHazards() []*hazard {
	var hazards []*hazard
	for _, i := range slices.Concat(a.Table.Indexes(), a.Table.Corners()) {
		if e := a.Table.At(i); !e.Speculative {
			hazards = append(hazards, &hazard{Gap: gapOf(e.Mistake), entry: i})
		}
	}
	var names []stat.Name
	var published []search.Outcome
	for _, c := range a.cases {
		for _, s := range c.Output.Stats {
			if ofBoard(s.Of) && !slices.Contains(names, s.Of) {
				names = append(names, s.Of)
			}
		}
		if !c.Hidden {
			published = append(published, a.outcomes(mistake.Set{}, []*seed{a.seedOf(c)})[0])
		}
	}
	for _, slip := range statSlips {
		for _, name := range names {
			if slip.audited && (name.Kind.Indexed() || slip.id == mistake.StatOtherGeneration) {
				hazards = append(hazards, &hazard{Gap: gapOf(slip.mistake([]string{slip.clause(name)})), slip: slip, name: name})
			}
		}
	}
	hazards = append(hazards, &hazard{Gap: Gap{marginID, "No expected board has live cells on all four edges, so a board that is shifted by a row or a column could hide in a margin."}, test: a.spans})
	if len(published) > 0 {
		hazards = append(hazards, &hazard{Gap: Gap{hardCoded.ID, "It prints a visible case's answer, whatever the input. Only a hidden case with another answer catches that."}, needsHidden: true,
			test: func(_ *seed, right search.Outcome) bool {
				return !slices.ContainsFunc(published, func(o search.Outcome) bool { return o.PassesFor(right) })
			}})
	}
	return slices.Concat(hazards, a.ignoredCount(), a.ignoredNumbers())
}

// spans reports whether a board that should be printed has live cells on all four edges.
func (a *audit) spans(s *seed, right search.Outcome) bool {
	boards := []model.Bits{right.Last}
	if len(s.Earlier) > 0 {
		history := a.History(s.Setup, search.Run{Start: &s.Start})
		for _, g := range s.Earlier {
			boards = append(boards, history[g])
		}
	}
	w := window(s.like)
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

// shows reports, for each hazard, whether each start would catch it.
func (a *audit) shows(hazards []*hazard, seeds []*seed) [][]bool {
	shown := make([][]bool, len(hazards))
	for i := range shown {
		shown[i] = make([]bool, len(seeds))
	}
	right := a.outcomes(mistake.Set{}, seeds)
	for _, s := range a.settings {
		var runs []search.Run
		var places [][2]int
		flush := func() {
			for n, o := range a.Outcomes(s.Setup, runs) {
				i, k := places[n][0], places[n][1]
				shown[i][k] = !o.PassesFor(right[k])
			}
			runs, places = runs[:0], places[:0]
		}
		for i, h := range hazards {
			if a.Err() != nil {
				return shown
			}
			for k, seed := range seeds {
				if h.entry != 0 && seed.setting == s && (s.like.HasInput() || a.Table.At(h.entry).Kind != result.KindInput) {
					runs, places = append(runs, search.Run{Set: mistake.Set{h.entry}, Start: &seed.Start}), append(places, [2]int{i, k})
				}
			}
			if len(runs) >= 16*model.Lanes {
				flush()
			}
		}
		flush()
	}
	for k, seed := range seeds {
		var st *story
		for i, h := range hazards {
			switch {
			case a.Err() != nil:
				return shown
			case h.test != nil:
				shown[i][k] = h.test(seed, right[k])
			case h.slip != nil && slices.Contains(asked(seed.like), h.name):
				if st == nil {
					st = a.story(seed.setting, search.Run{Start: &seed.Start})
				}
				shown[i][k] = h.slip.value(st, h.name) != rightStat.value(st, h.name)
			}
		}
	}
	return shown
}
