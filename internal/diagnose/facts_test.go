package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// strange are faults that no entry of the table has.
var strange = map[string]func(before, after *array, k int){
	"a corner that is always alive": func(_, g *array, _ int) { g[20][1] = 1 },
	"a corner that is never born": func(before, g *array, _ int) {
		g[1][20] &= before[1][20]
		g[1][19] &= before[1][19]
	},
	"a cell flipped now and then": func(before, g *array, k int) {
		if k == 4 && before[5][5]+before[12][9]+before[15][14] <= 1 && before[3][9] == 0 {
			g[8][13] ^= 1
		}
	},
	"a noisy rule": func(before, g *array, k int) {
		for i := range 400 {
			if r, c := 1+i/20, 1+i%20; before[r][c] == 1 && model.Mix(uint64(i*5+k))%40 == 0 {
				g[r][c] = 0
			}
		}
	},
	"a row in the middle that is skipped": func(before, g *array, _ int) { g[11] = before[11] },
}

// examineBriefly gives up after the climbs and the pairs, which is where a chance
// fit would come from. BenchmarkDiagnose spends the whole budget.
func examineBriefly(t *testing.T, s *scenario.Scenario, p program) *result.Diagnosis {
	probe := func(_ context.Context, c *scenario.Case) (Observation, error) { return p(c), nil }
	d := newDiagnoser(t.Context(), submit(t.Context(), s, p), probe)
	d.budget /= 10
	got := d.diagnosis()
	guessed := !got.Verified && len(got.Mistakes) > 0
	if d.err != nil || d.probesUsed > 24 || guessed {
		t.Errorf("got %+v and %v after %d probes", got, d.err, d.probesUsed)
	}
	return got
}

func TestFaultsOutsideTheModelAreNeverVerified(t *testing.T) {
	s := load(t, lab)
	for name, tamper := range strange {
		t.Run(name, func(t *testing.T) {
			p := student{tamper: tamper}
			if strings.Contains(name, "never born") {
				p.look = wrapping
			}
			d := examineBriefly(t, s, p.run)
			if d.Verified || len(d.Facts) == 0 {
				t.Fatalf("got %+v", d)
			}
			checkExample(t, s, p.run, d.Example, maxExampleCells)
		})
	}
}

func TestAProgramThatKnowsTheCasesIsNotVerified(t *testing.T) {
	s := load(t, lab)
	// On the cases it is in place, and on anything else right.
	p := func(c *scenario.Case) Observation {
		if slices.Contains(s.Cases, c) {
			return student{spare: sameArray}.run(c)
		}
		return student{}.run(c)
	}
	if d := examineBriefly(t, s, p); d.Verified {
		t.Errorf("got %+v", d)
	}
}

// factsOf gives the facts without a search, which would find nothing.
func factsOf(t *testing.T, s *scenario.Scenario, p program) []string {
	d := newDiagnoser(t.Context(), submit(t.Context(), s, p), nil)
	return slices.Concat(d.boardFacts(), d.statFacts(d.runs))
}

