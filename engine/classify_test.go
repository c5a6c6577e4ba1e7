package engine

import (
	"context"
	"errors"
	"maps"
	"testing"
)

func fate(t *testing.T, a Automaton, seed cells, generations int64) Fate {
	t.Helper()
	f, err := Classify(t.Context(), a, seed.board(t, a.Grid), generations)
	if err != nil {
		t.Fatalf("%+v: %v", a, err)
	}
	return f
}

// slowRepeats reports whether a shift, round the torus if there is one, carries
// one board on to another.
func slowRepeats(a Automaton, from, to cells, shift Point) bool {
	moved := cells{}
	for p, state := range from.moved(shift) {
		if g := a.Grid; a.Edges == EdgesWrap {
			p = Point{(p.Row + 9*g.Rows) % g.Rows, (p.Column + 9*g.Columns) % g.Columns,
				(p.Layer + 9*g.depth()) % g.depth()}
		}
		moved[p] = state
	}
	return maps.Equal(moved, to)
}

// slowFate tries every pair of boards and every shift. Its Shift is one of the
// shortest. The boards go one generation past the end of the run.
func slowFate(a Automaton, boards []cells) Fate {
	end := len(boards) - 2
	shifts := []Point{{}}
	if a.Edges == EdgesWrap && a.Update == Simultaneous {
		shifts = append(shifts, Automaton{Grid: a.Grid, Neighbourhood: Neighbourhood{Range: 2}}.Neighbours()...)
	}
	for again := 1; again <= end+1; again++ {
		for first := again - 1; first >= 0; first-- {
			var f Fate
			for _, shift := range shifts {
				if again > end && (first < end || shift != Point{}) || shift.length() > again-first ||
					len(boards[first]) != len(boards[again]) {
					continue
				}
				if slowRepeats(a, boards[first], boards[again], shift) &&
					(f == Fate{} || steps(shift) < steps(f.Shift)) {
					f = Fate{Kind: Oscillator, Period: int64(again - first), Shift: shift, Settles: int64(first)}
				}
			}
			switch {
			case f == Fate{}:
				continue
			case f.Shift != Point{}:
				f.Kind = Spaceship
			case f.Period == 1 && len(boards[first]) == 0:
				f.Kind = Extinct
			case f.Period == 1:
				f.Kind = StillLife
			}
			return f
		}
	}
	return Fate{}
}

func steps(p Point) int { return abs(p.Row) + abs(p.Column) + abs(p.Layer) }

func TestClassifyAgreesWithComparingEveryPair(t *testing.T) {
	d, kinds := newDice(9), map[Kind]int{}
	for range 1500 {
		a, seed := d.tiny()
		n := d.IntN(16)
		boards := history(a, seed, n+1)
		got, want := fate(t, a, seed, int64(n)), slowFate(a, boards)
		kinds[got.Kind]++
		if got.Kind == Spaceship && slowRepeats(a, boards[got.Settles], boards[got.Settles+got.Period], got.Shift) {
			inOpenRoom := a.Edges != EdgesWrap && want.Kind == NoneFound
			if inOpenRoom {
				continue
			}
			if steps(got.Shift) == steps(want.Shift) {
				want.Shift = got.Shift
			}
		}
		if got != want {
			t.Fatalf("%+v from %v for %d: %+v, want %+v", a, seed, n, got, want)
		}
	}
	for kind := range Spaceship + 1 {
		if kinds[kind] < 10 {
			t.Errorf("only %d cases of %s", kinds[kind], kind)
		}
	}
}

