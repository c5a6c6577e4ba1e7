package model

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/engine"
)

func soup(r *rand.Rand, rows, columns int) []engine.Point {
	var cells []engine.Point
	density := r.Float64()
	for i := range rows * columns {
		if r.Float64() < density {
			cells = append(cells, engine.Point{Row: i / columns, Column: i % columns})
		}
	}
	return cells
}

func someCounts(r *rand.Rand, top int) []int {
	var counts []int
	for n := range top + 1 {
		if r.IntN(5) < 2 {
			counts = append(counts, n)
		}
	}
	return counts
}

func TestRightProgramsAgreeWithTheEngine(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var m Machine
	for range 400 {
		a := engine.Automaton{
			Grid:          engine.Grid{Rows: 1 + r.IntN(12), Columns: 1 + r.IntN([]int{12, 80}[r.IntN(2)])},
			Edges:         engine.Edges(r.IntN(4)),
			Update:        engine.Update(r.IntN(2)),
			Neighbourhood: engine.Neighbourhood{Shape: engine.Shape(r.IntN(3))},
		}
		switch r.IntN(6) {
		case 0:
			a.Neighbourhood = engine.Neighbourhood{Shape: engine.Shape(r.IntN(2)), Range: 2 + r.IntN(MaxReach-1)}
		case 1:
			offsets := []engine.Point{{Row: -2, Column: 1}, {Column: -1}, {Row: 1, Column: 3}}
			a.Neighbourhood = engine.Neighbourhood{Shape: engine.Listed, Offsets: offsets}
		}
		a.Rule = engine.Rule{Born: someCounts(r, len(a.Neighbours())), Survives: someCounts(r, len(a.Neighbours()))}
		cells := soup(r, a.Grid.Rows, a.Grid.Columns)
		board, err := engine.NewBoard(a.Grid)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cells {
			if err := board.Set(c, engine.Alive); err != nil {
				t.Fatal(err)
			}
		}
		simulation, err := engine.Start(a, board)
		if err != nil {
			t.Fatal(err)
		}
		p := Correct(a, 4)
		m.Load([]Lane{{&p, &Start{Cells: cells}}})
		for g := 1; g <= p.Generations; g++ {
			m.Step()
			if err := simulation.Advance(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
			want := []engine.Point{}
			for c := range simulation.Board().Cells() {
				want = append(want, c)
			}
			if got := p.CellsOf(m.Boards()[0]); !slices.Equal(got, want) {
				t.Fatalf("%+v from %v, generation %d:\n got %v\nwant %v", a, cells, g, got, want)
			}
		}
	}
}

// wild returns a program with each part wrong now and then.
func wild(r *rand.Rand, a engine.Automaton, byColumn, few bool) *Program {
	p := Correct(a, 3)
	p.ByColumn = byColumn
	sometimes := func(n int) int {
		if r.IntN(4) > 0 {
			return 0
		}
		return r.IntN(n)
	}
	for i := range p.Weights {
		if w := sometimes(4); w > 0 && (!few || p.MaxCount() < 9) {
			p.Weights[i] = uint8(w - 1)
		}
	}
	p.Born, p.Survives = CountsOf(someCounts(r, p.MaxCount())...), CountsOf(someCounts(r, p.MaxCount())...)
	for i := range p.Beyond {
		p.Beyond[i] = Beyond(sometimes([]int{int(Reflect), int(RunOnFlat)}[i/2] + 1))
	}
	if sometimes(2) == 1 {
		p.Beyond, p.WrapsEarly = [4]Beyond{Wrap, Wrap, Wrap, Wrap}, true
	}
	if sometimes(2) == 1 {
		p.Stray, p.Guard = p.Offset(r.IntN(len(p.Weights))), p.Offset(r.IntN(len(p.Weights)))
	}
	p.PastSquare.Uncounted = sometimes(2) == 1
	p.PastSquare.Frozen = sometimes(2) == 1
	p.PastSquare.Cleared = sometimes(2) == 1
	if p.Beyond == [4]Beyond{} {
		p.Margin = [4]int{r.IntN(3), r.IntN(3), r.IntN(3), r.IntN(3)}
	}
	for _, sides := range []*Sides{&p.Uncounted, &p.Unreached, &p.Frozen, &p.Cleared, &p.Stale} {
		*sides = Sides(sometimes(16))
	}
	if sometimes(2) == 1 {
		at := Top<<r.IntN(2) | Left<<r.IntN(2)
		p.Corner = Corner{at, CornerMistake(r.IntN(int(StaysDead) + 1)), p.Offset(r.IntN(len(p.Weights)))}
	}
	p.SubtractsSelf, p.CountStops = sometimes(2) == 1, sometimes(2) == 1
	if p.Margin == [4]int{} {
		p.Update = Update(r.IntN(int(updateLimit)))
	} else {
		p.Update = Update(r.IntN(int(InPlaceLater) + 1))
	}
	if p.Update != Never {
		p.Input = Input{Shift: engine.Point{Row: r.IntN(3) - 1, Column: r.IntN(3) - 1},
			Overflow: Overflow(r.IntN(int(RunsOn) + 1)), Transposed: sometimes(2) == 1}
	}
	return &p
}

func TestEveryLaneAgreesWithTheTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var m Machine
	for round := range 60 {
		a := engine.Automaton{Grid: engine.Grid{Rows: 1 + r.IntN(9), Columns: 1 + r.IntN(9)}}
		if round%6 == 0 {
			a.Neighbourhood = engine.Neighbourhood{Shape: engine.VonNeumann, Range: 2}
		}
		lanes := make([]Lane, 1+r.IntN(Lanes))
		if round%2 == 0 {
			lanes = make([]Lane, Lanes)
		}
		twins := make([]*twin, len(lanes))
		for i := range lanes {
			lanes[i] = Lane{wild(r, a, round%4 == 1, round%3 > 0), &Start{Cells: soup(r, a.Grid.Rows, a.Grid.Columns)}}
			twins[i] = newTwin(lanes[i].Program, lanes[i].Start.Cells)
		}
		m.Load(lanes)
		for g := range 4 {
			for i, got := range m.Boards() {
				if w := twins[i]; !slices.Equal(got, w.board()) {
					t.Fatalf("%+v from %v, generation %d:\n got %v\nwant %v",
						*w.Program, lanes[i].Start.Cells, g, w.CellsOf(got), w.CellsOf(w.board()))
				}
				twins[i].step()
			}
			m.Step()
		}
	}
}

