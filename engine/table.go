package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
	"github.com/lifecheck/lifecheck/engine/internal/table"
)

// Table is a rule of named states, such as Wireworld.
type Table struct {
	// Names has a name for each state. The first, Dead, is the background: it fills
	// the infinite plane and lies beyond dead edges. The second lies beyond alive edges.
	Names []string
	// Transitions are tried in order, and the first that applies to a cell wins. If
	// none does, the cell stays as it is.
	Transitions []Transition
}

// Transition changes a cell from one state to another.
type Transition struct {
	From, To State
	// When lists, for some states, how many neighbours may be in that state. All of
	// its entries must hold, so a transition without any always applies.
	When map[State][]int
}

func wireworld() Rule {
	const head, tail, wire = 1, 2, 3
	return Rule{States: 4, Table: &Table{
		Names: []string{"empty", "head", "tail", "wire"},
		Transitions: []Transition{
			{From: head, To: tail},
			{From: tail, To: wire},
			{From: wire, To: head, When: map[State][]int{head: {1, 2}}},
		},
	}}
}

// wireworldName is spelt as in Golly, whose states are in the same order.
const wireworldName = "WireWorld"

// applying returns the index of the transition for a cell that has counts[s]
// neighbours in each state s, or -1.
func (t *Table) applying(state State, counts []int) int {
	return slices.IndexFunc(t.Transitions, func(tr Transition) bool {
		for s, allowed := range tr.When {
			if !slices.Contains(allowed, counts[s]) {
				return false
			}
		}
		return tr.From == state
	})
}

// fillsSpace reports whether the background changes where there is nothing else.
func (t *Table) fillsSpace(neighbours int) bool {
	counts := make([]int, len(t.Names))
	counts[Dead] = neighbours
	i := t.applying(Dead, counts)
	return i >= 0 && t.Transitions[i].To != Dead
}

// Explain says why a cell of a board changes as it does under a [Table], when all
// cells change at once. It returns how many of the cell's neighbours are in each
// state, and the index of the transition that applies, or -1 if none does. The
// automaton must be valid and have a table, and the board only that table's states.
func (a Automaton) Explain(b *Board, p Point) (neighbours []int, transition int) {
	neighbours = make([]int, a.Rule.states())
	edges, g := a.Edges.raster(), a.Grid
	for _, d := range a.Neighbours() {
		q := p.plus(d)
		if !g.Infinite {
			q = Point{edges.Source(q.Row, g.Rows), edges.Source(q.Column, g.Columns), edges.Source(q.Layer, g.depth())}
		}
		if a.Edges == EdgesAlive && !g.Contains(q) {
			neighbours[Alive]++
		} else {
			neighbours[b.Get(q)]++
		}
	}
	return neighbours, a.Rule.Table.applying(b.Get(p), neighbours)
}

// Live returns a board whose Alive cells are the population of b under the rule.
// For a [Table] those are all but the background. For any other rule it is b itself.
func (r Rule) Live(b *Board) *Board {
	if r.Table == nil {
		return b
	}
	live := b.Clone()
	if b.plane != nil {
		b.plane.Walk(quad.Everywhere, func(tile *raster.Raster, top, left int) bool {
			live.plane.Edit(top, left, func(own *raster.Raster) {
				for i := range quad.TileSize * quad.TileSize {
					row, column := i/quad.TileSize, i%quad.TileSize
					own.Set(row, column, min(tile.Get(row, column), uint8(Alive)))
				}
			})
			return true
		})
		return live
	}
	for p := range b.Cells() {
		_ = live.Set(p, Alive) // The cell is on the board already, so there is room for it.
	}
	return live
}

// text spells the table on one line, or gives its name if it has one.
func (t *Table) text() string {
	if text := t.spelt(); text != wireworld().Table.spelt() {
		return text
	}
	return wireworldName
}

func (t *Table) spelt() string {
	name := func(s State) string {
		if int(s) < len(t.Names) {
			return t.Names[s]
		}
		return fmt.Sprint(int(s))
	}
	parts := []string{strings.Join(t.Names, "/")}
	for _, tr := range t.Transitions {
		part := name(tr.From) + ">" + name(tr.To)
		for _, s := range slices.Sorted(maps.Keys(tr.When)) {
			part += fmt.Sprintf("[%s=%s]", name(s), spanList(spans(ordered(tr.When[s]))))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ";")
}

// compile returns the table as its stepper takes it, and the work of one cell.
func (t *Table) compile(neighbours []Point) (rule *table.Rule, work int64) {
	rule = &table.Rule{From: make([][]table.Transition, len(t.Names))}
	for _, p := range neighbours {
		rule.Neighbours = append(rule.Neighbours, table.Offset(p))
	}
	lookups := len(neighbours)
	for _, tr := range t.Transitions {
		compiled := table.Transition{To: uint8(tr.To)}
		for s, counts := range tr.When {
			allowed := make([]bool, len(neighbours)+1)
			for _, n := range counts {
				allowed[n] = true
			}
			compiled.When = append(compiled.When, table.Condition{State: uint8(s), Counts: allowed})
		}
		rule.From[tr.From] = append(rule.From[tr.From], compiled)
		lookups += len(tr.When)
	}
	return rule, cellWork + lookupWork*int64(lookups)
}
