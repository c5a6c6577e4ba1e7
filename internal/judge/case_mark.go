package judge

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
)

// share is the share of a part that is all or nothing.
func share(right bool) float64 {
	if right {
		return 1
	}
	return 0
}

// caseMark is the verdict and the part marks of one case.
type caseMark struct {
	marks.Case
	name   string
	hidden bool
	// fixed has the parts of the same program with right boards. It is nil where right
	// boards would not be enough.
	fixed *marks.Parts
	// failure is the verdict where the run or the boards failed, else Pass.
	failure  result.Verdict
	messages []string
	// noWork, if set, overrules the rest.
	noWork *noWork
	// details has what a report shows of a failed case: its boards, statistics and output.
	details result.CaseGrade
}

// overruled reports whether the verdict is that of noWork. A crash keeps its own.
func (m caseMark) overruled() bool { return m.noWork != nil && !endedBadly(m.failure) }

func (m caseMark) verdict() result.Verdict {
	switch {
	case m.overruled():
		return m.noWork.verdict
	case m.failure != result.Pass:
		return m.failure
	case m.Stats < 1:
		return result.WrongStats
	case m.Layout < 1:
		return result.WrongLayout
	case m.Extras < 1:
		return result.Incomplete
	}
	return result.Pass
}

// earned is the case with the parts that count.
func (m caseMark) earned() marks.Case {
	if m.noWork != nil {
		m.Parts = marks.Parts{}
	}
	return m.Case
}

// sum returns the worst verdict of the cases, what they earn, and what they are worth.
func sum(cases []caseMark) (verdict result.Verdict, score, maxScore float64) {
	verdict = result.Pass
	earned := make([]marks.Case, len(cases))
	for i, m := range cases {
		verdict, earned[i] = result.Worse(verdict, m.verdict()), m.earned()
	}
	score, maxScore = marks.Total(earned)
	return verdict, score, maxScore
}

// grade is the case as a result has it.
func (m caseMark) grade() result.CaseGrade {
	g := m.details
	g.Name, g.Hidden, g.Verdict = m.name, m.hidden, m.verdict()
	g.Score, g.MaxScore = new(result.Round(m.earned().Score())), m.Points
	if *g.Score > 0 && !m.IsFull() {
		g.Parts = m.Itemise()
	}
	switch {
	case m.overruled():
		g.Messages = []string{m.noWork.message}
	case g.Verdict != result.Pass:
		g.Messages = slices.Clone(m.messages)
	}
	return g
}

// mark judges one case by itself.
func (r *caseRun) mark(w Work, missingFiles []string) (caseMark, error) {
	c := r.Key.Case
	m := caseMark{name: c.Name, hidden: c.Hidden, failure: result.Pass}
	m.Points, m.Weights = c.Points, w.Grading.For(c)

	match := r.boards.match(r.reading)
	m.Board = share(match.right)
	if !match.right {
		m.failure = result.WrongBoard
		if len(r.boards.frames(r.reading)) == 0 {
			m.failure = result.NoBoard
		}
	}
	stats, err := r.checkStats(match)
	if err != nil {
		return m, err
	}
	var layoutFault string
	m.Stats, m.Layout = stats.right, 1
	if m.Weights.Layout > 0 {
		if layoutFault, err = r.layoutFault(r.Key); err != nil {
			return m, err
		}
		m.Layout = share(layoutFault == "")
	}
	var lacks []string
	m.Extras, lacks = r.checkExtras(w, missingFiles)

	complete := match.right && stats.right == 1
	if verdict, message := r.ending(complete, stats.allPrinted); verdict != result.Pass {
		m.failure, m.messages = verdict, []string{message}
		// Statistics that agree with a board from the middle of a run show nothing, and
		// the extras earn no more than they do for a program that does not compile.
		if !match.right {
			m.Stats, m.Extras = 0, 0
		}
		// Output that never ends has no last board.
		if verdict == result.OutputLimit || complete {
			m.Parts = marks.Parts{}
			return m, nil
		}
		if len(r.reading.Boards) == 0 {
			return m, nil
		}
	} else if m.failure != result.NoBoard && len(r.reading.Flaws) == 0 {
		m.fixed = &marks.Parts{Board: 1, Stats: stats.consistent, Layout: m.Layout, Extras: m.Extras}
		if m.Layout < 1 {
			m.fixed.Layout = share(r.hasOwnLayout())
		}
	}
	if !match.right {
		m.messages = append(m.messages, r.boardFaults()...)
	}
	m.messages = append(m.messages, stats.faults...)
	if complete && layoutFault != "" {
		m.messages = append(m.messages, layoutFault)
	}
	m.messages = r.aboutGradedOutput(append(m.messages, lacks...))
	return m, nil
}
