package judge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
)

// deduct marks by mistake, where the diagnosis is verified and the scenario prices
// every mistake in it. It sets Score, Verdict and Deductions. Of explanations that no
// run could tell apart, the student gets the cheapest.
func (j *Judgement) deduct(d *result.Diagnosis) {
	switch {
	case d == nil || !d.Verified:
		return
	case d.NoWork:
		j.setNoWork(cmp.Or(j.noWork, &ignoresNeighbours))
		return
	}
	// A mistake may well lead every case to one board.
	j.setNoWork(nil)
	explanations := append([][]result.Mistake{d.Mistakes}, d.Alternatives...)
	cases, verdict := j.Score, j.Verdict
	for _, mistakes := range explanations {
		items, priced := j.price(mistakes)
		if !priced {
			continue
		}
		fixed, fixedVerdict := j.fixedScore(hasKind(mistakes, result.KindStats))
		score, free := fixed, true
		for _, item := range items {
			score, free = score-item.Points, free && item.Share == 0
		}
		if score = result.Round(score); score > j.Score || free && score == j.Score && j.Verdict != fixedVerdict {
			j.Score, j.Verdict = score, verdict
			j.Deductions = &result.Deductions{Cases: cases, Mended: fixed, Items: items}
			if free {
				j.Verdict = fixedVerdict
			}
		}
	}
	if len(j.work.Grading.Deductions) == 0 || j.Deductions != nil {
		return
	}
	for _, m := range d.Mistakes {
		if _, priced := j.price([]result.Mistake{m}); !priced {
			name := string(m.ID)
			if m.Hidden {
				name = fmt.Sprintf("a mistake of the kind %s", m.Kind)
			}
			j.note("marked by cases, since the assignment sets no deduction for " + name)
		}
	}
}

func hasKind(mistakes []result.Mistake, kind result.MistakeKind) bool {
	return slices.ContainsFunc(mistakes, func(m result.Mistake) bool { return m.Kind == kind })
}

// price reports false if a mistake has no deduction, by its id or by its kind.
func (j *Judgement) price(mistakes []result.Mistake) ([]result.Deduction, bool) {
	var items []result.Deduction
	for _, m := range mistakes {
		share, priced := j.work.Grading.Deductions[m.ID]
		if !priced {
			if share, priced = j.work.Grading.Deductions[result.MistakeID(m.Kind)]; !priced {
				return nil, false
			}
		}
		items = append(items, result.Deduction{ID: m.ID, Share: share, Points: result.Round(share * j.MaxScore)})
	}
	return items, items != nil
}

// fixedScore returns the score and verdict of the program with right boards, and perhaps
// right statistics.
func (j *Judgement) fixedScore(stats bool) (float64, result.Verdict) {
	score, verdict := 0.0, result.Pass
	for _, m := range j.marks {
		if m.fixed != nil {
			earned := m.stats
			m.parts, m.failure = *m.fixed, result.Pass
			m.stats = max(m.stats, earned, share(stats))
		}
		score, verdict = score+m.score(), result.Worse(verdict, m.verdict())
	}
	return result.Round(score), verdict
}
