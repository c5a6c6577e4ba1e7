package diagnose

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// plan is a scenario's cases as the model sees them.
type plan struct {
	*search.Bench
	// settings has those of visible cases first. Texts use the first one's numbers.
	settings []*setting
	of       map[*scenario.Case]*setting
	input    bool
}

// newPlan returns nil, and why, if a case is outside the model.
func newPlan(ctx context.Context, cases []*scenario.Case) (*plan, string) {
	p := &plan{of: map[*scenario.Case]*setting{}}
	var a mistake.Assignment
	for _, c := range visibleFirst(cases) {
		if why := outside(c); why != "" {
			return nil, why
		}
		setup := newSetup(c)
		i := slices.IndexFunc(p.settings, func(s *setting) bool {
			return s.Same(setup) && s.like.HasInput() == c.HasInput() && slices.Equal(asked(s.like), asked(c))
		})
		if i < 0 {
			i = len(p.settings)
			p.settings = append(p.settings, &setting{setup, c})
			a.Programs = append(a.Programs, &setup.Right)
		}
		p.of[c] = p.settings[i]
		if c.HasInput() {
			a.Input, a.List = true, a.List || mayList(c.Program)
			a.Counted = a.Counted || c.Program.InputFormat == pattern.CountedPairs
			if !c.Hidden {
				a.Sizes = append(a.Sizes, int(c.Seed.Board.Population()))
			}
		}
	}
	p.Bench, p.input = search.NewBench(ctx, a), a.Input
	return p, ""
}

func visibleFirst(cases []*scenario.Case) []*scenario.Case {
	var visible, hidden []*scenario.Case
	for _, c := range cases {
		if c.Hidden {
			hidden = append(hidden, c)
		} else {
			visible = append(visible, c)
		}
	}
	return append(visible, hidden...)
}

// mayList reports whether the input may be a list of cells. A template may be anything.
func mayList(p *scenario.Program) bool {
	return p.InputFile == "" || p.InputTemplate != nil ||
		slices.Contains([]pattern.Format{pattern.CountedPairs, pattern.Pairs, pattern.SizedPairs, pattern.Life106}, p.InputFormat)
}

// open lists the settings in which a start of our own reaches the program.
func (p *plan) open() []*setting {
	return slices.DeleteFunc(slices.Clone(p.settings), func(s *setting) bool { return !s.like.HasInput() })
}

// seed is a start of our own.
type seed struct {
	*setting
	model.Start
	style style
}

// outcomes runs one model from many starts.
func (p *plan) outcomes(set mistake.Set, seeds []*seed) []search.Outcome {
	outcomes := make([]search.Outcome, len(seeds))
	for _, s := range p.settings {
		var runs []search.Run
		var places []int
		for i, seed := range seeds {
			if seed.setting == s {
				runs, places = append(runs, search.Run{Set: set, Start: &seed.Start}), append(places, i)
			}
		}
		for k, o := range p.Outcomes(s.Setup, runs) {
			outcomes[places[k]] = o
		}
	}
	return outcomes
}

// runWork is the work of the costliest run.
func (p *plan) runWork() int64 {
	var most int64
	for _, s := range p.settings {
		most = max(most, s.Right.Work())
	}
	return most
}
