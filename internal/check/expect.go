package check

import (
	"fmt"
	"path/filepath"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/check/golden"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// unmet lists the expectations that the key does not meet, earliest generation
// first. Only the first wrong board is drawn: the later ones follow from it.
func unmet(key *answer.Key) ([]result.Failure, error) {
	var failures []result.Failure
	fail := func(at scenario.Position, format string, args ...any) {
		failures = append(failures, failureAt(at, fmt.Sprintf(format, args...)))
	}
	drawn := false
	for i, e := range key.Case.Expect {
		frame := key.Expected[i]
		if frame.Board == nil {
			const text = "generation %d is never reached: the run ends at generation %d"
			fail(e.Position, text, e.Generation, key.Final.Generation)
			continue
		}
		if e.Board != nil {
			actual, err := inWindow(frame.Board, key.Case)
			if err != nil {
				return nil, err
			}
			if !actual.Equal(e.Board) {
				fail(e.BoardAt, "generation %d differs from the expected board", frame.Generation)
				if !drawn {
					expected := render.Panel{Title: "expected", Board: e.Board, States: answer.NamedStates(key.Case)}
					golden.Draw(&failures[len(failures)-1], frame.Generation, expected, actual)
				}
				drawn = true
			}
		}
		for _, s := range e.Stats {
			if actual := frame.Stats[s.Name]; actual != s.Value {
				fail(s.Position, "%s at generation %d is %s, expected %s", s.Name, frame.Generation, actual, s.Value)
			}
		}
	}
	return failures, nil
}

// inWindow returns the part of a board that the case shows.
func inWindow(board *engine.Board, c *scenario.Case) (*engine.Board, error) {
	if c.Output.Window == nil {
		return board, nil
	}
	return board.Crop(*c.Output.Window)
}

func failureAt(p scenario.Position, message string) result.Failure {
	return result.Failure{File: filepath.ToSlash(p.File), Line: p.Line, Message: message}
}
