package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// trial is one run of the program: a case, or a probe.
type trial struct {
	Observation
	key *answer.Key
	// verdict is "" for a probe.
	verdict result.Verdict
	setting *setting
	// sample is nil where the run gave no whole answer, or there is no model.
	sample *search.Sample
}

func (t *trial) own() bool    { return t.verdict == "" }
func (t *trial) public() bool { return t.own() || !t.key.Case.Hidden }

// finished reports whether the run gave an answer, right or wrong, that could be read.
// No other run is evidence for a model.
func (t *trial) finished() bool {
	return !t.Crashed && !t.Unread && len(t.Boards) > 0
}

func (t *trial) last() *engine.Board { return t.Boards[len(t.Boards)-1] }

// expected is the last frame that should be printed.
func (t *trial) expected() answer.Frame { return t.key.Shown[len(t.key.Shown)-1] }

// endsWrong reports whether the run gave an answer whose last board is wrong.
func (t *trial) endsWrong() bool {
	want := t.expected().Pictures
	return t.finished() && len(want) > 0 && !sameBoards(t.Boards[max(len(t.Boards)-len(want), 0):], want)
}

func sameBoards(a, b []*engine.Board) bool { return slices.EqualFunc(a, b, (*engine.Board).Equal) }

func (t *trial) size() int { return int(t.key.Case.Seed.Board.Population()) }
