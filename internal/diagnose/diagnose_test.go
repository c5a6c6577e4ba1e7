package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var (
	row10      = stat.Name{Kind: stat.Row, Index: 10}
	column10   = stat.Name{Kind: stat.Column, Index: 10}
	population = stat.Name{Kind: stat.Population}
)

func named(d *result.Diagnosis) string { return strings.Trim(fmt.Sprint(ids(d.Mistakes)), "[]") }

// checkExample runs the example again.
func checkExample(t *testing.T, s *scenario.Scenario, p program, e *result.Example, most int) {
	t.Helper()
	if e == nil {
		t.Fatal("there is no example")
	}
	start := scenario.Seed{Board: must(pattern.Decode(e.Start.RLE))}
	if n := len(start.Cells()); n > most {
		t.Errorf("the example has %d cells, want at most %d", n, most)
	}
	c := must(s.Cases[0].WithSeed(start.Cells()))
	if want := must(answer.Compute(t.Context(), c, false)).Final.Record(); e.Expected != want {
		t.Errorf("the example expects %v, want %v", e.Expected, want)
	}
	switch o := p(c); {
	case o.Crashed != (e.Actual == nil):
		t.Errorf("the example's actual board is %v, where crashed is %v", e.Actual, o.Crashed)
	case !o.Crashed && (e.Actual.RLE != pattern.Encode(o.Boards[len(o.Boards)-1]) || e.Actual.RLE == e.Expected.RLE):
		t.Errorf("the example does not show what the program does wrong: %+v", *e.Actual)
	}
}

func TestBeginnersMistakesAreNamed(t *testing.T) {
	skipIfShort(t)
	s := load(t, lab)
	for want, student := range students {
		t.Run(want, func(t *testing.T) {
			d := examine(t, s, student.run)
			if d == nil || named(d) != want || d.Predicted < 5 {
				t.Fatalf("got %+v", d)
			}
			if want == "input/only-first-100" {
				checkExample(t, s, student.run, d.Example, 101)
			} else if !strings.HasPrefix(want, "stats/") {
				checkExample(t, s, student.run, d.Example, 6)
			}
		})
	}
}

func TestOneVisibleCaseIsEnough(t *testing.T) {
	s := load(t, labHead+"seed: {random: {cells: 100, key: 7}}")
	for _, want := range []string{"rule/born-2-3 edges/wrapped generations/1-too-many", "rule/survives-never"} {
		if d := examine(t, s, students[want].run); named(d) != want {
			t.Errorf("%s: got %+v", want, d)
		}
	}
}

