package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// What a model must do to be verified.
const (
	// minPredictions probes in a row, one of each style, must be predicted.
	minPredictions = int(plan.StyleCount)
	// minWitnesses of them must come out otherwise with any one mistake fixed.
	minWitnesses = 2
	// minLiveliness cells, or half a grid's worth, must be in the rarer state on their
	// last boards, all told.
	minLiveliness = 24
	// maxExtraProbes more may be spent on these, and on telling rivals apart.
	maxExtraProbes = 4
	// maxRivals is how many rivals are weighed when a probe is chosen.
	maxRivals = 32
	// maxFailures probes that give no answer end the test.
	maxFailures = 3
	// minDistinctBoards different boards, neither empty nor full, are needed where there can be no probe.
	minDistinctBoards = 6
	// maxUnprobed is the most mistakes in a model that no probe can test.
	maxUnprobed = 3
)

type verification uint8

const (
	undecided verification = iota
	refuted
	confirmed
)

// verifier tries to refute one model.
type verifier struct {
	*diagnoser
	// rivals fit all that has been seen. The first is the model under test.
	rivals []mistake.Set

	pool      []*plan.Seed
	used      []bool
	predicted []search.Outcome
	// differences has, for a set, the starts in the pool on which it differs from the model.
	differences map[mistake.Set][]bool

	// These count over the probes that the model has predicted. witnesses has, for each
	// mistake, those that would have come out otherwise without it.
	probes, boards, liveliness int
	styles                     [plan.StyleCount]bool
	witnesses                  [mistake.MaxMistakes]int
	example                    *result.Example
}

func (d *diagnoser) newVerifier(set mistake.Set) *verifier {
	return &verifier{diagnoser: d, rivals: d.Rivals(set, d.samples())}
}

func (v *verifier) verify() verification {
	if v.probe == nil {
		return v.withoutProbes()
	}
	v.fillPool()
	for failures := 0; v.probes < minPredictions+maxExtraProbes && failures < maxFailures; {
		i, ok := v.choose()
		if !ok {
			break
		}
		v.used[i] = true
		r := v.runProbe(v.pool[i].Setting, v.pool[i].Cells)
		switch {
		case r == nil:
			failures = maxFailures
		case r.sample == nil:
			failures++
			if r.Crashed && !v.crash.studied {
				v.studyCrash()
				if len(v.Fitting(v.rivals[:1], v.samples()...)) == 0 {
					return refuted
				}
				v.fillPool()
			}
		case !v.predicts(r):
			return refuted
		default:
			v.recordPrediction(i)
		}
	}
	if !v.convincing() {
		return undecided
	}
	if s, cells := v.smallestFailure(v.rivals[0], v.pool); cells != nil {
		if r := v.runProbe(s, cells); r != nil && r.sample != nil {
			if !v.predicts(r) {
				return refuted
			}
			v.boards += len(r.key.Shown)
			v.example = exampleOf(r)
		}
	}
	return confirmed
}

// withoutProbes accepts a model that gives every board, if the boards are more
// than any model might hit by chance.
func (v *verifier) withoutProbes() verification {
	distinct := map[uint64]bool{}
	for _, r := range v.runs {
		if r.sample == nil {
			return undecided
		}
		for _, b := range r.Boards {
			s := r.setting
			board := s.PlacePicture(b)
			if lively := s.Liveliness(board); lively > 0 {
				v.liveliness += lively
				distinct[board.Hash(s.View)] = true
			}
		}
	}
	if len(distinct) < minDistinctBoards || !v.livelyEnough() || v.rivals[0].Len() > maxUnprobed {
		return undecided
	}
	return confirmed
}

// predicts drops the rivals that a run refutes, and reports whether the model stands.
func (v *verifier) predicts(r *run) bool {
	best := v.rivals[0]
	left := v.Fitting(v.rivals, r.sample)
	if len(left) == 0 || left[0] != best {
		v.rivals = append([]mistake.Set{best}, left...)
		return false
	}
	v.rivals = left
	return true
}

func (v *verifier) recordPrediction(i int) {
	best, s := v.rivals[0], v.pool[i]
	v.probes++
	v.boards += v.predicted[i].Boards()
	v.liveliness += s.Liveliness(v.predicted[i].Last)
	v.styles[s.Style] = true
	for k, m := range best.Indexes() {
		if v.differsOn(best.Without(m), i) {
			v.witnesses[k]++
		}
	}
}

func (v *verifier) livelyEnough() bool {
	return v.liveliness >= min(minLiveliness, v.Settings[0].View.Population()/2)
}

func (v *verifier) convincing() bool {
	return v.probes >= minPredictions && v.livelyEnough() &&
		!slices.ContainsFunc(v.witnesses[:v.rivals[0].Len()], func(n int) bool { return n < minWitnesses })
}
