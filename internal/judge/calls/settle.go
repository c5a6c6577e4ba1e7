package calls

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// settle is the one place that holds a mark for calls. It applies the grounds of judge's Settle to each
// function, and adds one: a function that is missing loses its points for good, unless all are missing.
func (g *grader) settle() error {
	all := slices.Concat(g.byCase...)
	if !slices.ContainsFunc(all, func(m *callMark) bool { return !m.isMissing() }) {
		g.hold(result.HeldNoMain, "No call could be made. %s Read the code, and set the mark.", all[0].message)
	}
	for _, f := range g.functions {
		for _, m := range f.marks {
			g.settleCall(f, m)
		}
		g.requireWork(f)
		if err := g.requireSteadyValues(f); err != nil {
			return err
		}
	}
	if g.Verdict != result.Pass {
		g.Held = judge.WithHolds(g.Held, judge.UnfairHolds(g.Work.Cases)...)
	}
	return nil
}

func (g *grader) hold(reason result.HoldReason, format string, args ...any) {
	g.Held = judge.WithHolds(g.Held, result.Hold{Reason: reason, Text: fmt.Sprintf(format, args...)})
}

func (g *grader) settleCall(f *function, m *callMark) {
	if m.Verdict == result.Pass || m.points() == 0 {
		return
	}
	// A verified diagnosis rules out what the run met, but not that the wrong file was graded.
	obstacles := g.Obstacles
	if !m.explained {
		obstacles = slices.Concat(obstacles, m.obstacles(), g.stateDoubts(m))
	}
	holds := judge.HoldsFor(obstacles)
	g.Held = judge.WithHolds(g.Held, holds...)
	switch asks := m.outcome.Asks; {
	case len(asks) > 0 && !m.explained:
		g.hold(result.HeldQuestion, "The code needs %s. Calls get no input, so read the code, and set the mark.",
			clip(asks[0]))
	case len(holds) > 0 || m.explained || f.isStub:
	case m.Verdict == result.NeedsDisplay:
		g.Held = judge.WithHolds(g.Held, judge.WindowHold)
	case m.unread:
		g.hold(result.HeldUnreadable, "In case %s, %s Read the code, and set the mark.", m.of.Name, m.message)
	case m.isWrong() && len(g.Grading.Deductions) > 0:
		g.hold(result.HeldUnexplained, "The call %s gives wrong values, and no known mistake explains them, so it "+
			"cannot be marked by its mistakes as others are. Read the code, and set the mark.", m.call.Name)
	}
}

// requireWork holds the credit of a function that fails on other starts, and has not been seen to work for it.
func (g *grader) requireWork(f *function) {
	passes := func(m *callMark) bool { return m.Verdict == result.Pass }
	failsProbe := slices.ContainsFunc(f.probes, func(m *callMark) bool { return !passes(m) })
	verified := slices.ContainsFunc(f.marks, func(m *callMark) bool { return m.explained })
	// One right board is no chance, but one right number may be.
	worksUnseen := f.isRightUnseen() && f.call.Gives != scenario.GivesStat
	isProven := f.showsWork() || verified || worksUnseen
	if slices.ContainsFunc(f.marks, passes) && failsProbe && !isProven {
		g.hold(result.HeldUnexplained, "The call %s is right in some cases, but no run shows that it works its "+
			"answer out. Read the code, and set the mark.", f.call.Name)
	}
}

// requireSteadyValues makes the first call that gave a wrong value again.
func (g *grader) requireSteadyValues(f *function) error {
	i := slices.IndexFunc(f.marks, (*callMark).isWrong)
	if i < 0 || f.isStub {
		return nil
	}
	first := f.marks[i]
	second, err := g.runAlone(first.Key.Case, true)
	if err != nil || slices.Equal(first.outcome.Values, second.outcome.Values) {
		return err
	}
	g.hold(result.HeldVaries, "Two runs of the call %s in case %s gave different values. Look in the code for "+
		"random numbers or a variable that is never set, and set the mark.", f.call.Name, first.of.Name)
	return nil
}
