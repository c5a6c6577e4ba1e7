package diagnose

import (
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// byHand runs Life on a grid of any size. count is the program's own way to find
// the live neighbours of a cell, and columns the bound of its inner loop.
func byHand(columns int, count func(at func(r, c int) int, r, c int) int) program {
	return func(k *scenario.Case) Observation {
		board, grid := k.Seed.Board, k.Automaton.Grid
		for range k.Generations {
			var cells []engine.Point
			for i := range grid.Rows * columns {
				p := engine.Point{Row: i / columns, Column: i % columns}
				at := func(r, c int) int { return int(board.Get(engine.Point{Row: r, Column: c})) }
				n := count(at, p.Row, p.Column)
				if n == 3 || n == 2 && board.Get(p) == engine.Alive {
					cells = append(cells, p)
				}
			}
			board = boardWith(grid, cells)
		}
		return withStats(k, board)
	}
}

// around adds up what look finds for each of the eight neighbours.
func around(look func(at func(r, c int) int, r, c int) int) func(func(r, c int) int, int, int) int {
	return func(at func(r, c int) int, r, c int) int {
		n := 0
		for _, d := range eight {
			n += look(at, r+d[0], c+d[1])
		}
		return n
	}
}

func TestMistakesInSizesAndGuards(t *testing.T) {
	const oblong = "grid: 10x16\ngenerations: 3\nseed: {random: {density: 0.35, key: 1}}\n" +
		"program: {input: {file: in.txt, format: pairs}}\n"
	wrapsEarly := around(func(at func(r, c int) int, r, c int) int { return at((r+9)%9, (c+15)%15) })
	plain := around(func(at func(r, c int) int, r, c int) int { return at(r, c) })
	for want, c := range map[string]struct {
		text    string
		program program
	}{
		"edges/wraps-early":       {oblong + "edges: wrap", byHand(16, wrapsEarly)},
		"edges/updated-as-square": {oblong, byHand(10, plain)},
		"edges/counted-as-square": {oblong, byHand(16, around(func(at func(r, c int) int, r, c int) int {
			if c >= 10 {
				return 0
			}
			return at(r, c)
		}))},
		"neighbours/up-for-up-right": {oblong, byHand(16, func(at func(r, c int) int, r, c int) int {
			n := plain(at, r, c) - at(r-1, c+1)
			if r > 0 && c < 15 {
				n += at(r-1, c)
			}
			return n
		})},
	} {
		if d := examine(t, load(t, c.text), c.program); named(d) != want {
			t.Errorf("%s: got %+v", want, d)
		}
	}
}

func TestAWrongStartWithNoInput(t *testing.T) {
	s := load(t, strings.ReplaceAll(diagonals, "45", "15"))
	for name, c := range map[string]struct {
		cells  int
		change func(*scenario.Case)
		want   string
	}{
		"part of the cross": {9, func(*scenario.Case) {}, "input/wrong-start"},
		"with generation 0": {9, func(c *scenario.Case) { c.Output.Show = scenario.ShowAll }, "input/wrong-start"},
		"nothing at all":    {0, func(*scenario.Case) {}, ""},
		"a wrong step too":  {9, func(c *scenario.Case) { c.Automaton.Edges = engine.EdgesWrap }, ""},
		"too few boards":    {9, func(c *scenario.Case) { c.Generations-- }, ""},
	} {
		p := rewritten(t, func(k *scenario.Case) {
			*k = *must(k.WithSeed(k.Seed.Cells()[:c.cells]))
			c.change(k)
		})
		if d := examineBriefly(t, s, p); named(d) != c.want {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}
