package plan

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// The limits of the model: the cells of a grid, and the work of one run, which
// for eight neighbours is cells times generations.
const (
	maxCells   = 1 << 16
	maxRunWork = 4_000_000
)

// Setting is all that some cases have in common but their starts.
type Setting struct {
	*search.Setup
	// Like is the first of those cases, or the first visible one.
	Like *scenario.Case
}

// outsideModel says why a case is outside the model, or "".
func outsideModel(c *scenario.Case) string {
	a := c.Automaton
	switch {
	case a.Grid.Infinite:
		return "the grid is infinite"
	case a.Grid.Layers > 0:
		return "the grid has layers"
	case a.Rule.Table != nil:
		return "the rule has named states"
	case a.Rule.States > 2:
		return "the rule has more than two states"
	case c.Output.Age:
		return "cells are printed as their age"
	case int64(a.Grid.Rows)*int64(a.Grid.Columns) > maxCells:
		return fmt.Sprintf("the grid is past the limit of %d cells", maxCells)
	}
	last, _ := shownGenerations(c)
	switch p := model.Correct(a, int(min(last, maxRunWork))); {
	case p.Reach > model.MaxReach:
		return fmt.Sprintf("the neighbourhood is past the limit of range %d", model.MaxReach)
	case p.Work() > maxRunWork:
		return fmt.Sprintf("a run is past the limit of %d steps of a cell", maxRunWork)
	}
	return ""
}

// shownGenerations returns the last generation that is printed, unless the run
// ends sooner, and the listed ones before it.
func shownGenerations(c *scenario.Case) (last int64, listed []int64) {
	n, _ := slices.BinarySearch(c.Output.List, c.Generations+1)
	if c.Output.Show != scenario.ShowList || n == 0 {
		return c.Generations, nil
	}
	return c.Output.List[n-1], c.Output.List[:n-1]
}

// NewSetup returns what a case asks for, without its start.
func NewSetup(c *scenario.Case) *search.Setup {
	last, listed := shownGenerations(c)
	s := &search.Setup{Right: model.Correct(c.Automaton, int(last)), Until: c.Until}
	for _, g := range listed {
		s.Earlier = append(s.Earlier, int(g))
	}
	for g := range int(last) {
		if c.Output.Show == scenario.ShowAll || c.Output.Show == scenario.ShowEach && g > 0 {
			s.Earlier = append(s.Earlier, g)
		}
	}
	w := Window(c)
	s.View = s.Right.BitsOf(CellsWhere(&s.Right, func(p engine.Point) bool {
		inRows := p.Row >= w.Min.Row && p.Row <= w.Max.Row
		return inRows && p.Column >= w.Min.Column && p.Column <= w.Max.Column
	}))
	return s
}

// Window returns the part of the grid that a case prints.
func Window(c *scenario.Case) engine.Box {
	if w := c.Output.Window; w != nil {
		return *w
	}
	return engine.Box{Max: engine.Point{Row: c.Automaton.Grid.Rows - 1, Column: c.Automaton.Grid.Columns - 1}}
}

// PlacePicture puts a printed picture in its place on the grid.
func (s *Setting) PlacePicture(picture *engine.Board) model.Bits {
	origin := Window(s.Like).Min
	var cells []engine.Point
	for p := range picture.Cells() {
		cells = append(cells, engine.Point{Row: origin.Row + p.Row, Column: origin.Column + p.Column})
	}
	return s.Right.BitsOf(cells)
}

// BoardOf turns a model's board into the engine's.
func (s *Setting) BoardOf(b model.Bits) (*engine.Board, error) {
	board, err := engine.NewBoard(s.Like.Automaton.Grid)
	if err != nil {
		return nil, err
	}
	for _, c := range s.Right.CellsOf(b) {
		if err := board.Set(c, engine.Alive); err != nil {
			return nil, err
		}
	}
	return board, nil
}

// EndDifferently reports whether two outcomes end on boards that look different.
func (s *Setting) EndDifferently(a, b search.Outcome) bool {
	return a.Last.Hash(s.View) != b.Last.Hash(s.View)
}

// AskedStats lists the statistics that a case asks for.
func AskedStats(c *scenario.Case) []stat.Name {
	var names []stat.Name
	for _, s := range c.Output.Stats {
		names = append(names, s.Of)
	}
	return names
}