func TestRightProgramsPayNothing(t *testing.T) {
	caseRuns := submit(t.Context(), load(t, lab), student{}.run)
	d, err := Diagnose(t.Context(), caseRuns, func(context.Context, *scenario.Case) (Observation, error) {
		return Observation{}, errors.New("a right program was run")
	})
	if d != nil || err != nil {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestEqualModelsAreAllNamed(t *testing.T) {
	d := examine(t, load(t, lab), students["neighbours/self-counted"].run)
	if len(d.Alternatives) != 1 || !slices.Equal(ids(d.Alternatives[0]), []result.MistakeID{"rule/survives-1-2"}) {
		t.Errorf("got %+v", d.Alternatives)
	}
}

// rewritten prints what the engine gives for a changed case.
func rewritten(t *testing.T, change func(*scenario.Case)) program {
	return func(c *scenario.Case) Observation {
		changed := *c
		change(&changed)
		var boards []*engine.Board
		for _, f := range must(answer.Compute(t.Context(), &changed, false)).Shown {
			boards = append(boards, f.Pictures...)
		}
		return Observation{Boards: boards}
	}
}

func TestOtherAssignments(t *testing.T) {
	const input = "\nprogram: {input: {file: in.txt, format: pairs}}\n"
	const soup = input + "seed: {random: {density: 0.35, key: 1}}\n"
	const varied = "grid: 14\ngenerations: 3" + soup +
		"cases: [{name: a}, {name: b, generations: 6, rule: highlife, edges: wrap}]"
	inPlace := func(c *scenario.Case) { c.Automaton.Update = engine.InPlace }
	wrap := func(c *scenario.Case) { c.Automaton.Edges = engine.EdgesWrap }
	for _, c := range []struct {
		text   string
		change func(*scenario.Case)
		want   string
	}{
		{diagonals, inPlace, "update/in-place"},
		{diagonals, wrap, "edges/wrapped"},
		{diagonals, func(c *scenario.Case) { c.Automaton.Neighbourhood.Shape = engine.Moore },
			"neighbours/whole-square"},
		{diagonals, func(c *scenario.Case) { c.Generations--; c.Output.Show = scenario.ShowAll },
			"generations/1-too-few"},
		{varied, func(c *scenario.Case) { c.Generations = 3 }, "generations/fixed"},
		{varied, func(c *scenario.Case) { c.Automaton.Rule.Born = []int{3} }, "rule/fixed"},
		{varied, func(c *scenario.Case) { c.Automaton.Edges = engine.EdgesDead }, "edges/dead-outside"},
		{varied, inPlace, "update/in-place"},
		{"grid: 1x40\nrule: B1/S1\ngenerations: 4" + soup, inPlace, "update/in-place"},
		{"grid: 5\ngenerations: 1" + soup, inPlace, "update/in-place"},
		{"grid: 12\nupdate: in-place\ngenerations: 2" + soup,
			func(c *scenario.Case) { c.Automaton.Update = engine.Simultaneous }, "update/simultaneous"},
		{"grid: 12\nrule: B2/S34H\ngenerations: 3" + soup,
			func(c *scenario.Case) { c.Automaton.Edges = engine.EdgesMirror }, "edges/mirrored"},
		{"grid: 16\nneighbourhood: {shape: moore, range: 2}\nrule: {born: [7, 8, 9], survives: [6, 7, 8, 9, 10]}\n" +
			"generations: 2" + soup, wrap, "edges/wrapped"},
		{"grid: 20\ngenerations: 9\noutput: {show: [0, 4, 8]}" + soup,
			func(c *scenario.Case) { c.Output.List = []int64{0, 3, 7} }, "generations/1-too-few"},
		{"grid: 10\ngenerations: 40\nuntil: stable\noutput: {show: all}" + soup, inPlace, "update/in-place"},
		{"grid: 20\ngenerations: 3\noutput: {window: {top: 3, left: 5, rows: 12, columns: 16}}" + soup,
			inPlace, "update/in-place"},
	} {
		t.Run(c.want, func(t *testing.T) {
			if d := examine(t, load(t, c.text), rewritten(t, c.change)); d == nil || named(d) != c.want {
				t.Errorf("%s\ngot %+v", c.text, d)
			}
		})
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	s, p := load(t, lab), students["update/in-place stats/swapped"]
	caseRuns := submit(t.Context(), s, p.run)
	var got [3]*result.Diagnosis
	var group sync.WaitGroup
	for i := range got {
		group.Go(func() {
			got[i] = must(Diagnose(t.Context(), caseRuns, probeOf(p.run, caseRuns)))
		})
	}
	group.Wait()
	if diff := cmp.Diff(got[:2], got[1:]); diff != "" || !got[0].Verified {
		t.Errorf("%+v\n%s", got[0], diff)
	}
}

func TestAFailureIsNoDiagnosis(t *testing.T) {
	p := students["update/in-place"]
	caseRuns := submit(t.Context(), load(t, lab), p.run)
	broken := errors.New("the disk is full")
	for _, want := range []error{broken, context.Canceled} {
		ctx, cancel := context.WithCancel(t.Context())
		runs := 0
		d, err := Diagnose(ctx, caseRuns, func(_ context.Context, c *scenario.Case) (Observation, error) {
			if runs++; runs == 3 && errors.Is(want, broken) {
				return Observation{}, broken
			} else if runs == 3 {
				cancel()
			}
			return p.run(c), nil
		})
		cancel()
		if d != nil || !errors.Is(err, want) || runs != 3 {
			t.Errorf("got %+v and %v after %d runs, want %v after 3", d, err, runs, want)
		}
	}
}

// BenchmarkDiagnose times whole diagnoses on the lab, with probes that cost next to nothing.
func BenchmarkDiagnose(b *testing.B) {
	s := load(b, lab)
	for size := 1; size <= 3; size++ {
		pl := newPlanter(b.Context(), s, 8)
		var sets []program
		for range 30 {
			sets = append(sets, pl.program(pl.plant(s, size)))
		}
		b.Run(fmt.Sprint("mistakes=", size), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				examine(b, s, sets[i%len(sets)])
			}
		})
	}
	b.Run("giving-up", func(b *testing.B) {
		for b.Loop() {
			if examine(b, s, student{tamper: strange["a noisy rule"]}.run).Verified {
				b.Fatal("noise was verified")
			}
		}
	})
}