func TestRead(t *testing.T) {
	points := func(numbers ...int) (cells []engine.Point) {
		for pair := range slices.Chunk(numbers, 2) {
			cells = append(cells, engine.Point{Row: pair[0], Column: pair[1]})
		}
		return cells
	}
	listed := points(1, 2, 0, 3, 2, 0)
	downRight := engine.Point{Row: 1, Column: 1}
	for name, c := range map[string]struct {
		input Input
		want  []engine.Point
	}{
		"rightly":                     {Input{}, listed},
		"the first two":               {Input{Part: First, Limit: 2}, points(1, 2, 0, 3)},
		"half, rounded up":            {Input{Part: HalfUp}, points(1, 2, 0, 3)},
		"half, rounded down":          {Input{Part: HalfDown}, points(1, 2)},
		"without the first":           {Input{Part: AllButFirst}, points(0, 3, 2, 0)},
		"without the last":            {Input{Part: AllButLast}, points(1, 2, 0, 3)},
		"the odd ones":                {Input{Part: Odd}, points(1, 2, 2, 0)},
		"the even ones":               {Input{Part: Even}, points(0, 3)},
		"3 2, 3 1, 4 3 (from 1)":      {Input{Part: CountAsFirst}, points(2, 1, 2, 0)},
		"without the top row":         {Input{Lost: Top}, points(1, 2, 2, 0)},
		"transposed, and one too low": {Input{Transposed: true}, points(2, 1, 0, 2)},
		"shifted off the grid":        {Input{Shift: downRight}, points(2, 3)},
		"shifted into padding":        {Input{Shift: downRight, Overflow: KeptOnce}, points(2, 3, 1, 4, 3, 1)},
		"shifted round":               {Input{Shift: downRight, Overflow: Wrapped}, points(2, 3, 1, 0, 0, 1)},
		"shifted into the next row":   {Input{Shift: downRight, Overflow: RunsOn}, points(2, 3, 2, 0)},
		"wiped after the shift":       {Input{Shift: downRight, Overflow: Wrapped, Erased: Left}, points(2, 3, 0, 1)},
	} {
		p := Program{Rows: 3, Columns: 4, Input: c.input}
		if diff := cmp.Diff(c.want, p.Read(nil, listed)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// BenchmarkLoad runs 64 programs on the lab's grid, beside the twin's one.
func BenchmarkLoad(b *testing.B) {
	life := engine.Rule{Born: []int{3}, Survives: []int{2, 3}}
	p := Correct(engine.Automaton{Grid: engine.Grid{Rows: 20, Columns: 20}, Rule: life}, 5)
	start := &Start{Cells: soup(rand.New(rand.NewPCG(3, 3)), 20, 20)}
	b.Run("machine", func(b *testing.B) {
		var m Machine
		lanes := slices.Repeat([]Lane{{&p, start}}, Lanes)
		for b.Loop() {
			m.Load(lanes)
			for range p.Generations {
				m.Step()
			}
			m.Boards()
		}
	})
	b.Run("twin", func(b *testing.B) {
		for b.Loop() {
			w := newTwin(&p, start.Cells)
			for range p.Generations {
				w.step()
			}
		}
	})
}
