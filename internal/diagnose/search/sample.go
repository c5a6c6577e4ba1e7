package search

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// Sample is what a program printed from one start.
type Sample struct {
	Setup *Setup
	Start model.Start
	// printed is never empty, and holds nothing outside the view.
	printed []model.Bits
	hashes  []uint64
	whole   bool
}

// NewSample records one or more printed boards. A model must account for those
// that the setup asks for, or, if whole is set, for all but blank ones.
func NewSample(setup *Setup, cells []engine.Point, printed []model.Bits, whole bool) *Sample {
	s := &Sample{Setup: setup, Start: model.Start{Cells: cells}, printed: printed, whole: whole}
	for _, b := range printed {
		s.hashes = append(s.hashes, b.Hash(setup.View))
	}
	return s
}

// Last is the last board printed.
func (s *Sample) Last() model.Bits { return s.printed[len(s.printed)-1] }

func (s *Sample) fits(o Outcome) bool {
	before, ok := o.match(s.hashes)
	if !ok || !s.whole {
		return ok
	}
	blank := s.Setup.Right.NewBits().Hash(s.Setup.View)
	return !slices.ContainsFunc(before, func(h uint64) bool { return h != blank && !slices.Contains(o.hashes, h) })
}

// maxSteps bounds the samples that singleSteps returns.
const maxSteps = 6

// singleSteps takes boards that were printed one after another for single generations.
// One step blurs far less than a whole run, so a model with some of the mistakes
// scores clearly better than one with none. The boards need not be generations
// at all, so these samples only guide a search.
func singleSteps(samples []*Sample) []*Sample {
	var all []*Sample
	for _, s := range samples {
		p := &s.Setup.Right
		if len(s.printed) < 2 || s.Setup.View.Population() < p.Rows*p.Columns {
			continue
		}
		setup := &Setup{Right: *p, View: s.Setup.View}
		setup.Right.Generations = 1
		seed := p.BitsOf(s.Start.Cells)
		boards := s.printed
		if s.whole {
			boards = append([]model.Bits{seed}, boards...)
		}
		boards = slices.CompactFunc(slices.Clone(boards), slices.Equal)
		for i := 1; i < len(boards); i++ {
			if setup.Liveliness(boards[i-1]) > 0 {
				step := NewSample(setup, p.CellsOf(boards[i-1]), boards[i:i+1], false)
				step.Start.Resumed = !slices.Equal(boards[i-1], seed)
				all = append(all, step)
			}
		}
	}
	if len(all) <= maxSteps {
		return all
	}
	spread := make([]*Sample, maxSteps)
	for i := range spread {
		spread[i] = all[i*(len(all)-1)/(maxSteps-1)]
	}
	return spread
}
