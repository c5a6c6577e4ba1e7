package diagnose

import (
	"fmt"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// boardFacts describes the first wrong answer that a student may see.
func (d *diagnoser) boardFacts() []string {
	for _, r := range d.runs {
		isWrong := r.endsWrong() || r.verdict == result.WrongBoard
		hasOneBoard := r.finished() && len(r.expected().Pictures) == 1
		if d.mayShow(r) && hasOneBoard && isWrong {
			return d.boardFactsOf(r)
		}
	}
	return nil
}

// boardFactsOf sets a board only against the generation that it was printed for.
func (d *diagnoser) boardFactsOf(r *run) []string {
	shown, history := r.key.Shown, d.historyOf(r)
	due := shown
	if len(shown) == 1 && len(r.Boards) > 1 && len(history) > 1 {
		due = history[1:]
	}
	boards := r.Boards
	if opensWithStart(r, due) {
		boards = boards[1:]
	}
	right := 0
	for right < min(len(boards), len(due)) && due[right].Pictures[0].Equal(boards[right]) {
		right++
	}
	var facts []string
	if got := len(r.Boards); got < len(shown) {
		count := message.Count(got, "board", "boards")
		facts = append(facts, fmt.Sprintf("%s it prints %s, where %d are asked for.", r.title(), count, len(shown)))
	}
	last := r.expected().Generation
	// Only then is it known which generation the first wrong board was printed for.
	linedUp := len(boards) == len(due) || right > 0 && len(shown) > 1
	switch {
	case right == len(due) && right == len(boards):
		return facts
	case right == len(due):
		more := message.Count(len(boards)-right, "more board", "more boards")
		return append(facts, fmt.Sprintf("%s it is right up to generation %d, and then prints %s.",
			r.title(), last, more))
	case right == len(boards):
		reached := due[right-1].Generation
		missing := message.Count(int(last-reached), "generation", "generations")
		return append(facts, fmt.Sprintf("%s it is right up to generation %d, and stops there: %s too few.",
			r.title(), reached, missing))
	case len(due) > 1 && linedUp:
		which := fmt.Sprintf("the first generation that differs is %d,", due[right].Generation)
		return append(facts, boardDifference(r, which, due[right], boards[right], history)...)
	case len(r.Boards) >= len(shown):
		which := fmt.Sprintf("its last board differs from generation %d", last)
		return append(facts, boardDifference(r, which, r.expected(), r.last(), history)...)
	}
	return facts
}

// historyOf returns every generation of a run, or nil where there are too many to keep.
func (d *diagnoser) historyOf(r *run) []answer.Frame {
	key, err := answer.Compute(d.ctx, r.key.Case, true)
	if err != nil {
		return nil
	}
	return key.History
}

// opensWithStart reports whether a run printed generation 0 before the boards that are due. A
// wrong start is known by there being one board too many, unless the first is the first due.
func opensWithStart(r *run, due []answer.Frame) bool {
	if len(r.Boards) == 1 || due[0].Generation == 0 {
		return false
	}
	first, oneMore := r.Boards[0], len(r.Boards) == len(due)+1
	isStart, isDue := first.Equal(r.key.Case.Seed.Board), first.Equal(due[0].Pictures[0])
	if isStart == isDue {
		return oneMore
	}
	return isStart
}
