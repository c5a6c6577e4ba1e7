package judge

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// parts says how much of each part of a case is right, from 0 to 1.
type parts struct{ board, stats, layout, extras float64 }

func share(right bool) float64 {
	if right {
		return 1
	}
	return 0
}

// marks is what is kept of a caseRun.
type caseMark struct {
	name    string
	hidden  bool
	points  float64
	weights scenario.Weights
	parts
	// fixed is parts for the same program with right boards, or nil where that
	// would not be enough.
	fixed *parts
	// failure is the verdict where the run or the boards failed, else Pass.
	failure  result.Verdict
	messages []string
	// noWork, if set, overrules the rest.
	noWork  *noWork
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
	case m.stats < 1:
		return result.WrongStats
	case m.layout < 1:
		return result.WrongLayout
	case m.extras < 1:
		return result.Incomplete
	}
	return result.Pass
}

func (m caseMark) score() float64 {
	if m.noWork != nil {
		return 0
	}
	w := m.weights
	return m.points * (w.Board*m.board + w.Stats*m.stats + w.Layout*m.layout + w.Extras*m.extras)
}

func (m caseMark) hasFullMarks() bool { return result.Round(m.score()) == result.Round(m.points) }

func (m caseMark) grade() result.CaseGrade {
	a := m.details
	a.Name, a.Hidden, a.Verdict = m.name, m.hidden, m.verdict()
	a.Score, a.MaxScore = new(result.Round(m.score())), m.points
	switch {
	case m.overruled():
		a.Messages = []string{m.noWork.message}
	case a.Verdict != result.Pass:
		a.Messages = slices.Clone(m.messages)
	}
	return a
}

// mark judges one case by itself.
func (r *caseRun) mark(w Work, missingFiles []string) (caseMark, error) {
	c := r.Key.Case
	m := caseMark{name: c.Name, hidden: c.Hidden, points: c.Points, weights: w.Grading.For(c), failure: result.Pass}

	match := r.boards.match(r.reading)
	if m.board = share(match.right); !match.right {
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
	m.stats, m.layout = stats.right, 1
	if m.weights.Layout > 0 {
		if layoutFault, err = r.layoutFault(r.Key); err != nil {
			return m, err
		}
		m.layout = share(layoutFault == "")
	}
	var lacks []string
	m.extras, lacks = r.checkExtras(w, missingFiles)

	complete := match.right && stats.right == 1
	if verdict, message := r.ending(complete, stats.allPrinted); verdict != result.Pass {
		m.failure, m.messages = verdict, []string{message}
		// Statistics that agree with a board from the middle of a run show nothing, and
		// the extras earn no more than they do for a program that does not compile.
		if !match.right {
			m.stats, m.extras = 0, 0
		}
		// Output that never ends has no last board.
		if verdict == result.OutputLimit || complete {
			m.parts = parts{}
			return m, nil
		}
		if len(r.reading.Boards) == 0 {
			return m, nil
		}
	} else if m.failure != result.NoBoard && len(r.reading.Flaws) == 0 {
		m.fixed = &parts{board: 1, stats: stats.consistent, layout: m.layout, extras: m.extras}
		if m.layout < 1 {
			m.fixed.layout = share(r.hasOwnLayout())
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
