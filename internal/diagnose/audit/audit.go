// Package audit finds the mistakes that a scenario's cases would miss, and starts that would
// catch them. It is mutation testing: a mutant is the right program with one mistake, a case
// that fails it kills it, and a survivor is a gap if some other start would kill it. Mutants
// are models, so no program is built or run.
package audit

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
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

// Run runs every single mistake against a scenario's cases. An error is the context's.
func Run(ctx context.Context, s *scenario.Scenario) (*Findings, error) {
	a, why := newAuditor(ctx, s, false)
	if a == nil {
		return &Findings{Skipped: why}, ctx.Err()
	}
	if vary(a.cases) != nil {
		// Other numbers also open mistakes that the scenario as it stands has no room for.
		varied, _ := newAuditor(ctx, s, true)
		ignored := slices.DeleteFunc(varied.survivors, func(m *mutant) bool { return !m.needsVariation })
		a.mutants, a.survivors = append(a.mutants, ignored...), append(ignored, a.survivors...)
	}
	f := &Findings{Tried: len(a.mutants)}
	add := func(list *[]Gap, m *mutant) {
		if !slices.Contains(*list, m.Gap) {
			*list = append(*list, m.Gap)
		}
	}
	for _, m := range a.survivors {
		if m.killable() {
			add(&f.Gaps, m)
		}
	}
	for _, m := range a.survivors {
		if !slices.Contains(f.Gaps, m.Gap) && !a.killed[m.Gap] {
			add(&f.Untestable, m)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f, nil
}

// auditor is the state that Run and Fix share.
type auditor struct {
	*plan.Plan
	cases []*scenario.Case
	// variation is nil unless our own starts may also come with other numbers.
	variation *variation
	mutants   []*mutant
	// survivors are the mutants that no case kills, and killed names the others.
	survivors []*mutant
	killed    map[Gap]bool
	// seeds are our own, row by row, for telling a gap from what cannot be tested.
	seeds []*plan.Seed
}

// newAuditor returns nil, and why, for a scenario that cannot be audited.
func newAuditor(ctx context.Context, s *scenario.Scenario, varying bool) (*auditor, string) {
	a := &auditor{killed: map[Gap]bool{}}
	a.cases = slices.DeleteFunc(slices.Clone(s.Cases), func(c *scenario.Case) bool { return c.Program == nil })
	if len(a.cases) == 0 {
		return nil, "it has no program section"
	}
	steps := singleSteps(a.cases)
	for i, c := range a.cases {
		a.cases[i] = asProgram(c)
	}
	a.cases = slices.DeleteFunc(a.cases, func(c *scenario.Case) bool { return c == nil })
	if len(a.cases) == 0 {
		return nil, "its calls give only statistics"
	}
	var why string
	a.Plan, why = plan.New(ctx, a.cases)
	if a.Plan == nil {
		return nil, why
	}
	if varying {
		a.addVariation(ctx)
	}
	a.mutants = a.listMutants()
	a.survivors = slices.Clone(a.mutants)
	for _, c := range a.cases {
		a.runCase(c)
	}
	a.runSingleSteps(ctx, steps)
	if a.HasInput && len(a.survivors) > 0 && ctx.Err() == nil {
		a.seeds = a.drawSeeds()
		for i, kills := range a.kills(a.survivors, a.seeds) {
			a.survivors[i].killedBy = kills
		}
	}
	return a, ""
}

// runCase takes the mutants that a case kills from the survivors.
func (a *auditor) runCase(c *scenario.Case) {
	kills := a.kills(a.survivors, []*plan.Seed{a.seedOf(c)})
	var left []*mutant
	for i, m := range a.survivors {
		if kills[i][0] && (c.Hidden || !m.needsHidden) {
			a.killed[m.Gap] = true
		} else {
			left = append(left, m)
		}
	}
	a.survivors = left
}

// A survivor that none of this many starts kills is taken to be untestable.
const (
	randomSeeds   = 6 * model.Lanes
	clumpSeeds    = 4 * model.Lanes
	maxClumpCells = 12
)

// drawSeeds returns the starts that the survivors are tried on.
func (a *auditor) drawSeeds() []*plan.Seed {
	rng := plan.ForAudit
	seeds := a.Pool(a.PoolSize(randomSeeds), &rng)
	settings := a.SettingsWithInput()
	for _, s := range settings {
		// Some mistakes show only in a crowd, or only with room around a few cells.
		seeds = append(seeds, s.NewSeed(s.Right.CellsOf(s.View)))
		for i := range a.PoolSize(clumpSeeds) / len(settings) {
			seeds = append(seeds, s.NewSeed(plan.Clump(&s.Right, &rng, 1+i%maxClumpCells, false)))
		}
	}
	return seeds
}

// addVariation widens the plan, unless the other numbers are past the model's limits.
func (a *auditor) addVariation(ctx context.Context) {
	v := vary(a.cases)
	if v == nil {
		return
	}
	if wider, _ := plan.New(ctx, append(slices.Clone(a.cases), v.varied)); wider != nil {
		a.Plan, a.variation = wider, v
	}
}

func (a *auditor) seedOf(c *scenario.Case) *plan.Seed {
	return a.SettingOf[c].NewSeed(c.Seed.Cells())
}
