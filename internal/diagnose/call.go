package diagnose

import (
	"cmp"
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Call explains the values of one function, in cases that Case.ForCall has made. It returns a verified
// diagnosis or nil: the facts about a function are told by whoever knows its name.
func Call(ctx context.Context, caseRuns []CaseRun, probe Probe) (*result.Diagnosis, error) {
	d := newDiagnoser(ctx, caseRuns, probe)
	if d.Plan == nil {
		return nil, ctx.Err()
	}
	if !d.hasVerdict(result.WrongBoard) {
		// The counts are wrong, but in these cases they lead to the right boards.
		d.explore()
	}
	diagnosis := d.explain()
	if err := cmp.Or(ctx.Err(), d.err); err != nil || diagnosis == nil {
		return nil, err
	}
	diagnosis.HiddenSettings = d.hasHiddenSetting()
	return diagnosis, nil
}

// givesCounts reports whether a model counts exactly as the program did wherever it gave its counts.
// Boards alone do not show that: counting the cell itself can look like a mistake in the rule.
func (d *diagnoser) givesCounts(set mistake.Set) bool {
	for _, r := range d.runs {
		if r.Counts == nil {
			continue
		}
		if slices.ContainsFunc(d.Table.Mistakes(set), isNotOfCounting) {
			return false
		}
		setup, margin := *r.setting.Setup, r.key.Case.Margin()
		for _, n := range slices.Compact(slices.Sorted(slices.Values(r.Counts))) {
			// Under this rule, just the cells with n neighbours come out alive.
			setup.Right.Born, setup.Right.Survives = model.CountsOf(n), model.CountsOf(n)
			last := d.Outcomes(&setup, []search.Run{{Set: set, Start: &r.sample.Start}})[0].Last
			if !slices.Equal(setup.Right.CellsOf(last), cellsWith(r.Counts, n, &setup.Right, margin)) {
				return false
			}
		}
	}
	return true
}

func isNotOfCounting(m result.Mistake) bool {
	return m.Kind != result.KindNeighbours && m.Kind != result.KindEdges
}

// cellsWith lists the cells inside the margin whose count is n, row by row.
func cellsWith(counts []int, n int, p *model.Program, margin int) (cells []engine.Point) {
	for row := margin; row < p.Rows-margin; row++ {
		for column := margin; column < p.Columns-margin; column++ {
			if counts[row*p.Columns+column] == n {
				cells = append(cells, engine.Point{Row: row, Column: column})
			}
		}
	}
	return cells
}
