package audit

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/diagnose/statmistake"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxQueued runs are simulated together. That fills the machine, and bounds the boards that are kept.
const maxQueued = 16 * model.Lanes

// kills reports, for each mutant, whether each seed kills it. Once the context has ended,
// the answer means nothing.
func (a *auditor) kills(mutants []*mutant, seeds []*plan.Seed) [][]bool {
	m := &killMatrix{auditor: a, rows: mutants, columns: seeds, right: a.OutcomesFrom(mistake.Set{}, seeds)}
	for range mutants {
		m.cells = append(m.cells, make([]bool, len(seeds)))
	}
	for _, s := range a.Settings {
		m.fillBoardMutants(s)
	}
	for column := range seeds {
		m.fillOtherMutants(column)
	}
	return m.cells
}

// killMatrix has a row for each mutant and a column for each seed.
type killMatrix struct {
	*auditor
	rows    []*mutant
	columns []*plan.Seed
	// right is the right program's outcome for each column.
	right []search.Outcome
	cells [][]bool
}

// fillBoardMutants simulates the mutants that change boards, from the seeds of one setting.
func (k *killMatrix) fillBoardMutants(s *plan.Setting) {
	type place struct{ row, column int }
	var runs []search.Run
	var places []place
	flush := func() {
		for i, o := range k.Outcomes(s.Setup, runs) {
			at := places[i]
			k.cells[at.row][at.column] = !o.PassesFor(k.right[at.column])
		}
		runs, places = runs[:0], places[:0]
	}
	for row, m := range k.rows {
		if k.Err() != nil {
			return
		}
		lacksInput := k.Table.At(m.entry).Kind == result.KindInput && !s.Like.HasInput()
		if m.entry == 0 || lacksInput {
			continue
		}
		for column, seed := range k.columns {
			if seed.Setting == s {
				runs = append(runs, search.Run{Set: mistake.Set{m.entry}, Start: &seed.Start})
				places = append(places, place{row, column})
			}
		}
		if len(runs) >= maxQueued {
			flush()
		}
	}
	flush()
}

// fillOtherMutants judges the mutants that need only the right boards of one seed.
func (k *killMatrix) fillOtherMutants(column int) {
	seed := k.columns[column]
	var history *statmistake.History
	for row, m := range k.rows {
		switch {
		case k.Err() != nil:
			return
		case m.killedIf != nil:
			k.cells[row][column] = m.killedIf(seed, k.right[column])
		case m.statMistake != nil && slices.Contains(plan.AskedStats(seed.Like), m.statName):
			if history == nil {
				history = statmistake.NewHistory(k.Plan, seed.Setting, search.Run{Start: &seed.Start})
			}
			right := statmistake.Right.Value(history, m.statName)
			k.cells[row][column] = m.statMistake.Value(history, m.statName) != right
		}
	}
}
