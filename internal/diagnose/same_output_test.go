package diagnose

import (
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func TestStoredAnswers(t *testing.T) {
	s := load(t, lab)
	for i, want := range []string{"hard-coded/visible-answer", "input/not-read"} {
		// That the second is a hidden case's answer is not for a student to learn.
		stored := student{}.run(s.Cases[i])
		if d := examine(t, s, func(*scenario.Case) Observation { return stored }); named(d) != want {
			t.Errorf("%s: got %+v", want, d)
		}
	}
}

func TestTheSameEndFromEveryStartProvesNothing(t *testing.T) {
	s := load(t, lab)
	for name, c := range map[string]struct {
		student student
		want    string
	}{
		"reads nothing": {
			student{read: func([]engine.Point) []engine.Point { return []engine.Point{} }}, "no live cell"},
		"kills everything": {student{lives: func(bool, int) bool { return false }}, "no live cell"},
		"fills all but the edges": {
			student{lives: func(bool, int) bool { return true }, trim: [4]int{1, 1, 1, 1}}, "the same board"},
	} {
		if d := examine(t, s, c.student.run); d.Verified || len(d.Facts) != 2 || !strings.Contains(d.Facts[0], c.want) {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}

func TestAnEmptyGenerationZeroIsInputNotRead(t *testing.T) {
	s := load(t, "grid: 12\ngenerations: 3\noutput: {show: all}\nseed: {random: {cells: 50, key: 1}}\n"+
		"program: {input: {file: in.txt, format: pairs}}")
	d := examine(t, s, rewritten(t, func(c *scenario.Case) { *c = *must(c.WithSeed(nil)) }))
	if named(d) != "input/not-read" || d.Predicted < 5 {
		t.Errorf("got %+v", d)
	}
}

func TestNoBoardIsNotCalledEmpty(t *testing.T) {
	d := examine(t, load(t, lab), func(*scenario.Case) Observation { return Observation{} })
	if d.Verified || len(d.Facts) != 1 || !strings.Contains(d.Facts[0], "no board") {
		t.Errorf("got %+v", d)
	}
}

func TestAMistakeThatLeavesNothingIsAFact(t *testing.T) {
	// On a torus of one row, no cell has exactly one live neighbour.
	s := load(t, "grid: 1x12\nrule: B1/S1\ngenerations: 2\nseed: {cells: [[1, 4]]}\n"+
		"program: {input: {file: in.txt, format: pairs}}")
	d := examine(t, s, rewritten(t, func(c *scenario.Case) { c.Automaton.Edges = engine.EdgesWrap }))
	if d.Verified || !strings.Contains(strings.Join(d.Facts, " "), "cells on the opposite side") {
		t.Errorf("got %+v", d)
	}
}

func TestARuleThatEmptiesEveryCaseIsNotInputNotRead(t *testing.T) {
	p := func(c *scenario.Case) Observation {
		o := students["rule/survives-5-or-more"].run(c)
		if o.Boards[0].Population() == 0 {
			o.Boards = nil
		}
		return o
	}
	s := load(t, labHead+"cases: [{name: a, seed: {pattern: glider}}, {name: b, seed: {pattern: block}}]")
	d := examine(t, s, p)
	if d == nil || named(d) != "rule/survives-5-or-more" {
		t.Errorf("got %+v", d)
	}
}
