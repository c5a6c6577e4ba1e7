package check

import (
	"fmt"
	"path/filepath"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// unmet lists the expectations that the key does not meet, earliest generation
// first. Only the first wrong board is drawn: the later ones follow from it.
func unmet(key *answer.Key) ([]result.Failure, error) {
	var failures []result.Failure
	drawn := false
	for i, e := range key.Case.Expect {
		frame := key.Expected[i]
		if frame.Board == nil {
			failures = append(failures, failureAt(e.Position, fmt.Sprintf("generation %d is never reached: the run ends at generation %d", e.Generation, key.Final.Generation)))
			continue
		}
		if e.Board != nil {
			actual := frame.Board
			if window := key.Case.Output.Window; window != nil {
				var err error
				if actual, err = actual.Crop(*window); err != nil {
					return nil, err
				}
			}
			if !actual.Equal(e.Board) {
				failure := failureAt(e.BoardAt, fmt.Sprintf("generation %d differs from the expected board", frame.Generation))
				if !drawn {
					failure.Detail = render.Difference(render.Panel{Title: "expected", Board: e.Board}, render.Panel{Title: "actual (engine)", Board: actual})
					failure.Expected, failure.Actual = answer.Snapshot(frame.Generation, e.Board), answer.Snapshot(frame.Generation, actual)
				}
				failures, drawn = append(failures, failure), true
			}
		}
		for _, s := range e.Stats {
			if actual := frame.Stats[s.Name]; actual != s.Value {
				failures = append(failures, failureAt(s.Position, fmt.Sprintf("%s at generation %d is %s, expected %s", s.Name, frame.Generation, actual, s.Value)))
			}
		}
	}
	return failures, nil
}

func failureAt(p scenario.Position, message string) result.Failure {
	return result.Failure{File: filepath.ToSlash(p.File), Line: p.Line, Message: message}
}
