package engine

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestAFrameCountsAtTheStartAndIsDeadAfterIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		rule string
		grid Grid
	}{
		{"B3/S23", Grid{Rows: 9, Columns: 70}},
		{"B2/S/3", Grid{Rows: 8, Columns: 7}},
		{"B45/S567", Grid{Rows: 5, Columns: 6, Layers: 4}},
	} {
		a := under(c.rule)
		a.Grid = c.grid
		want, start := cells{}, must(NewBoard(c.grid))
		for _, p := range everyCell(c.grid) {
			if random.IntN(3) == 0 {
				want[p] = Alive
				_ = start.Set(p, Alive)
			}
		}
		framed := a
		framed.Edges = EdgesFrame
		sim := must(Start(framed, start))
		for generation := range 4 {
			want = slowStep(a, want)
			maps.DeleteFunc(want, func(p Point, state State) bool {
				inside := Grid{Rows: c.grid.Rows - 2, Columns: c.grid.Columns - 2, Layers: max(c.grid.Layers-2, 0)}
				return state == Dead || !inside.Contains(p.minus(Point{1, 1, min(c.grid.Layers, 1)}))
			})
			if err := sim.Advance(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
			if got := maps.Collect(sim.Board().Cells()); !maps.Equal(got, want) || generation == 0 && len(want) == 0 {
				t.Fatalf("%s, generation %d: got %v, want %v", c.rule, generation+1, got, want)
			}
		}
	}
}

func TestAFrameNeedsAnInsideAndWholeGenerations(t *testing.T) {
	for _, a := range []Automaton{
		{Grid: Grid{Rows: 2, Columns: 9}},
		{Grid: Grid{Rows: 9, Columns: 9}, Update: InPlace},
	} {
		a.Rule, a.Edges = under("B3/S23").Rule, EdgesFrame
		if a.Validate() == nil {
			t.Errorf("%+v is valid", a)
		}
	}
}
