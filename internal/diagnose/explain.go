package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxAlternatives bounds the sets that a diagnosis names beside its own.
const maxAlternatives = 8

// explain fits a model and tests it, and fits again whenever a test refutes it.
// It returns nil unless one is verified.
func (q *inquiry) explain() *result.Diagnosis {
	if !q.explicable() {
		return nil
	}
	searcher := search.NewSearcher(q.Bench, q.budget)
	var rivals []mistake.Set
	explored := false
	for q.err == nil && q.Err() == nil {
		best, ok := mistake.Set{}, false
		if !explored && q.probe != nil {
			if best, ok = searcher.Find(q.samples(), rivals, search.Quick); !ok {
				q.explore()
				explored = true
			}
		}
		if !ok {
			if best, ok = searcher.Find(q.samples(), rivals, search.Thorough); !ok {
				return nil
			}
		}
		test := q.newTest(best)
		switch test.run() {
		case confirmed:
			return q.verified(test)
		case undecided:
			return nil
		}
		rivals = test.rivals[:min(len(test.rivals), maxRivals)]
	}
	return nil
}

// explicable reports whether there are wrong answers for a model to explain, and
// none that was judged wrong for a reason that the model does not see.
func (q *inquiry) explicable() bool {
	wrong := false
	for _, t := range q.trials {
		if t.sample == nil {
			continue
		}
		right := q.Fits(mistake.Set{}, t.sample)
		if right && t.verdict == result.WrongBoard {
			return false
		}
		wrong = wrong || !right || t.verdict == result.WrongStats
	}
	return wrong
}

// explore runs starts that help a search: with few cells, so that mistakes do not
// pile up, and with many, in case the program lets the others die out.
func (q *inquiry) explore() {
	d := dice(1 << 40)
	s := q.open()[0]
	for _, st := range []style{islands, light, patches} {
		if q.canRun(minPredictions + 2) {
			q.run(s, q.crash.avoid(&s.Right, d.shuffle(st.draw(&s.Right, &d)), &d))
		}
	}
}

// verified puts a confirmed model into words, with the mistakes in statistics.
func (q *inquiry) verified(t *test) *result.Diagnosis {
	best := t.rivals[0]
	stats, explained := q.statMistakes(best)
	mistakes := append(q.named(best), stats...)
	d := &result.Diagnosis{Verified: true, Mistakes: mistakes, Predicted: t.boards, Example: t.example}
	d.NoWork = q.doesNoWork(best)
	if len(d.Mistakes) == 0 || q.contradicted(best, d.NoWork) {
		return nil
	}
	if !explained {
		d.Facts = q.statFacts(q.trials)
	}
	for _, rival := range t.rivals[1:] {
		if rival.Len() <= best.Len() && !q.farFetched(rival, best) && q.doesNoWork(rival) == d.NoWork {
			d.Alternatives = addAlternative(d, append(q.named(rival), stats...))
		}
	}
	return d
}

// doesNoWork reports whether a model leaves the neighbours out of what becomes of a cell.
func (q *inquiry) doesNoWork(set mistake.Set) bool {
	return !slices.ContainsFunc(q.settings, func(s *setting) bool {
		var p model.Program
		q.Table.Apply(&p, &s.Right, set)
		return p.UsesNeighbours() || !s.Right.UsesNeighbours()
	})
}

// contradicted reports whether a case printed, before the boards that a model is fitted
// to, one that the model cannot give and that speaks against it: the right answer or,
// against a model that does no work, any board at all.
func (q *inquiry) contradicted(set mistake.Set, noWork bool) bool {
	for _, t := range q.trials {
		if t.own() || !t.finished() {
			continue
		}
		s := t.setting
		given := q.History(s.Setup, search.Run{Set: set, Start: &t.sample.Start})
		given = append(given, s.Right.BitsOf(t.sample.Start.Cells), s.Right.NewBits())
		for _, board := range t.Boards {
			printed := s.bitsOf(board).Hash(s.View)
			foreign := !slices.ContainsFunc(given, func(b model.Bits) bool { return b.Hash(s.View) == printed })
			if foreign && (noWork || board.Equal(t.expected().Pictures[0])) {
				return true
			}
		}
	}
	return false
}

// addAlternative passes over a set that reads the same as one already named.
func addAlternative(d *result.Diagnosis, other []result.Mistake) [][]result.Mistake {
	same := func(list []result.Mistake) bool { return slices.Equal(list, other) }
	if len(d.Alternatives) == maxAlternatives || same(d.Mistakes) || slices.ContainsFunc(d.Alternatives, same) {
		return d.Alternatives
	}
	return append(d.Alternatives, other)
}

// farFetched reports whether a rival needs a made-to-measure entry where the best
// set does without. That is not equally simple.
func (q *inquiry) farFetched(rival, best mistake.Set) bool {
	count := func(s mistake.Set) int {
		return len(slices.DeleteFunc(s.Indexes(), func(i mistake.Index) bool { return !q.Table.At(i).Speculative }))
	}
	return count(rival) > count(best)
}
