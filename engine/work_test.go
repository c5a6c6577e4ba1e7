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
