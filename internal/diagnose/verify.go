package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

// What a model must do to be verified.
const (
	// minPredictions probes in a row, one of each style, must be predicted.
	minPredictions = int(styles)
	// minWitnesses of them must come out otherwise with any one mistake mended.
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
	// minImages different images, neither empty nor full, are needed where there can be no probe.
	minImages = 6
	// maxUnprobed is the most mistakes in a model that no probe can test.
	maxUnprobed = 3
)

type finding uint8

const (
	undecided finding = iota
	refuted
	confirmed
)

// test tries to refute one model.
type test struct {
	*inquiry
	// rivals fit all that has been seen. The first is the model under test.
	rivals []mistake.Set

	pool      []*seed
	used      []bool
	predicted []search.Outcome
	// tells has, for a set, the starts in the pool on which it parts from the model.
	tells map[mistake.Set][]bool

	probes, boards, liveliness int
	styles                     [styles]bool
	witnesses                  [mistake.MaxMistakes]int
	example                    *result.Example
}

func (q *inquiry) newTest(set mistake.Set) *test {
	return &test{inquiry: q, rivals: q.Rivals(set, q.samples())}
}

func (t *test) run() finding {
	if t.probe == nil {
		return t.withoutProbes()
	}
	t.fillPool()
	for failures := 0; t.probes < minPredictions+maxExtraProbes && failures < maxFailures; {
		i, ok := t.choose()
		if !ok {
			break
		}
		t.used[i] = true
		trial := t.inquiry.run(t.pool[i].setting, t.pool[i].Cells)
		switch {
		case trial == nil:
			failures = maxFailures
		case trial.sample == nil:
			if failures++; trial.Crashed && !t.crash.studied {
				t.studyCrash()
				if len(t.Fitting(t.rivals[:1], t.samples()...)) == 0 {
					return refuted
				}
				t.fillPool()
			}
		case !t.predicts(trial):
			return refuted
		default:
			t.count(i)
		}
	}
	if !t.convincing() {
		return undecided
	}
	if s, cells := t.smallestFailure(t.rivals[0], t.pool); cells != nil {
		if trial := t.inquiry.run(s, cells); trial != nil && trial.sample != nil {
			if !t.predicts(trial) {
				return refuted
			}
			t.boards += len(trial.key.Shown)
			t.example = exampleOf(trial)
		}
	}
	return confirmed
}

// withoutProbes accepts a model that gives every image, if the images are more
// than any model might hit by chance.
func (t *test) withoutProbes() finding {
	images := map[uint64]bool{}
	for _, trial := range t.trials {
		if trial.sample == nil {
			return undecided
		}
		for _, b := range trial.Boards {
			s := trial.setting
			bits := s.bitsOf(b)
			if lively := s.Liveliness(bits); lively > 0 {
				t.liveliness += lively
				images[bits.Hash(s.View)] = true
			}
		}
	}
	if len(images) < minImages || !t.lively() || t.rivals[0].Len() > maxUnprobed {
		return undecided
	}
	return confirmed
}

// predicts drops the rivals that a trial refutes, and reports whether the model stands.
func (t *test) predicts(trial *trial) bool {
	best := t.rivals[0]
	left := t.Fitting(t.rivals, trial.sample)
	if len(left) == 0 || left[0] != best {
		t.rivals = append([]mistake.Set{best}, left...)
		return false
	}
	t.rivals = left
	return true
}

// fillPool draws starts that the program has not been given.
func (t *test) fillPool() {
	d := dice(t.runs) << 32
	t.pool = t.plan.pool(t.poolSize(192), &d)
	for _, s := range t.pool {
		s.Cells = t.crash.avoid(&s.Right, d.shuffle(s.Cells), &d)
	}
	t.predicted = t.outcomes(t.rivals[0], t.pool)
	var liveliest [styles]int
	for i, s := range t.pool {
		liveliest[s.style] = max(liveliest[s.style], s.Liveliness(t.predicted[i].Last))
	}
	for _, s := range t.pool[:styles] {
		if liveliest[s.style] < min(minLiveliness/3, s.View.Population()/8) {
			s.Cells = t.breed(t.rivals[0], s.setting, s.Cells, &d, func(cells []engine.Point) []engine.Point { return t.crash.avoid(&s.Right, cells, &d) })
		}
	}
	copy(t.predicted, t.outcomes(t.rivals[0], t.pool[:styles]))
	t.used, t.tells = make([]bool, len(t.pool)), map[mistake.Set][]bool{}
}

// parts reports whether a set parts from the model on start i.
func (t *test) parts(set mistake.Set, i int) bool {
	if t.tells[set] == nil {
		t.tells[set] = make([]bool, len(t.pool))
		for k, o := range t.outcomes(set, t.pool) {
			t.tells[set][k] = !t.predicted[k].PassesFor(o)
		}
	}
	return t.tells[set][i]
}

// choose returns the start that tests the model hardest, while any is needed.
func (t *test) choose() (int, bool) {
	best := t.rivals[0]
	rivals := t.rivals[1:min(len(t.rivals), maxRivals+1)]
	if best.Len() == 0 {
		// The boards are right as far as the cases go, which is all that is claimed.
		rivals = nil
	}
	choice, most := -1, []int(nil)
	for i, s := range t.pool {
		if t.used[i] {
			continue
		}
		fresh, equal, larger, witnessed := 0, 0, 0, 0
		if !t.styles[s.style] {
			fresh = 1
		}
		for _, rival := range rivals {
			if !t.parts(rival, i) {
				continue
			}
			if larger++; rival.Len() <= best.Len() {
				equal++
			}
		}
		for k, m := range best.Indexes() {
			if t.witnesses[k] < minWitnesses && t.parts(best.Without(m), i) {
				witnessed++
			}
		}
		lively := s.Liveliness(t.predicted[i].Last)
		if fresh+larger+witnessed == 0 && (t.lively() || lively == 0) {
			continue
		}
		if merit := []int{fresh, equal, witnessed, larger, lively}; slices.Compare(merit, most) > 0 {
			choice, most = i, merit
		}
	}
	return choice, choice >= 0
}

func (t *test) count(i int) {
	best, s := t.rivals[0], t.pool[i]
	t.probes++
	t.boards += t.predicted[i].Boards()
	t.liveliness += s.Liveliness(t.predicted[i].Last)
	t.styles[s.style] = true
	for k, m := range best.Indexes() {
		if t.parts(best.Without(m), i) {
			t.witnesses[k]++
		}
	}
}

func (t *test) lively() bool {
	return t.liveliness >= min(minLiveliness, t.settings[0].View.Population()/2)
}

func (t *test) convincing() bool {
	return t.probes >= minPredictions && t.lively() &&
		!slices.ContainsFunc(t.witnesses[:t.rivals[0].Len()], func(n int) bool { return n < minWitnesses })
}
