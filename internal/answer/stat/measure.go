package stat

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
)

// Subject is what statistics are measured on.
type Subject struct {
	Automaton  engine.Automaton
	Generation int64
	Board      *engine.Board
	// Previous is the board one generation earlier. Only births and deaths read
	// it; without it they are 0.
	Previous *engine.Board
	// Fate is what the run shows the pattern to be. Only the kinds for which
	// OfRun is true read it.
	Fate engine.Fate
}

// entry defines one kind of statistic. A new kind is one more entry in table.
type entry struct {
	kind    Kind
	doc     string
	measure func(s Subject, index int) (Value, error)
}

var table = []entry{
	{Population, "the number of live cells", func(s Subject, _ int) (Value, error) {
		return Int(s.Board.Population()), nil
	}},
	{Count, "the number of cells that are", func(s Subject, state int) (Value, error) {
		var n int64
		for _, found := range s.Board.Cells() {
			if int(found) == state {
				n++
			}
		}
		if g := s.Board.Grid(); engine.State(state) == engine.Dead {
			n = int64(g.Rows*g.Columns*max(g.Layers, 1)) - s.Automaton.Rule.Live(s.Board).Population()
		}
		return Int(n), nil
	}},
	{Row, "the number of live cells in row", slice(func(p *engine.Point) *int { return &p.Row })},
	{Column, "the number of live cells in column", slice(func(p *engine.Point) *int { return &p.Column })},
	{Layer, "the number of live cells in layer", slice(func(p *engine.Point) *int { return &p.Layer })},
	{Percent, "the percentage of cells that are alive", func(s Subject, _ int) (Value, error) {
		g := s.Board.Grid()
		return Decimal(100 * float64(s.Board.Population()) / float64(g.Rows*g.Columns*max(g.Layers, 1))), nil
	}},
	{Births, "the number of cells born since the generation before", func(s Subject, _ int) (Value, error) {
		births, _ := s.changes()
		return Int(births), nil
	}},
	{Deaths, "the number of cells that died since the generation before", func(s Subject, _ int) (Value, error) {
		_, deaths := s.changes()
		return Int(deaths), nil
	}},
	{Groups, "the number of connected groups of live cells", func(s Subject, _ int) (Value, error) {
		n, err := s.Automaton.Groups(s.Board)
		return Int(n), err
	}},
	{Width, "the width of the smallest box around the cells", extent(func(p engine.Point) int { return p.Column })},
	{Height, "the height of the smallest box around the cells", extent(func(p engine.Point) int { return p.Row })},
	{Generation, "the number of the generation", func(s Subject, _ int) (Value, error) {
		return Int(s.Generation), nil
	}},
	{Pattern, "what the pattern is: extinct, still life, oscillator, spaceship or none", ofFate(func(s Subject) Value {
		return Value(s.Fate.Kind.String())
	})},
	{Period, "the number of generations after which the pattern repeats", ofFate(func(s Subject) Value {
		return Int(s.Fate.Period)
	})},
	{Shift, "the rows and columns that the pattern moves in one period", ofFate(func(s Subject) Value {
		d := s.Fate.Shift
		if s.Automaton.Grid.Layers > 0 {
			return Value(fmt.Sprintf("%d, %d, %d", d.Row, d.Column, d.Layer))
		}
		return Value(fmt.Sprintf("%d, %d", d.Row, d.Column))
	})},
	{Settles, "the first generation that comes again", ofFate(func(s Subject) Value {
		return Int(s.Fate.Settles)
	})},
}

func (n Name) entry() entry {
	for _, e := range table {
		if e.kind == n.Kind {
			return e
		}
	}
	return entry{measure: func(Subject, int) (Value, error) { return "", fmt.Errorf("unknown statistic %q", n.Kind) }}
}

// Measure returns the statistic's value. Under a rule of named states, all but the background are live.
func (n Name) Measure(s Subject) (Value, error) {
	rule := s.Automaton.Rule
	if n.Kind == Count {
		if rule.Table == nil || !slices.Contains(rule.Table.Names, n.State) {
			return "", fmt.Errorf("the rule has no state %q", n.State)
		}
		return n.entry().measure(s, slices.Index(rule.Table.Names, n.State))
	}
	s.Board = rule.Live(s.Board)
	if s.Previous != nil {
		s.Previous = rule.Live(s.Previous)
	}
	return n.entry().measure(s, n.Index)
}

// Describe says in plain words what the statistic is.
func (n Name) Describe() string {
	if n.Kind == Count {
		return n.entry().doc + " " + n.State
	}
	if n.Kind.Indexed() {
		return fmt.Sprintf("%s %d", n.entry().doc, n.Index)
	}
	return n.entry().doc
}

// Check reports whether the statistic means anything on a grid.
func (n Name) Check(g engine.Grid) error {
	size := map[Kind]int{Row: g.Rows, Column: g.Columns, Layer: g.Layers}[n.Kind]
	outside := n.Index < 1 || n.Index > size
	switch {
	case n.Kind == Percent && g.Infinite:
		return fmt.Errorf("an infinite grid has no %s; use %s", Percent, Population)
	case n.Kind == Layer && g.Layers == 0:
		return fmt.Errorf("%s needs a grid with layers", n)
	case n.Kind.Indexed() && !g.Infinite && outside:
		return fmt.Errorf("%s is outside the %s grid; use 1 to %d", n, g, size)
	}
	return nil
}

// OfRun reports whether the kind describes the whole run, not one board.
func (k Kind) OfRun() bool { return slices.Contains([]Kind{Pattern, Period, Shift, Settles}, k) }

// OfStep reports whether the kind compares a board with the one before.
func (k Kind) OfStep() bool { return k == Births || k == Deaths }

func (s Subject) changes() (births, deaths int64) {
	if s.Previous == nil {
		return 0, 0
	}
	return s.Board.Changes(s.Previous)
}

// slice measures the live cells in one row, column or layer.
func slice(axis func(*engine.Point) *int) func(Subject, int) (Value, error) {
	return func(s Subject, index int) (Value, error) {
		box, ok := s.Board.Bounds()
		if !ok {
			return Int(0), nil
		}
		*axis(&box.Min), *axis(&box.Max) = index-1, index-1
		return Int(s.Board.PopulationIn(box)), nil
	}
}

// extent measures the box around the live cells along one axis.
func extent(axis func(engine.Point) int) func(Subject, int) (Value, error) {
	return func(s Subject, _ int) (Value, error) {
		box, ok := s.Board.Bounds()
		if !ok {
			return Int(0), nil
		}
		return Int(int64(axis(box.Max) - axis(box.Min) + 1)), nil
	}
}

// ofFate measures something that is None unless the pattern was seen to repeat.
func ofFate(value func(Subject) Value) func(Subject, int) (Value, error) {
	return func(s Subject, _ int) (Value, error) {
		if s.Fate.Kind == engine.NoneFound {
			return None, nil
		}
		return value(s), nil
	}
}
