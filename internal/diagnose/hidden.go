package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/result"
)

// Which parts of a diagnosis tell of a hidden case. Submission.ForStudent takes those out.

// hasHiddenSetting reports whether a hidden case differs from every visible one in more than its start.
func (d *diagnoser) hasHiddenSetting() bool {
	return d.Plan != nil && slices.ContainsFunc(d.Settings, func(s *plan.Setting) bool { return s.Like.Hidden })
}

// mistakesOf puts a model into words. A mistake that shows under no visible case's setting is
// hidden: "It does not wrap" would say that a hidden case does.
func (d *diagnoser) mistakesOf(set mistake.Set) []result.Mistake {
	mistakes := d.Table.Mistakes(set)
	if !d.hasHiddenSetting() {
		return mistakes
	}
	for _, i := range set.Indexes() {
		shows := func(r *run) bool {
			return r.sample != nil && !r.setting.Like.Hidden && !d.Fits(set.Without(i), r.sample)
		}
		if !slices.ContainsFunc(d.runs, shows) {
			mistakes[slices.Index(mistakes, d.Table.At(i).Mistake)].Hidden = true
		}
	}
	return mistakes
}

// isHiddenStat reports whether only hidden cases ask for a statistic.
func (d *diagnoser) isHiddenStat(name stat.Name) bool {
	return !slices.ContainsFunc(d.Settings, func(s *plan.Setting) bool {
		return !s.Like.Hidden && slices.Contains(plan.AskedStats(s.Like), name)
	})
}

// mayShow reports whether a student may be told of a run.
func (d *diagnoser) mayShow(r *run) bool {
	if r.isProbe() {
		return r.setting == d.exampleSetting()
	}
	return !r.key.Case.Hidden
}
