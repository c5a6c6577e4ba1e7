package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

var wrongStart = result.Mistake{ID: "input/wrong-start", Kind: result.KindInput,
	Text: "Its first board is wrong, and each later one follows rightly from it. " +
		"Print the starting cells and check them against the assignment."}

// explainWrongStart diagnoses a program with no input that steps rightly from a start of
// its own, or returns nil. Such a start can be wrong in too many ways for a table,
// so the first board is taken as given and all the others are predicted.
func (d *diagnoser) explainWrongStart() *result.Diagnosis {
	if d.HasInput {
		return nil
	}
	diagnosis := &result.Diagnosis{Verified: true, Mistakes: []result.Mistake{wrongStart}}
	liveliness, wrong := 0, false
	for _, r := range d.runs {
		s, shown := r.setting, r.key.Shown
		// One board more than is asked for is generation 0.
		extra := len(r.Boards) - len(shown)
		rightCount := extra >= 0 && int64(extra) <= shown[0].Generation
		showsEveryStep := len(shown) >= s.Right.Generations
		if !r.finished() || !rightCount || !showsEveryStep {
			return nil
		}
		first := model.Start{Cells: s.Right.CellsOf(s.PlacePicture(r.Boards[0]))}
		history := d.History(s.Setup, search.Run{Start: &first})
		for g := 1; g < len(r.Boards); g++ {
			if !slices.Equal(history[g], s.PlacePicture(r.Boards[g])) {
				return nil
			}
			// A board that stands still or repeats is no sign of a right step.
			if !slices.ContainsFunc(history[:g], func(b model.Bits) bool { return slices.Equal(b, history[g]) }) {
				diagnosis.Predicted++
				liveliness += s.Liveliness(history[g])
			}
		}
		wrong = wrong || r.endsWrong()
	}
	if !wrong || diagnosis.Predicted < minPredictions || liveliness < minLiveliness*minPredictions {
		return nil
	}
	return diagnosis
}
