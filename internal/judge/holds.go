package judge

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// The holds that Settle can place. Nothing else calls them.

func (j *Judgement) hold(reason result.HoldReason, text string) {
	j.Held = WithHolds(j.Held, result.Hold{Reason: reason, Text: text})
}

// holdForObstacles reports whether the submission or the run met any.
func (j *Judgement) holdForObstacles(r *caseRun) (held bool) {
	holds := HoldsFor(slices.Concat(j.work.Obstacles, r.Run.Obstacles))
	j.Held = WithHolds(j.Held, holds...)
	return len(holds) > 0
}

func (j *Judgement) holdForWindow() {
	j.Held = WithHolds(j.Held, WindowHold)
}

// holdForOtherReading is for a right board that only the right answer made readable.
func (j *Judgement) holdForOtherReading(r *caseRun) {
	j.hold(result.HeldUnreadable, fmt.Sprintf("In case %s the board is right as it was read, but a wrong "+
		"program could print the same: one whose board is shifted or inverted, or whose answer is a later board "+
		"that could not be read. Look at the output. A case with live cells on all four edges rules out a shift.",
		r.Key.Case.Name))
}

// holdForShift is for right boards that may be shifted by exactly the program's own margin.
func (j *Judgement) holdForShift(ctx context.Context) error {
	fails, err := j.failsAtEdges(ctx)
	if fails {
		j.hold(result.HeldUnreadable, "The cases' boards are right as they were read, but they leave an edge empty, "+
			"and from a start that reaches it the board is wrong. So they may be shifted into the program's margin. "+
			"Add a case with live cells on all four edges, as lifecheck audit --fix does, and grade again.")
	}
	return err
}

// holdIfAsked is for a verified diagnosis whose mistake may be no more than the program's
// default for a question, as after "How many generations? [10]".
func (j *Judgement) holdIfAsked(r *caseRun, d *result.Diagnosis) {
	isQuestion := func(o execution.Obstacle) bool { return o.Kind == execution.Question }
	if slices.ContainsFunc(r.Run.Obstacles, isQuestion) && hasKind(d.Mistakes, result.KindGenerations) {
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
	j.Held = WithHolds(j.Held, UnfairHolds(cases)...)
}

// holdForStats holds the mark for a statistic that is proven neither right nor wrong. A
// verified mistake in the statistics is proof for those that were marked wrong.
func (j *Judgement) holdForStats(d *result.Diagnosis) {
	explained := isVerified(d) && hasKind(d.Mistakes, result.KindStats)
	// Without an answer to go with them, the statistics decide nothing.
	answered := slices.ContainsFunc(j.marks, func(m caseMark) bool {
		return m.failure == result.Pass || m.failure == result.WrongBoard
	})
	for _, doubt := range j.numbers.Doubts {
		if answered && (doubt.Follows || !explained) {
			const text = "It is not certain whether the program prints %s: %s. " +
				"Look at the output, and set the mark; or give the statistic a pattern that finds it."
			j.hold(result.HeldUnreadable, fmt.Sprintf(text, doubt.Of.Describe(), doubt.Seen))
		}
	}
}

// holdForSignature holds the mark where an output has only part of the name: a short form of
// it is a signature, and a classmate who shares a surname is not.
func (j *Judgement) holdForSignature() {
	if !j.work.mustSign() {
		return
	}
	for i, r := range j.runs {
		// A run that broke off before its boards were right earns no extras, signed or not.
		if m := j.marks[i]; endedBadly(m.failure) && m.Board == 0 {
			continue
		}
		text := r.output.text.String()
		if j.work.isSigned(text) {
			continue
		}
		for _, name := range j.work.Authors {
			if found := findSignature(text, name); found.part != "" {
				j.hold(result.HeldSignature, fmt.Sprintf("The output has %q, which is only part of the name %q, "+
					"so it is marked as unsigned. Look at the output, and set the mark.", found.part, name))
			}
		}
	}
}
