package judge_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestExcerptHoldsTheFirstWrongBoard(t *testing.T) {
	const wrong = "Generation 1\n.....\n*.*..\n.**..\n.*..*\n"
	chatter := strings.Repeat("still working on it\n", 1000)
	run := prints(glider[0], chatter, wrong, chatter, glider[3])
	got := grade(t, work(t, "output: {show: each}\n", run)).Cases[0].Output
	if !strings.Contains(got, wrong) || strings.Count(got, "[lifecheck left out") != 2 || len(got) > 17<<10 {
		t.Errorf("the excerpt has %d bytes: %s", len(got), strings.ReplaceAll(got, "still working on it\n", ""))
	}
}

func TestPartMarksAreItemised(t *testing.T) {
	yaml := counts + "grading: {weights: {board: 2, stats: 1}}\n"
	a := grade(t, work(t, yaml, prints(glider[2], "Row 3: 2\nPopulation: 9\n"))).Cases[0]
	if got := fmt.Sprint(*a.Score, a.Parts); got != "5 [{board 4 4} {stats 1 2}]" {
		t.Errorf("got %s", got)
	}
}
