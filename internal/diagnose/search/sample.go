// Package search finds the sets of mistakes that reproduce a program's boards.
// It is bounded by work, not by time, so it finds the same on every machine. It
// chooses no inputs and proves nothing: what it finds only fits what it was given.
package search

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// Setup is a case without its start.
type Setup struct {
	// Right ends on the last generation that is printed.
	Right model.Program
	// View has the cells that are printed.
	View model.Bits
	// Earlier lists the generations that are printed before the last, ascending.
	Earlier []int
	Until   engine.Until
}

// Same reports whether two setups ask for the same.
func (s *Setup) Same(t *Setup) bool {
	return s.Right.Same(&t.Right) && slices.Equal(s.View, t.View) && slices.Equal(s.Earlier, t.Earlier) && s.Until == t.Until
}

// Liveliness is the number of printed cells in the rarer state. A board that has
// died out or filled up says little of how it was made.
func (s *Setup) Liveliness(b model.Bits) int {
	_, live, _ := overlap(b, b, s.View)
	return min(live, s.View.Population()-live)
}

// shown lists the generations that a program prints, given its boards' hashes.
func (s *Setup) shown(p *model.Program, hashes []uint64) []int {
	last := p.Generations
	if s.Until != (engine.Until{}) {
		empty := p.NewBits().Hash(s.View)
		for g := range last {
			if s.Until.Stable && hashes[g] == hashes[g+1] || s.Until.Extinct && hashes[g] == empty {
				last = g
				break
			}
		}
	}
	var shown []int
	add := func(g int) {
		if g < last && (shown == nil || g > shown[len(shown)-1]) {
			shown = append(shown, g)
		}
	}
	if n := len(s.Earlier); s.Earlier[0] <= 1 && s.Earlier[n-1] == s.Right.Generations-1 && s.Earlier[n-1]-s.Earlier[0] == n-1 {
		// Every generation is printed, however many there are.
		for g := s.Earlier[0] * p.Stride; g < last; g += p.Stride {
			add(g)
		}
		return append(shown, last)
	}
	for _, g := range s.Earlier {
		if g > 0 {
			g = max(g*p.Stride+p.Generations-s.Right.Generations*p.Stride, 0)
		}
		add(g)
	}
	return append(shown, last)
}

// Outcome is what a model does from one start.
type Outcome struct {
	// Last is the last board printed.
	Last model.Bits
	// hashes has the hashes of consecutive generations, and shown the places in it
	// of those that are printed.
	hashes []uint64
	shown  []int
}

// Boards is the number of boards printed.
func (o Outcome) Boards() int { return len(o.shown) }

// PassesFor reports whether what o prints would do for want.
func (o Outcome) PassesFor(want Outcome) bool {
	if len(want.hashes) == 1 {
		return o.hashes[len(o.hashes)-1] == want.hashes[0]
	}
	printed := make([]uint64, len(o.shown))
	for i, g := range o.shown {
		printed[i] = o.hashes[g]
	}
	_, ok := want.match(printed)
	return ok
}

// match reports whether the printed boards end with those that o shows, with
// nothing among them but repeats and true generations, and returns what is left.
func (o Outcome) match(printed []uint64) (before []uint64, ok bool) {
	pop := func(h uint64) bool {
		n := len(printed)
		if n == 0 || printed[n-1] != h {
			return false
		}
		printed = printed[:n-1]
		return true
	}
	for i, g := range slices.Backward(o.shown) {
		if !pop(o.hashes[g]) {
			return nil, false
		}
		if i == 0 {
			break
		}
		earlier := o.shown[i-1]
		for ; g > earlier; g-- {
			for o.hashes[g] != o.hashes[earlier] && pop(o.hashes[g]) {
				continue
			}
		}
	}
	return printed, true
}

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

// maxSteps bounds the samples that steps returns.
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
