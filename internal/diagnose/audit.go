package diagnose

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Findings is what an audit found.
type Findings struct {
	// Skipped says why the scenario was not audited, or is "".
	Skipped string
	// Tried is the number of mistakes that were run against the cases.
	Tried int
	// Gaps are what no case catches, though some input would.
	Gaps []Gap
	// Untestable are the mistakes that no input was found to show. They are no gaps.
	Untestable []Gap
}

// Gap is a mistake that passes every case.
type Gap struct {
	ID   result.MistakeID
	Text string
}

// Audit runs every single mistake against a scenario's cases. An error is the context's.
func Audit(ctx context.Context, s *scenario.Scenario) (*Findings, error) {
	a, why := newAudit(ctx, s, false)
	if a == nil {
		return &Findings{Skipped: why}, ctx.Err()
	}
	if vary(a.cases) != nil {
		// Other numbers also open mistakes that the scenario as it stands has no room for.
		varied, _ := newAudit(ctx, s, true)
		ignored := slices.DeleteFunc(varied.missed, func(h *hazard) bool { return !h.needsVariation })
		a.hazards, a.missed = append(a.hazards, ignored...), append(ignored, a.missed...)
	}
	f := &Findings{Tried: len(a.hazards)}
	add := func(list *[]Gap, h *hazard) {
		if !slices.Contains(*list, h.Gap) {
			*list = append(*list, h.Gap)
		}
	}
	for _, h := range a.missed {
		if slices.Contains(h.shownBy, true) {
			add(&f.Gaps, h)
		}
	}
	for _, h := range a.missed {
		if !slices.Contains(f.Gaps, h.Gap) && !a.caught[h.Gap] {
			add(&f.Untestable, h)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f, nil
}

// audit is the state that Audit and Fix share.
type audit struct {
	*plan
	cases []*scenario.Case
	// variation is nil unless our own starts may also come with other numbers.
	variation *variation
	hazards   []*hazard
	// missed are the hazards that no case shows, and caught names the others.
	missed []*hazard
	caught map[Gap]bool
	// starts are our own, row by row, for telling a gap from what cannot be tested.
	starts []*seed
}

// newAudit returns nil, and why, for a scenario that cannot be audited.
func newAudit(ctx context.Context, s *scenario.Scenario, varying bool) (*audit, string) {
	a := &audit{caught: map[Gap]bool{}}
	a.cases = slices.DeleteFunc(slices.Clone(s.Cases), func(c *scenario.Case) bool { return c.Program == nil })
	if len(a.cases) == 0 {
		return nil, "it has no program section"
	}
	var why string
	if a.plan, why = newPlan(ctx, a.cases); a.plan == nil {
		return nil, why
	}
	if varying {
		a.addVariation(ctx)
	}
	a.hazards = a.listHazards()
	a.missed = slices.Clone(a.hazards)
	for _, c := range a.cases {
		shown := a.shows(a.missed, []*seed{a.seedOf(c)})
		var left []*hazard
		for i, h := range a.missed {
			if shown[i][0] && (c.Hidden || !h.needsHidden) {
				a.caught[h.Gap] = true
			} else {
				left = append(left, h)
			}
		}
		a.missed = left
	}
	if a.input && len(a.missed) > 0 && ctx.Err() == nil {
		d := dice(5 << 40)
		a.starts = a.pool(a.poolSize(384), &d)
		for _, s := range a.open() {
			// Some mistakes show only in a crowd, or only with room around a few cells.
			a.starts = append(a.starts, &seed{setting: s, Start: model.Start{Cells: s.Right.CellsOf(s.View)}})
			for i := range a.poolSize(256) / len(a.open()) {
				a.starts = append(a.starts, &seed{setting: s, Start: model.Start{Cells: clump(&s.Right, &d, 1+i%12, false)}})
			}
		}
		for i, shown := range a.shows(a.missed, a.starts) {
			a.missed[i].shownBy = shown
		}
	}
	return a, ""
}

// addVariation widens the plan, unless the other numbers are past the model's limits.
func (a *audit) addVariation(ctx context.Context) {
	v := vary(a.cases)
	if v == nil {
		return
	}
	if wider, _ := newPlan(ctx, append(slices.Clone(a.cases), v.varied)); wider != nil {
		a.plan, a.variation = wider, v
	}
}

func (a *audit) seedOf(c *scenario.Case) *seed {
	return &seed{setting: a.of[c], Start: model.Start{Cells: c.Seed.Cells()}}
}
