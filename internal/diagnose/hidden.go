package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Which parts of a diagnosis tell of a hidden case. Submission.ForStudent takes those out.

// hasHiddenSetting reports whether a hidden case differs from every visible one in more than its start.
func (q *inquiry) hasHiddenSetting() bool {
	return q.plan != nil && slices.ContainsFunc(q.settings, func(s *setting) bool { return s.like.Hidden })
}

// named puts a model into words. A mistake that shows under no visible case's setting is
// hidden: "It does not wrap" would say that a hidden case does.
func (q *inquiry) named(set mistake.Set) []result.Mistake {
	mistakes := q.Table.Mistakes(set)
	if !q.hasHiddenSetting() {
		return mistakes
	}
	for _, i := range set.Indexes() {
		shows := func(t *trial) bool {
			return t.sample != nil && !t.setting.like.Hidden && !q.Fits(set.Without(i), t.sample)
		}
		if !slices.ContainsFunc(q.trials, shows) {
			mistakes[slices.Index(mistakes, q.Table.At(i).Mistake)].Hidden = true
		}
	}
	return mistakes
}

// isHiddenStat reports whether only hidden cases ask for a statistic.
func (q *inquiry) isHiddenStat(name stat.Name) bool {
	return !slices.ContainsFunc(q.settings, func(s *setting) bool {
		return !s.like.Hidden && slices.Contains(asked(s.like), name)
	})
}
