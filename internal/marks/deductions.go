package marks

import (
	"github.com/lifecheck/lifecheck/internal/result"
)

// Prices is a scenario's grading.deductions. It has the share of the maximum score that a
// mistake costs, under the mistake's id or its kind.
type Prices map[result.MistakeID]float64

// Share returns the price of a mistake's id or else of its kind, and false if neither has one.
func (p Prices) Share(m result.Mistake) (float64, bool) {
	if share, priced := p[m.ID]; priced {
		return share, true
	}
	share, priced := p[result.MistakeID(m.Kind)]
	return share, priced
}

// ByMistakes is a mark that comes from the prices of a program's mistakes.
type ByMistakes struct {
	Items []result.Deduction
	// Score is below 0 where the mistakes cost more than there is to earn.
	Score float64
	// Free says that no mistake costs anything.
	Free bool
}

// Deduct takes the price of each mistake from fixedScore, which is what the program would earn
// without them. It returns false unless there are mistakes, and every one has a price.
func (p Prices) Deduct(mistakes []result.Mistake, fixedScore, maxScore float64) (ByMistakes, bool) {
	mark := ByMistakes{Score: fixedScore, Free: true}
	for _, m := range mistakes {
		share, priced := p.Share(m)
		if !priced {
			return ByMistakes{}, false
		}
		item := result.Deduction{ID: m.ID, Share: share, Points: result.Round(share * maxScore)}
		mark.Items = append(mark.Items, item)
		mark.Score -= item.Points
		mark.Free = mark.Free && share == 0
	}
	mark.Score = result.Round(mark.Score)
	return mark, len(mistakes) > 0
}
