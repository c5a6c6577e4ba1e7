package diagnose

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func swapStats(_ *scenario.Case, _ []*engine.Board, o *Observation) {
	o.Stats[row10], o.Stats[column10] = o.Stats[column10], o.Stats[row10]
}

func easyBirth(_ bool, n int) bool { return n == 2 || n == 3 }

// students are programs with known mistakes, under the ids that each should get.
var students = map[string]student{
	"update/in-place": {spare: sameArray},
	"update/same-array": {spare: func(g *array, k int) *array {
		if k == 0 {
			return &array{}
		}
		return g
	}},
	"update/never-advanced":         {generations: -5},
	"edges/wrapped update/in-place": {look: wrapping, spare: sameArray},
	"edges/mirrored update/in-place": {
		look:  func(g *array, r, c int) int { return g[min(max(r, 1), 20)][min(max(c, 1), 20)] },
		spare: sameArray,
	},
	"edges/dead":                     {trim: [4]int{1, 1, 1, 1}},
	"edges/dead-right":               {trim: [4]int{3: 1}},
	"edges/not-updated-bottom-right": {trim: [4]int{0, 1, 0, 1}, spare: copied},
	"edges/wrapped-top-left": {look: func(g *array, r, c int) int {
		if r > 20 || c > 20 {
			return 0
		}
		return wrapping(g, r, c)
	}},
	"edges/not-counted-top-left": {
		look: func(g *array, r, c int) int { return g[r][c] * min(max(r-1, 0), max(c-1, 0), 1) },
	},
	"neighbours/self-counted": {offsets: append([][2]int{{0, 0}}, eight...)},
	"neighbours/diagonals-only": {
		offsets: [][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}},
	},
	"neighbours/down-right-for-down-left generations/2-too-few": {
		offsets:     append(eight[:5:5], [][2]int{{1, 1}, {1, 0}, {1, 1}}...),
		generations: -2,
	},
	"rule/survives-never": {
		lives: func(alive bool, n int) bool { return !alive && n == 3 },
	},
	"rule/survives-5-or-more": {
		lives: func(alive bool, n int) bool { return alive && n > 4 || !alive && n == 3 },
	},
	"rule/survives-always": {
		lives: func(alive bool, n int) bool { return alive || n == 3 },
	},
	"rule/survives-2": {
		lives: func(alive bool, n int) bool { return alive && n == 2 || !alive && n == 3 },
	},
	"rule/born-3-or-more": {
		lives: func(alive bool, n int) bool { return alive && n == 2 || n == 3 || !alive && n > 3 },
	},
	"rule/born-3-or-more-survives-2-or-more": {
		lives: func(alive bool, n int) bool { return n >= 3 || alive && n == 2 },
	},
	"rule/born-0-to-3-survives-0-to-3": {
		lives: func(alive bool, n int) bool { return n <= 3 || alive && n == 2 },
	},
	"rule/born-0-to-2-4-or-more-survives-0-to-2-4-or-more": {
		lives: func(_ bool, n int) bool { return n != 3 },
	},
	"rule/born-4-survives-2-4 generations/1-too-few": {
		lives:       func(alive bool, n int) bool { return n == 4 || alive && n == 2 },
		generations: -1,
	},
	"rule/born-never-survives-2": {
		lives: func(alive bool, n int) bool { return (n == 3 || alive) && n == 2 },
	},
	"rule/born-2-3-survives-always": {
		lives: func(alive bool, n int) bool { return n == 3 || alive || n == 2 },
	},
	"rule/born-2-survives-1-2": {
		lives: func(alive bool, n int) bool { return n+1 == 3 || alive && n+1 == 2 },
	},
	"rule/born-never-survives-5-or-more": {
		lives: func(alive bool, n int) bool { return n > 4 && alive },
	},
	"update/survivors-not-copied": {tamper: func(before, after *array, k int) {
		for i := 0; k == 0 && i < 22*22; i++ {
			after[i/22][i%22] &^= before[i/22][i%22]
		}
	}},
	"rule/born-3-5-7 rule/survives-0-2-3-6": {lives: func(alive bool, n int) bool {
		return n == 3 || alive && (n == 0 || n == 2 || n == 6) || !alive && (n == 5 || n == 7)
	}},
	"rule/born-2-3 edges/wrapped generations/1-too-many": {
		lives:       easyBirth,
		look:        wrapping,
		generations: 1,
	},
	"rule/born-2-3 update/in-place input/shifted-up-left": {
		lives:     easyBirth,
		spare:     sameArray,
		read:      shifted(-1),
		printsAll: true,
	},
	"generations/doubled":      {generations: 5},
	"input/shifted-down-right": {read: shifted(1)},
	"input/only-first-100": {
		read: func(c []engine.Point) []engine.Point { return c[:min(len(c), 100)] },
	},
	"generations/1-too-few input/first-half": {
		generations: -1,
		read:        func(c []engine.Point) []engine.Point { return c[:(len(c)+1)/2] },
	},
	"input/last-cell-lost": {
		read: func(c []engine.Point) []engine.Point { return c[:len(c)-1] },
	},
	"input/last-cell-lost stats/other-generation": {
		read: func(c []engine.Point) []engine.Point { return c[:len(c)-1] },
		after: func(c *scenario.Case, _ []*engine.Board, o *Observation) {
			o.Stats[population] = stat.Int(c.Seed.Board.Population())
		},
	},
	"stats/swapped":                 {after: swapStats},
	"update/in-place stats/swapped": {spare: sameArray, after: swapStats},
	"stats/not-printed": {
		after: func(_ *scenario.Case, _ []*engine.Board, o *Observation) { delete(o.Stats, population) },
	},
	"edges/wrapped stats/other-generation": {look: wrapping,
		after: func(c *scenario.Case, history []*engine.Board, o *Observation) {
			o.Stats = withStats(c, history[4]).Stats
		}},
	"stats/wrong-row-or-column stats/never-reset": {
		after: func(_ *scenario.Case, history []*engine.Board, o *Observation) {
			row11 := engine.Box{Min: engine.Point{Row: 10}, Max: engine.Point{Row: 10, Column: 19}}
			o.Stats[row10] = stat.Int(history[5].PopulationIn(row11))
			var sum int64
			for _, b := range history[1:] {
				sum += b.Population()
			}
			o.Stats[population] = stat.Int(sum)
		}},
}
