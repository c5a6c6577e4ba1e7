package engine

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"
)

// slowState is the state of a cell that may lie beyond an edge.
func slowState(a Automaton, c cells, p Point) State {
	if a.Grid.Infinite || a.Grid.Contains(p) {
		return c[p]
	}
	if a.Edges == EdgesAlive {
		return Alive
	}
	for q, state := range c {
		if slowAlive(a, cells{q: Alive}, p) {
			return state
		}
	}
	return Dead
}

// slowTableStep is the definition of a generation under a table.
func slowTableStep(a Automaton, now cells, places []Point) cells {
	next := maps.Clone(now)
	if a.Update == InPlace {
		now = next
	}
	neighbours := a.Neighbours()
	for _, p := range places {
		counts := map[State]int{}
		for _, d := range neighbours {
			counts[slowState(a, now, p.plus(d))]++
		}
		for _, tr := range a.Rule.Table.Transitions {
			applies := tr.From == now[p]
			for s, allowed := range tr.When {
				applies = applies && slices.Contains(allowed, counts[s])
			}
			if applies {
				next[p] = tr.To
				break
			}
		}
	}
	maps.DeleteFunc(next, func(_ Point, s State) bool { return s == Dead })
	return next
}

// table gives an automaton a random table, keeping each transition that leaves it valid.
func (d dice) table(a *Automaton) {
	states := 2 + d.IntN(4)
	t := &Table{Names: strings.Split("abcde"[:states], "")}
	a.Rule = Rule{States: states, Table: t}
	for range 12 {
		tr := Transition{From: State(d.IntN(states)), To: State(d.IntN(states)), When: map[State][]int{}}
		for range pick(d, 0, 1, 1, 1, 2, 2) {
			tr.When[State(d.IntN(states))] = []int{d.IntN(3), d.IntN(len(a.Neighbours()) + 1)}
		}
		t.Transitions = append(t.Transitions, tr)
		if a.Validate() != nil {
			t.Transitions = t.Transitions[:len(t.Transitions)-1]
		}
	}
}

func TestTablesAgreeWithTheSlowStepper(t *testing.T) {
	const generations = 3
	d := newDice(16)
	for range 200 {
		size := Grid{Rows: 1 + d.IntN(6), Columns: 1 + d.IntN(6), Layers: pick(d, 0, 0, 0, 0, 2)}
		g, reach := size, pick(d, 1, 1, 2)
		places := everyCell(g)
		if size.Layers > 0 {
			reach = 1
		} else if d.IntN(4) == 0 {
			// The seed lies at the corner of four tiles, and these are all the cells that it can reach.
			margin := generations * reach
			g, places = plane, everyCell(Grid{Rows: size.Rows + 2*margin, Columns: size.Columns + 2*margin})
			for i := range places {
				places[i] = places[i].minus(Point{Row: margin, Column: margin})
			}
		}
		a := d.automaton(g, reach, 2)
		if !g.Infinite {
			a.Update = pick(d, Simultaneous, Simultaneous, InPlace)
		}
		d.table(&a)
		seed := d.soup(size, a.Rule.States)
		want := seed
		for range generations {
			want = slowTableStep(a, want, places)
		}
		if got := cellsOf(after(t, a, seed, generations).Board()); !maps.Equal(got, want) {
			t.Fatalf("%+v under %s from %v: got %v, want %v", a, a.RuleString(), seed, got, want)
		}
		if a.Update == Simultaneous {
			checkExplanations(t, a, seed, places)
		}
	}
}

func checkExplanations(t *testing.T, a Automaton, seed cells, places []Point) {
	t.Helper()
	board, next := seed.board(t, a.Grid), slowTableStep(a, seed, places)
	for _, p := range places {
		state := seed[p]
		if _, i := a.Explain(board, p); i >= 0 {
			state = a.Rule.Table.Transitions[i].To
		}
		if state != next[p] {
			t.Fatalf("%s: the cell at %v is explained as %d, but becomes %d", a.RuleString(), p, state, next[p])
		}
	}
}

func TestTransitionsThatCannotApply(t *testing.T) {
	type when = map[State][]int
	for _, test := range []struct {
		why   string
		whens []when
		want  string
	}{
		{"after one that always applies", []when{nil, {1: {1}}}, "transition 2 can never apply, as earlier"},
		{"two share its counts", []when{{1: {1}}, {1: {2}}, {1: {1, 2}}}, "transition 3 can never apply, as earlier"},
		{"8 of one state leave 0 of another", []when{{2: {0}}, {1: {8}}}, "transition 2 can never apply, as earlier"},
		{"too many together", []when{{1: {5}, 2: {4}}}, "transition 1 can never apply, as a cell's 8"},
		{"too few together", []when{{0: {1}, 1: {1}, 2: {1}}}, "transition 1 can never apply, as a cell's 8"},
		{"no counts", []when{{1: {}}}, "transition 1 can never apply"},
		{"too many", []when{{1: {9}}}, "transition 1 counts 9 neighbours"},
		{"no such state", []when{{3: {1}}}, "transition 1 has the state 3"},
		{"one count is left", []when{{1: {1}}, {1: {1, 2}}, nil}, ""},
	} {
		table := &Table{Names: []string{"a", "b", "c"}}
		for _, w := range test.whens {
			table.Transitions = append(table.Transitions, Transition{From: 1, To: 2, When: w})
		}
		err := Automaton{Grid: plane, Rule: Rule{States: 3, Table: table}}.Validate()
		_, placed := errors.AsType[*TransitionError](err)
		if placed != (test.want != "") || err != nil && !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.why, err, test.want)
		}
	}
}

func TestTheBackgroundOfThePlaneStays(t *testing.T) {
	table := &Table{Names: []string{"a", "b"}, Transitions: []Transition{{To: 1, When: map[State][]int{1: {0}}}}}
	err := Automaton{Grid: plane, Rule: Rule{Table: table}}.Validate()
	if err == nil || !strings.Contains(err.Error(), "would fill an infinite grid") {
		t.Errorf("got %v", err)
	}
}

func TestWireworldRingHasThePeriodOfItsLength(t *testing.T) {
	a := under("wireworld")
	ring := cells{{0, 1, 0}: 2, {0, 2, 0}: 1, {1, 3, 0}: 3, {2, 2, 0}: 3, {2, 1, 0}: 3, {1, 0, 0}: 3}.board(t, plane)
	if fate := must(Classify(t.Context(), a, ring, 100)); fate != (Fate{Kind: Oscillator, Period: 6}) {
		t.Errorf("got %+v", fate)
	}
	if name, live := a.RuleString(), a.Rule.Live(ring).Population(); name != "WireWorld" || live != 6 {
		t.Errorf("the rule is %q, and %d cells are live", name, live)
	}
}

func TestATreeOfNamedStatesIsCountedOrRefusedAtOnce(t *testing.T) {
	const wire = 3
	filled := func(level int) *Board {
		squares := []Square{{Level: 1, Quarters: [4]int{wire, wire, wire, 0}}}
		for n := 1; n < level; n++ {
			squares = append(squares, Square{Level: n + 1, Quarters: [4]int{n, n, n, n}})
		}
		return must(NewTreeBoard(squares))
	}
	a, small := under("WireWorld"), filled(8)
	if got, want := a.Rule.Live(small).Population(), int64(256*256*3/4); got != want || small.Get(Point{}) != wire {
		t.Errorf("%d cells are live, want %d; the first is in state %d", got, want, small.Get(Point{}))
	}
	_, err := Start(a, filled(25))
	wantLimit(t, err, "128 MiB")
}
