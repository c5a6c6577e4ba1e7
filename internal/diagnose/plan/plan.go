// Package plan turns a scenario's cases into settings that the model can run, and draws
// random starts for them. The diagnosis and the audit both build on it. It runs no
// student's program, and looks for no mistake.
package plan

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Plan is a scenario's cases as the model sees them.
type Plan struct {
	*search.Simulator
	// Settings has those of visible cases first. Texts use the first one's numbers.
	Settings  []*Setting
	SettingOf map[*scenario.Case]*Setting
	// HasInput says that some case gives the program its start.
	HasInput bool
}

// New returns nil, and why, if a case is outside the model.
func New(ctx context.Context, cases []*scenario.Case) (*Plan, string) {
	p := &Plan{SettingOf: map[*scenario.Case]*Setting{}}
	a := mistake.Assignment{Elementary: slices.ContainsFunc(cases, (*scenario.Case).IsElementary)}
	for _, c := range VisibleFirst(cases) {
		if why := outsideModel(c); why != "" {
			return nil, why
		}
		if c.IsElementary() != a.Elementary {
			return nil, "only some of the cases have an elementary rule"
		}
		setup := NewSetup(c)
		i := slices.IndexFunc(p.Settings, func(s *Setting) bool {
			return s.Same(setup) && s.Like.HasInput() == c.HasInput() && slices.Equal(AskedStats(s.Like), AskedStats(c))
		})
		if i < 0 {
			i = len(p.Settings)
			p.Settings = append(p.Settings, &Setting{setup, c})
			a.Programs = append(a.Programs, &setup.Right)
		}
		p.SettingOf[c] = p.Settings[i]
		p.HasInput = p.HasInput || c.HasInput()
		if ReadsStart(c) {
			a.Input, a.List = true, a.List || MayListCells(c.Program)
			a.Counted = a.Counted || c.Program.InputFormat == pattern.CountedPairs
			if !c.Hidden {
				a.Sizes = append(a.Sizes, int(c.Seed.Board.Population()))
			}
		}
	}
	p.Simulator = search.NewSimulator(ctx, a)
	return p, ""
}

// VisibleFirst returns the visible cases and then the hidden ones, each in their order.
func VisibleFirst(cases []*scenario.Case) []*scenario.Case {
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

// ReadsStart reports whether the program has to read its start. A function that is handed a board cannot misread it.
func ReadsStart(c *scenario.Case) bool {
	return c.HasInput() && (!c.HasCalls() || c.Program.CallsUse(call.Input))
}

// MayListCells reports whether the input may be a list of cells. A template may be anything.
func MayListCells(p *scenario.Program) bool {
	lists := []pattern.Format{pattern.CountedPairs, pattern.Pairs, pattern.SizedPairs, pattern.Life106}
	return p.InputFile == "" || p.InputTemplate != nil || slices.Contains(lists, p.InputFormat)
}

// SettingsWithInput lists the settings in which a start of our own reaches the program.
func (p *Plan) SettingsWithInput() []*Setting {
	return slices.DeleteFunc(slices.Clone(p.Settings), func(s *Setting) bool { return !s.Like.HasInput() })
}

// RunWork is the work of the costliest run.
func (p *Plan) RunWork() int64 {
	var most int64
	for _, s := range p.Settings {
		most = max(most, s.Right.Work())
	}
	return most
}
