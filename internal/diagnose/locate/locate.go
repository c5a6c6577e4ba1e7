// Package locate finds the line of a mistake. It tries small edits of the student's own tokens, the
// likeliest first, and keeps one only with proof. It knows no language, and it builds and runs
// nothing: its caller hands it a function that does.
package locate

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Try builds the edited files and tests them against the model, for the mistakes that have no line yet.
type Try func(ctx context.Context, edited fileset.Set, among []result.MistakeID) (Outcome, error)

// Outcome is what came of one edit.
type Outcome struct {
	// Removed is the mistake that the edit is proven to take away, or "".
	Removed result.MistakeID
	// Stopped says that a limit ended a run, which then cost far more than most.
	Stopped bool
}

// Work is counted in edits tried, so that every machine finds the same lines.
const (
	// maxWork bounds the search in one program.
	maxWork = 80
	// slipWork is for a mistake that is most often one token, and designWork for one that seldom is.
	slipWork, designWork = 40, 4
	// stoppedWork is what an edit counts for if it makes the program run until it is stopped.
	stoppedWork = 5
)

// queue is the edits that are still to be tried for one mistake, and the work that is left for them.
type queue struct {
	mistake *result.Mistake
	edits   []*edit
	work    int
}

// Search returns the mistakes, with At and Edit on those for which an edit is proven. like is a
// case of the assignment, whose numbers say which edits are likely.
func Search(
	ctx context.Context, p *source.Project, like *scenario.Case, mistakes []result.Mistake, try Try,
) ([]result.Mistake, error) {
	mistakes = slices.Clone(mistakes)
	edits := editsOf(p.OwnUnits(), numbersOf(like))
	var queues []*queue
	for i, m := range mistakes {
		if work := workFor(m.ID); work > 0 {
			queues = append(queues, &queue{&mistakes[i], rank(edits, m.ID, numbersOf(like)), work})
		}
	}
	tried := map[*edit]bool{}
	for work := maxWork; work > 0; {
		q, e := next(queues, tried)
		if e == nil {
			break
		}
		tried[e] = true
		var among []result.MistakeID
		for _, open := range queues {
			among = append(among, open.mistake.ID)
		}
		edited, err := p.Edited(e.unit, e.applied())
		if err != nil {
			return nil, err
		}
		outcome, err := try(ctx, edited, among)
		if err != nil {
			return nil, err
		}
		cost := 1
		if outcome.Stopped {
			cost = stoppedWork
		}
		work, q.work = work-cost, q.work-cost
		if i := slices.Index(among, outcome.Removed); i >= 0 {
			m := queues[i].mistake
			m.At, m.Edit = Place(p, e.unit, e.line.number), e.shown()
			queues = slices.Delete(queues, i, i+1)
		}
	}
	return mistakes, nil
}

// next returns the likeliest untried edit of the mistake that has the most work left.
func next(queues []*queue, tried map[*edit]bool) (chosen *queue, _ *edit) {
	for _, q := range queues {
		for len(q.edits) > 0 && tried[q.edits[0]] {
			q.edits = q.edits[1:]
		}
		isOpen := len(q.edits) > 0 && q.work > 0
		if isOpen && (chosen == nil || q.work > chosen.work) {
			chosen = q
		}
	}
	if chosen == nil {
		return nil, nil
	}
	return chosen, chosen.edits[0]
}
