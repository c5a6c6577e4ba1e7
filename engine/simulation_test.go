package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

// agrees advances by each of some strides, and compares with the slow stepper.
func agrees(t *testing.T, a Automaton, want cells, strides ...int) {
	t.Helper()
	s := after(t, a, want, 0)
	for _, n := range strides {
		if err := s.Advance(t.Context(), int64(n)); err != nil {
			t.Fatal(err)
		}
		want = history(a, want, n)[n]
		if got := s.Board(); !maps.Equal(cellsOf(got), want) || !got.Equal(want.board(t, a.Grid)) {
			t.Fatalf("%+v: generation %d differs from the slow stepper's", a, s.Generation())
		}
		if got := s.population(); got != s.Board().Population() {
			t.Fatalf("%+v: the stepper counts %d cells, and its board %d", a, got, s.Board().Population())
		}
	}
}

func TestKernelsAgreeWithTheSlowStepper(t *testing.T) {
	d := newDice(1)
	for _, columns := range []int{1, 2, 3, 20, 63, 64, 65, 255, 256, 257} {
		for i := range 16 {
			g := Grid{Rows: pick(d, 1, 2, 3, 7), Columns: columns}
			a := d.automaton(g, 1, 2)
			if a.Edges = Edges(i % 4); i < 4 {
				a.Neighbourhood, a.Rule = Neighbourhood{}, under("Life").Rule
			}
			agrees(t, a, d.soup(g, 2), 1, 2)
		}
	}
}

func TestGeneralStepperAgreesWithTheSlowStepper(t *testing.T) {
	d := newDice(2)
	for range 300 {
		g, reach := Grid{Rows: pick(d, 1, 2, 5), Columns: pick(d, 1, 2, 3, 9, 65)}, pick(d, 1, 1, 2, 4)
		if d.IntN(3) == 0 {
			g, reach = Grid{Rows: 1 + d.IntN(4), Columns: 1 + d.IntN(4), Layers: 1 + d.IntN(4)}, pick(d, 1, 1, 2)
		}
		a := d.automaton(g, reach, pick(d, 2, 3, 5, 256))
		a.Update = pick(d, Simultaneous, InPlace)
		agrees(t, a, d.soup(g, a.Rule.States), 1, 2)
	}
}

func TestPlaneAgreesWithTheSlowStepper(t *testing.T) {
	d := newDice(3)
	for range 100 {
		a := d.automaton(plane, pick(d, 1, 1, 2, 3), pick(d, 2, 2, 4))
		at := Point{Row: pick(d, -68, -3, 60, 1<<40), Column: pick(d, -64, -3, 58, -1<<50)}
		agrees(t, a, d.soup(Grid{Rows: 6, Columns: 6}, a.Rule.States).moved(at), 1, 2)
	}
	far := Automaton{Grid: plane, Rule: Rule{Born: []int{1}},
		Neighbourhood: Neighbourhood{Shape: Listed, Offsets: []Point{{Row: 130, Column: -70}, {Column: 1}}}}
	agrees(t, far, drawn("2o$o!"), 1, 2)
}

func TestHashLifeAgreesWithTheSlowStepper(t *testing.T) {
	d := newDice(4)
	for i := range 40 {
		a := d.automaton(plane, 1, 2)
		if i%4 == 0 {
			a = under("Life")
		}
		want := d.soup(Grid{Rows: 8, Columns: 8},
			2).moved(Point{Row: pick(d, -64, -4, 56, 1<<40), Column: pick(d, -64, -4, 56)})
		s := after(t, a, want, 0)
		for _, n := range []int{1 + d.IntN(16), 1 + d.IntN(4)} {
			if err := s.leap(t.Context(), int64(n)); err != nil {
				t.Fatal(err)
			}
			if want = history(a, want, n)[n]; !maps.Equal(cellsOf(s.Board()), want) {
				t.Fatalf("%+v: generation %d differs from the slow stepper's", a, s.Generation())
			}
		}
	}
}

