package diagnose

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

const labHead = `
grid: 20x20
generations: 5
output:
  stats: [{of: row 10}, {of: column 10}, {of: population}]
program:
  input: {file: life100.txt, format: counted-pairs}
`

const lab = labHead + `
cases:
  - {name: handout, seed: {random: {cells: 100, key: 7}}}
  - {name: crowded, hidden: true, seed: {random: {cells: 170, key: 1}}}
  - {name: sparse, hidden: true, seed: {random: {cells: 90, key: 2}}}
  - {name: every-edge, hidden: true, seed: [{shape: border}, {random: {cells: 80, key: 3}}]}
`

const diagonals = `
grid: 45
neighbourhood: von-neumann
rule: {born: [1, 2, 3], survives: [1, 2, 3]}
generations: 45
seed: {shape: diagonals}
output: {show: each}
program: {output: file}
`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func load(t testing.TB, text string) *scenario.Scenario {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scenario.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// program stands in for a submission.
type program func(*scenario.Case) Observation

// submit judges a program on a scenario's cases, as the grader would.
func submit(ctx context.Context, s *scenario.Scenario, p program) []CaseRun {
	var caseRuns []CaseRun
	for _, c := range s.Cases {
		caseRun := CaseRun{Key: must(answer.Compute(ctx, c, true)), Observation: p(c), Verdict: result.Pass}
		var want []*engine.Board
		for _, f := range caseRun.Key.Shown {
			want = append(want, f.Pictures...)
		}
		isWrong := func(n stat.Name) bool { return caseRun.Stats[n] != caseRun.Key.Final.Stats[n] }
		switch {
		case caseRun.Crashed:
			caseRun.Verdict = result.Crashed
		case !endsWith(caseRun.Boards, want):
			caseRun.Verdict = result.WrongBoard
		case slices.ContainsFunc(plan.AskedStats(c), isWrong):
			caseRun.Verdict = result.WrongStats
		}
		caseRuns = append(caseRuns, caseRun)
	}
	first := caseRuns[0]
	differs := func(r CaseRun) bool { return !endsAlike(r.Observation, first.Observation) }
	if slices.ContainsFunc(caseRuns, differs) || !first.Key.Case.HasInput() {
		return caseRuns
	}
	for i := range caseRuns {
		caseRun := &caseRuns[i]
		caseRun.SameEnd, caseRun.NoWork = true, result.NotRead
		if first.Verdict == result.Pass {
			caseRun.NoWork = result.HardCoded
		} else {
			caseRun.Verdict = result.InputNotRead
		}
	}
	return caseRuns
}

func endsAlike(a, b Observation) bool {
	last := func(o Observation) []*engine.Board { return o.Boards[max(len(o.Boards)-1, 0):] }
	return !a.Crashed && !b.Crashed && sameBoards(last(a), last(b))
}

// probeOf runs a program as the grader would, after its cases have run.
func probeOf(p program, caseRuns []CaseRun) Probe {
	return func(_ context.Context, c *scenario.Case) (Observation, error) {
		o := p(c)
		o.SameEnd = caseRuns[0].SameEnd && endsAlike(o, caseRuns[0].Observation)
		return o, nil
	}
}

// endsWith allows the last board to be printed again.
func endsWith(got, want []*engine.Board) bool {
	for n := len(got); n >= len(want); n-- {
		if sameBoards(got[n-len(want):n], want) {
			return true
		}
		if !got[n-1].Equal(want[len(want)-1]) {
			break
		}
	}
	return false
}

// examine diagnoses a program, and holds the diagnosis to what is true of every one.
func examine(t testing.TB, s *scenario.Scenario, p program) *result.Diagnosis {
	t.Helper()
	var probe Probe
	caseRuns, runs := submit(t.Context(), s, p), 0
	if s.Cases[0].HasInput() {
		probe = probeOf(func(c *scenario.Case) Observation { runs++; return p(c) }, caseRuns)
	}
	d, err := Diagnose(t.Context(), caseRuns, probe)
	switch {
	case err != nil:
		t.Fatal(err)
	case runs > 24:
		t.Errorf("the program was run %d times", runs)
	case d == nil:
	case d.Verified != (len(d.Mistakes) > 0), !d.Verified && len(d.Alternatives) > 0:
		t.Errorf("mistakes must be named exactly when verified: %+v", d)
	default:
		for _, m := range slices.Concat(append(d.Alternatives, d.Mistakes)...) {
			if !mistake.Known(m.ID) {
				t.Errorf("%s is not known", m.ID)
			}
		}
	}
	return d
}

func ids(mistakes []result.Mistake) []result.MistakeID {
	var list []result.MistakeID
	for _, m := range mistakes {
		list = append(list, m.ID)
	}
	return list
}

func boardWith(g engine.Grid, cells []engine.Point) *engine.Board {
	b := must(engine.NewBoard(g))
	for _, c := range cells {
		if err := b.Set(c, engine.Alive); err != nil {
			panic(err)
		}
	}
	return b
}

// withStats prints boards with the statistics of the last.
func withStats(c *scenario.Case, boards ...*engine.Board) Observation {
	o := Observation{Boards: boards, Stats: stat.Values{}}
	for _, name := range plan.AskedStats(c) {
		o.Stats[name] = must(name.Measure(stat.Subject{Automaton: c.Automaton, Board: boards[len(boards)-1]}))
	}
	return o
}

// skipIfShort spares the race detector long searches that run on one goroutine.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("makes many searches")
	}
}
