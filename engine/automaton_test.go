package engine

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestValidateNamesThePartsAtFault(t *testing.T) {
	flat, cube := Grid{Rows: 9, Columns: 9}, Grid{Rows: 9, Columns: 9, Layers: 9}
	listed := func(offsets ...Point) Neighbourhood { return Neighbourhood{Shape: Listed, Offsets: offsets} }
	for _, test := range []struct {
		a          Automaton
		part, with Part
		limit      bool
		text       string
	}{
		{Automaton{}, PartGrid, "", false, "0x0 grid has no cells"},
		{Automaton{Grid: Grid{Rows: 3, Columns: 3, Layers: -1}}, PartGrid, "", false, "no cells"},
		{Automaton{Grid: Grid{Infinite: true, Layers: 3}}, PartGrid, "", false, "has no size"},
		{Automaton{Grid: Grid{Rows: 16385, Columns: 16384}}, PartGrid, "", true, "268,435,456"},
		{Automaton{Grid: Grid{Rows: math.MaxInt, Columns: math.MaxInt, Layers: math.MaxInt}}, PartGrid, "", true,
			"268,435,456"},
		{Automaton{Grid: Grid{Rows: 1 << 20, Columns: 1, Layers: 5}}, PartGrid, "", true, "whole 64s"},
		{Automaton{Grid: Grid{Rows: 1, Columns: 1<<20 + 1}}, PartGrid, "", true, "1,048,576"},
		{Automaton{Grid: Grid{Rows: 8192, Columns: 8192}, Update: InPlace}, PartGrid, "", true, "33,554,432"},
		{Automaton{Grid: flat, Edges: 9}, PartEdges, "", false, "Edges(9)"},
		{Automaton{Grid: flat, Update: 9}, PartUpdate, "", false, "Update(9)"},
		{Automaton{Grid: flat, Neighbourhood: Neighbourhood{Shape: 9}}, PartNeighbourhood, "", false, "Shape(9)"},
		{Automaton{Grid: flat, Neighbourhood: Neighbourhood{Range: -1}}, PartNeighbourhood, "", false, "negative"},
		{Automaton{Grid: flat, Neighbourhood: Neighbourhood{Range: 501}}, PartNeighbourhood, "", true, "500"},
		{Automaton{Grid: flat, Neighbourhood: listed(Point{Row: math.MinInt})}, PartNeighbourhood, "", true, "500"},
		{Automaton{Grid: flat, Neighbourhood: Neighbourhood{Offsets: []Point{{Row: 1}}}}, PartNeighbourhood, "", false,
			"not both"},
		{Automaton{Grid: flat, Neighbourhood: listed()}, PartNeighbourhood, "", false, "no offsets"},
		{Automaton{Grid: flat, Neighbourhood: listed(Point{})}, PartNeighbourhood, "", false, "the cell itself"},
		{Automaton{Grid: flat, Neighbourhood: listed(Point{Row: 1}, Point{Row: 2}, Point{Row: 1})}, PartNeighbourhood,
			"", false, "[1, 0] is listed twice"},
		{Automaton{Grid: flat, Rule: Rule{Born: []int{-1}}}, PartRule, "", false, "-1 neighbours"},
		{Automaton{Grid: flat, Rule: Rule{States: 1}}, PartRule, "", false, "2 states or more"},
		{Automaton{Grid: flat, Rule: Rule{States: 257}}, PartRule, "", true, "256"},
		{Automaton{Grid: plane, Edges: EdgesWrap}, PartEdges, PartGrid, false, `"wrap"`},
		{Automaton{Grid: plane, Update: InPlace}, PartUpdate, PartGrid, false, "in-place"},
		{Automaton{Grid: plane, Rule: Rule{Born: []int{0}}}, PartRule, PartGrid, false, "B0"},
		{Automaton{Grid: cube, Neighbourhood: Neighbourhood{Shape: Hex}}, PartNeighbourhood, PartGrid, false,
			"9x9x9 grid has layers"},
		{Automaton{Grid: cube, Neighbourhood: Neighbourhood{Range: 51}}, PartNeighbourhood, PartGrid, true, "50"},
		{Automaton{Grid: flat, Neighbourhood: listed(Point{Layer: 1})}, PartNeighbourhood, PartGrid, false, "is flat"},
		{Automaton{Grid: flat, Neighbourhood: Neighbourhood{Shape: VonNeumann}, Rule: Rule{Survives: []int{5}}},
			PartRule, PartNeighbourhood, false, "von-neumann neighbourhood has only 4"},
	} {
		err := test.a.Validate()
		fault, ok := errors.AsType[*PartError](err)
		if !ok || fault.Part != test.part || fault.With != test.with || errors.Is(err, ErrLimit) != test.limit ||
			!strings.Contains(err.Error(), test.text) {
			t.Errorf("%+v: got %#v, want %s with %q saying %q", test.a, err, test.part, test.with, test.text)
		}
	}
	for _, a := range []Automaton{
		{Grid: Grid{Rows: 16384, Columns: 16384}},
		{Grid: cube, Rule: Rule{Born: []int{26}, States: 256}},
		{Grid: plane, Neighbourhood: Neighbourhood{Range: 500}},
	} {
		if err := a.Validate(); err != nil {
			t.Errorf("%+v: %v", a, err)
		}
	}
}

func TestNeighbours(t *testing.T) {
	for _, test := range []struct {
		shape           Shape
		r, layers, want int
	}{
		{Moore, 0, 0, 8}, {Moore, 5, 0, 120}, {Moore, 1, 1, 26}, {Moore, 501, 0, 0},
		{VonNeumann, 1, 0, 4}, {VonNeumann, 3, 0, 24}, {VonNeumann, 1, 5, 6}, {VonNeumann, 2, 5, 24},
		{Hex, 2, 0, 18}, {Hex, 3, 0, 36},
		{Circular, 1, 0, 8}, {Circular, 2, 0, 20}, {Circular, 3, 0, 36}, {Circular, 1, 5, 18},
	} {
		got := Automaton{Grid: Grid{Layers: test.layers},
			Neighbourhood: Neighbourhood{Shape: test.shape, Range: test.r}}.Neighbours()
		if len(got) != test.want || !slices.IsSortedFunc(got, readingOrder) {
			t.Errorf("%+v: %d neighbours, or out of order", test, len(got))
		}
	}
	want := []Point{{-1, -1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}}
	if got := (Automaton{Neighbourhood: Neighbourhood{Shape: Hex}}).Neighbours(); !slices.Equal(got, want) {
		t.Errorf("hex: %v, want %v", got, want)
	}
}

func TestCountsPastSixteenBits(t *testing.T) {
	const r, neighbours = 130, 261*261 - 1
	a := Automaton{Grid: Grid{Rows: 1, Columns: 70000}, Edges: EdgesWrap, Neighbourhood: Neighbourhood{Range: r},
		Rule: Rule{Survives: []int{neighbours}}}
	full := must(NewBoard(a.Grid))
	for column := range a.Grid.Columns {
		must(0, full.Set(Point{Column: column}, Alive))
	}
	s := must(Start(a, full))
	if err := s.Advance(t.Context(), 1); err != nil || !s.Board().Equal(full) {
		t.Errorf("%d cells survive, %v; want all", s.Board().Population(), err)
	}
}
