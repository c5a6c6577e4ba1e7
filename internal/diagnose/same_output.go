package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
)

var (
	hardCoded = result.Mistake{ID: result.HardCoded, Kind: result.KindHardCoded,
		Text: "It prints the answer to one of the published cases, whatever the input. " +
			"Read the input and work out the generations."}
	notRead = result.Mistake{ID: result.NotRead, Kind: result.KindInput,
		Text: "It prints the same whatever the input, " +
			"so the cells are not read, or are lost before the board is printed. " +
			"Check where the input comes from, and do not let a failure to open it pass in silence."}
)

// explainSameOutput tries other starts on a program whose cases all end alike. It returns nil
// if one ends otherwise, and only facts where mistakes in stepping could do the same.
func (d *diagnoser) explainSameOutput() *result.Diagnosis {
	i := slices.IndexFunc(d.runs, func(r *run) bool { return r.SameEnd })
	if d.probe == nil || i < 0 {
		return nil
	}
	first := d.runs[i]
	s := d.SettingsWithInput()[0]
	same := func(r *run) bool { return r != nil && r.SameEnd }

	// Between them these last under most rules: two random starts, 2x2 blocks, a full grid and a pentomino.
	p, rng := &s.Right, plan.ForSameOutput
	starts := [][]engine.Point{
		plan.Medium.Draw(p, &rng), plan.Patches.Draw(p, &rng),
		plan.CellsWhere(p, func(c engine.Point) bool { return c.Row%4 < 2 && c.Column%4 < 2 }),
		plan.CellsWhere(p, func(engine.Point) bool { return true }),
		plan.Pentomino(p),
	}
	diagnosis := &result.Diagnosis{Verified: true, NoWork: true, Mistakes: []result.Mistake{notRead}}
	witnesses := 0
	for _, cells := range starts {
		r := d.runProbe(s, cells)
		if !same(r) {
			return nil
		}
		diagnosis.Predicted++
		if r.endsWrong() || len(r.Boards) == 0 {
			witnesses++
			if s == d.exampleSetting() && len(cells) <= maxExampleCells {
				diagnosis.Example = exampleOf(r)
			}
		}
	}
	if witnesses < minWitnesses {
		return nil
	}
	suspects, ok := d.ruleOutExtinction(s, first, same)
	if !ok {
		return nil
	}
	mayBeStepping := len(suspects) > 0 && !printsStart(s, first)
	switch {
	case d.noWork == result.HardCoded:
		diagnosis.Mistakes[0] = hardCoded
	case first.verdict != result.InputNotRead || mayBeStepping:
		facts := d.samenessFacts(first, suspects)
		return &result.Diagnosis{NoWork: true, Mistakes: []result.Mistake{}, Facts: facts, Example: diagnosis.Example}
	}
	return diagnosis
}

// printsStart reports whether a run printed generation 0, which no mistake in
// stepping can change.
func printsStart(s *plan.Setting, r *run) bool {
	return len(s.Earlier) > 0 && s.Earlier[0] == 0 && len(r.Boards) > len(s.Earlier)
}

// samenessFacts is for a program that no run can tell from one that reads its
// input and then goes wrong, as one of the suspects does.
func (d *diagnoser) samenessFacts(first *run, suspects []mistake.Set) []string {
	if len(first.Boards) == 0 {
		return []string{"It prints the same from every start that was tried, and no board was found in that."}
	}
	ending, cause := "the same board", "a mistake leads every start to that board"
	if first.last().Population() == 0 {
		ending, cause = "no live cell", "a mistake kills every one of them"
	}
	facts := []string{fmt.Sprintf("It ends with %s from every start that was tried, a full grid among them.", ending)}
	if first.verdict == result.InputNotRead {
		facts = append(facts, "Either the cells are not read, or "+cause+". Print generation 0 to see which.")
	}
	// The rule can be wrong enough to do this in any assignment, so only another cause is worth a word.
	for _, set := range suspects {
		if m := d.Table.At(set[0]); set.Len() == 1 && m.Kind != result.KindRule {
			fact := "This mistake would end the same way: " + mistake.Summary(m.Mistake)
			if !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
	}
	return facts[:min(len(facts), maxAlternatives)]
}

// The most starts that ruleOutExtinction evolves, and that it runs the program on.
const (
	maxEvolvedSeeds  = 12
	maxEvolvedProbes = 4
)

// ruleOutExtinction tries starts evolved to last under the mistakes that would also
// have ended every run so far on the same board, such as a rule by which nothing
// survives. It reports whether the output is still the same, and the mistakes
// that could still account for that.
func (d *diagnoser) ruleOutExtinction(s *plan.Setting, first *run, same func(*run) bool) ([]mistake.Set, bool) {
	last := s.Right.NewBits()
	if len(first.Boards) > 0 {
		last = s.PlacePicture(first.last())
	}
	final := *s.Setup
	final.Earlier = nil
	endsSo := func(cells []engine.Point) *search.Sample {
		return search.NewSample(&final, cells, []model.Bits{last}, false)
	}

	suspects := d.Table.Likely()
	for _, r := range d.runs {
		if r.setting == s {
			suspects = d.Fitting(suspects, endsSo(r.key.Case.Seed.Cells()))
		}
	}
	rng := plan.ForExtinction
	evolved, probeLimit := 0, d.probesUsed+maxEvolvedProbes
	for _, suspect := range slices.Clone(suspects) {
		if !slices.Contains(suspects, suspect) || evolved == maxEvolvedSeeds || d.probesUsed == probeLimit {
			continue
		}
		evolved++
		cells := d.evolveSeed(suspect, s.NewSeed(plan.Medium.Draw(&s.Right, &rng)), &rng, slices.Clip)
		if d.Fits(suspect, endsSo(cells)) {
			continue
		}
		if !same(d.runProbe(s, cells)) {
			return nil, false
		}
		suspects = d.Fitting(suspects, endsSo(cells))
	}
	return suspects, true
}
