package calls

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// function is one call over all the cases that make it.
type function struct {
	call scenario.Call
	// marks are the cases', and probes those on starts of lifecheck's own.
	marks, probes []*callMark
	diagnosis     *result.Diagnosis
	// isStub says that it does no work, and so earns nothing even where it happens to be right.
	isStub bool
}

// file adds a mark to those of the same call.
func (g *grader) file(m *callMark) {
	for _, f := range g.functions {
		sameValue := f.call.Gives == m.call.Gives && f.call.Stat == m.call.Stat && f.call.Among == m.call.Among
		if sameValue && f.call.Name == m.call.Name && f.call.Code.String() == m.call.Code.String() {
			f.marks = append(f.marks, m)
			return
		}
	}
	g.functions = append(g.functions, &function{call: m.call, marks: []*callMark{m}})
}

func (f *function) all() []*callMark { return slices.Concat(f.marks, f.probes) }

// study finds out whether a function does its work, and what it does wrong.
func (g *grader) study(f *function) error {
	if err := g.probeForWork(f); err != nil {
		return err
	}
	if err := g.diagnose(f); err != nil {
		return err
	}
	verified := f.diagnosis != nil && f.diagnosis.Verified
	// A mistake may well lead every start to one board, so a verified diagnosis has the last word.
	f.isStub = verified && f.diagnosis.NoWork || !verified && f.looksLikeStub()
	for _, m := range f.marks {
		m.explained = verified && !f.isStub && m.isWrong() && m.Board != nil
		if f.isStub && m.Verdict == result.Pass {
			m.fail(wrongVerdict(f.call), "`%s` is right here only by chance: from other starts, "+
				"it does not work its answer out.", f.call.Code)
		}
	}
	return nil
}

func wrongVerdict(one scenario.Call) result.Verdict {
	if one.Gives == scenario.GivesBoard || one.Gives == scenario.GivesCell {
		return result.WrongBoard
	}
	return result.WrongStats
}

// showsWork reports whether the function has given two different right values that no stub gives. Unless it
// is always right, one must be unpublished: the visible cases' answers can be stored.
func (f *function) showsWork() bool {
	right := map[string]bool{}
	isAlwaysRight := !slices.ContainsFunc(f.all(), func(m *callMark) bool { return m.Verdict != result.Pass })
	for _, m := range f.all() {
		if m.Verdict == result.Pass && m.right != "" {
			right[m.right] = true
		}
	}
	return len(right) >= 2 && (isAlwaysRight || f.isRightUnseen())
}

// isRightUnseen reports whether the function has given a right value that no stub gives, and no student has seen.
func (f *function) isRightUnseen() bool {
	return slices.ContainsFunc(f.all(), func(m *callMark) bool {
		isUnpublished := m.of.Hidden || slices.Contains(f.probes, m)
		return m.Verdict == result.Pass && m.right != "" && isUnpublished
	})
}

// probeForWork tries a few more starts on a function that has not shown its work in the cases.
func (g *grader) probeForWork(f *function) error {
	i := slices.IndexFunc(f.marks, (*callMark).gaveValue)
	if i < 0 {
		return nil
	}
	like := f.marks[i].Key.Case
	// Life is liveliest at these densities. The seed is fixed, so that every grading is the same.
	rng := rand.New(rand.NewPCG(1, 1))
	for try, density := range []float64{0.35, 0.2, 0.5} {
		if f.showsWork() {
			break
		}
		c, err := judge.CaseAtDensity(like, density, rng, try)
		if err != nil {
			return err
		}
		m, err := g.runAlone(c, false)
		if err != nil {
			return err
		}
		f.probes = append(f.probes, m)
		if !m.gaveValue() {
			break
		}
	}
	return nil
}

// looksLikeStub reports whether the function is wrong, and from every start gives that start back,
// or the same as from any other, or nothing but one value such as 0.
func (f *function) looksLikeStub() bool {
	gave := slices.DeleteFunc(f.all(), func(m *callMark) bool { return !m.gaveValue() })
	// Two values that could not be read may differ, though they are described alike.
	unread := slices.ContainsFunc(gave, func(m *callMark) bool { return m.unread })
	if len(gave) < 2 || unread || !slices.ContainsFunc(gave, (*callMark).isWrong) {
		return false
	}
	leaves, answers, alwaysStart := map[string]bool{}, map[string]bool{}, f.call.Gives != scenario.GivesNeighbours
	for _, m := range gave {
		answers[fmt.Sprint(m.outcome.Values)] = true
		alwaysStart = alwaysStart && m.Board != nil && m.givesStart()
		for _, written := range m.outcome.Values {
			var v value
			if v.UnmarshalJSON([]byte(written)) == nil {
				v.leaves(leaves)
			}
		}
	}
	return alwaysStart || len(answers) == 1 || len(leaves) <= 1
}

// givesStart reports whether the board that the call gave is its start, in the cells that it was asked for.
func (m *callMark) givesStart() bool {
	start := m.of.Seed.Board
	if !m.call.Code.ForEachCell() {
		return m.Board.Equal(start)
	}
	return !slices.ContainsFunc(m.cells(), func(p engine.Point) bool { return m.Board.Get(p) != start.Get(p) })
}

func (g *grader) diagnose(f *function) (err error) {
	hasWrongBoard := slices.ContainsFunc(f.marks, func(m *callMark) bool { return m.isWrong() && m.Board != nil })
	// Counts of a later generation have two functions' mistakes in them, which no model tells apart.
	isLaterCount := f.call.Gives == scenario.GivesNeighbours && (f.call.After > 0 || f.call.AfterAll)
	if !hasWrongBoard || isLaterCount {
		return nil
	}
	var cases []Observation
	for _, m := range f.marks {
		cases = append(cases, m.Observation)
	}
	f.diagnosis, err = g.Diagnose(cases, func(c *scenario.Case) (Observation, error) {
		m, err := g.runAlone(c, false)
		if err != nil {
			return Observation{}, err
		}
		return m.Observation, nil
	})
	return err
}

// explainStats lays a wrong statistic to the mistakes of a wrong board, where it is true of that board.
func (g *grader) explainStats() {
	for _, f := range g.functions {
		for _, m := range f.marks {
			if f.call.Gives == scenario.GivesStat && m.isWrong() && !f.isStub {
				m.explained = slices.ContainsFunc(slices.Concat(g.byCase...), m.isTrueOf)
			}
		}
	}
}

func (m *callMark) isTrueOf(other *callMark) bool {
	name, generation := m.call.Stat, m.Key.Final.Generation
	isBoard := other.explained && wrongVerdict(other.call) == result.WrongBoard
	if !isBoard || other.of != m.of || other.Key.Final.Generation != generation {
		return false
	}
	own, err := name.Measure(stat.Subject{Automaton: m.of.Automaton, Generation: generation, Board: other.Board})
	needsHistory := name.Kind.OfRun() || name.Kind.OfStep()
	return err == nil && !needsHistory && own == m.statOf()
}
