package engine

import (
	"maps"
	"slices"
	"testing"
)

var openSpace = Grid{Infinite: true, Layers: 1}

// The figure is the published answer to the example of day 17 of Advent of Code 2020.
func TestTheFlatGliderInOpenSpace(t *testing.T) {
	a := under("Life")
	a.Grid = openSpace
	if got := after(t, a, drawn("bo$2bo$3o"), 6).Board().Population(); got != 112 {
		t.Errorf("it has %d cells after 6 generations, want 112", got)
	}
}

func TestOpenSpaceAgreesWithARoomyBox(t *testing.T) {
	const generations, side = 2, 3
	d := newDice(17)
	shift := Point{generations, generations, generations}
	const roomy = side + 2*generations
	for range 30 {
		a := d.automaton(openSpace, 1, pick(d, 2, 2, 4))
		seed := d.soup(Grid{Rows: side, Columns: side, Layers: side}, a.Rule.States)
		boxed := a
		boxed.Grid = Grid{Rows: roomy, Columns: roomy, Layers: roomy}
		want := history(boxed, seed.moved(shift), generations)[generations].board(t, boxed.Grid)

		got := after(t, a, seed, generations).Board()
		if !maps.Equal(cellsOf(got).moved(shift), cellsOf(want)) {
			t.Fatalf("%+v from %v: got %v", a, seed, cellsOf(got))
		}
		whole := Box{Point{}.minus(shift), Point{roomy - 1, roomy - 1, roomy - 1}.minus(shift)}
		if !must(got.Crop(whole)).Equal(want) || got.PopulationIn(whole) != want.Population() {
			t.Errorf("%+v: the cells in %v are not those of the box", a, whole)
		}
		box, found := got.Bounds()
		if wanted, _ := want.Bounds(); found && (Box{box.Min.plus(shift), box.Max.plus(shift)}) != wanted {
			t.Errorf("%+v: the bounds are %v, want %v less %v", a, box, wanted, shift)
		}
		if must(a.Groups(got)) != must(boxed.Groups(want)) {
			t.Errorf("%+v: the groups are not those of the box", a)
		}
	}
}

func TestTablesInOpenSpaceAgreeWithTheSlowStepper(t *testing.T) {
	const generations, side = 2, 2
	places := everyCell(Grid{Rows: side + 2*generations, Columns: side + 2*generations, Layers: side + 2*generations})
	for i := range places {
		places[i] = places[i].minus(Point{generations, generations, generations})
	}
	d := newDice(18)
	for range 30 {
		a := d.automaton(openSpace, 1, 2)
		d.table(&a)
		seed := d.soup(Grid{Rows: side, Columns: side, Layers: side}, a.Rule.States)
		want := slowTableStep(a, slowTableStep(a, seed, places), places)
		if got := cellsOf(after(t, a, seed, generations).Board()); !maps.Equal(got, want) {
			t.Fatalf("%+v under %s from %v: got %v, want %v", a, a.RuleString(), seed, got, want)
		}
	}
}

// Under Bays's rule 5766, a pattern of Life that is two layers thick behaves as it does in Life.
func TestAGliderFliesThroughOpenSpace(t *testing.T) {
	a := Automaton{Grid: openSpace, Rule: Rule{Born: []int{6}, Survives: []int{5, 6, 7}}}
	seed := drawn("bo$2bo$3o")
	maps.Copy(seed, seed.moved(Point{Layer: -1}))
	fate := must(Classify(t.Context(), a, seed.board(t, openSpace), 20))
	if want := (Fate{Kind: Spaceship, Period: 4, Shift: Point{Row: 1, Column: 1}}); fate != want {
		t.Errorf("got %+v, want %+v", fate, want)
	}
}

func TestOpenSpaceReadsAndWritesRows(t *testing.T) {
	b, at := must(NewBoard(openSpace)), Point{-5, -3, -7}
	if err := b.SetBits(at, 1<<63|0b101); err != nil {
		t.Fatal(err)
	}
	var listed []Point
	for p := range b.Cells() {
		listed = append(listed, p)
	}
	if !slices.Equal(listed, []Point{at, {-5, -1, -7}, {-5, 60, -7}}) || b.Bits(at) != 1<<63|0b101 {
		t.Errorf("the cells are %v, and the bits %b", listed, b.Bits(at))
	}
}

func TestOpenSpaceKeepsToItsMemory(t *testing.T) {
	a := Automaton{Grid: openSpace, Neighbourhood: Neighbourhood{Range: 50}, Rule: Rule{Born: []int{1}}}
	s := after(t, a, cells{{}: Alive, {Layer: 1000}: Alive}, 0)
	wantLimit(t, s.Advance(t.Context(), 1), "128 MiB")
}