func TestLongLeapsAgreeWithSingleSteps(t *testing.T) {
	d := newDice(5)
	for range 12 {
		a, n := d.automaton(plane, 1, 2), int64(leapGenerations+d.IntN(140))
		seed := d.soup(Grid{Rows: 20, Columns: 20}, 2).moved(Point{Row: 44, Column: -64})
		steps := after(t, a, seed, 0)
		for range n {
			if err := steps.Advance(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
		}
		if !after(t, a, seed, n).Board().Equal(steps.Board()) {
			t.Fatalf("%+v: a leap of %d differs from as many steps", a, n)
		}
	}
}

func TestCyclesAreSkipped(t *testing.T) {
	d := newDice(6)
	const last = 60
	checked := 0
	for range 120 {
		a, seed := d.tiny()
		boards := history(a, seed, last)
		first := slices.IndexFunc(boards, func(c cells) bool { return maps.Equal(c, boards[last]) })
		if first == last {
			continue
		}
		checked++
		n := maxGenerations - d.Int64N(1000)
		s := after(t, a, seed, n)
		if want := boards[int64(first)+(n-int64(first))%int64(last-first)]; s.Generation() != n ||
			!maps.Equal(cellsOf(s.Board()), want) {
			t.Fatalf("%+v: wrong board at generation %d", a, n)
		}
	}
	if checked < 60 {
		t.Errorf("only %d runs repeated", checked)
	}
}

func TestAdvanceUntilStopsOnTheFirstSuchBoard(t *testing.T) {
	d := newDice(7)
	for range 600 {
		a, seed := d.tiny()
		n, u := d.IntN(25), Until{Stable: d.IntN(2) == 0, Extinct: d.IntN(2) == 0}
		boards, want, wantEnded := history(a, seed, n+1), n, false
		for g := n; g >= 0; g-- {
			if u.Extinct && len(boards[g]) == 0 || u.Stable && maps.Equal(boards[g], boards[g+1]) {
				want, wantEnded = g, true
			}
		}
		s := after(t, a, seed, 0)
		ended, err := s.AdvanceUntil(t.Context(), int64(n), u)
		if err != nil || ended != wantEnded || s.Generation() != int64(want) ||
			!maps.Equal(cellsOf(s.Board()), boards[want]) {
			t.Fatalf("%+v %+v for %d: ended %v at %d, %v; want %v at %d",
				a, u, n, ended, s.Generation(), err, wantEnded, want)
		}
	}
}

func TestAdvanceUntilOnLongRuns(t *testing.T) {
	const long = 1_000_000_000
	for _, test := range []struct {
		name, rule, rle string
		want            int64
	}{
		{"diehard vanishes", "Life", diehard, 130},
		{"a gun never stops", "Life", gosperGun, long},
		{"nor does a glider on a torus", "Life:T20", glider, long},
		{"nor a pattern that flashes", "B0/S:T9", "o!", long},
	} {
		s := after(t, under(test.rule), drawn(test.rle), 0)
		ended, err := s.AdvanceUntil(t.Context(), long, Until{Stable: true, Extinct: true})
		if err != nil || s.Generation() != test.want || ended != (test.want < long) {
			t.Errorf("%s: ended %v at %d, %v; want generation %d", test.name, ended, s.Generation(), err, test.want)
		}
	}
}

func TestSimulationKeepsNothingOfItsCaller(t *testing.T) {
	for _, rule := range []string{"Life", "Life:P5", "23/3/3:P5", "23/3/3"} {
		a, blinker := under(rule), drawn("2$b3o!")
		want, seed := slowStep(a, blinker), blinker.board(t, a.Grid)
		s := must(Start(a, seed))
		a.Rule.Born[0] = 1
		err := errors.Join(seed.Set(Point{}, Alive), s.Board().Set(Point{}, Alive), s.Advance(t.Context(), 1))
		first := s.Board()
		if err := errors.Join(err, s.Advance(t.Context(), 3)); err != nil || !maps.Equal(cellsOf(first), want) {
			t.Errorf("%s: generation 1 is %v, %v; want %v", rule, cellsOf(first), err, want)
		}
	}
}

// fuse is a context that ends when it has been looked at a number of times.
type fuse struct {
	context.Context
	looks int
}

func (f *fuse) Err() error {
	if f.looks--; f.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestAdvanceStopsWhenAskedAndCanGoOn(t *testing.T) {
	seed := newDice(8).soup(Grid{Rows: 30, Columns: 30}, 2)
	for _, rule := range []string{"B2/S:T64", "B2/S", "/2/3:T30", "/2/3"} {
		s := after(t, under(rule), seed, 0)
		if err := s.Advance(&fuse{t.Context(), 100}, 1<<40); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s: got %v, want it cancelled", rule, err)
		}
		if err := s.Advance(t.Context(), 70); err != nil ||
			!s.Board().Equal(after(t, under(rule), seed, s.Generation()).Board()) {
			t.Errorf("%s: wrong board at generation %d after an interruption, %v", rule, s.Generation(), err)
		}
	}
}

func wantLimit(t *testing.T, err error, text string) {
	t.Helper()
	if !errors.Is(err, ErrLimit) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want a limit that names %q", err, text)
	}
}

