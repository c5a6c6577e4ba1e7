package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
)

// deduct marks by mistake, where the diagnosis is verified and the scenario prices every
// mistake in it. It never lowers what the cases earn, unless the program does no work.
func (j *Judgement) deduct(d *result.Diagnosis) {
	if !isVerified(d) {
		return
	}
	if d.NoWork {
		j.setNoWork(cmp.Or(j.noWork, &ignoresNeighbours))
		return
	}
	// A mistake may well lead every case to one board.
	j.setNoWork(nil)
	prices := marks.Prices(j.work.Grading.Deductions)
	casesScore, casesVerdict := j.Score, j.Verdict
	// Of explanations that no run could tell apart, the student gets the cheapest.
	for _, mistakes := range append([][]result.Mistake{d.Mistakes}, d.Alternatives...) {
		fixedVerdict, fixedScore, _ := sum(j.fixedMarks(hasKind(mistakes, result.KindStats)))
		mark, priced := prices.Deduct(mistakes, fixedScore, j.MaxScore)
		liftsVerdict := mark.Free && mark.Score == j.Score && j.Verdict != fixedVerdict
		if !priced || mark.Score <= j.Score && !liftsVerdict {
			continue
		}
		j.Score, j.Verdict = mark.Score, casesVerdict
		j.Deductions = &result.Deductions{Cases: casesScore, Fixed: fixedScore, Items: mark.Items}
		if mark.Free {
			j.Verdict = fixedVerdict
		}
	}
	if len(prices) > 0 && j.Deductions == nil {
		j.noteUnpriced(prices, d.Mistakes)
	}
}

// fixedMarks returns the cases' marks for the program with right boards, and perhaps right statistics.
func (j *Judgement) fixedMarks(statsToo bool) []caseMark {
	fixed := slices.Clone(j.marks)
	for i, m := range j.marks {
		if m.fixed != nil {
			fixed[i].Parts, fixed[i].failure = *m.fixed, result.Pass
			fixed[i].Stats = max(m.fixed.Stats, m.Stats, share(statsToo))
		}
	}
	return fixed
}

func (j *Judgement) noteUnpriced(prices marks.Prices, mistakes []result.Mistake) {
	for _, m := range mistakes {
		if _, priced := prices.Share(m); priced {
			continue
		}
		name := string(m.ID)
		if m.Hidden {
			name = fmt.Sprintf("a mistake of the kind %s", m.Kind)
		}
		j.note("marked by cases, since the assignment sets no deduction for " + name)
	}
}

func isVerified(d *result.Diagnosis) bool { return d != nil && d.Verified }

func hasKind(mistakes []result.Mistake, kind result.MistakeKind) bool {
	return slices.ContainsFunc(mistakes, func(m result.Mistake) bool { return m.Kind == kind })
}
