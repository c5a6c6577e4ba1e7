package marks_test

import (
	"testing"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func TestTotal(t *testing.T) {
	tenPoints := func(p marks.Parts) marks.Case {
		return marks.Case{Points: 10, Weights: scenario.Weights{Board: 0.7, Stats: 0.3}, Parts: p}
	}
	third := marks.Case{Points: 1, Weights: scenario.Weights{Stats: 1}, Parts: marks.Parts{Stats: 1.0 / 3}}
	for _, c := range []struct {
		name            string
		cases           []marks.Case
		score, maxScore float64
	}{
		{"half the statistics", []marks.Case{tenPoints(marks.Parts{Board: 1, Stats: 0.5})}, 8.5, 10},
		{"parts of no weight", []marks.Case{tenPoints(marks.Parts{Layout: 1, Extras: 1})}, 0, 10},
		{"rounded only once", []marks.Case{third, third, third}, 1, 3},
	} {
		if score, maxScore := marks.Total(c.cases); score != c.score || maxScore != c.maxScore {
			t.Errorf("%s: got %v/%v, want %v/%v", c.name, score, maxScore, c.score, c.maxScore)
		}
	}
}

func TestDeduct(t *testing.T) {
	inPlace := result.Mistake{ID: "update/in-place", Kind: "update"}
	wraps := result.Mistake{ID: "edges/wrap", Kind: "edges"}
	one, both := []result.Mistake{inPlace}, []result.Mistake{inPlace, wraps}
	for _, c := range []struct {
		name         string
		prices       marks.Prices
		mistakes     []result.Mistake
		score        float64
		priced, free bool
	}{
		{"shares of the maximum, by kind", marks.Prices{"update": 0.3, "edges": 0.1}, both, 10, true, false},
		{"an id before its kind", marks.Prices{"update": 0.3, "update/in-place": 0.05}, one, 17, true, false},
		{"a free mistake", marks.Prices{"update": 0}, one, 18, true, true},
		{"one of two is free", marks.Prices{"update": 0.5, "edges": 0}, both, 8, true, false},
		{"one of two has no price", marks.Prices{"update": 0.3}, both, 0, false, false},
	} {
		mark, priced := c.prices.Deduct(c.mistakes, 18, 20)
		if mark.Score != c.score || priced != c.priced || mark.Free != c.free {
			t.Errorf("%s: got %+v, priced %t", c.name, mark, priced)
		}
	}
}
