package engine

import (
	"maps"
	"slices"
	"testing"
)

// The figures in this file are published ones, or were measured with Golly.

const (
	glider     = "3o$o$bo!"
	rPentomino = "b2o$2o$bo!"
	acorn      = "bo$3bo$2o2b3o!"
	diehard    = "6bo$2o$bo3b3o!"
	gosperGun  = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	replicator = "2b3o$bo2bo$o3bo$o2bo$3o!"
)

func TestMethuselahs(t *testing.T) {
	for _, test := range []struct {
		name, rle                      string
		generation, before, population int64
		width, height                  int
	}{
		{"R-pentomino", rPentomino, 1103, 118, 116, 501, 525},
		{"acorn", acorn, 5206, 635, 633, 2325, 2497},
		{"diehard", diehard, 129, 3, 2, 1, 2},
		{"diehard", diehard, 130, 2, 0, 0, 0},
		{"B-heptomino", "ob2o$3o$bo!", 148, 31, 28, 61, 50},
		{"pi-heptomino", "3o$obo$obo!", 173, 57, 55, 47, 31},
		{"Herschel", "o$obo$3o$2bo!", 128, 27, 24, 50, 61},
		{"century", "2b2o$3o$bo!", 103, 17, 15, 18, 14},
		{"thunderbird", "3o2$bo$bo$bo!", 243, 46, 46, 35, 28},
		{"rabbits", "o3b3o$3o2bo$bo!", 17331, 1746, 1744, 0, 0},
		{"bunnies", "o5bo$2bo3bo$2bo2bobo$bobo!", 17332, 1746, 1744, 0, 0},
		{"Lidka", "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!", 29053, 1625, 1625, 0, 0},
	} {
		s := after(t, under("Life"), drawn(test.rle), test.generation-1)
		before := s.Board().Population()
		must(0, s.Advance(t.Context(), 1))
		if got := s.Board().Population(); before != test.before || got != test.population {
			t.Errorf("%s: %d then %d cells, want %d then %d", test.name, before, got, test.before, test.population)
		}
		box, _ := s.Board().Bounds()
		if size := box.Max.minus(box.Min); test.width != 0 &&
			size != (Point{Row: test.height - 1, Column: test.width - 1}) {
			t.Errorf("%s: bounds %v, want %d wide and %d high", test.name, box, test.width, test.height)
		}
	}
}

