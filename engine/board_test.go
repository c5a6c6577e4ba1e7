package engine

import (
	"errors"
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
)

func inside(box Box, p Point) bool {
	return box.Min.Row <= p.Row && p.Row <= box.Max.Row && box.Min.Column <= p.Column && p.Column <= box.Max.Column &&
		box.Min.Layer <= p.Layer && p.Layer <= box.Max.Layer
}

// near returns a place in the grid, or a little outside it.
func (d dice) near(g Grid) Point {
	if g.Infinite {
		return Point{Row: d.IntN(200) - 100, Column: d.IntN(300) - 150}
	}
	return Point{d.IntN(g.Rows+2) - 1, d.IntN(g.Columns+8) - 4, pick(d, d.IntN(g.depth()), d.IntN(g.depth()+2)-1)}
}

// scribble makes the same random changes to a board and its model.
func (d dice) scribble(t *testing.T, b *Board, model cells) {
	t.Helper()
	for range d.IntN(40) {
		p, state := d.near(b.Grid()), pick(d, Dead, Alive, Alive, 2, 255)
		changes := cells{p: state}
		var err error
		if word := d.Uint64() >> d.IntN(64) << d.IntN(8); d.IntN(2) == 0 {
			err, changes = b.SetBits(p, word), cells{}
			for i := range 64 {
				if word>>i&1 == 1 {
					changes[p.plus(Point{Column: i})] = Alive
				}
			}
		} else {
			err = b.Set(p, state)
		}
		fits := !slices.ContainsFunc(slices.Collect(maps.Keys(changes)),
			func(p Point) bool { return !b.Grid().Contains(p) })
		if fits != (err == nil) {
			t.Fatalf("setting %v on %s: %v", changes, b.Grid(), err)
		}
		if fits {
			maps.Copy(model, changes)
		}
	}
	maps.DeleteFunc(model, func(_ Point, s State) bool { return s == Dead })
}

func (c cells) count(where func(Point) bool) (n int64) {
	for p, state := range c {
		if state == Alive && where(p) {
			n++
		}
	}
	return n
}

func (d dice) grid() Grid {
	return pick(d, plane, plane, Grid{Rows: 1 + d.IntN(5), Columns: pick(d, 1, 63, 64, 65, 200), Layers: d.IntN(4)})
}

func TestBoardsAgreeWithAMap(t *testing.T) {
	d := newDice(10)
	for range 400 {
		g := d.grid()
		b, model := must(NewBoard(g)), cells{}
		d.scribble(t, b, model)
		// A copy and its original go their own ways.
		other, otherModel := b.Clone(), maps.Clone(model)
		d.scribble(t, b, model)
		if d.IntN(3) == 0 {
			other, otherModel = must(NewBoard(d.grid())), cells{}
		}
		d.scribble(t, other, otherModel)
		checkContents(t, b, model)
		checkContents(t, other, otherModel)
		checkParts(t, b, model, Box{d.near(g), d.near(g)})

		births, deaths := b.Changes(other)
		if births != model.count(func(p Point) bool { return otherModel[p] != Alive }) ||
			deaths != otherModel.count(func(p Point) bool { return model[p] != Alive }) {
			t.Fatalf("%s against %s: wrong changes %d, %d", g, other.Grid(), births, deaths)
		}
		if b.Equal(other) != (g == other.Grid() && maps.Equal(model, otherModel)) || !b.Equal(model.board(t, g)) {
			t.Fatalf("%s: Equal is wrong", g)
		}
	}
}

func checkContents(t *testing.T, b *Board, model cells) {
	t.Helper()
	var order []Point
	var want Box
	for p := range b.Cells() {
		if order = append(order, p); len(order) == 1 {
			want = Box{p, p}
		}
		want.Min = Point{min(want.Min.Row, p.Row), min(want.Min.Column, p.Column), min(want.Min.Layer, p.Layer)}
		want.Max = Point{max(want.Max.Row, p.Row), max(want.Max.Column, p.Column), max(want.Max.Layer, p.Layer)}
	}
	if !maps.Equal(cellsOf(b), model) || len(order) != len(model) || !slices.IsSortedFunc(order, readingOrder) {
		t.Fatalf("%s: cells %v, want %v in reading order", b.Grid(), order, model)
	}
	if box, ok := b.Bounds(); box != want || ok != (len(model) > 0) {
		t.Fatalf("%s: bounds %v, %v; want %v", b.Grid(), box, ok, want)
	}
	if got, want := b.Population(), model.count(func(Point) bool { return true }); got != want {
		t.Fatalf("%s: population %d, want %d", b.Grid(), got, want)
	}
}

func checkParts(t *testing.T, b *Board, model cells, box Box) {
	t.Helper()
	for _, from := range append(slices.SortedFunc(maps.Keys(model), readingOrder)[:min(len(model), 3)], box.Min) {
		from.Column -= 30
		for i := range 64 {
			p := from.plus(Point{Column: i})
			if b.Get(p) != model[p] || b.Bits(from)>>i&1 == 1 != (model[p] == Alive) {
				t.Fatalf("%s: Get or Bits is wrong at %v", b.Grid(), p)
			}
		}
	}
	if got, want := b.PopulationIn(box), model.count(func(p Point) bool { return inside(box, p) }); got != want {
		t.Fatalf("%s: %d cells in %v, want %d", b.Grid(), got, box, want)
	}
	cropped, err := b.Crop(box)
	if (err == nil) != inside(box, box.Min) {
		t.Fatalf("%s: cropping to %v: %v", b.Grid(), box, err)
	}
	want := maps.Clone(model)
	maps.DeleteFunc(want, func(p Point, _ State) bool { return !inside(box, p) })
	if err == nil && (!maps.Equal(cellsOf(cropped).moved(box.Min), want) ||
		(cropped.Grid().Layers == 0) != (box.Min.Layer == box.Max.Layer)) {
		t.Fatalf("%s: wrong crop to %v", b.Grid(), box)
	}
}

