package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

var wrongStart = result.Mistake{ID: "input/wrong-start", Kind: result.KindInput,
	Text: "Its first board is wrong, and each later one follows rightly from it. Print the starting cells and check them against the assignment."}

// misdrawn diagnoses a program with no input that steps rightly from a start of
// its own, or returns nil. Such a start can be wrong in too many ways for a table,
// so the first board is taken as given and all the others are predicted.
func (q *inquiry) misdrawn() *result.Diagnosis {
	if q.input {
		return nil
	}
	d := &result.Diagnosis{Verified: true, Mistakes: []result.Mistake{wrongStart}}
	liveliness, wrong := 0, false
	for _, t := range q.trials {
		s, shown := t.setting, t.key.Shown
		// One board more than is asked for is generation 0.
		extra := len(t.Boards) - len(shown)
		if !t.finished() || extra < 0 || int64(extra) > shown[0].Generation || len(shown) < s.Right.Generations {
			return nil
		}
		history := q.History(s.Setup, search.Run{Start: &model.Start{Cells: s.Right.CellsOf(s.bitsOf(t.Boards[0]))}})
		for g := 1; g < len(t.Boards); g++ {
			if !slices.Equal(history[g], s.bitsOf(t.Boards[g])) {
				return nil
			}
			// A board that stands still or repeats is no sign of a right step.
			if !slices.ContainsFunc(history[:g], func(b model.Bits) bool { return slices.Equal(b, history[g]) }) {
				d.Predicted++
				liveliness += s.Liveliness(history[g])
			}
		}
		wrong = wrong || t.endsWrong()
	}
	if !wrong || d.Predicted < minPredictions || liveliness < minLiveliness*minPredictions {
		return nil
	}
	return d
}