func TestPeriodicPatterns(t *testing.T) {
	for _, test := range []struct {
		name, rle   string
		period      int64
		right, down int
	}{
		{"block", "2o$2o!", 1, 0, 0},
		{"beehive", "b2o$o2bo$b2o!", 1, 0, 0},
		{"loaf", "b2o$o2bo$bobo$2bo!", 1, 0, 0},
		{"boat", "2o$obo$bo!", 1, 0, 0},
		{"tub", "bo$obo$bo!", 1, 0, 0},
		{"blinker", "3o!", 2, 0, 0},
		{"toad", "b3o$3o!", 2, 0, 0},
		{"beacon", "2o$o$3bo$2b2o!", 2, 0, 0},
		{"pulsar", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$" +
			"2b3o3b3o!", 3, 0, 0},
		{"mold", "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!", 4, 0, 0},
		{"octagon II", "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!", 5, 0, 0},
		{"figure-8", "3o$3o$3o$3b3o$3b3o$3b3o!", 8, 0, 0},
		{"Kok's galaxy", "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!", 8, 0, 0},
		{"pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!", 15, 0, 0},
		{"queen bee shuttle", "9bo$7bobo$6bobo$2o3bo2bo$2o4bobo$7bobo8b2o$9bo8bobo$20bo$20b2o!", 30, 0, 0},
		{"twin bees shuttle",
			"b2o$b2o2$15bo$2o13b2o8b2o$2o14b2o7b2o$11b2o2b2o4$11b2o2b2o$2o14b2o$2o13b2o$15bo2$b2o$b2o!", 46, 0, 0},
		{"glider", glider, 4, -1, -1},
		{"LWSS", "bo2bo$o$o3bo$4o!", 4, -2, 0},
		{"MWSS", "3bo$bo3bo$o$o4bo$5o!", 4, -2, 0},
		{"HWSS", "3b2o$bo4bo$o$o5bo$6o!", 4, -2, 0},
		{"loafer", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!", 7, -1, 0},
		{"copperhead", "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!", 10, 0, -1},
		{"weekender", "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!", 7, 0, -2},
	} {
		want := Fate{Kind: Oscillator, Period: test.period, Shift: Point{Row: test.down, Column: test.right}}
		if test.period == 1 {
			want.Kind = StillLife
		} else if want.Shift != (Point{}) {
			want.Kind = Spaceship
		}
		seed := drawn(test.rle).moved(Point{Row: 20, Column: 20})
		for _, rule := range []string{"Life", "Life:T64", "Life:P64"} {
			if got := fate(t, under(rule), seed, test.period); got != want {
				t.Errorf("%s under %s: %+v, want %+v", test.name, rule, got, want)
			}
			if got := fate(t, under(rule), seed, test.period-1); test.period > 1 && got != (Fate{}) {
				t.Errorf("%s under %s, a generation short: %+v, want none", test.name, rule, got)
			}
		}
		if got := fate(t, under("Life"), seed, maxGenerations); got != want {
			t.Errorf("%s in the longest run: %+v, want %+v", test.name, got, want)
		}
	}
}

func TestPopulations(t *testing.T) {
	for _, test := range []struct {
		rule, rle               string
		generations, population []int64
	}{
		{"Life", gosperGun, []int64{60, 1000, 1e6, 1e9, 1e12}, []int64{46, 213, 166713, 166666713, 166666666713}},
		{"HighLife", replicator, []int64{0, 12, 24, 36, 48, 84}, []int64{12, 24, 24, 48, 24, 96}},
		{"B1357/S1357", "o!", []int64{1, 2, 3, 4, 5, 6, 7, 8}, []int64{8, 8, 24, 8, 64, 24, 112, 8}},
		{"B1/S01234V", "o!", []int64{0, 1, 2, 3, 4, 5, 6, 7}, []int64{1, 5, 9, 21, 25, 37, 49, 85}},
		{"B1/S0123456H", "o!", []int64{0, 1, 2, 3, 4, 5, 6, 7}, []int64{1, 7, 13, 31, 37, 55, 85, 127}},
	} {
		for i, n := range test.generations {
			if got := after(t, under(test.rule), drawn(test.rle), n).Board().Population(); got != test.population[i] {
				t.Errorf("%s at generation %d: %d cells, want %d", test.rule, n, got, test.population[i])
			}
		}
	}
}

func TestTheReplicatorCopiesItself(t *testing.T) {
	want := drawn(replicator).moved(Point{Row: 2, Column: 2})
	maps.Copy(want, drawn(replicator).moved(Point{Row: -2, Column: -2}))
	if got := cellsOf(after(t, under("HighLife"), drawn(replicator), 12).Board()); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Wolfram's rule 90, left XOR right, makes the rows of Pascal's triangle modulo 2.
func TestRule90ByListedOffsets(t *testing.T) {
	a := Automaton{Grid: plane, Rule: Rule{Born: []int{1}, Survives: []int{1}}}
	a.Neighbourhood = Neighbourhood{Shape: Listed, Offsets: []Point{{Column: -1}, {Column: 1}}}
	for n, want := range map[int64]int64{3: 4, 8: 2, 1000: 64, 1<<30 - 1: 1 << 30} {
		if got := after(t, a, drawn("o!"), n).Board().Population(); got != want {
			t.Errorf("row %d has %d odd numbers, want %d", n, got, want)
		}
	}
}

func TestAGliderComesRoundATorus(t *testing.T) {
	for rule, want := range map[string]int{"Life:T8": 32, "Life:T20": 80, "Life:T10,6": 120} {
		s, seed := after(t, under(rule), drawn(glider), 1), drawn(glider)
		for s.Generation() < 200 && !maps.Equal(cellsOf(s.Board()), seed) {
			must(0, s.Advance(t.Context(), 1))
		}
		if s.Generation() != int64(want) {
			t.Errorf("%s: back at generation %d, want %d", rule, s.Generation(), want)
		}
	}
}

func TestAGliderInThreeDimensions(t *testing.T) {
	a := Automaton{Grid: Grid{Rows: 17, Columns: 17, Layers: 15}, Rule: under("Life").Rule}
	if got := after(t, a, drawn("bo$2bo$3o!").moved(Point{7, 7, 7}), 6).Board().Population(); got != 112 {
		t.Errorf("%d cells, want 112", got)
	}
}

func TestTheDiagonals(t *testing.T) {
	want := []int64{89, 172, 168, 328, 160, 312, 312, 592, 144, 280, 296, 512, 312, 512, 536, 864, 208, 288, 304, 384,
		384, 392, 512,
		524, 456, 540, 552, 628, 588, 708, 596, 764, 488, 588, 496, 524, 680, 572, 596, 700, 668, 612, 752,
		588, 604, 724}
	seed := cells{}
	for i := range 45 {
		seed[Point{Row: i, Column: i}], seed[Point{Row: i, Column: 44 - i}] = Alive, Alive
	}
	var got []int64
	for s := after(t, under("B123/S123V:P45"), seed, 0); len(got) < len(want); must(0, s.Advance(t.Context(), 1)) {
		got = append(got, s.Board().Population())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheGunIsMeasuredWithoutListingItsCells(t *testing.T) {
	const n = 1_000_000_000_020 // A whole number of the gun's periods.
	life, gun := under("Life"), drawn(gosperGun)
	early, late := after(t, life, gun, 300).Board(), after(t, life, gun, n).Board()

	// A glider moves one cell in four generations.
	wantBox, _ := early.Bounds()
	wantBox.Max = wantBox.Max.plus(Point{Row: (n - 300) / 4, Column: (n - 300) / 4})
	if box, _ := late.Bounds(); box != wantBox {
		t.Errorf("bounds %v, want %v", box, wantBox)
	}
	window := Box{Max: Point{Row: 40, Column: 60}}
	if !must(late.Crop(window)).Equal(must(early.Crop(window))) ||
		late.PopulationIn(window) != early.PopulationIn(window) {
		t.Error("the gun and its nearest gliders differ from one period to another")
	}
	for p := range late.Cells() {
		if want := (Point{Column: 24}); p != want {
			t.Errorf("the first cell is %v, want %v", p, want)
		}
		break
	}

	s := after(t, life, gun, n-1)
	previous := s.Board()
	must(0, s.Advance(t.Context(), 1))
	if !s.Board().Equal(late) || previous.Equal(late) {
		t.Error("Equal is wrong about the gun")
	}
	// In each generation a glider gains two cells and loses two.
	births, deaths := early.Changes(after(t, life, gun, 299).Board())
	const more = 2 * (n - 300) / 30
	if b, d := late.Changes(previous); b != births+more || d != deaths+more {
		t.Errorf("%d births and %d deaths, want %d and %d", b, d, births+more, deaths+more)
	}

	changed := late.Clone()
	must(0, changed.Set(Point{Row: n / 8}, Alive))
	if changed.Equal(late) || changed.Population() != late.Population()+1 {
		t.Error("a change to a copy is lost, or shows in the original")
	}
	_, err := life.Groups(late)
	wantLimit(t, err, "counting groups")
	_, err = late.Crop(wantBox)
	wantLimit(t, err, "268,435,456")
}

// Each of these was a fault of some published engine.
func TestFaultsOfOtherEngines(t *testing.T) {
	for _, test := range []struct {
		name, rule, seed string
		generations      int64
		want             cells
	}{
		{"nothing survives an empty survival list", "B2/S:P2,3", "$2o!", 1, drawn("2o2$2o!")},
		{"B0 fills an empty board", "B0/S:P3,2", "", 1, drawn("3o$3o!")},
		{"B0 without S8 empties it again", "B0/S:T3,2", "", 2, cells{}},
		{"neighbours at index 0 count", "Life:P3", "bo$2o!", 1, drawn("2o$2o!")},
		{"border cells are computed", "Life:P3", "$3o!", 1, drawn("bo$bo$bo!")},
		{"the end of a row does not touch the start of the next", "Life:P4", "3bo$o2bo!", 1, cells{}},
		{"a torus joins each row to itself", "Life:T5", "2$2o2bo!", 1, drawn("$o$o$o!")},
		{"a cell reached twice counts twice", "B2/S:T2,5", "2$o!", 1, drawn("$bo$bo$bo!")},
		{"a cell can be its own neighbour", "B/S8:T1", "o!", 1, drawn("o!")},
		{"a glider does not vanish", "Life", glider, 1500, drawn(glider).moved(Point{Row: -375, Column: -375})},
		{"not even in the longest run", "Life", glider, maxGenerations,
			drawn(glider).moved(Point{Row: -25e13, Column: -25e13})},
	} {
		if got := cellsOf(after(t, under(test.rule), drawn(test.seed), test.generations).Board()); !maps.Equal(got,
			test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestAHexTorusWithOddSidesIsSymmetric(t *testing.T) {
	a, sees := under("B1/SH:T5,7"), map[Point]cells{}
	for _, p := range everyCell(a.Grid) {
		sees[p] = cellsOf(after(t, a, cells{p: Alive}, 1).Board())
	}
	for p, neighbours := range sees {
		for q := range neighbours {
			if len(neighbours) != 6 || sees[q][p] != Alive {
				t.Fatalf("%v has the neighbours %v, and %v has %v", p, neighbours, q, sees[q])
			}
		}
	}
}
