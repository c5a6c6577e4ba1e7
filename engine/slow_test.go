package engine

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// cells is the tests' own board: the cells that are not dead.
type cells map[Point]State

func cellsOf(b *Board) cells { return maps.Collect(b.Cells()) }

func (c cells) board(t testing.TB, g Grid) *Board {
	t.Helper()
	b := must(NewBoard(g))
	for p, state := range c {
		if err := b.Set(p, state); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func (c cells) moved(by Point) cells {
	out := cells{}
	for p, state := range c {
		out[Point{p.Row + by.Row, p.Column + by.Column, p.Layer + by.Layer}] = state
	}
	return out
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drawn reads the plainest RLE: counts, b, o and $.
func drawn(rle string) cells {
	out := cells{}
	var p Point
	count := 0
	for _, r := range strings.TrimSuffix(rle, "!") {
		if '0' <= r && r <= '9' {
			count = 10*count + int(r-'0')
			continue
		}
		for range max(count, 1) {
			if r == 'o' {
				out[p] = Alive
			}
			if p.Column++; r == '$' {
				p = Point{Row: p.Row + 1}
			}
		}
		count = 0
	}
	return out
}

var plane = Grid{Infinite: true}

// under returns the automaton of a rule string, on the plane unless it says otherwise.
func under(rule string) Automaton {
	n := must(ParseRule(rule))
	a := Automaton{Grid: plane, Edges: n.Edges, Rule: n.Rule}
	if n.Grid != nil {
		a.Grid = *n.Grid
	}
	if n.Neighbourhood != nil {
		a.Neighbourhood = *n.Neighbourhood
	}
	return a
}

// everyCell lists the cells of a bounded grid in reading order.
func everyCell(g Grid) []Point {
	var all []Point
	for layer := range max(g.Layers, 1) {
		for row := range g.Rows {
			for column := range g.Columns {
				all = append(all, Point{row, column, layer})
			}
		}
	}
	return all
}

// slowAlive says whether a cell, perhaps beyond an edge, counts as a neighbour.
func slowAlive(a Automaton, c cells, p Point) bool {
	if a.Grid.Infinite {
		return c[p] == Alive
	}
	sizes := [...]int{a.Grid.Rows, a.Grid.Columns, max(a.Grid.Layers, 1)}
	at := [...]int{p.Row, p.Column, p.Layer}
	for axis, size := range sizes {
		for i := &at[axis]; *i < 0 || *i >= size; {
			switch {
			case a.Edges == EdgesWrap && *i < 0:
				*i += size
			case a.Edges == EdgesWrap:
				*i -= size
			case a.Edges == EdgesMirror && *i < 0:
				*i = -1 - *i
			case a.Edges == EdgesMirror:
				*i = 2*size - 1 - *i
			default:
				return a.Edges == EdgesAlive
			}
		}
	}
	return c[Point{at[0], at[1], at[2]}] == Alive
}

// slowStep is the definition of a generation, that every stepper is held to.
func slowStep(a Automaton, now cells) cells {
	neighbours, places := a.Neighbours(), everyCell(a.Grid)
	if a.Grid.Infinite {
		near := maps.Clone(now)
		for p := range now {
			for _, d := range neighbours {
				near[Point{Row: p.Row - d.Row, Column: p.Column - d.Column}] = Alive
			}
		}
		for p := range near {
			places = append(places, p)
		}
	}
	next := maps.Clone(now)
	if a.Update == InPlace {
		now = next
	}
	for _, p := range places {
		count := 0
		for _, d := range neighbours {
			if slowAlive(a, now, Point{p.Row + d.Row, p.Column + d.Column, p.Layer + d.Layer}) {
				count++
			}
		}
		switch state := now[p]; {
		case state == Dead && slices.Contains(a.Rule.Born, count), state == Alive &&
			slices.Contains(a.Rule.Survives, count):
			next[p] = Alive
		case state == Dead || int(state)+1 >= max(a.Rule.States, 2):
			delete(next, p)
		default:
			next[p] = state + 1
		}
	}
	return next
}

// dice makes the random cases of a property test, the same on every run.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// soup fills a box with cells of the given number of states.
func (d dice) soup(size Grid, states int) cells {
	out, density := cells{}, pick(d, 0.1, 0.35, 0.5, 0.9)
	for _, p := range everyCell(size) {
		if d.Float64() < density {
			out[p] = pick(d, Alive, Alive, State(1+d.IntN(max(states, 2)-1)))
		}
	}
	return out
}

func (d dice) neighbourhood(g Grid, reach int) Neighbourhood {
	n := Neighbourhood{Shape: pick(d, Moore, Moore, VonNeumann, Hex, Circular, Listed), Range: reach}
	if n.Shape == Hex && g.Layers > 0 {
		n.Shape = Moore
	}
	if n.Shape == Listed {
		all := Automaton{Grid: g, Neighbourhood: Neighbourhood{Range: reach}}.Neighbours()
		d.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		n.Offsets = all[:1+d.IntN(min(len(all), 12))]
	}
	return n
}

// automaton returns any that is valid on the grid, but for its update.
func (d dice) automaton(g Grid, reach, states int) Automaton {
	a := Automaton{Grid: g, Neighbourhood: d.neighbourhood(g, reach), Rule: Rule{States: states}}
	if !g.Infinite {
		a.Edges = pick(d, EdgesDead, EdgesWrap, EdgesMirror, EdgesAlive)
	}
	for n := range len(a.Neighbours()) + 1 {
		if d.IntN(3) == 0 && (n > 0 || !g.Infinite) {
			a.Rule.Born = append(a.Rule.Born, n)
		}
		if d.IntN(2) == 0 {
			a.Rule.Survives = append(a.Rule.Survives, n)
		}
	}
	return a
}

// tiny returns an automaton and a seed whose run is likely to repeat soon.
func (d dice) tiny() (Automaton, cells) {
	g := Grid{Rows: 1 + d.IntN(5), Columns: 1 + d.IntN(5)}
	if d.IntN(8) == 0 {
		g = Grid{Rows: 1 + d.IntN(3), Columns: 1 + d.IntN(3), Layers: 1 + d.IntN(3)}
	}
	a := d.automaton(g, 1, pick(d, 2, 2, 3))
	a.Update = pick(d, Simultaneous, Simultaneous, Simultaneous, InPlace)
	return a, d.soup(g, a.Rule.States)
}

// history returns the generations 0 to n.
func history(a Automaton, seed cells, n int) []cells {
	all := []cells{seed}
	for range n {
		all = append(all, slowStep(a, all[len(all)-1]))
	}
	return all
}

// after returns a simulation that has run n generations.
func after(t testing.TB, a Automaton, seed cells, n int64) *Simulation {
	t.Helper()
	s, err := Start(a, seed.board(t, a.Grid))
	if err == nil {
		err = s.Advance(t.Context(), n)
	}
	if err != nil {
		t.Fatalf("%+v: %v", a, err)
	}
	return s
}
