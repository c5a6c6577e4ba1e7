package layout_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// The one case leaves every edge empty, so the judge tries the program there.
func TestStartsOnTheEdgesHoldNoRightProgram(t *testing.T) {
	const size = 14
	file := filepath.Join(t.TempDir(), "glider.yaml")
	text := fmt.Sprintf("grid: %d\ngenerations: 4\nseed: {cells: [[4,5],[5,6],[6,4],[6,5],[6,6]]}\n"+
		"program: {input: {file: in.txt, format: pairs}}\n", size)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range rounds(60) {
		_, r := newExercise(seed)
		e := exercise{style: randomStyle(r, size+2)}
		e.style.Dead, e.style.Alive = " ", "*"
		var printed []grid
		right := func(c *scenario.Case) (judge.Run, error) {
			key, err := answer.Compute(t.Context(), c, true)
			if err != nil {
				return judge.Run{}, err
			}
			printed = []grid{newGrid(size, size, func(row, column int) bool {
				return key.Final.Board.Get(engine.Point{Row: row, Column: column}) == engine.Alive
			})}
			return judge.Run{Key: key, Run: execution.Run{Stdout: e.style.print(printed)}}, nil
		}
		isHeld := func(probe func(*scenario.Case) (judge.Run, error)) bool {
			run, err := right(s.Cases[0])
			if err != nil {
				t.Fatal(err)
			}
			j, err := judge.Judge(judge.Work{Runs: []judge.Run{run}, Grading: s.Grading, Probe: probe})
			if err == nil {
				err = j.Settle(t.Context(), nil)
			}
			if err != nil {
				t.Fatal(err)
			}
			return len(j.Held) > 0
		}
		if !isHeld(nil) && isHeld(right) {
			e.fail(t, seed, printed, "held for a start of lifecheck's own")
		}
	}
}
