package diagnose

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// The limits of the model: the cells of a grid, and the work of one run, which
// for eight neighbours is cells times generations.
const (
	maxCells   = 1 << 16
	maxRunWork = 4_000_000
)

// setting is all that some cases have in common but their starts.
type setting struct {
	*search.Setup
	// like is the first of those cases, or the first visible one.
	like *scenario.Case
}

// plan is a scenario's cases as the model sees them.
type plan struct {
	*search.Bench
	// settings has those of visible cases first. Texts use the first one's numbers.
	settings []*setting
	of       map[*scenario.Case]*setting
	input    bool
}

// newPlan returns nil, and why, if a case is outside the model.
func newPlan(ctx context.Context, cases []*scenario.Case) (*plan, string) {
	p := &plan{of: map[*scenario.Case]*setting{}}
	var a mistake.Assignment
	for _, c := range visibleFirst(cases) {
		if why := outside(c); why != "" {
			return nil, why
		}
		setup := newSetup(c)
		i := slices.IndexFunc(p.settings, func(s *setting) bool {
			return s.Same(setup) && s.like.HasInput() == c.HasInput() && slices.Equal(asked(s.like), asked(c))
		})
		if i < 0 {
			i = len(p.settings)
			p.settings = append(p.settings, &setting{setup, c})
			a.Programs = append(a.Programs, &setup.Right)
		}
		p.of[c] = p.settings[i]
		if c.HasInput() {
			a.Input, a.List = true, a.List || mayList(c.Program)
			a.Counted = a.Counted || c.Program.InputFormat == pattern.CountedPairs
			if !c.Hidden {
				a.Sizes = append(a.Sizes, int(c.Seed.Board.Population()))
			}
		}
	}
	p.Bench, p.input = search.NewBench(ctx, a), a.Input
	return p, ""
}

func visibleFirst(cases []*scenario.Case) []*scenario.Case {
	var visible, hidden []*scenario.Case
	for _, c := range cases {
		if c.Hidden {
			hidden = append(hidden, c)
		} else {
			visible = append(visible, c)
		}
	}
	return append(visible, hidden...)
}

// mayList reports whether the input may be a list of cells. A template may be anything.
func mayList(p *scenario.Program) bool {
	return p.InputFile == "" || p.InputTemplate != nil ||
		slices.Contains([]pattern.Format{pattern.CountedPairs, pattern.Pairs, pattern.SizedPairs, pattern.Life106}, p.InputFormat)
}

// outside says why a case is outside the model, or "".
func outside(c *scenario.Case) string {
	a := c.Automaton
	switch {
	case a.Grid.Infinite:
		return "the grid is infinite"
	case a.Grid.Layers > 0:
		return "the grid has layers"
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

func newSetup(c *scenario.Case) *search.Setup {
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
	w := window(c)
	s.View = s.Right.BitsOf(cellsWhere(&s.Right, func(p engine.Point) bool {
		return p.Row >= w.Min.Row && p.Row <= w.Max.Row && p.Column >= w.Min.Column && p.Column <= w.Max.Column
	}))
	return s
}

func window(c *scenario.Case) engine.Box {
	if w := c.Output.Window; w != nil {
		return *w
	}
	return engine.Box{Max: engine.Point{Row: c.Automaton.Grid.Rows - 1, Column: c.Automaton.Grid.Columns - 1}}
}

// cellsWhere lists the cells of the grid that meet a condition, row by row.
func cellsWhere(p *model.Program, holds func(engine.Point) bool) []engine.Point {
	var cells []engine.Point
	for row := range p.Rows {
		for column := range p.Columns {
			if c := (engine.Point{Row: row, Column: column}); holds(c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// bitsOf puts a printed picture in its place on the grid.
func (s *setting) bitsOf(picture *engine.Board) model.Bits {
	origin := window(s.like).Min
	var cells []engine.Point
	for p := range picture.Cells() {
		cells = append(cells, engine.Point{Row: origin.Row + p.Row, Column: origin.Column + p.Column})
	}
	return s.Right.BitsOf(cells)
}

func (s *setting) boardOf(b model.Bits) (*engine.Board, error) {
	board, err := engine.NewBoard(s.like.Automaton.Grid)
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

// open lists the settings in which a start of our own reaches the program.
func (p *plan) open() []*setting {
	return slices.DeleteFunc(slices.Clone(p.settings), func(s *setting) bool { return !s.like.HasInput() })
}

// seed is a start of our own.
type seed struct {
	*setting
	model.Start
	style style
}

// outcomes runs one model from many starts.
func (p *plan) outcomes(set mistake.Set, seeds []*seed) []search.Outcome {
	outcomes := make([]search.Outcome, len(seeds))
	for _, s := range p.settings {
		var runs []search.Run
		var places []int
		for i, seed := range seeds {
			if seed.setting == s {
				runs, places = append(runs, search.Run{Set: set, Start: &seed.Start}), append(places, i)
			}
		}
		for k, o := range p.Outcomes(s.Setup, runs) {
			outcomes[places[k]] = o
		}
	}
	return outcomes
}

// runWork is the work of the costliest run.
func (p *plan) runWork() int64 {
	var most int64
	for _, s := range p.settings {
		most = max(most, s.Right.Work())
	}
	return most
}
