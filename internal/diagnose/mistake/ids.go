package mistake

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// The ids of the mistakes that are not in a Table, because they do not change how a board is stepped.
const (
	WrongStart          result.MistakeID = "input/wrong-start"
	StatNotPrinted      result.MistakeID = "stats/not-printed"
	StatSwapped         result.MistakeID = "stats/swapped"
	StatWrongLine       result.MistakeID = "stats/wrong-row-or-column"
	StatOtherGeneration result.MistakeID = "stats/other-generation"
	StatNeverReset      result.MistakeID = "stats/never-reset"
	StatDeadCells       result.MistakeID = "stats/dead-cells"
	StatEdgeLeftOut     result.MistakeID = "stats/edge-left-out"
)

// IDs lists the kinds of mistake and then the ids. An id that holds an assignment's
// numbers is given as it is for Life with eight neighbours.
func IDs() []result.MistakeID {
	var ids []result.MistakeID
	for _, kind := range result.MistakeKinds() {
		ids = append(ids, result.MistakeID(kind))
	}
	ids = append(ids, result.HardCoded, result.NotRead, WrongStart, StatNotPrinted, StatSwapped,
		StatWrongLine, StatOtherGeneration, StatNeverReset, StatDeadCells, StatEdgeLeftOut)
	return append(ids, tableIDs()...)
}

// tableIDs lists, sorted, the ids in the table of an assignment that has room for every mistake.
func tableIDs() []result.MistakeID {
	life := model.Correct(engine.Automaton{
		Grid: engine.Grid{Rows: 20, Columns: 20},
		Rule: engine.Rule{Born: []int{3}, Survives: []int{2, 3}},
	}, 20)
	// Some mistakes need an oblong grid, wrapped edges or updates in place.
	unlikeLife := model.Correct(engine.Automaton{
		Grid:   engine.Grid{Rows: 20, Columns: 30},
		Edges:  engine.EdgesWrap,
		Update: engine.InPlace,
		Rule:   engine.Rule{Born: []int{2}},
	}, 10)
	ids := []result.MistakeID{"update/by-column"}
	t := NewTable(Assignment{Programs: []*model.Program{&life, &unlikeLife}, Input: true, List: true, Counted: true})
	for _, i := range slices.Concat(t.Indexes(), t.Corners()) {
		ids = append(ids, t.At(i).ID)
	}
	row := NewTable(Assignment{Programs: []*model.Program{&life}, Elementary: true})
	framed := life
	framed.Cleared = model.AllSides
	for _, other := range []*Table{row, NewTable(Assignment{Programs: []*model.Program{&framed}})} {
		for _, i := range other.Indexes() {
			ids = append(ids, other.At(i).ID)
		}
	}
	for _, s := range shapes {
		ids = append(ids, result.MistakeID("neighbours/"+s.id))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

const (
	offsetPattern = `((up|down)[2-7]?(-(left|right)[2-7]?)?|(left|right)[2-7]?)`
	countPattern  = `(0|[1-9]\d{0,2})`
	runPattern    = countPattern + `(-to-` + countPattern + `)?`
	countsPattern = `(never|always|(` + runPattern + `-)*(` + runPattern + `|` + countPattern + `-or-more))`
)

var numberedID = lazy.Regexp(`^(` +
	`neighbours/(misses|doubles)-` + offsetPattern +
	`|neighbours/(self|` + offsetPattern + `)-for-` + offsetPattern +
	`|rule/(born|survives|born-` + countsPattern + `-survives)-` + countsPattern +
	`|input/only-first-[1-9]\d*` +
	`)$`)

// Known reports whether id is a kind of mistake, or a mistake's id under some rule and neighbourhood.
func Known(id result.MistakeID) bool {
	return slices.Contains(IDs(), id) || numberedID().MatchString(string(id))
}
