package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

func behind(kind execution.ObstacleKind, run execution.Run) execution.Run {
	run.Obstacles = []execution.Obstacle{{Kind: kind, Detail: "the detail"}}
	return run
}

func settle(t *testing.T, w judge.Work, d *result.Diagnosis) (*judge.Judgement, result.HoldReason) {
	t.Helper()
	j := grade(t, w)
	if err := j.Settle(t.Context(), d); err != nil {
		t.Fatal(err)
	}
	if len(j.Held) > 1 {
		t.Errorf("held for several reasons: %v", j.Held)
	}
	if len(j.Held) == 0 {
		return j, ""
	}
	return j, j.Held[0].Reason
}

func TestOnlyProvenMarksAreFinal(t *testing.T) {
	const (
		priced = "grading: {deductions: {edges: 0.2, generations: 0.1}}\n"
		both   = "cases:\n" + gliderCase + blinkerCase
		final  = result.HoldReason("")
	)
	verified := func(id result.MistakeID) *result.Diagnosis {
		return &result.Diagnosis{Verified: true, Predicted: 6, Mistakes: mistakes(id)}
	}
	right, wrong := prints(glider[2]), prints(blinker[1])
	crash := ends(execution.Failed, "exit status 1", "Traceback")
	for _, c := range []struct {
		name, yaml string
		runs       []execution.Run
		diagnosis  *result.Diagnosis
		want       result.HoldReason
	}{
		{"a pass", priced, runs(right), nil, final},
		{"a pass after press Enter", priced, runs(behind(execution.Question, right)), nil, final},
		{"wrong, with no prices", "", runs(wrong), nil, final},
		{"wrong and explained", priced, runs(wrong), verified("edges/x"), final},
		{"explained, with press Enter", priced, runs(behind(execution.Question, wrong)), verified("edges/x"), final},
		{"a default for the generations", priced, runs(behind(execution.Question, wrong)), verified("generations/x"),
			result.HeldQuestion},
		{"wrong and unexplained", priced, runs(wrong), nil, result.HeldUnexplained},
		{"wrong after a question", "", runs(behind(execution.Question, wrong)), nil, result.HeldQuestion},
		{"the start after the answer", "", runs(prints(glider[2], glider[0])), nil, result.HeldUnreadable},
		{"no board", "", runs(prints("2 3\n3 1\n")), nil, result.HeldUnreadable},
		{"no board, and no marks for one", counts + both + "grading: {weights: {board: 0, stats: 1}}\n",
			runs(prints(gliderStats), prints("Row 3: 0\nPopulation: 3")), nil, final},
		{"no output", both, runs(prints(), prints()), nil, result.HeldUnreadable},
		{"the same words for every input", both, runs(prints("hello"), prints("hello")), nil, final},
		{"the same board for every input", priced + both, runs(wrong, wrong), nil, final},
		{"the same board, and a file sought", both, runs(behind(execution.MissingFile, wrong), wrong), nil,
			result.HeldMissingFile},
		{"the same board, but not from other starts", both,
			runs(wrong, wrong), &result.Diagnosis{}, result.HeldUnexplained},
		{"cases that no program can tell apart", both + "  - {name: long, generations: 3, seed: {pattern: glider}}\n",
			runs(right, prints(blinker[0]), right), nil, result.HeldUnfairCases},
		{"never advances", priced, runs(prints(glider[0])), nil, final},
		{"a crash", priced, runs(crash), nil, final},
		{"a loop", priced, runs(ends(execution.CPULimit, "", "")), nil, final},
		{"a crash on an import", "", runs(behind(execution.MissingLibrary, crash)), nil, result.HeldMissingLibrary},
		{"a crash in the sandbox", "", runs(behind(execution.Environment, crash)), nil, result.HeldEnvironment},
		{"a window", "", runs(ends(execution.NeedsDisplay, "", "")), nil, result.HeldWindow},
	} {
		j, got := settle(t, work(t, c.yaml, c.runs...), c.diagnosis)
		if got != c.want {
			t.Errorf("%s: held for %q, want %q", c.name, got, c.want)
		}
		if got != final && got.Advice() == "" {
			t.Errorf("%s: there is no advice for %q", c.name, got)
		}
		named := got != final && strings.Contains(j.Held[0].Text, "the detail")
		if c.runs[0].Obstacles != nil && got != final && !named {
			t.Errorf("%s: %q does not name the obstacle", c.name, j.Held[0].Text)
		}
	}
}

func TestWrongOutputMustComeTwice(t *testing.T) {
	holds := map[string]result.HoldReason{"at 10:01\n" + blinker[1]: "", blinker[0]: result.HeldVaries}
	for again, want := range holds {
		w := work(t, "", prints("at 10:00", blinker[1]))
		w.RunAgain = func(*scenario.Case) (execution.Run, error) { return prints(again), nil }
		if _, got := settle(t, w, nil); got != want {
			t.Errorf("%q: held for %q, want %q", again, got, want)
		}
	}
}

