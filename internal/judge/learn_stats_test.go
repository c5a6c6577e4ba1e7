package judge_test

import (
	"fmt"
	"math/rand/v2"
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

const (
	countsLab = "grid: 12x12\noutput: {stats: [{of: row 6}, {of: column 6}, {of: population}]}\ncases:\n"
	soupCase  = "  - {name: soup%d, seed: {random: {cells: %d, key: %[1]d}}}\n"
)

// tally is what a program counts: row 6, column 6 and the whole board.
type tally [3]int

// printer gives the text that follows a board.
type printer func(tally) string

// drawAndCount prints a board and counts it by itself.
func (p printer) drawAndCount(key *answer.Key) execution.Run {
	var text strings.Builder
	var n tally
	for i := range 12 * 12 {
		cell := engine.Point{Row: i / 12, Column: i % 12}
		if key.Final.Board.Get(cell) == engine.Dead {
			text.WriteString(".")
		} else {
			text.WriteString("*")
			for k, counted := range []bool{cell.Row == 5, cell.Column == 5, true} {
				if counted {
					n[k]++
				}
			}
		}
		if cell.Column == 11 {
			text.WriteString("\n")
		}
	}
	return prints(text.String(), p(n))
}

// judged grades a printer on the cases, and counts the runs that were added.
func (p printer) judged(t *testing.T, cases judge.Work, hasInput bool) (j *judge.Judgement, added int) {
	t.Helper()
	w := judge.Work{Grading: cases.Grading}
	for _, trial := range cases.Runs {
		w.Runs = append(w.Runs, judge.Run{Key: trial.Key, Run: p.drawAndCount(trial.Key)})
	}
	if hasInput {
		w.Probe = func(c *scenario.Case) (judge.Run, error) {
			key, err := answer.Compute(t.Context(), c, false)
			if err != nil {
				return judge.Run{}, err
			}
			added++
			return judge.Run{Key: key, Run: p.drawAndCount(key)}, nil
		}
	}
	j = grade(t, w)
	before := added
	if err := j.Settle(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	return j, before
}

func soups(t *testing.T, n int) judge.Work {
	t.Helper()
	yaml := countsLab
	for i := range n {
		yaml += fmt.Sprintf(soupCase, i+1, 35+9*i)
	}
	return work(t, yaml, make([]execution.Run, n)...)
}

// randomPrinter makes up three labels in one script, and a way to set them out.
func randomPrinter(rng *rand.Rand) printer {
	scripts := []struct {
		letters string
		zero    rune
	}{
		{"bdfgkmqvxzäñ", '0'}, {"бвгджзклмп", '0'}, {"βγδζθλξπσφ", '0'}, {"行列总数活细胞个", '０'},
		{"بتجدرسصعقم", '٠'}, {"कखगचजतदपमर", '०'},
	}
	script := scripts[rng.IntN(len(scripts))]
	letters := []rune(script.letters)
	var labels [3]string
	for i := range labels {
		for range 2 + rng.IntN(7) {
			labels[i] += string(letters[rng.IntN(len(letters))])
		}
	}
	forms := []string{"%s: %d", "%s 6 = %d", "%[2]d %[1]s", "%s\n%d", "%s --> %3d.", "%s (%d/144)", "%.0s%d"}
	form, joint := forms[rng.IntN(len(forms))], []string{"\n", ", ", " | "}[rng.IntN(3)]
	closing := []string{"", "\n" + labels[0] + "?", "\n1 = " + labels[2], "\n© 2026"}[rng.IntN(4)]
	return func(n tally) string {
		var parts []string
		for i, label := range labels {
			// Some languages add an ending for more than one.
			parts = append(parts, fmt.Sprintf(form, label+strings.Repeat("s", min(n[i]/2, 1)), n[i]))
		}
		return strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return script.zero + r - '0'
			}
			return r
		}, strings.Join(parts, joint)+closing)
	}
}

func TestStatisticsUnderRandomLabels(t *testing.T) {
	slips := []func(tally) tally{
		func(n tally) tally { return tally{n[0] + 1, n[1], n[2]} },
		func(n tally) tally { return tally{n[0], n[0], n[2]} },
		func(n tally) tally { return tally{n[1], n[0], n[2]} },
		func(n tally) tally { return tally{n[0], 0, n[2]} },
		func(n tally) tally { return tally{n[0], n[1], 144 - n[2]} },
		func(n tally) tally { return tally{n[0], n[1], n[2] / 2 * 2} },
	}
	cases := soups(t, 5)
	for seed := range uint64(60) {
		right := randomPrinter(rand.New(rand.NewPCG(seed, 1)))
		if j, _ := right.judged(t, cases, true); j.Verdict != result.Pass || len(j.Held) > 0 {
			t.Errorf("%q is %s, %v", right(tally{3, 4, 50}), j.Verdict, j.Held)
		}
		slip := int(seed) % len(slips)
		wrong := printer(func(n tally) string { return right(slips[slip](n)) })
		if j, _ := wrong.judged(t, cases, true); j.Verdict == result.Pass && len(j.Held) == 0 {
			t.Errorf("%q passes with slip %d", right(tally{3, 4, 50}), slip)
		}
	}
}

func TestRunsAreAddedOnlyToSettleADoubt(t *testing.T) {
	unknown := printer(func(n tally) string { return fmt.Sprintf("Fila %d\nVert %d\nVivas %d", n[0], n[1], n[2]) })
	english := printer(func(n tally) string { return fmt.Sprintf("Row: %d\nCol: %d\nAlive: %d", n[0], n[1], n[2]) })
	for name, c := range map[string]struct {
		printer
		cases                 int
		hasInput, added, held bool
	}{
		"unknown labels, many cases": {unknown, 8, true, false, false},
		"unknown labels, one case":   {unknown, 1, true, true, false},
		"unknown labels, no input":   {unknown, 1, false, false, true},
		"known labels, one case":     {english, 1, true, false, false},
	} {
		j, added := c.judged(t, soups(t, c.cases), c.hasInput)
		held := slices.ContainsFunc(j.Held, func(h result.Hold) bool { return h.Reason == result.HeldUnreadable })
		if j.Verdict != result.Pass || added > 0 != c.added || held != c.held {
			t.Errorf("%s: %s after %d more runs, %v", name, j.Verdict, added, j.Held)
		}
	}
}
