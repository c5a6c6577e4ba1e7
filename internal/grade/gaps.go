package grade

import (
	"context"
	"slices"

	"al.essio.dev/pkg/shellescape"

	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// remarkOnGaps tells whoever grades a class, in one line for a scenario, that a pass
// may be luck. One program is a student's own check, and gets no such line.
func (g *grading) remarkOnGaps(ctx context.Context, assignments []*assignment) error {
	if g.IsOneProgram() {
		return nil
	}
	for _, a := range assignments {
		gaps, err := g.store.gaps(ctx, a.scenario)
		if err != nil {
			return err
		}
		if len(gaps) == 0 {
			continue
		}
		// A pass with no work at all is the gap to hear of first.
		example := gaps[0].ID
		if slices.ContainsFunc(gaps, func(gap audit.Gap) bool { return gap.ID == result.HardCoded }) {
			example = result.HardCoded
		}
		file, missed := a.scenario.File, message.Count(len(gaps), "known mistake", "known mistakes")
		g.remark("A wrong program could pass %s: its cases miss %s, such as %s. "+
			"To catch them, run: lifecheck audit --fix %s", file, missed, example, shellescape.Quote(file))
	}
	return nil
}

// gaps audits a scenario, or finds that audit in the cache.
func (s *store) gaps(ctx context.Context, audited *scenario.Scenario) ([]audit.Gap, error) {
	key := cache.NewKey([]byte("audit"), s.self, []byte(audited.Digest()))
	if kept, hit := cache.Get[audit.Findings](s.cache, key); hit {
		return kept.Gaps, nil
	}
	found, err := audit.Run(ctx, audited)
	if err != nil {
		return nil, err
	}
	keep(s, key, *found)
	return found.Gaps, nil
}
