package answer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

const (
	// maxShown and maxShownCells bound the boards that a case may keep for printing.
	maxShown      = 100_000
	maxShownCells = 1 << 30
	// Past these, a Key has no History.
	maxHistory      = 10_000
	maxHistoryCells = 1 << 26
)

// Compute runs a case. With history, the Key keeps every generation if they fit.
// An error other than the context's is the scenario's fault, and has its place.
func Compute(ctx context.Context, c *scenario.Case, history bool) (*Key, error) {
	key, err := compute(ctx, c, history)
	if err != nil && ctx.Err() == nil {
		err = inCase(c, err)
	}
	return key, err
}

func inCase(c *scenario.Case, err error) error {
	if _, placed := errors.AsType[scenario.Errors](err); placed {
		return err
	}
	return scenario.ErrorAt(c.Position, fmt.Sprintf("case %q: %v", c.Name, err))
}

func compute(ctx context.Context, c *scenario.Case, history bool) (*Key, error) {
	last, ended, err := lastGeneration(ctx, c)
	if err != nil {
		return nil, err
	}
	shown, err := shownGenerations(c, last)
	if err != nil {
		return nil, err
	}
	wanted := wantedStats(c, shown, last)
	history = history && last < maxHistory && (last+1)*keptCells(c) <= maxHistoryCells
	if history {
		for g := range last {
			wanted[g] = append(wanted[g], population)
		}
	}

	st := stepper{Case: c}
	if slices.ContainsFunc(wanted[last], func(n stat.Name) bool { return n.Kind.OfRun() }) {
		// A run that ended as stable shows its repeat one generation on.
		horizon := last
		if ended {
			horizon++
		}
		if st.fate, err = engine.Classify(ctx, c.Automaton, c.Seed.Board, horizon); err != nil {
			return nil, err
		}
	}
	if st.simulation, err = engine.Start(c.Automaton, c.Seed.Board); err != nil {
		return nil, err
	}
	key := &Key{Case: c}
	frames := map[int64]Frame{}
	for _, g := range slices.Sorted(maps.Keys(wanted)) {
		if frames[g], err = st.frame(ctx, g, wanted[g]); err != nil {
			return nil, err
		}
		if history {
			key.History = append(key.History, frames[g])
		}
	}
	key.Final = frames[last]
	for _, g := range shown {
		key.Shown = append(key.Shown, frames[g])
	}
	for _, e := range c.Expect {
		key.Expected = append(key.Expected, frames[expectedGeneration(e, last)])
	}
	return key, nil
}

// lastGeneration finds where the run ends, and whether `until` ended it.
func lastGeneration(ctx context.Context, c *scenario.Case) (last int64, ended bool, err error) {
	if c.Until == (engine.Until{}) {
		return c.Generations, false, nil
	}
	simulation, err := engine.Start(c.Automaton, c.Seed.Board)
	if err != nil {
		return 0, false, err
	}
	ended, err = simulation.AdvanceUntil(ctx, c.Generations, c.Until)
	return simulation.Generation(), ended, err
}

// shownGenerations is never empty: a run that ends before any generation that
// the case lists shows its last.
func shownGenerations(c *scenario.Case, last int64) ([]int64, error) {
	var shown []int64
	switch c.Output.Show {
	case scenario.ShowEach, scenario.ShowAll:
		first := int64(0)
		if c.Output.Show == scenario.ShowEach {
			first = 1
		}
		for g := first; g <= last && len(shown) <= maxShown; g++ {
			shown = append(shown, g)
		}
	case scenario.ShowList:
		reached, _ := slices.BinarySearch(c.Output.List, last+1)
		shown = c.Output.List[:reached]
	case scenario.ShowLast:
	}
	const hint = "show fewer generations, or a smaller window"
	switch n := int64(len(shown)); {
	case n == 0:
		return []int64{last}, nil
	case n > maxShown:
		return nil, fmt.Errorf("output.show is past the limit of %d printed boards; %s", maxShown, hint)
	case n > 1 && n*keptCells(c) > maxShownCells:
		return nil, fmt.Errorf("output.show is past the limit of %d cells in all printed boards; %s", maxShownCells,
			hint)
	}
	return shown, nil
}

// keptCells is the size of one frame, for the limits on memory.
func keptCells(c *scenario.Case) int64 {
	g := c.Automaton.Grid
	cells := int64(g.Rows) * int64(g.Columns) * int64(max(g.Layers, 1))
	if w := c.Output.Window; w != nil {
		cells += int64(w.Max.Row-w.Min.Row+1) * int64(w.Max.Column-w.Min.Column+1)
		if g.Infinite {
			cells *= int64(w.Max.Layer - w.Min.Layer + 1)
		}
	}
	if c.Output.Age || c.Automaton.Rule.States > 2 {
		cells *= 8 // Such a cell takes a byte, not a bit.
	}
	return cells
}

var population = stat.Name{Kind: stat.Population}

// wantedStats has an entry for each generation that is needed.
func wantedStats(c *scenario.Case, shown []int64, last int64) map[int64][]stat.Name {
	wanted := map[int64][]stat.Name{last: {population}}
	for i, g := range shown {
		wanted[g] = append(wanted[g], population)
		for _, s := range c.Output.Stats {
			if s.Each || i == len(shown)-1 {
				wanted[g] = append(wanted[g], s.Of)
			}
		}
	}
	for _, s := range c.Output.Stats {
		wanted[last] = append(wanted[last], s.Of)
	}
	for _, e := range c.Expect {
		names := []stat.Name{population}
		for _, s := range e.Stats {
			names = append(names, s.Name)
		}
		if g := expectedGeneration(e, last); g < last {
			wanted[g] = append(wanted[g], names...)
		}
		wanted[last] = append(wanted[last], names...)
	}
	return wanted
}

func expectedGeneration(e scenario.Expectation, last int64) int64 {
	if e.Final {
		return last
	}
	return e.Generation
}
