package mistake

import (
	"regexp"
	"slices"
	"sync"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// IDs lists, sorted, the ids that do not depend on an assignment's numbers, and
// those that do as they are for Life with eight neighbours.
var IDs = sync.OnceValue(func() []result.MistakeID {
	life := engine.Automaton{Grid: engine.Grid{Rows: 20, Columns: 20}, Rule: engine.Rule{Born: []int{3}, Survives: []int{2, 3}}}
	other := engine.Automaton{Grid: engine.Grid{Rows: 20, Columns: 30}, Edges: engine.EdgesWrap, Update: engine.InPlace, Rule: engine.Rule{Born: []int{2}}}
	a, b := model.Correct(life, 20), model.Correct(other, 10)
	ids := []result.MistakeID{"update/by-column"}
	t := NewTable(Assignment{Programs: []*model.Program{&a, &b}, Input: true, List: true, Counted: true})
	for _, i := range slices.Concat(t.Indexes(), t.Corners()) {
		ids = append(ids, t.At(i).ID)
	}
	for _, s := range shapes {
		ids = append(ids, result.MistakeID("neighbours/"+s.id))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
})

const (
	offsetPattern = `((up|down)[2-7]?(-(left|right)[2-7]?)?|(left|right)[2-7]?)`
	countPattern  = `(0|[1-9]\d{0,2})`
	runPattern    = countPattern + `(-to-` + countPattern + `)?`
	countsPattern = `(never|always|(` + runPattern + `-)*(` + runPattern + `|` + countPattern + `-or-more))`
)

var numberedID = regexp.MustCompile(`^(` +
	`neighbours/(misses|doubles)-` + offsetPattern +
	`|neighbours/(self|` + offsetPattern + `)-for-` + offsetPattern +
	`|rule/(born|survives|born-` + countsPattern + `-survives)-` + countsPattern +
	`|input/only-first-[1-9]\d*` +
	`)$`)

// Known reports whether the table of some assignment could hold the id.
func Known(id result.MistakeID) bool {
	return slices.Contains(IDs(), id) || numberedID.MatchString(string(id))
}
