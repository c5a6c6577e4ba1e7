package layout_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// rounds is the number of seeds that a property is tried on. LIFECHECK_ROUNDS
// raises it for a longer search.
func rounds(usual uint64) uint64 {
	if n, err := strconv.ParseUint(os.Getenv("LIFECHECK_ROUNDS"), 10, 64); err == nil {
		return n
	}
	return usual
}

func (g grid) board(t testing.TB) *engine.Board {
	t.Helper()
	b, err := engine.NewBoard(engine.Grid{Rows: len(g), Columns: len(g[0])})
	for r := range g {
		for c, alive := range g[r] {
			if alive && err == nil {
				err = b.Set(engine.Point{Row: r, Column: c}, engine.Alive)
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// exercise is a style, and for each of some cases the boards to be printed.
type exercise struct {
	style style
	cases [][]grid
}

// newExercise gives its first case live cells on all four edges, as an audited
// scenario has. The others may be sparse, full or empty.
func newExercise(seed uint64) (exercise, *rand.Rand) {
	r := rand.New(rand.NewPCG(seed, 1))
	sizes := [][2]int{{20, 20}, {20, 20}, {5, 5}, {10, 10}, {8, 13}, {12, 7}, {1, 5}, {1, 12}, {3, 3}, {24, 31}}
	size := pick(r, sizes...)
	if seed%100 == 0 {
		size = [2]int{109, 69}
	}
	e := exercise{style: randomStyle(r, size[0]+2)}
	if size[0] < 3 {
		// Nothing could tell a lone empty line, or a lone label, from a row.
		e.style.Trim, e.style.Edge = false, ""
	}
	e.style.Ring = e.style.Ring && size[0] > 3
	shown := pick(r, 1, 1, 3)
	for i := range 3 {
		density := 0.35
		if i > 0 {
			density = pick(r, 0, 0.02, 0.1, 0.3, 0.6, 1)
		}
		var boards []grid
		for range shown {
			g := newGrid(size[0], size[1], func(int, int) bool { return r.Float64() < density })
			if i == 0 {
				g[0][0], g[size[0]-1][size[1]-1], g[size[0]/2][1] = true, true, false
			}
			boards = append(boards, g)
		}
		e.cases = append(e.cases, boards)
	}
	return e, r
}

// grade judges a program that prints change(boards) where boards are asked for.
func (e exercise) grade(t testing.TB, change func(i int, boards []grid) []grid) *judge.Judgement {
	t.Helper()
	var work judge.Work
	for i, boards := range e.cases {
		first := boards[0].board(t)
		key := &answer.Key{Case: &scenario.Case{
			Name: fmt.Sprint(i), Points: 1, Automaton: engine.Automaton{Grid: first.Grid()},
			Seed: scenario.Seed{Board: first},
		}}
		for g, cells := range boards {
			b := cells.board(t)
			key.Shown = append(key.Shown, answer.Frame{Generation: int64(g), Board: b, Pictures: []*engine.Board{b}})
		}
		key.Final, key.History = key.Shown[len(boards)-1], key.Shown
		work.Runs = append(work.Runs, judge.Run{Key: key, Run: execution.Run{Stdout: e.style.print(change(i, boards))}})
	}
	j, err := judge.Judge(work)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func (e exercise) fail(t *testing.T, seed uint64, boards []grid, what string) {
	t.Helper()
	text := e.style.print(boards)
	rows, columns := len(boards[0]), len(boards[0][0])
	t.Errorf("seed %d, %dx%d: %s\n%#v\n%s", seed, rows, columns, what, e.style, text[:min(len(text), 400)])
}

func sameBoards(t *testing.T, got []*engine.Board, want []grid) bool {
	return slices.EqualFunc(got, want, func(b *engine.Board, g grid) bool { return b.Equal(g.board(t)) })
}

func TestRandomLayoutsReadBack(t *testing.T) {
	for seed := range rounds(250) {
		e, _ := newExercise(seed)
		j := e.grade(t, func(_ int, boards []grid) []grid { return boards })
		for i, boards := range e.cases {
			seen, verdict := j.ObserveCase(i), j.Cases[i].Verdict
			inDoubt := seen.Doubtful || seen.Unread
			if !sameBoards(t, seen.Boards, boards) || verdict != result.Pass || inDoubt {
				const format = "case %d: %s, with %d boards read of %d; Doubtful is %t and Unread is %t"
				what := fmt.Sprintf(format, i, verdict, len(seen.Boards), len(boards), seen.Doubtful, seen.Unread)
				e.fail(t, seed, boards, what)
				break
			}
		}
	}
}

func TestWrongBoardsReadBack(t *testing.T) {
	for seed := range rounds(40) {
		e, r := newExercise(seed)
		rows, columns := len(e.cases[0][0]), len(e.cases[0][0][0])
		if rows < 8 {
			continue
		}
		printed := make([][]grid, len(e.cases))
		j := e.grade(t, func(i int, boards []grid) []grid {
			for _, g := range boards {
				printed[i] = append(printed[i], newGrid(rows, columns, func(row, column int) bool {
					corner := row == 0 && column == 0 || row == rows-1 && column == columns-1
					return g[row][column] != (!corner && r.IntN(4) == 0)
				}))
			}
			return printed[i]
		})
		for i := range e.cases {
			if !sameBoards(t, j.ObserveCase(i).Boards, printed[i]) {
				e.fail(t, seed, printed[i], fmt.Sprintf("case %d misread", i))
				break
			}
		}
	}
}

func eachBoard(change func(g grid) grid) func([]grid) []grid {
	return func(boards []grid) []grid {
		var changed []grid
		for _, g := range boards {
			changed = append(changed, change(g))
		}
		return changed
	}
}

func shifted(down, right int) func([]grid) []grid {
	return eachBoard(func(g grid) grid {
		return newGrid(len(g), len(g[0]), func(r, c int) bool { return g.at(r-down, c-right) })
	})
}

func cropped(top, left, bottom, right int) func([]grid) []grid {
	return eachBoard(func(g grid) grid {
		rows, columns := max(len(g)-top-bottom, 1), len(g[0])-left-right
		return newGrid(rows, columns, func(r, c int) bool { return g.at(r+top, c+left) })
	})
}

func flipped(g grid) grid {
	return newGrid(len(g), len(g[0]), func(r, c int) bool { return g[r][c] != (r == len(g)/2 && c == len(g[0])/2) })
}

var mutations = []struct {
	name   string
	change func([]grid) []grid
}{
	{"one cell", eachBoard(flipped)},
	{"shifted left", shifted(0, -1)}, {"shifted right", shifted(0, 1)}, {"shifted up", shifted(-1, 0)},
	{"shifted down", shifted(1, 0)},
	{"shifted both ways", shifted(1, 1)},
	{"no first row", cropped(1, 0, 0, 0)}, {"no first column", cropped(0, 1, 0, 0)},
	{"no last row", cropped(0, 0, 1, 0)}, {"no last column", cropped(0, 0, 0, 1)},
	{"transposed", eachBoard(func(g grid) grid {
		return newGrid(len(g[0]), len(g), func(r, c int) bool { return g[c][r] })
	})},
	{"a live row too many", eachBoard(func(g grid) grid { return append(slices.Clone(g), g[0]) })},
	{"a live column too many", eachBoard(func(g grid) grid {
		return newGrid(len(g), len(g[0])+1, func(r, c int) bool { return g[r][c%len(g[0])] })
	})},
	{"a generation missing", func(boards []grid) []grid { return boards[1:] }},
	{"a generation too many", func(boards []grid) []grid {
		return append(slices.Clone(boards), flipped(boards[len(boards)-1]))
	}},
	{"inverted", eachBoard(func(g grid) grid {
		return newGrid(len(g), len(g[0]), func(r, c int) bool { return !g[r][c] })
	})},
}

func TestMutatedOutputNeverPasses(t *testing.T) {
	for seed := range rounds(80) {
		e, r := newExercise(seed)
		m := pick(r, mutations...)
		changed := m.change(e.cases[0])
		switch {
		case len(e.cases[0][0]) < 5, sameBoards(t, boardsOf(t, changed), e.cases[0]):
			continue
		// With X against O, say, the inverse is the same board in other glyphs.
		case m.name == "inverted" && !slices.Contains([]string{" ", "  ", ".", "-", "_", "0", "false"}, e.style.Dead):
			continue
		}
		j := e.grade(t, func(_ int, boards []grid) []grid { return m.change(boards) })
		if j.Cases[0].Verdict == result.Pass {
			e.fail(t, seed, changed, m.name+" passed")
		}
	}
}

func boardsOf(t *testing.T, grids []grid) []*engine.Board {
	var boards []*engine.Board
	for _, g := range grids {
		boards = append(boards, g.board(t))
	}
	return boards
}
