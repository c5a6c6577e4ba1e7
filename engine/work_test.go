package engine

import "testing"

func TestARunTooLongForABoundedGridIsRefusedAtItsStart(t *testing.T) {
	s := after(t, under("B2/S:T64"), newDice(8).soup(Grid{Rows: 30, Columns: 30}, 2), 0)
	const affordable = 1 << 20
	s.meter.limit = affordable * fieldStepper{grid: s.machine.grid}.cost()
	wantLimit(t, s.Advance(t.Context(), affordable+1), "at most 1,048,576 generations")
	if got := s.Generation(); got > affordable/100 {
		t.Errorf("it ran %d generations before it was refused", got)
	}
}

func TestARunTooLongForABoundedGridEndsIfItsBoardSoonRepeats(t *testing.T) {
	// The glider is back every 400 generations.
	glider := drawn("bo$2bo$3o")
	a := under("Life:T100")
	if !after(t, a, glider, 1e15).Board().Equal(glider.board(t, a.Grid)) {
		t.Error("the glider is not back where it started")
	}
}

// affording starts a run whose limit of work is so many generations.
func affording(t *testing.T, a Automaton, seed cells, generations int64) *Simulation {
	t.Helper()
	s := after(t, a, seed, 0)
	s.meter.limit = generations * must(s.machine.load(s.snapshot)).cost()
	return s
}

func TestASearchThatTakesTwoPassesIsRefusedAtItsStart(t *testing.T) {
	const affordable = 1 << 12
	a := under("B2/S:P64")
	a.Edges = EdgesAlive
	soup := newDice(8).soup(Grid{Rows: 30, Columns: 30}, 2)
	for name, search := range map[string]func(*Simulation, int64) error{
		"kind": func(s *Simulation, n int64) error {
			_, err := s.classify(t.Context(), n)
			return err
		},
		"until": func(s *Simulation, n int64) error {
			_, err := s.AdvanceUntil(t.Context(), n, Until{Stable: true, Extinct: true})
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := affording(t, a, soup, affordable)
			wantLimit(t, search(s, affordable/2+1), "at most 2,048 generations")
			if s.meter.spent > s.meter.limit/100 {
				t.Errorf("it did %d of %d units of work before it was refused", s.meter.spent, s.meter.limit)
			}
		})
	}
}

func TestARunThatIsAcceptedIsNotStoppedOnItsWayBack(t *testing.T) {
	// An electron leaves the end of this wire after 200 generations, and its tail one later.
	const length = 200
	a := under("WireWorld")
	a.Grid = Grid{Rows: 1, Columns: length}
	wire := cells{{}: 1}
	for column := 1; column < length; column++ {
		wire[Point{Column: column}] = 3
	}
	s := affording(t, a, wire, length+2)
	if ended, err := s.AdvanceUntil(t.Context(), length+2, Until{Stable: true}); !ended || s.Generation() != length+1 {
		t.Errorf("it ended at generation %d: %v, %v", s.Generation(), ended, err)
	}
	fate, err := affording(t, a, wire, 2*(length+2)).classify(t.Context(), length+2)
	if want := (Fate{Kind: StillLife, Period: 1, Settles: length + 1}); fate != want {
		t.Errorf("got %+v (%v), want %+v", fate, err, want)
	}
}
