package engine

import "testing"

func BenchmarkRun(b *testing.B) {
	soup := func(side int) cells { return newDice(13).soup(Grid{Rows: side, Columns: side}, 2) }
	for _, test := range []struct {
		name, rule  string
		seed        cells
		generations int64
	}{
		{"lab", "Life:P20", soup(20), 5},
		{"torus", "Life:T1024", soup(1024), 1000},
		{"generations", "Star Wars:T256", soup(256), 30},
		{"range 5", "Bosco:T256", soup(256), 30},
		{"acorn", "Life", drawn(acorn), 5206},
		{"gun", "Life", drawn(gosperGun), 1e9},
		{"soup on the plane", "Life", soup(512), 1000},
	} {
		b.Run(test.name, func(b *testing.B) {
			a := under(test.rule)
			seed := test.seed.board(b, a.Grid)
			b.ReportAllocs()
			for b.Loop() {
				s := must(Start(a, seed))
				must(0, s.Advance(b.Context(), test.generations))
				s.Board()
			}
		})
	}
}

func BenchmarkClassify(b *testing.B) {
	for rule, generations := range map[string]int64{"Life": 1e9, "Life:P64": 1000, "Life:T64": 1000} {
		b.Run(rule, func(b *testing.B) {
			a := under(rule)
			seed := drawn(gosperGun).board(b, a.Grid)
			for b.Loop() {
				must(Classify(b.Context(), a, seed, generations))
			}
		})
	}
}
