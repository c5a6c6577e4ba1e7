package html

import (
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

type checksView struct {
	Counts    string
	Failed    bool
	Scenarios []scenarioView
	Orphans   []string
}

type scenarioView struct {
	result.Scenario
	Checks []caseView
}

type caseView struct {
	result.Case
	Passed bool
	Viewer *viewer
}

func (g *Gallery) checks(r *result.Result) *checksView {
	v := &checksView{Counts: wording.CheckCounts(r), Failed: r.Failed(), Orphans: r.Orphans}
	for _, s := range r.Scenarios {
		view := scenarioView{Scenario: s}
		for _, c := range s.Cases {
			var written, computed []result.Board
			for _, f := range c.Failures {
				if f.Expected != nil && f.Actual != nil {
					written, computed = append(written, *f.Expected), append(computed, *f.Actual)
				}
			}
			boards := g.viewer(c, "Expected, in the file", written, "Computed", append(computed, c.Boards...))
			view.Checks = append(view.Checks, caseView{c, c.Status == result.StatusPass, boards})
		}
		v.Scenarios = append(v.Scenarios, view)
	}
	return v
}