// running returns the work of a program that prints the board that last gives.
func running(t *testing.T, yaml string, last func(*answer.Key) *engine.Board) judge.Work {
	t.Helper()
	w := work(t, yaml, execution.Run{})
	w.Probe = func(c *scenario.Case) (judge.Run, error) {
		key, err := answer.Compute(t.Context(), c, true)
		if err != nil {
			return judge.Run{}, err
		}
		printed := *key
		board := last(key)
		printed.Shown = []answer.Frame{{Board: board, Pictures: []*engine.Board{board}}}
		text, err := printed.Text()
		return judge.Run{Key: key, Run: prints(text)}, err
	}
	trial, err := w.Probe(w.Runs[0].Key.Case)
	if err != nil {
		t.Fatal(err)
	}
	w.Runs = []judge.Run{trial}
	return w
}

const soup = "grid: 20\ngenerations: 3\ncases: [{name: soup, points: 10, seed: {random: {cells: 150, key: 1}}}]\n"

func TestOneCaseCannotBePassedByAStoredAnswer(t *testing.T) {
	var stored *engine.Board
	for want, last := range map[result.HoldReason]func(*answer.Key) *engine.Board{
		"": func(k *answer.Key) *engine.Board { return k.Final.Board },
		result.HeldIgnoresInput: func(k *answer.Key) *engine.Board {
			if stored == nil {
				stored = k.Final.Board
			}
			return stored
		},
	} {
		if j, got := settle(t, running(t, soup, last), nil); got != want || j.Verdict != result.Pass {
			t.Errorf("%s, held for %q; want a pass, held for %q", j.Verdict, got, want)
		}
	}
}

func TestCreditWithoutADiagnosisNeedsAStepByNeighbours(t *testing.T) {
	const yaml = soup + "output: {header: Lab 1}\ngrading: {weights: {board: 9, extras: 1}, mentions: [Lab 1]}\n"
	mirrored := func(b *engine.Board) *engine.Board {
		mirror, _ := engine.NewBoard(b.Grid())
		for p := range b.Cells() {
			_ = mirror.Set(engine.Point{Row: p.Row, Column: 19 - p.Column}, engine.Alive)
		}
		return mirror
	}
	for want, last := range map[result.HoldReason]func(*answer.Key) *engine.Board{
		"":                     func(k *answer.Key) *engine.Board { return mirrored(k.Final.Board) },
		result.HeldUnexplained: func(k *answer.Key) *engine.Board { return mirrored(k.Case.Seed.Board) },
	} {
		if j, got := settle(t, running(t, yaml, last), nil); got != want || j.Score != 1 {
			t.Errorf("%v, held for %q; want 1, held for %q", j.Score, got, want)
		}
	}
}

func TestEveryObstacleHolds(t *testing.T) {
	var reasons []result.HoldReason
	for kind := range execution.Environment + 1 {
		holds := judge.HoldsFor([]execution.Obstacle{{Kind: kind}, {Kind: kind}})
		if len(holds) != 1 || holds[0].Reason.Advice() == "" || slices.Contains(reasons, holds[0].Reason) {
			t.Fatalf("kind %d gives %v", kind, holds)
		}
		reasons = append(reasons, holds[0].Reason)
	}
}

func TestAShiftThatTheCasesCannotShowIsHeld(t *testing.T) {
	const middle = "grid: 12\ngenerations: 4\noutput: {alive: '*', dead: ' '}\n" +
		"cases: [{name: middle, seed: {cells: [[4,5],[5,6],[6,4],[6,5],[6,6]]}}]\n"
	// A program that shifts its board into its own margin prints the right text, less the edge that falls off.
	for _, by := range []engine.Point{{}, {Column: -1}, {Column: 1}, {Row: -1}, {Row: 1}} {
		w := running(t, middle, func(k *answer.Key) *engine.Board {
			left := k.Final.Board.Clone()
			for p := range k.Final.Board.Cells() {
				if left.Grid().Contains(engine.Point{Row: p.Row + by.Row, Column: p.Column + by.Column}) {
					continue
				}
				if err := left.Set(p, engine.Dead); err != nil {
					t.Fatal(err)
				}
			}
			return left
		})
		want := result.HeldUnreadable
		if by == (engine.Point{}) {
			want = ""
		}
		if j, got := settle(t, w, nil); got != want || j.Verdict != result.Pass {
			t.Errorf("shifted by %v: %s, held for %q; want a pass, held for %q", by, j.Verdict, got, want)
		}
	}
}
