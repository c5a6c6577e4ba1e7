package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

var (
	hardCoded = result.Mistake{ID: result.HardCoded, Kind: result.KindHardCoded,
		Text: "It prints the answer to one of the published cases, whatever the input. Read the input and work out the generations."}
	notRead = result.Mistake{ID: result.NotRead, Kind: result.KindInput,
		Text: "It prints the same whatever the input, so the cells are not read, or are lost before the board is printed. Check where the input comes from, and do not let a failure to open it pass in silence."}
)

// unchanging tries other starts on a program whose cases all end alike. It returns nil
// if one ends otherwise, and only facts where mistakes in stepping could do the same.
func (q *inquiry) unchanging() *result.Diagnosis {
	i := slices.IndexFunc(q.trials, func(t *trial) bool { return t.SameEnd })
	if q.probe == nil || i < 0 {
		return nil
	}
	first := q.trials[i]
	s := q.open()[0]
	same := func(t *trial) bool { return t != nil && t.SameEnd }

	// Between them these last under most rules.
	p, d := &s.Right, dice(0)
	starts := [][]engine.Point{
		medium.draw(p, &d), patches.draw(p, &d),
		cellsWhere(p, func(c engine.Point) bool { return c.Row%4 < 2 && c.Column%4 < 2 }),
		cellsWhere(p, func(engine.Point) bool { return true }),
		pentomino(p),
	}
	diagnosis := &result.Diagnosis{Verified: true, NoWork: true, Mistakes: []result.Mistake{notRead}}
	witnesses := 0
	for _, cells := range starts {
		t := q.run(s, cells)
		if !same(t) {
			return nil
		}
		diagnosis.Predicted++
		if t.endsWrong() || len(t.Boards) == 0 {
			witnesses++
			if s == q.showable() && len(cells) <= maxExampleCells {
				diagnosis.Example = exampleOf(t)
			}
		}
	}
	if witnesses < minWitnesses {
		return nil
	}
	suspects, ok := q.ruleOutExtinction(s, first, same)
	if !ok {
		return nil
	}
	switch {
	case q.noWork == result.HardCoded:
		diagnosis.Mistakes[0] = hardCoded
	case first.verdict != result.InputNotRead || len(suspects) > 0 && !s.printsStart(first):
		facts := q.samenessFacts(first, suspects)
		return &result.Diagnosis{NoWork: true, Mistakes: []result.Mistake{}, Facts: facts, Example: diagnosis.Example}
	}
	return diagnosis
}

// printsStart reports whether a run printed generation 0, which no mistake in
// stepping can change.
func (s *setting) printsStart(t *trial) bool {
	return len(s.Earlier) > 0 && s.Earlier[0] == 0 && len(t.Boards) > len(s.Earlier)
}

// samenessFacts is for a program that no run can tell from one that reads its
// input and then goes wrong, as one of the suspects does.
func (q *inquiry) samenessFacts(first *trial, suspects []mistake.Set) []string {
	if len(first.Boards) == 0 {
		return []string{"It prints the same from every start that was tried, and no board was found in that."}
	}
	ending, cause := "the same board", "a mistake leads every start to that board"
	if first.last().Population() == 0 {
		ending, cause = "no live cell", "a mistake kills every one of them"
	}
	facts := []string{fmt.Sprintf("It ends with %s from every start that was tried, a full grid among them.", ending)}
	if first.verdict == result.InputNotRead {
		facts = append(facts, fmt.Sprintf("Either the cells are not read, or %s. Print generation 0 to see which.", cause))
	}
	// The rule can be wrong enough to do this in any assignment, so only another cause is worth a word.
	for _, set := range suspects {
		if m := q.Table.At(set[0]); set.Len() == 1 && m.Kind != result.KindRule {
			if fact := "This mistake would end the same way: " + gapOf(m.Mistake).Text; !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
	}
	return facts[:min(len(facts), maxAlternatives)]
}

// The most starts that ruleOutExtinction breeds, and that it runs the program on.
const (
	maxBreedings  = 12
	maxBredProbes = 4
)

// ruleOutExtinction tries starts bred to last under the mistakes that would also
// have ended every run so far on the same board, such as a rule by which nothing
// survives. It reports whether the output is still the same, and the mistakes
// that could still account for that.
func (q *inquiry) ruleOutExtinction(s *setting, first *trial, same func(*trial) bool) ([]mistake.Set, bool) {
	last := s.Right.NewBits()
	if len(first.Boards) > 0 {
		last = s.bitsOf(first.last())
	}
	final := *s.Setup
	final.Earlier = nil
	endsSo := func(cells []engine.Point) *search.Sample {
		return search.NewSample(&final, cells, []model.Bits{last}, false)
	}

	suspects := q.Table.Likely()
	for _, t := range q.trials {
		if t.setting == s {
			suspects = q.Fitting(suspects, endsSo(t.key.Case.Seed.Cells()))
		}
	}
	d := dice(6 << 40)
	breedings, lastRun := 0, q.runs+maxBredProbes
	for _, suspect := range slices.Clone(suspects) {
		if !slices.Contains(suspects, suspect) || breedings == maxBreedings || q.runs == lastRun {
			continue
		}
		breedings++
		cells := q.breed(suspect, s, medium.draw(&s.Right, &d), &d, slices.Clip)
		if q.Fits(suspect, endsSo(cells)) {
			continue
		}
		if !same(q.run(s, cells)) {
			return nil, false
		}
		suspects = q.Fitting(suspects, endsSo(cells))
	}
	return suspects, true
}
