package calls

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// deduct joins the functions' diagnoses into one, and marks by its mistakes where the scenario
// prices them all. It never lowers what the calls earn.
func (g *grader) deduct() {
	g.Diagnosis = g.joinDiagnoses()
	d := g.Diagnosis
	if d == nil || d.NoWork {
		return
	}
	fixedVerdict, fixedScore := g.sum(func(m *callMark) bool { return m.Verdict == result.Pass || m.explained })
	prices := marks.Prices(g.Grading.Deductions)
	casesScore, casesVerdict, somePriced := g.Score, g.Verdict, false
	// Of explanations that no run could tell apart, the student gets the cheapest.
	for _, mistakes := range append([][]result.Mistake{d.Mistakes}, d.Alternatives...) {
		mark, priced := prices.Deduct(mistakes, fixedScore, g.MaxScore)
		somePriced = somePriced || priced
		if !priced || mark.Score <= g.Score {
			continue
		}
		g.Score, g.Verdict = mark.Score, casesVerdict
		g.Deductions = &result.Deductions{Cases: casesScore, Fixed: fixedScore, Items: mark.Items}
		if mark.Free {
			g.Verdict = fixedVerdict
		}
	}
	if len(prices) > 0 && !somePriced {
		g.Notes = append(g.Notes, "marked by calls, since the assignment sets no deduction for one of the mistakes")
	}
}

// joinDiagnoses names each mistake once, however many functions show it. It returns nil if none is verified.
// A stub has no mistake to price, so its diagnosis is given only where no function has any other.
func (g *grader) joinDiagnoses() *result.Diagnosis {
	var working, stubs []*function
	for _, f := range g.functions {
		switch {
		case f.diagnosis == nil || !f.diagnosis.Verified:
		case f.isStub:
			stubs = append(stubs, f)
		default:
			working = append(working, f)
		}
	}
	joined := &result.Diagnosis{Verified: true, NoWork: len(working) == 0}
	if joined.NoWork {
		working = stubs
	}
	if len(working) == 0 || joined.NoWork && g.Score > 0 {
		return nil
	}
	explanations := [][]result.Mistake{nil}
	for _, f := range working {
		d := f.diagnosis
		explanations = smallestUnions(explanations, append([][]result.Mistake{d.Mistakes}, d.Alternatives...))
		joined.Predicted += d.Predicted
		joined.HiddenSettings = joined.HiddenSettings || d.HiddenSettings
		// The boards of a count are lifecheck's own work, and would puzzle a student.
		if joined.Example == nil && f.call.Gives != scenario.GivesNeighbours && f.firstVisible(nil) != nil {
			joined.Example = d.Example
		}
	}
	joined.Mistakes, joined.Alternatives = explanations[0], explanations[1:]
	joined.Facts = g.facts()
	return joined
}

// smallestUnions joins each list of one kind with each of the other, and keeps the shortest of the results.
func smallestUnions(these, those [][]result.Mistake) (smallest [][]result.Mistake) {
	// More would tell a student nothing.
	const most = 9
	for _, a := range these {
		for _, b := range those {
			union := slices.Clone(a)
			for _, m := range b {
				i := slices.IndexFunc(union, func(other result.Mistake) bool { return other.ID == m.ID })
				if i < 0 {
					union = append(union, m)
				} else if union[i].Hidden {
					union[i] = m
				}
			}
			if len(smallest) > 0 && len(union) < len(smallest[0]) {
				smallest = nil
			}
			isUnion := func(other []result.Mistake) bool { return slices.Equal(other, union) }
			known := slices.ContainsFunc(smallest, isUnion)
			if len(smallest) == 0 || len(union) == len(smallest[0]) && !known {
				smallest = append(smallest, union)
			}
		}
	}
	return smallest[:min(len(smallest), most)]
}

// facts tells of one failure of each function, since a short report gives the diagnosis in the place of the cases.
func (g *grader) facts() (facts []string) {
	for _, f := range g.functions {
		if m := f.firstVisible(func(m *callMark) bool { return m.Verdict != result.Pass }); m != nil {
			facts = append(facts, fmt.Sprintf("In case %q, %s", m.of.Name, m.message))
		}
	}
	return facts
}

// firstVisible returns the first mark of a visible case that meets a condition, which may be nil.
func (f *function) firstVisible(meets func(*callMark) bool) *callMark {
	for _, m := range f.marks {
		if !m.of.Hidden && (meets == nil || meets(m)) {
			return m
		}
	}
	return nil
}
