package engine

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// slowLine is Wolfram's definition: the three cells, read as a number, pick a bit of the rule's.
func slowLine(table int, a Automaton, now cells, first, last int) cells {
	next := maps.Clone(now)
	if a.Update == InPlace {
		now = next
	}
	for column := first; column <= last; column++ {
		entry := 0
		for d := -1; d <= 1; d++ {
			entry *= 2
			if slowAlive(a, now, Point{Column: column + d}) {
				entry++
			}
		}
		delete(next, Point{Column: column})
		if table>>entry&1 == 1 {
			next[Point{Column: column}] = Alive
		}
	}
	return next
}

func TestEveryElementaryRuleAgreesWithItsTable(t *testing.T) {
	const generations = 5
	d := newDice(30)
	for table := range 256 {
		a := under(fmt.Sprintf("W%d", table))
		if got := a.RuleString(); got != fmt.Sprintf("W%d", table) {
			t.Errorf("W%d is written %s", table, got)
		}
		check := func(a Automaton, columns, margin int) {
			seed := d.soup(Grid{Rows: 1, Columns: columns}, 2)
			want := seed
			for range generations {
				want = slowLine(table, a, want, -margin, columns-1+margin)
			}
			if got := cellsOf(after(t, a, seed, generations).Board()); !maps.Equal(got, want) {
				t.Fatalf("W%d, %+v, from %v: got %v, want %v", table, a, seed, got, want)
			}
		}
		if table%2 == 0 {
			check(a, 70, generations)
		}
		for _, a.Edges = range []Edges{EdgesDead, EdgesWrap, EdgesMirror, EdgesAlive} {
			for _, a.Update = range []Update{Simultaneous, InPlace} {
				a.Grid = Grid{Rows: 1, Columns: pick(d, 1, 2, 3, 17, 64, 79)}
				check(a, a.Grid.Columns, 0)
			}
		}
	}
}

// The populations are those of sequence A070952 of the OEIS.
func TestRule30FromOneCell(t *testing.T) {
	for generation, want := range []int64{1, 3, 3, 6, 4, 9, 5, 12} {
		if got := after(t, under("Rule 30"), drawn("o"), int64(generation)).Board().Population(); got != want {
			t.Errorf("generation %d has %d cells, want %d", generation, got, want)
		}
	}
}

func TestWhatAnElementaryRuleRefuses(t *testing.T) {
	for rule, want := range map[string]string{"W30:P9,2": "runs on one row", "W45": "odd rule", "W30": "spans 2 rows"} {
		a := under(rule)
		if _, err := Start(a, drawn("o$o").board(t, a.Grid)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", rule, err, want)
		}
	}
}

// Rule 90 draws Pascal's triangle modulo 2, whose row n has 2^k odd numbers if n has k bits set.
func TestRule90FarAlongAnInfiniteLine(t *testing.T) {
	const generations = 0b11_1110_1000
	start := Point{Row: -70, Column: -1}
	b := after(t, under("W90"), cells{start: Alive}, generations).Board()
	box, _ := b.Bounds()
	want := Box{start.minus(Point{Column: generations}), start.plus(Point{Column: generations})}
	if b.Population() != 1<<6 || box != want {
		t.Errorf("it has %d cells in %v, want 64 in %v", b.Population(), box, want)
	}
}
