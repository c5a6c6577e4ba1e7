package engine

import (
	"errors"
	"fmt"
	"slices"
)

// Update says when the cells of a generation change.
type Update uint8

// The kinds of update.
const (
	// Simultaneous changes all cells at once.
	Simultaneous Update = iota
	// InPlace changes one cell at a time, layer by layer, row by row and from left
	// to right, so that each sees the new states of those before it.
	InPlace
)

// String returns "simultaneous" or "in-place".
func (u Update) String() string { return word(u, "simultaneous", "in-place") }

// Rule says what a cell becomes, from the number of its neighbours that are
// Alive. A dead cell is born if that number is in Born, and a live cell stays
// alive if it is in Survives. Otherwise a live cell dies: at once if there are
// two states, else by passing through the states 2 to States-1, one in each
// generation, whatever its neighbours do.
//
// The zero Rule kills every cell. Conway's is Rule{Born: []int{3}, Survives: []int{2, 3}}.
type Rule struct {
	// Born and Survives may be in any order. They never count the cell itself.
	Born, Survives []int
	// States is from 2 to 256; 0 means 2.
	States int
	// Table, if it is not nil, takes the place of Born and Survives. It names all of the States.
	Table *Table
}

func (r Rule) states() int { return max(r.States, 2) }

func (r Rule) bornOfNothing() bool { return slices.Contains(r.Born, 0) }

// counts returns the least and the greatest count in the rule, with 0 among them.
func (r Rule) counts() (least, greatest int) {
	all := slices.Concat(r.Born, r.Survives, []int{0})
	return slices.Min(all), slices.Max(all)
}

func (r Rule) validate() error {
	switch least, _ := r.counts(); {
	case least < 0:
		return fmt.Errorf("a cell cannot have %d neighbours; use counts of 0 or more", least)
	case r.States < 0 || r.States == 1:
		return fmt.Errorf("a rule needs 2 states or more, not %d", r.States)
	case r.States > maxStates:
		return limitf("%d states are over the limit of %d", r.States, maxStates)
	}
	return nil
}

// Automaton is everything that decides how one board leads to the next.
type Automaton struct {
	Grid          Grid
	Edges         Edges
	Neighbourhood Neighbourhood
	Rule          Rule
	Update        Update
}

// Neighbours returns the distances from a cell to its neighbours, layer by layer
// and row by row. It returns nil for a shape whose range is over the limit.
// Elementary has its left neighbour twice.
func (a Automaton) Neighbours() []Point { return a.Neighbourhood.offsets(a.Grid.Layers > 0) }

// Part names a field of an [Automaton].
type Part string

// The parts of an automaton.
const (
	PartGrid          Part = "grid"
	PartEdges         Part = "edges"
	PartNeighbourhood Part = "neighbourhood"
	PartRule          Part = "rule"
	PartUpdate        Part = "update"
)

// PartError is a fault in one part of an [Automaton], or a conflict between two.
type PartError struct {
	// Part is the part at fault. With is the part that it conflicts with, or ""
	// if it is wrong by itself.
	Part, With Part
	Err        error
}

// Error returns the text of Err, which names both sides of a conflict.
func (e *PartError) Error() string { return e.Err.Error() }

// Unwrap returns Err.
func (e *PartError) Unwrap() error { return e.Err }

// Validate reports, as a [*PartError], the first reason why the automaton cannot
// run. The infinite plane takes no edges but EdgesDead, no InPlace update and no
// birth on 0 neighbours. No count in the rule may exceed the number of neighbours.
func (a Automaton) Validate() error {
	if err := a.Grid.Validate(); err != nil {
		return &PartError{Part: PartGrid, Err: err}
	}
	if err := a.Neighbourhood.validate(); err != nil {
		return &PartError{Part: PartNeighbourhood, Err: err}
	}
	if err := a.Rule.validate(); err != nil {
		return &PartError{Part: PartRule, Err: err}
	}
	switch {
	case a.Edges > EdgesFrame:
		return &PartError{Part: PartEdges, Err: fmt.Errorf("unknown edges %s", a.Edges)}
	case a.Update > InPlace:
		return &PartError{Part: PartUpdate, Err: fmt.Errorf("unknown update %s", a.Update)}
	}
	if err := a.validateElementary(); err != nil {
		return err
	}
	if part, err := a.againstGrid(); err != nil {
		return &PartError{Part: part, With: PartGrid, Err: err}
	}
	if err := a.againstFrame(); err != nil {
		return err
	}
	if err := a.validateTable(); err != nil {
		return err
	}
	if _, greatest := a.Rule.counts(); greatest > len(a.Neighbours()) {
		return &PartError{Part: PartRule, With: PartNeighbourhood, Err: fmt.Errorf(
			"the rule counts %d neighbours, but the %s neighbourhood has only %d; change one of them",
			greatest, a.Neighbourhood.Shape, len(a.Neighbours()))}
	}
	if !a.Grid.Infinite && !a.bitSliced() && a.Grid.exceeds(maxGeneralCells, 2*a.Neighbourhood.reach()) {
		return &PartError{Part: PartGrid, Err: limitf(
			"a %s grid, with the neighbourhood's range added left and right, "+
				"is over the limit of %s cells for layers, dying states, a range above 1 or in-place update; "+
				"use a smaller grid",
			a.Grid, commas(maxGeneralCells))}
	}
	return nil
}

// againstGrid finds a part that does not suit the grid.
func (a Automaton) againstGrid() (Part, error) {
	g, n := a.Grid, a.Neighbourhood
	switch {
	case g.Infinite && a.Edges != EdgesDead:
		return PartEdges, fmt.Errorf("an infinite grid has no edges, so they cannot be %q; "+
			"give the grid a size, or leave out the edges", a.Edges)
	case g.Infinite && a.Update == InPlace:
		return PartUpdate, errors.New("in-place update starts from the first row, " +
			"which an infinite grid does not have; give the grid a size")
	case g.Infinite && a.Rule.bornOfNothing():
		return PartRule, errors.New("a rule with birth on 0 neighbours (B0) would fill an infinite grid; " +
			"give the grid a size")
	case g.Layers > 0 && n.Shape == Hex:
		return PartNeighbourhood, fmt.Errorf("a hex neighbourhood is flat, but the %s grid has layers; "+
			"use moore or von-neumann", g)
	case g.Layers > 0 && n.reach() > maxRangeInLayers:
		return PartNeighbourhood, limitf("a range of %d is over the limit of %d for a grid with layers",
			n.reach(), maxRangeInLayers)
	case g.Layers == 0 && slices.ContainsFunc(n.Offsets, func(p Point) bool { return p.Layer != 0 }):
		return PartNeighbourhood, fmt.Errorf("the neighbourhood reaches into other layers, but the %s grid is flat; "+
			"give it layers", g)
	}
	return "", nil
}

// bitSliced reports whether the fast kernels can run the automaton.
func (a Automaton) bitSliced() bool {
	lifeLike := a.Rule.Table == nil && a.Rule.states() == 2 && a.Neighbourhood.reach() == 1
	twoDimensional := a.Grid.Layers == 0 && a.Neighbourhood.Shape != Elementary
	return lifeLike && twoDimensional && a.Update == Simultaneous
}
