package judge

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Settle finishes a judgement with its diagnosis, which may be nil: it marks by mistake, and
// fills in Held. It is the one place that decides whether the mark of a program that ran is
// final. The mark is final only on one of these grounds, and is otherwise held:
//
//	Final                         Provided that
//	it passes                     the output has no other reading, and the program works for it
//	its output was read, and is   a second run prints the same; and the diagnosis is verified,
//	wrong                         or the scenario prices no mistakes
//	it does no work: 0            it met no obstacle, such as a file that it sought in vain
//	it crashes or passes a limit  it met no obstacle, so that the fault is in its own code
//
// A program that does not build, or is not there, never gets this far. Its mark is final
// unless HoldsFor finds an obstacle.
func (j *Judgement) Settle(ctx context.Context, d *result.Diagnosis) error {
	j.deduct(d)
	if err := j.findSameWords(ctx); err != nil {
		return err
	}
	if j.noWork != nil {
		j.settleNoWork(d)
		return nil
	}
	j.holdForStats(d)
	for i, r := range j.runs {
		switch verdict := j.marks[i].verdict(); {
		case verdict == result.NoBoard && j.marks[i].IsFull():
			// Where only the statistics carry marks, a missing board decides nothing.
		case verdict == result.NeedsDisplay:
			j.holdForWindow()
		case endedBadly(verdict):
			j.holdForObstacles(r)
		case !r.isWrong() && r.reading.Doubtful:
			j.holdForOtherReading(r)
		case isWrongOutput(verdict):
			j.settleWrongOutput(r, verdict, d)
		}
	}
	j.holdForSignature()
	j.holdForUnfairCases()
	if err := j.holdForWeakStart(ctx); err != nil {
		return err
	}
	if err := j.holdForShift(ctx); err != nil {
		return err
	}
	if err := j.requireSteadyOutput(ctx); err != nil {
		return err
	}
	return j.requireWork(ctx, d)
}

// settleNoWork holds a 0 that may not be the program's own fault.
func (j *Judgement) settleNoWork(d *result.Diagnosis) {
	for i, r := range j.runs {
		held := j.holdForObstacles(r)
		if !held && j.marks[i].failure == result.NeedsDisplay {
			j.holdForWindow()
		}
	}
	if d != nil && !d.NoWork && len(j.Held) == 0 {
		j.hold(result.HeldUnexplained, "The cases suggest that the program does no work, but other starts do not "+
			"bear that out, and no known mistake explains it. Read the code, and set the mark.")
	}
}

func isWrongOutput(v result.Verdict) bool {
	return v == result.NoBoard || v == result.WrongBoard || v == result.WrongStats
}

// settleWrongOutput holds the mark unless the output was surely read, and is explained or need not be.
func (j *Judgement) settleWrongOutput(r *caseRun, verdict result.Verdict, d *result.Diagnosis) {
	allRead := verdict != result.NoBoard && !r.reading.Unread
	if allRead && isVerified(d) {
		j.holdIfAsked(r, d)
		return
	}
	held := j.holdForObstacles(r)
	switch name := r.Key.Case.Name; {
	case held:
	case verdict == result.NoBoard:
		j.hold(result.HeldUnreadable, fmt.Sprintf("No board could be read in case %s. %s "+
			"Look at the output, and set the mark.", name, r.noBoard()))
	case verdict == result.WrongBoard && r.mayBeMisread():
		j.hold(result.HeldUnreadable, fmt.Sprintf("In case %s it is not certain which board is the program's "+
			"answer. Look at the output, and set the mark.", name))
	case len(j.work.Grading.Deductions) > 0:
		j.hold(result.HeldUnexplained, "The output is wrong, and no known mistake explains it, so it cannot be "+
			"marked by its mistakes as others are. Read the code, and set the mark.")
	}
}

// mayBeMisread reports whether wrong boards might be right ones that were misread.
func (r *caseRun) mayBeMisread() bool {
	// On a smaller grid ordinary text, such as "1 2 0", can be taken for a row.
	const smallestSure = 4
	isSmall := min(r.form.Rows, r.form.Columns) < smallestSure && !r.isWholeTriangle()
	if r.reading.Unread || len(r.reading.Flaws) > 0 || isSmall {
		return true
	}
	right := lastShown(r.Key)
	printedEarlier := slices.ContainsFunc(r.boards.frames(r.reading), func(f frame) bool {
		return f.is(right) && holdsLife(f.pictures) && !r.isStart(f)
	})
	return printedEarlier && !r.lastFrame().is(right)
}

// requireSteadyOutput runs the first case with wrong output again.
func (j *Judgement) requireSteadyOutput(ctx context.Context) error {
	i := slices.IndexFunc(j.marks, func(m caseMark) bool {
		return m.verdict() == result.WrongBoard || m.verdict() == result.WrongStats
	})
	if i < 0 || j.work.RunAgain == nil {
		return nil
	}
	first := j.runs[i]
	run, err := j.work.RunAgain(first.Key.Case)
	if err != nil {
		return err
	}
	again, err := FromOwnStart(ctx, Run{Key: first.Key, Run: run})
	if err != nil {
		return err
	}
	second := j.read(again)
	// A program that chooses its start may choose another, and need only be as wrong again.
	if first.choosesStart() && second.isWrong() == first.isWrong() {
		return nil
	}
	sameBoards := slices.EqualFunc(first.reading.Boards, second.reading.Boards, (*engine.Board).Equal)
	if sameBoards && maps.Equal(first.stats.Last, second.stats.Last) {
		return nil
	}
	j.hold(result.HeldVaries, fmt.Sprintf("Two runs of case %s printed different boards or statistics. Look in the "+
		"code for random numbers or a variable that is never set, and set the mark.", first.Key.Case.Name))
	return nil
}

// requireWork holds any credit that a program has without having been seen to work for it.
func (j *Judgement) requireWork(ctx context.Context, d *result.Diagnosis) error {
	if j.Score == 0 || isVerified(d) && d.Predicted > 0 {
		return nil
	}
	stored, err := j.ignoresOwnStart(ctx)
	if stored {
		j.hold(result.HeldIgnoresInput, "The program ends with the same answer when its start is changed, and the "+
			"cases are too alike to show that. Add a hidden case with another answer, and grade again.")
	}
	wrong := slices.ContainsFunc(j.runs, (*caseRun).isWrong)
	if err != nil || !wrong || isVerified(d) {
		return err
	}
	works, err := j.showsWork(ctx)
	if err != nil || works {
		return err
	}
	for i := range j.marks {
		if m := &j.marks[i]; m.failure == result.WrongBoard {
			m.Stats = 0
		}
	}
	j.total()
	if len(j.Held) == 0 {
		j.hold(result.HeldUnexplained, "Parts of the output would earn marks, but no run shows that the program "+
			"steps its start by its neighbours. Read the code, and set the mark.")
	}
	return nil
}
