package judge

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Settle finishes a judgement with its diagnosis, which may be nil: it marks by mistake,
// and fills in Held. It is the one place that decides whether the mark of a program
// that ran is final, which it is only on one of these grounds:
//
//   - it passes;
//   - it does no work, and met no obstacle;
//   - it crashes or passes a limit, and met no obstacle;
//   - its output was read and is wrong, a second run prints the same, and either the
//     diagnosis is verified or the scenario prices no mistakes.
func (j *Judgement) Settle(ctx context.Context, d *result.Diagnosis) error {
	j.deduct(d)
	if !slices.ContainsFunc(j.marks, func(m caseMark) bool { return m.failure != result.NoBoard || m.hasFullMarks() }) {
		ignored, err := j.ignoresOwnStart(ctx)
		if err != nil {
			return err
		}
		if ignored {
			j.setNoWork(&sameWords)
		}
	}
	if j.noWork != nil {
		j.settleNoWork(d)
		return nil
	}
	j.holdForStats(d)
	for i, r := range j.runs {
		verdict := j.marks[i].verdict()
		// Where only the statistics carry marks, a missing board decides nothing.
		if verdict == result.NoBoard && j.marks[i].hasFullMarks() {
			continue
		}
		j.settleCase(r, verdict, d)
	}
	j.holdForSignature()
	j.holdForUnfairCases()
	if err := j.requireSteadyOutput(); err != nil {
		return err
	}
	return j.requireWork(ctx, d)
}

// hold holds the mark. Each reason is given once, with the first text for it.
func (j *Judgement) hold(reason result.HoldReason, text string) {
	if !slices.ContainsFunc(j.Held, func(hold result.Hold) bool { return hold.Reason == reason }) {
		j.Held = append(j.Held, result.Hold{Reason: reason, Text: text})
	}
}

func (j *Judgement) holdForObstacles(r *caseRun) (held bool) {
	holds := HoldsFor(slices.Concat(j.work.Obstacles, r.Run.Obstacles))
	for _, hold := range holds {
		j.hold(hold.Reason, hold.Text)
	}
	return len(holds) > 0
}

func (j *Judgement) settleNoWork(d *result.Diagnosis) {
	// Doubts about a statistic or a signature cannot move a mark of 0.
	j.Held = nil
	for i, r := range j.runs {
		failure := j.marks[i].failure
		switch {
		case j.holdForObstacles(r):
		case failure == result.NeedsDisplay:
			j.settleCase(r, failure, d)
		}
	}
	if d != nil && !d.NoWork && len(j.Held) == 0 {
		j.hold(result.HeldUnexplained, "The cases suggest that the program does no work, but other starts do not "+
			"bear that out, and no known mistake explains it. Read the code, and set the mark.")
	}
}

// settleCase holds the mark unless the case's verdict rests on one of the grounds.
func (j *Judgement) settleCase(r *caseRun, verdict result.Verdict, d *result.Diagnosis) {
	name := r.Key.Case.Name
	verified := d != nil && d.Verified
	switch {
	case verdict == result.NeedsDisplay:
		j.hold(result.HeldWindow, "The program opens a window. Run it on a computer with a screen, and set the mark.")
	case endedBadly(verdict):
		j.holdForObstacles(r)
	case !r.isWrong() && r.reading.Doubtful:
		j.hold(result.HeldUnreadable, fmt.Sprintf("In case %s the board is right as it was read, but a wrong "+
			"program could print the same: one whose board is shifted or inverted, or whose answer is a later board "+
			"that could not be read. Look at the output. A case with live cells on all four edges rules out a shift.",
			name))
	case !isWrongOutput(verdict):
	case verified && verdict != result.NoBoard && !r.reading.Unread:
		j.holdIfAsked(r, d)
	case j.holdForObstacles(r):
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

func isWrongOutput(v result.Verdict) bool {
	return v == result.NoBoard || v == result.WrongBoard || v == result.WrongStats
}

// holdIfAsked is for a verified diagnosis whose mistake may be no more than the program's
// default for a question, as after "How many generations? [10]".
func (j *Judgement) holdIfAsked(r *caseRun, d *result.Diagnosis) {
	asked := slices.ContainsFunc(r.Run.Obstacles, func(o execution.Obstacle) bool { return o.Kind == execution.Question })
	if asked && hasKind(d.Mistakes, result.KindGenerations) {
		j.holdForObstacles(r)
	}
}

// holdForUnfairCases holds a mark that is lost where no program could get every case right.
func (j *Judgement) holdForUnfairCases() {
	if !slices.ContainsFunc(j.runs, (*caseRun).isWrong) {
		return
	}
	var cases []*scenario.Case
	for _, r := range j.runs {
		cases = append(cases, r.Key.Case)
	}
	if unfairness := scenario.Unfairness(cases); unfairness != "" {
		j.hold(result.HeldUnfairCases, "In this scenario "+unfairness+", and grade again.")
	}
}

// mayBeMisread reports whether wrong boards might be right ones, taken amiss.
func (r *caseRun) mayBeMisread() bool {
	// On a smaller grid ordinary text, such as "1 2 0", can be taken for a row.
	const smallestSure = 4
	isSmall := min(r.form.Rows, r.form.Columns) < smallestSure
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
func (j *Judgement) requireSteadyOutput() error {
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
	a, b := first, j.read(Run{Key: first.Key, Run: run})
	if slices.EqualFunc(a.reading.Boards, b.reading.Boards, (*engine.Board).Equal) && maps.Equal(a.stats.Last, b.stats.Last) {
		return nil
	}
	// That is why no mistake explains it.
	j.Held = slices.DeleteFunc(j.Held, func(hold result.Hold) bool { return hold.Reason == result.HeldUnexplained })
	j.hold(result.HeldVaries, fmt.Sprintf("Two runs of case %s printed different boards or statistics. Look in the "+
		"code for random numbers or a variable that is never set, and set the mark.", first.Key.Case.Name))
	return nil
}

// requireWork holds any credit that a program has without having been seen to work for it.
func (j *Judgement) requireWork(ctx context.Context, d *result.Diagnosis) error {
	if j.Score == 0 || d != nil && d.Verified && d.Predicted > 0 {
		return nil
	}
	stored, err := j.ignoresOwnStart(ctx)
	if stored {
		j.hold(result.HeldIgnoresInput, "The program ends with the same answer when its start is changed, and the "+
			"cases are too alike to show that. Add a hidden case with another answer, and grade again.")
	}
	wrong := slices.ContainsFunc(j.runs, (*caseRun).isWrong)
	if err != nil || !wrong || d != nil && d.Verified {
		return err
	}
	works, err := j.showsWork(ctx)
	if err != nil || works {
		return err
	}
	for i := range j.marks {
		if m := &j.marks[i]; m.failure == result.WrongBoard {
			m.stats = 0
		}
	}
	j.total()
	if len(j.Held) == 0 {
		j.hold(result.HeldUnexplained, "Parts of the output would earn marks, but no run shows that the program "+
			"steps its start by its neighbours. Read the code, and set the mark.")
	}
	return nil
}
