package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// run is one run of the program: a case, or a probe.
type run struct {
	Observation
	key *answer.Key
	// verdict is "" for a probe.
	verdict result.Verdict
	setting *plan.Setting
	// sample is nil where the run gave no whole answer, or there is no model.
	sample *search.Sample
}

func (r *run) isProbe() bool  { return r.verdict == "" }
func (r *run) isPublic() bool { return r.isProbe() || !r.key.Case.Hidden }

// finished reports whether the run gave an answer, right or wrong, that could be read.
// No other run can be fitted by a model.
func (r *run) finished() bool {
	return !r.Crashed && !r.Unread && len(r.Boards) > 0
}

func (r *run) last() *engine.Board { return r.Boards[len(r.Boards)-1] }

// expected is the last frame that should be printed.
func (r *run) expected() answer.Frame { return r.key.Shown[len(r.key.Shown)-1] }

// endsWrong reports whether the run gave an answer whose last board is wrong.
func (r *run) endsWrong() bool {
	want := r.expected().Pictures
	return r.finished() && len(want) > 0 && !sameBoards(r.Boards[max(len(r.Boards)-len(want), 0):], want)
}

func sameBoards(a, b []*engine.Board) bool { return slices.EqualFunc(a, b, (*engine.Board).Equal) }

func (r *run) startSize() int { return int(r.key.Case.Seed.Board.Population()) }

func (r *run) printsNoBoard() bool { return len(r.Boards) == 0 && !r.Unread }

// title opens a sentence about the run.
func (r *run) title() string {
	if r.isProbe() {
		return "On a test start of " + message.Count(r.startSize(), "cell", "cells")
	}
	return fmt.Sprintf("In case %q", r.key.Case.Name)
}
