package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxAlternatives bounds the sets that a diagnosis names beside its own.
const maxAlternatives = 8

// explain fits a model and tests it, and fits again whenever a test refutes it.
// It returns nil unless one is verified.
func (d *diagnoser) explain() *result.Diagnosis {
	if !d.hasExplainableFault() {
		return nil
	}
	searcher := search.NewSearcher(d.Simulator, d.budget)
	var rivals []mistake.Set
	explored := false
	for d.err == nil && d.Err() == nil {
		mayExplore := !explored && d.probe != nil
		best, found := mistake.Set{}, false
		if mayExplore {
			best, found = searcher.Find(d.samples(), rivals, search.Quick)
		}
		if mayExplore && !found {
			d.explore()
			explored = true
		}
		if !found {
			best, found = searcher.Find(d.samples(), rivals, search.Thorough)
		}
		if !found {
			return nil
		}
		v := d.newVerifier(best)
		switch v.verify() {
		case confirmed:
			v.rivals = slices.DeleteFunc(v.rivals, func(set mistake.Set) bool { return !d.givesCounts(set) })
			if len(v.rivals) == 0 {
				return nil
			}
			return d.describeVerified(v)
		case undecided:
			return nil
		}
		rivals = v.rivals[:min(len(v.rivals), maxRivals)]
	}
	return nil
}

// hasExplainableFault reports whether there are wrong answers for a model to explain, and
// none that was judged wrong for a reason that the model does not see.
func (d *diagnoser) hasExplainableFault() bool {
	wrong := false
	for _, r := range d.runs {
		if r.sample == nil {
			continue
		}
		right := d.Fits(mistake.Set{}, r.sample)
		if right && r.verdict == result.WrongBoard {
			return false
		}
		wrong = wrong || !right || r.verdict == result.WrongStats
	}
	return wrong
}

// explore runs starts that help a search: with few cells, so that mistakes do not
// pile up, and with many, in case the program lets the others die out.
func (d *diagnoser) explore() {
	rng := plan.ForExploring
	s := d.SettingsWithInput()[0]
	for _, style := range []plan.Style{plan.Islands, plan.Light, plan.Patches} {
		// Besides this probe, enough must be left to verify a model and show an example.
		if d.canProbe(1 + minPredictions + 1) {
			d.runProbe(s, d.crash.avoid(&s.Right, rng.Shuffle(style.Draw(&s.Right, &rng)), &rng))
		}
	}
}

// describeVerified puts a confirmed model into words, with the mistakes in statistics.
func (d *diagnoser) describeVerified(v *verifier) *result.Diagnosis {
	best := v.rivals[0]
	stats, explained := d.statMistakes(best)
	mistakes := append(d.mistakesOf(best), stats...)
	diagnosis := &result.Diagnosis{Verified: true, Mistakes: mistakes, Predicted: v.boards, Example: v.example}
	diagnosis.NoWork = d.doesNoWork(best)
	if len(diagnosis.Mistakes) == 0 || d.contradicted(best, diagnosis.NoWork) {
		return nil
	}
	if !explained {
		diagnosis.Facts = d.statFacts(d.runs)
	}
	for _, rival := range v.rivals[1:] {
		if rival.Len() <= best.Len() && !d.farFetched(rival, best) && d.doesNoWork(rival) == diagnosis.NoWork {
			diagnosis.Alternatives = addAlternative(diagnosis, append(d.mistakesOf(rival), stats...))
		}
	}
	return diagnosis
}

// doesNoWork reports whether a model leaves the neighbours out of what becomes of a cell.
func (d *diagnoser) doesNoWork(set mistake.Set) bool {
	return !slices.ContainsFunc(d.Settings, func(s *plan.Setting) bool {
		var p model.Program
		d.Table.Apply(&p, &s.Right, set)
		return p.UsesNeighbours() || !s.Right.UsesNeighbours()
	})
}

// contradicted reports whether a case printed, before the boards that a model is fitted
// to, one that the model cannot give and that speaks against it: the right answer or,
// against a model that does no work, any board at all.
func (d *diagnoser) contradicted(set mistake.Set, noWork bool) bool {
	for _, r := range d.runs {
		if r.isProbe() || !r.finished() {
			continue
		}
		s := r.setting
		given := d.History(s.Setup, search.Run{Set: set, Start: &r.sample.Start})
		given = append(given, s.Right.BitsOf(r.sample.Start.Cells), s.Right.NewBits())
		for _, board := range r.Boards {
			printed := s.PlacePicture(board).Hash(s.View)
			foreign := !slices.ContainsFunc(given, func(b model.Bits) bool { return b.Hash(s.View) == printed })
			if foreign && (noWork || board.Equal(r.expected().Pictures[0])) {
				return true
			}
		}
	}
	return false
}

// addAlternative passes over a set that reads the same as one already named.
func addAlternative(diagnosis *result.Diagnosis, other []result.Mistake) [][]result.Mistake {
	same := func(list []result.Mistake) bool { return slices.Equal(list, other) }
	named := same(diagnosis.Mistakes) || slices.ContainsFunc(diagnosis.Alternatives, same)
	if named || len(diagnosis.Alternatives) == maxAlternatives {
		return diagnosis.Alternatives
	}
	return append(diagnosis.Alternatives, other)
}

// farFetched reports whether a rival needs a made-to-measure entry where the best
// set does without. That is not equally simple.
func (d *diagnoser) farFetched(rival, best mistake.Set) bool {
	count := func(s mistake.Set) int {
		return len(slices.DeleteFunc(s.Indexes(), func(i mistake.Index) bool { return !d.Table.At(i).Speculative }))
	}
	return count(rival) > count(best)
}