func TestLimitsOfARun(t *testing.T) {
	s := after(t, under("Life"), drawn(glider), 1)
	wantLimit(t, s.Advance(t.Context(), maxGenerations), "1,000,000,000,000,000")
	if err := s.Advance(t.Context(), -1); err == nil || s.Generation() != 1 {
		t.Errorf("going back: %v at generation %d", err, s.Generation())
	}

	for _, rule := range []string{"B2/S:T64", "B2/S", "/2/3"} {
		s = after(t, under(rule), newDice(8).soup(Grid{Rows: 30, Columns: 30}, 2), 0)
		s.meter.limit = 1 << 30
		wantLimit(t, s.Advance(t.Context(), 1<<40), "limit of work")
	}

	filling := after(t, under("B12345678/S012345678"), drawn("o!"), 1<<20)
	if got, side := filling.Board().Population(), int64(1<<21+1); got != side*side {
		t.Errorf("a square that grows at the speed of light has %d cells, want %d", got, side*side)
	}
	wantLimit(t, filling.Advance(t.Context(), 1<<32), "population")

	huge := must(Start(under("23/3/3"), filling.Board()))
	wantLimit(t, huge.Advance(t.Context(), 1), "128 MiB")
}

func TestStartRefusesASeedThatDoesNotSuit(t *testing.T) {
	for want, seed := range map[string]*Board{
		"no board":     nil,
		"board is 3x3": cells{}.board(t, Grid{Rows: 3, Columns: 3}),
		"state 2":      cells{{Row: -100}: 2}.board(t, plane),
	} {
		if _, err := Start(under("Life"), seed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Start(under("/2/3:P2"), cells{{}: 3}.board(t, Grid{Rows: 2, Columns: 2})); err == nil {
		t.Error("state 3 is accepted by a rule of three states")
	}
}

func TestGenerationsAllocateNothing(t *testing.T) {
	for _, test := range []struct{ rule, rle string }{
		{"Life:T20", glider}, {"HighLife:P300", glider}, {"345/2/4:T20", glider}, {"Life", "3o!"}, {"23/3/3", "2o$2o!"},
	} {
		s, ctx := after(t, under(test.rule), drawn(test.rle), 8), t.Context()
		if n := testing.AllocsPerRun(5, func() { must(0, s.Advance(ctx, 10)) }); n != 0 {
			t.Errorf("%s: %v allocations in 10 generations", test.rule, n)
		}
	}
}
