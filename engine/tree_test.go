package engine

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomTree returns up to three squares of each level, and so one that recurs often.
func randomTree(r *rand.Rand, level int) []Square {
	squares := []Square{{Level: 3, Cells: r.Uint64() & r.Uint64()}}
	if r.IntN(2) == 0 {
		squares = []Square{{Level: 1, Quarters: [4]int{r.IntN(4), r.IntN(4), r.IntN(4), r.IntN(4)}}}
	}
	for below := 1; squares[len(squares)-1].Level < level; {
		last, made := len(squares), 1+r.IntN(3)
		for range made {
			s := Square{Level: squares[last-1].Level + 1}
			for i := range s.Quarters {
				s.Quarters[i] = r.IntN(2) * (last - r.IntN(below))
			}
			squares = append(squares, s)
		}
		below = made
	}
	return squares
}

// paintSlowly sets the cells of a square one by one.
func paintSlowly(b *Board, squares []Square, s Square, corner Point) {
	for i := range 64 {
		if s.Cells>>i&1 != 0 {
			must(0, b.Set(corner.plus(Point{Row: i / 8, Column: i % 8}), Alive))
		}
	}
	half := 1 << (s.Level - 1)
	for i, q := range s.Quarters {
		at := corner.plus(Point{Row: i / 2 * half, Column: i % 2 * half})
		if q != 0 && s.Level == 1 {
			must(0, b.Set(at, State(q)))
		} else if q != 0 {
			paintSlowly(b, squares, squares[q-1], at)
		}
	}
}

func TestOverlaidTreesAgreeWithTheirCells(t *testing.T) {
	r := rand.New(rand.NewPCG(16, 16))
	for i := range 200 {
		g := []Grid{{Infinite: true}, {Rows: 1100, Columns: 1100}}[i%8/7]
		if i%50 == 0 {
			g.Layers = 1 // open space
		}
		got, want := must(NewBoard(g)), must(NewBoard(g))
		for range 3 {
			squares := randomTree(r, 1+r.IntN(9))
			root, unit := squares[len(squares)-1], []int{1, 64, 256}[r.IntN(3)]
			shift := Point{Row: (r.IntN(513) - 256) / unit * unit, Column: (r.IntN(513) - 256) / unit * unit}
			shift = shift.plus(Point{Row: g.Rows / 2, Column: g.Columns / 2})
			must(0, got.Overlay(must(NewTreeBoard(squares)), shift))
			half := 1 << (root.Level - 1)
			paintSlowly(want, squares, root, shift.minus(Point{Row: half, Column: half}))
			if !got.Equal(want) {
				t.Fatalf("%v moved by %v on the %s grid has the wrong cells", squares, shift, g)
			}
		}
	}
}

// tiling returns a square that is full of copies of one of level 3.
func tiling(cells uint64, level int) []Square {
	squares := []Square{{Level: 3, Cells: cells}}
	for n := 1; n+2 < level; n++ {
		squares = append(squares, Square{Level: n + 3, Quarters: [4]int{n, n, n, n}})
	}
	return squares
}

func TestATreeOfTrillionsOfCellsIsMovedAndRun(t *testing.T) {
	const blinker, level = 0x0e00, 24
	b := must(NewBoard(Grid{Infinite: true}))
	must(0, b.Overlay(must(NewTreeBoard(tiling(blinker, level))), Point{Row: 1, Column: -77}))
	s := must(Start(under("Life"), b))
	must(0, s.Advance(t.Context(), 1001))
	const blinkers = int64(1) << (2 * (level - 3))
	if births, deaths := s.Board().Changes(b); births != 2*blinkers || deaths != 2*blinkers {
		t.Errorf("%d blinkers had %d births and %d deaths", blinkers, births, deaths)
	}
	for _, g := range []Grid{{Rows: 9, Columns: 9}, {Infinite: true, Layers: 1}} {
		small := must(NewBoard(g))
		if err := small.Overlay(b, Point{}); err == nil || small.Population() != 0 {
			t.Errorf("they fit the %s grid: %v", g, err)
		}
	}
}

func TestOverlayLeavesBothBoardsTheirOwn(t *testing.T) {
	from, to := must(NewBoard(Grid{Infinite: true})), must(NewBoard(Grid{Infinite: true}))
	must(0, from.Set(Point{}, Alive))
	must(0, to.Overlay(from, Point{}))
	must(0, from.Set(Point{Row: 1}, Alive))
	must(0, to.Set(Point{Row: 2}, Alive))
	if from.Population() != 2 || to.Population() != 2 {
		t.Errorf("got %d and %d cells, want 2 each", from.Population(), to.Population())
	}
}

func TestBadTreesAreRefused(t *testing.T) {
	for words, squares := range map[string][]Square{
		"not an earlier square": {{Level: 4, Quarters: [4]int{1}}},
		"has level 3, not 4":    {{Level: 3, Cells: 1}, {Level: 5, Quarters: [4]int{1}}},
		"not a state":           {{Level: 1, Quarters: [4]int{256}}},
		"at least 1":            {{}},
		"may have Cells":        {{Level: 4, Cells: 1}},
	} {
		if _, err := NewTreeBoard(squares); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want an error with %q", err, words)
		}
	}
	for _, squares := range [][]Square{{{Level: 61}}, tiling(1, 40)} {
		if _, err := NewTreeBoard(squares); !errors.Is(err, ErrLimit) {
			t.Errorf("got %v, want a limit", err)
		}
	}
}
