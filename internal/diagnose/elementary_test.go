package diagnose_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// rowProgram is a student's program for an elementary rule. It shares no code with the model.
type rowProgram struct {
	table, extraGenerations int
	wrapsLeft, inPlace      bool
}

func (p rowProgram) step(row []int) []int {
	next := slices.Clone(row)
	if p.inPlace {
		row = next
	}
	for i := range row {
		left, right := 0, 0
		if i > 0 || p.wrapsLeft {
			left = row[(i+len(row)-1)%len(row)]
		}
		if i+1 < len(row) {
			right = row[i+1]
		}
		next[i] = p.table >> (4*left + 2*row[i] + right) & 1
	}
	return next
}

func (p rowProgram) run(_ context.Context, c *scenario.Case) (seen diagnose.Observation, err error) {
	row := make([]int, c.Automaton.Grid.Columns)
	for cell := range c.Seed.Board.Cells() {
		row[cell.Column] = 1
	}
	for range int(c.Generations) + 1 + p.extraGenerations {
		board, err := engine.NewBoard(c.Automaton.Grid)
		for column := 0; err == nil && column < len(row); column++ {
			err = board.Set(engine.Point{Column: column}, engine.State(row[column]))
		}
		if err != nil {
			return seen, err
		}
		seen.Boards, row = append(seen.Boards, board), p.step(row)
	}
	return seen, nil
}

func (p rowProgram) onCase(t *testing.T, c *scenario.Case) diagnose.CaseRun {
	t.Helper()
	key, err := answer.Compute(t.Context(), c, true)
	if err != nil {
		t.Fatal(err)
	}
	seen, err := p.run(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	verdict := result.WrongBoard
	isFrame := func(b *engine.Board, f answer.Frame) bool { return b.Equal(f.Board) }
	if slices.EqualFunc(seen.Boards, key.Shown, isFrame) {
		verdict = result.Pass
	}
	return diagnose.CaseRun{Key: key, Verdict: verdict, Observation: seen}
}

func TestMistakesInAnElementaryRuleAreNamed(t *testing.T) {
	s, err := scenario.Load("../../scenarios/rule-30.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for want, program := range map[string]rowProgram{
		"[rule/entry-101]":        {table: 0b00111110},
		"[rule/mirrored]":         {table: 86},
		"[rule/bits-reversed]":    {table: 0b01111000},
		"[edges/wrapped-left]":    {table: 30, wrapsLeft: true},
		"[update/in-place]":       {table: 30, inPlace: true},
		"[generations/1-too-few]": {table: 30, extraGenerations: -1},
	} {
		var runs []diagnose.CaseRun
		for _, c := range s.Cases {
			runs = append(runs, program.onCase(t, c))
		}
		d, err := diagnose.Diagnose(t.Context(), runs, program.run)
		if err != nil || d == nil {
			t.Fatalf("%s: got %v and the error %v", want, d, err)
		}
		var ids []result.MistakeID
		for _, m := range d.Mistakes {
			ids = append(ids, m.ID)
		}
		if fmt.Sprint(ids) != want || !d.Verified || d.Predicted == 0 {
			t.Errorf("got %v, verified %t by %d boards; want %s", ids, d.Verified, d.Predicted, want)
		}
	}
}