func TestExtremePlacesAreSafe(t *testing.T) {
	least, most := Point{math.MinInt, math.MinInt, math.MinInt}, Point{math.MaxInt, math.MaxInt, math.MaxInt}
	for _, g := range []Grid{plane, {Rows: 3, Columns: 3}} {
		b := drawn(glider).board(t, g)
		for _, p := range []Point{least, most, {Column: math.MinInt}, {Column: math.MaxInt}, {Row: math.MinInt}} {
			if b.Get(p) != Dead || b.Bits(p) != 0 || b.Set(p, Alive) == nil || b.SetBits(p, 1<<63) == nil {
				t.Errorf("%s: %v is taken for a cell", g, p)
			}
		}
		if _, err := b.Crop(Box{least, most}); !errors.Is(err, ErrLimit) || b.PopulationIn(Box{least, most}) != 5 {
			t.Errorf("%s: the greatest box holds %d cells, and crops with %v", g, b.PopulationIn(Box{least, most}), err)
		}
	}
	corners := drawn(glider).moved(Point{Row: -maxCoordinate, Column: -maxCoordinate})
	want := corners.moved(Point{Row: -1000, Column: -1000})
	for _, c := range []cells{corners, want} {
		maps.Copy(c, drawn("2o$2o!").moved(Point{Row: maxCoordinate - 1, Column: maxCoordinate - 1}))
	}
	if got := cellsOf(after(t, under("Life"), corners, 4000).Board()); !maps.Equal(got, want) {
		t.Errorf("at the ends of the plane: %v, want %v", got, want)
	}
}

func TestEqualityIgnoresHowABoardWasMade(t *testing.T) {
	for _, g := range []Grid{plane, {Rows: 9, Columns: 9}} {
		plain, edited := drawn(glider).board(t, g), drawn(glider).board(t, g)
		for _, p := range []Point{{Row: 2, Column: 2}, {Row: 1 << 40}} {
			if g.Contains(p) {
				must(0, errors.Join(edited.Set(p, 7), edited.Set(p, Dead)))
			}
		}
		if !plain.Equal(edited) || !edited.Equal(plain) || plain.Equal(nil) {
			t.Errorf("%s: Equal is wrong", g)
		}
	}
}

func TestScatteredCellsMeetTheLimitOfThePlane(t *testing.T) {
	b := must(NewBoard(plane))
	var err error
	for i := 0; err == nil && i < 1<<16; i++ {
		err = b.Set(Point{Column: 64 * i}, 2)
	}
	wantLimit(t, err, "128 MiB")
}

func TestABoardIsSafeForConcurrentReads(t *testing.T) {
	b := drawn(gosperGun).board(t, plane)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if c := b.Clone(); c.Set(Point{}, Alive) != nil || c.Population() != 37 || b.Population() != 36 {
				t.Errorf("populations %d and %d, want 37 and 36", c.Population(), b.Population())
			}
		})
	}
	readers.Wait()
}

func TestADenseBoardTakesUnderFourBitsACell(t *testing.T) {
	inUse := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	const side = 4096
	before := inUse()
	a := under("Life:T4096")
	seed := must(NewBoard(a.Grid))
	s := must(Start(a, seed))
	must(0, s.Advance(t.Context(), 16))
	perCell := float64(8*(inUse()-before)) / (side * side)
	t.Logf("%.2f bits a cell", perCell)
	if perCell < 1 || perCell >= 4 {
		t.Errorf("a seed and its running simulation take %.2f bits a cell", perCell)
	}
	runtime.KeepAlive([]any{seed, s})
}

func TestGroupsAgreeWithJoiningEveryPair(t *testing.T) {
	d := newDice(11)
	for range 300 {
		g := pick(d, plane, Grid{Rows: 6, Columns: 7}, Grid{Rows: 3, Columns: 3, Layers: 4})
		a, live := d.automaton(g, pick(d, 1, 1, 2), 3), d.soup(Grid{Rows: 6, Columns: 7, Layers: g.Layers}, 3)
		maps.DeleteFunc(live, func(p Point, _ State) bool { return !g.Contains(p) })
		leader := map[Point]Point{}
		find := func(p Point) Point {
			for next, ok := leader[p]; ok; next, ok = leader[p] {
				p = next
			}
			return p
		}
		for p := range live {
			for _, offset := range a.Neighbours() {
				q := p.plus(offset)
				if a.Edges == EdgesWrap {
					q = g.wrapped(q)
				}
				if live[p] == Alive && live[q] == Alive && find(p) != find(q) {
					leader[find(p)] = find(q)
				}
			}
		}
		want := live.count(func(p Point) bool { return find(p) == p })
		if got, err := a.Groups(live.board(t, g)); got != want || err != nil {
			t.Fatalf("%+v: %d groups, %v; want %d", a, got, err, want)
		}
	}
}
