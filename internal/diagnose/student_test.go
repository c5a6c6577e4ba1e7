package diagnose

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// student is the 20x20 lab as a beginner writes it, on an array with a ring of
// padding. It shares nothing with the model. Its zero value is right, and each
// field replaces one line of it.
type student struct {
	read    reader
	offsets [][2]int
	look    func(g *array, r, c int) int
	lives   func(alive bool, n int) bool
	// trim is taken off the loops: top, bottom, left, right.
	trim [4]int
	// spare gives the array to write generation k+1 into.
	spare       func(g *array, k int) *array
	generations int
	// tamper changes generation k+1 once it is made.
	tamper    func(before, after *array, k int)
	printsAll bool
	after     func(c *scenario.Case, history []*engine.Board, o *Observation)
}

type array [22][22]int

var eight = [][2]int{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

func (g *array) board() *engine.Board {
	var cells []engine.Point
	for i := range 400 {
		if g[1+i/20][1+i%20] == 1 {
			cells = append(cells, engine.Point{Row: i / 20, Column: i % 20})
		}
	}
	return boardWith(engine.Grid{Rows: 20, Columns: 20}, cells)
}

func (s student) run(c *scenario.Case) Observation {
	cells := append([]engine.Point{}, c.Seed.Cells()...)
	if s.read != nil {
		if cells = s.read(cells); cells == nil {
			return Observation{Crashed: true}
		}
	}
	g := &array{}
	for _, p := range cells {
		g[p.Row+1][p.Column+1] = 1
	}
	history := []*engine.Board{g.board()}
	for k := range 5 + s.generations {
		next, before := &array{}, *g
		if s.spare != nil {
			next = s.spare(g, k)
		}
		for r := 1 + s.trim[0]; r <= 20-s.trim[1]; r++ {
			for c := 1 + s.trim[2]; c <= 20-s.trim[3]; c++ {
				next[r][c] = s.fate(g, r, c)
			}
		}
		if g = next; s.tamper != nil {
			s.tamper(&before, g, k)
		}
		history = append(history, g.board())
	}
	o := withStats(c, history...)
	if !s.printsAll {
		o.Boards = history[len(history)-1:]
	}
	if s.after != nil {
		s.after(c, history, &o)
	}
	return o
}

func (s student) fate(g *array, r, c int) int {
	offsets, n := eight, 0
	if s.offsets != nil {
		offsets = s.offsets
	}
	for _, d := range offsets {
		if s.look != nil {
			n += s.look(g, r+d[0], c+d[1])
		} else {
			n += g[r+d[0]][c+d[1]]
		}
	}
	alive := g[r][c] == 1
	if s.lives != nil && s.lives(alive, n) || s.lives == nil && (n == 3 || alive && n == 2) {
		return 1
	}
	return 0
}

func sameArray(g *array, _ int) *array { return g }

func copied(g *array, _ int) *array { return new(*g) }

func wrapping(g *array, r, c int) int { return g[(r+19)%20+1][(c+19)%20+1] }

// reader gives the cells that a program stores, or nil where it crashes.
type reader func([]engine.Point) []engine.Point

func shifted(by int) reader {
	return func(cells []engine.Point) []engine.Point {
		for i := range cells {
			cells[i].Row += by
			cells[i].Column += by
		}
		return cells
	}
}

// crashingIf gives a reader that breaks down on some inputs.
func crashingIf(bad func([]engine.Point) bool, otherwise reader) reader {
	return func(cells []engine.Point) []engine.Point {
		if bad(cells) {
			return nil
		}
		return otherwise(cells)
	}
}