func TestFacts(t *testing.T) {
	s := load(t, labHead+`cases:
  - {name: secret, hidden: true, seed: {shape: border}}
  - {name: block, seed: {cells: [[4, 4], [4, 5], [5, 4], [5, 5], [14, 4], [14, 5], [15, 4], [15, 5]]}}`)
	for name, c := range map[string]struct {
		student student
		want    []string
	}{
		"from the last board": {student{tamper: func(_, g *array, _ int) { g[20][1], g[1][7] = 1, 1 }}, []string{
			`In case "block" its last board differs from generation 5 in 2 cells: 0 missing and 2 extra.`,
			"The wrong cells lie in rows 1 to 20, columns 1 to 7, all on the edge of the board.",
		}},
		"from every board": {student{printsAll: true, tamper: func(_, g *array, k int) {
			g[4][4] &^= min(k/2, 1)
		}}, []string{
			`In case "block" the first generation that differs is 3, in 1 cell: 1 missing and 0 extra.`,
			"The wrong cell is in row 4, column 4.",
		}},
		"upside down": {student{tamper: func(_, g *array, _ int) { slices.Reverse(g[:]) }}, []string{
			`In case "block" its last board differs from generation 5 in 16 cells: 8 missing and 8 extra.`,
			"That board is the right one, upside down.",
		}},
		"statistics": {student{after: func(_ *scenario.Case, _ []*engine.Board, o *Observation) {
			o.Stats[population] = "77"
			delete(o.Stats, row10)
		}}, []string{
			`In case "block" it prints 77 for the number of live cells, where the right value is 8.`,
			`In case "block" it does not print the number of live cells in row 10.`,
		}},
		"only the hidden case fails": {student{trim: [4]int{1, 1, 1, 1}}, nil},
	} {
		if diff := cmp.Diff(c.want, factsOf(t, s, c.student.run)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAStatisticWithNoExplanationIsToldOnce(t *testing.T) {
	s := load(t, lab)
	p := student{after: func(_ *scenario.Case, _ []*engine.Board, o *Observation) {
		o.Stats[population] = "401"
		delete(o.Stats, row10)
	}}
	if d := examine(t, s, p.run); d != nil && (d.Verified || len(d.Facts) > 0) {
		t.Errorf("the case tells of both statistics, and so does %+v", d)
	}
	p.spare = sameArray
	const fact = "401 for the number of live cells, where its own board gives"
	if d := examine(t, s, p.run); named(d) != "update/in-place" || !strings.Contains(d.Facts[0], fact) {
		t.Errorf("got %+v", d)
	}
}

func TestCrashes(t *testing.T) {
	s := load(t, lab)
	atTheEnd := func(cells []engine.Point) bool {
		return slices.ContainsFunc(cells, func(c engine.Point) bool { return c.Row == 19 || c.Column == 19 })
	}
	for fact, c := range map[string]struct {
		read func([]engine.Point) []engine.Point
		want string
	}{
		"on every start that was tried":        {crashingIf(func([]engine.Point) bool { return true }, nil), ""},
		"one live cell in row 20 or column 20": {crashingIf(atTheEnd, shifted(0)), ""},
		"in row 20 or column 20, and not":      {crashingIf(atTheEnd, shifted(1)), "input/shifted-down-right"},
		"with 101, but not with 100": {crashingIf(func(c []engine.Point) bool { return len(c) > 100 },
			shifted(0)), ""},
		"with 99, but not with 100": {crashingIf(func(c []engine.Point) bool { return len(c) < 100 },
			func(c []engine.Point) []engine.Point { return c[:100] }), "input/only-first-100"},
	} {
		t.Run(fact, func(t *testing.T) {
			p := student{read: c.read}
			d := examine(t, s, p.run)
			if named(d) != c.want || len(d.Facts) == 0 || !strings.Contains(d.Facts[0], fact) {
				t.Fatalf("got %+v", d)
			}
			if c.want == "" && !strings.Contains(fact, "101") {
				checkExample(t, s, p.run, d.Example, 5)
			}
		})
	}
}

func TestAScenarioOutsideTheModelGetsFactsOnly(t *testing.T) {
	s := load(t, "grid: 12\nrule: B2/S/3\ngenerations: 3\nseed: {random: {density: 0.3, key: 1}}\n"+
		"program: {input: {file: in.txt, format: pairs}}")
	d := examine(t, s, rewritten(t, func(c *scenario.Case) { c.Generations++ }))
	if d.Verified || d.Example != nil || len(d.Facts) != 2 {
		t.Errorf("got %+v", d)
	}
}

func TestNoRunContradictsAFactAboutCrashes(t *testing.T) {
	s := load(t, labHead+`cases:
  - {name: one, seed: {random: {cells: 30, key: 1}}}
  - {name: two, hidden: true, seed: {random: {cells: 40, key: 2}}}
  - {name: three, hidden: true, seed: {random: {cells: 50, key: 3}}}`)
	for want, works := range map[string][]int{
		"every start that was tried, but for those with exactly 30 live cells": {30},
		"a start with only 5 live cells in the middle of the grid":             {30, 50},
	} {
		fails := func(c []engine.Point) bool { return !slices.Contains(works, len(c)) }
		d := examine(t, s, student{read: crashingIf(fails, shifted(0))}.run)
		if diff := cmp.Diff([]string{"It crashed or was stopped on " + want + "."}, d.Facts); diff != "" {
			t.Errorf("working with %v cells (-want +got):\n%s", works, diff)
		}
	}
}

func TestBoardsAreSetAgainstTheirOwnGenerations(t *testing.T) {
	s := load(t, "grid: 20\ngenerations: 5\noutput: {show: each}\ncases: [{name: a, seed: {pattern: glider}}]")
	const tooFew = `In case "a" it prints 3 boards, where 5 are asked for.`
	for name, c := range map[string]struct {
		generations []int
		unread      bool
		want        []string
	}{
		"stops early": {generations: []int{1, 2, 3}, want: []string{
			tooFew, `In case "a" it is right up to generation 3, and stops there: 2 generations too few.`}},
		"counts the start": {generations: []int{0, 1, 2, 3, 4}, want: []string{
			`In case "a" it is right up to generation 4, and stops there: 1 generation too few.`}},
		"goes on": {generations: []int{1, 2, 3, 4, 5, 6}, want: []string{
			`In case "a" it is right up to generation 5, and then prints 1 more board.`}},
		"skips": {generations: []int{1, 3, 5}, want: []string{
			tooFew, `In case "a" it prints the board of generation 3 where that of generation 2 is due.`}},
		"cannot be read": {generations: []int{1, 2, 3}, unread: true},
	} {
		p := student{generations: 1, after: func(_ *scenario.Case, history []*engine.Board, o *Observation) {
			o.Boards, o.Unread = nil, c.unread
			for _, g := range c.generations {
				o.Boards = append(o.Boards, history[g])
			}
		}}
		if diff := cmp.Diff(c.want, factsOf(t, s, p.run)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestNothingIsSaidOfStatisticsWhereEveryCaseCrashes(t *testing.T) {
	s := load(t, lab)
	d := examine(t, s, func(c *scenario.Case) Observation {
		if slices.Contains(s.Cases, c) {
			return Observation{Crashed: true}
		}
		return Observation{Boards: student{look: wrapping}.run(c).Boards}
	})
	if said := fmt.Sprint(d); !d.Verified || strings.Contains(said, "does not print") {
		t.Errorf("got %s", said)
	}
}
