package model

import "testing"

func TestUsesNeighbours(t *testing.T) {
	moore := []uint8{1, 1, 1, 1, 0, 1, 1, 1, 1}
	always := CountsWhere(func(int) bool { return true })
	for _, c := range []struct {
		name           string
		weights        []uint8
		born, survives Counts
		want           bool
	}{
		{"Life", moore, CountsOf(3), CountsOf(2, 3), true},
		{"nothing is born", moore, CountsOf(), CountsOf(2, 3), true},
		{"nothing changes", moore, CountsOf(), always, false},
		{"inverts", moore, always, CountsOf(), false},
		{"counts only itself", []uint8{0, 0, 0, 0, 1, 0, 0, 0, 0}, CountsOf(3), CountsOf(1), false},
		{"copies the cell on its left", []uint8{0, 1, 0, 2, 0, 0, 0, 0, 0}, CountsOf(2, 3), CountsOf(2, 3), false},
		{"needs two neighbours", []uint8{0, 1, 0, 2, 0, 0, 0, 0, 0}, CountsOf(3), CountsOf(3), true},
	} {
		p := Program{Reach: 1, Weights: c.weights, Born: c.born, Survives: c.survives, Generations: 1}
		if got := p.UsesNeighbours(); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}
