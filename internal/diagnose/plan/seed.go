package plan

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
)

// Seed is a start together with the setting that it is for.
type Seed struct {
	*Setting
	model.Start
	// Style is set only in the seeds of a Pool.
	Style Style
}

// NewSeed returns the seed with these live cells.
func (s *Setting) NewSeed(cells []engine.Point) *Seed {
	return &Seed{Setting: s, Start: model.Start{Cells: cells}}
}

// NewSeeds returns a seed for each list of live cells.
func (s *Setting) NewSeeds(starts ...[]engine.Point) []*Seed {
	seeds := make([]*Seed, len(starts))
	for i, cells := range starts {
		seeds[i] = s.NewSeed(cells)
	}
	return seeds
}

// cheapRun is the work up to which a pool has its full size: about 50 generations at 20x20.
const cheapRun = 20_000

// PoolSize is how many starts are weighed for each choice: fewer where runs are costly.
func (p *Plan) PoolSize(most int) int {
	return int(max(model.Lanes, min(int64(most), int64(most)*cheapRun/p.RunWork())))
}

// Pool returns n starts, of every style in every setting with input, as far as they go.
func (p *Plan) Pool(n int, rng *RNG) []*Seed {
	settings := p.SettingsWithInput()
	seeds := make([]*Seed, n)
	for i := range seeds {
		s, style := settings[i/int(StyleCount)%len(settings)], Style(i%int(StyleCount))
		seeds[i] = &Seed{s, model.Start{Cells: style.Draw(&s.Right, rng)}, style}
	}
	return seeds
}

// OutcomesFrom runs one model from many starts.
func (p *Plan) OutcomesFrom(set mistake.Set, seeds []*Seed) []search.Outcome {
	outcomes := make([]search.Outcome, len(seeds))
	for _, s := range p.Settings {
		var runs []search.Run
		var places []int
		for i, seed := range seeds {
			if seed.Setting == s {
				runs, places = append(runs, search.Run{Set: set, Start: &seed.Start}), append(places, i)
			}
		}
		for k, o := range p.Outcomes(s.Setup, runs) {
			outcomes[places[k]] = o
		}
	}
	return outcomes
}