func TestClassify(t *testing.T) {
	const southEast, preBlock = "bo$2bo$3o!", "2o$o!"
	flying := Fate{Kind: Spaceship, Period: 4, Shift: Point{Row: 1, Column: 1}}
	for _, test := range []struct {
		name, rule, rle string
		generations     int64
		want            Fate
	}{
		{"an empty board", "Life", "", 0, Fate{Kind: Extinct, Period: 1}},
		{"diehard, on its last generation", "Life", diehard, 130, Fate{Kind: Extinct, Period: 1, Settles: 130}},
		{"diehard, a generation before", "Life", diehard, 129, Fate{}},
		{"a last board that equals the next", "Life:P9", preBlock, 1, Fate{Kind: StillLife, Period: 1, Settles: 1}},
		{"the pi-heptomino", "Life", "3o$obo$obo!", 5000, Fate{Kind: Oscillator, Period: 2, Settles: 173}},
		{"the R-pentomino's gliders fly apart", "Life", rPentomino, 1e6, Fate{}},
		{"a gun", "Life", gosperGun, 1e9, Fate{}},
		{"a gun, briefly", "Life", gosperGun, 300, Fate{}},
		{"an empty board that flashes", "B0/S:T4", "", 2, Fate{Kind: Oscillator, Period: 2}},
		{"a glider that crosses the seam", "Life:T5", southEast, 1e9, flying},
		{"a glider that leaves a corner", "Life:P20", southEast, 4, flying},
		{"a glider on its way", "Life:P20", southEast, 50, flying},
		{"a glider and a block on a torus", "Life:T20", "bo$2bo$3o$13b2o$13b2o!", 80,
			Fate{Kind: Oscillator, Period: 80}},
		{"blinkers cannot swap places faster than light", "Life:T12,6", "7bo$3o4bo$7bo!", 9,
			Fate{Kind: Oscillator, Period: 2}},
	} {
		if got := fate(t, under(test.rule), drawn(test.rle), test.generations); got != test.want {
			t.Errorf("%s: %+v, want %+v", test.name, got, test.want)
		}
	}
}

func TestAShipWithDyingCells(t *testing.T) {
	seed := cells{{Row: 5, Column: 5}: Alive, {Row: 6, Column: 5}: Alive, {Row: 5, Column: 4}: 2,
		{Row: 6, Column: 4}: 2}
	for _, rule := range []string{"Brian's Brain", "Brian's Brain:T20", "Brian's Brain:P20"} {
		if got, want := fate(t, under(rule), seed,
			6), (Fate{Kind: Spaceship, Period: 1, Shift: Point{Column: 1}}); got != want {
			t.Errorf("%s: %+v, want %+v", rule, got, want)
		}
	}
}

func TestAShipThatCrashesIsWhatItLeaves(t *testing.T) {
	a, seed := under("Life:P9"), drawn("bo$2bo$3o!")
	want := slowFate(a, history(a, seed, 60))
	if got := fate(t, a, seed, 1e9); got != want || got.Kind != StillLife {
		t.Errorf("%+v, want %+v, a still life", got, want)
	}
}

func TestAShipThatNeedsTheEdgeIsNotInOpenRoom(t *testing.T) {
	// Cells are copied to the right and down. In one row the second copy is lost.
	a := Automaton{Grid: Grid{Rows: 1, Columns: 9}, Rule: Rule{Born: []int{1}}}
	a.Neighbourhood = Neighbourhood{Shape: Listed, Offsets: []Point{{Column: -1}, {Row: -1}}}
	if got := fate(t, a, drawn("o!"), 3); got != (Fate{}) {
		t.Errorf("%+v, want none", got)
	}
}

func TestAShipAcrossLayers(t *testing.T) {
	a := Automaton{Grid: Grid{Rows: 3, Columns: 3, Layers: 9}, Rule: Rule{Born: []int{1}}}
	a.Neighbourhood = Neighbourhood{Shape: Listed, Offsets: []Point{{Layer: -2}}}
	for _, a.Edges = range []Edges{EdgesDead, EdgesWrap} {
		if got, want := fate(t, a, drawn("o!"),
			3), (Fate{Kind: Spaceship, Period: 1, Shift: Point{Layer: 2}}); got != want {
			t.Errorf("%s edges: %+v, want %+v", a.Edges, got, want)
		}
	}
}

func TestClassifyIsBounded(t *testing.T) {
	s := after(t, under("B2/S:T64"), newDice(8).soup(Grid{Rows: 30, Columns: 30}, 2), 0)
	if _, err := s.classify(&fuse{t.Context(), 50}, 1e12); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
	s.meter.limit = 1 << 30
	_, err := s.classify(t.Context(), 1e12)
	wantLimit(t, err, "limit of work")
}
