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
	printsSame := slices.Equal(s.View, t.View) && slices.Equal(s.Earlier, t.Earlier)
	return s.Right.Same(&t.Right) && printsSame && s.Until == t.Until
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
			stable := s.Until.Stable && hashes[g] == hashes[g+1]
			extinct := s.Until.Extinct && hashes[g] == empty
			if stable || extinct {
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
	if s.showsEveryGeneration() {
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

func (s *Setup) showsEveryGeneration() bool {
	first, last := s.Earlier[0], s.Earlier[len(s.Earlier)-1]
	unbroken := last-first == len(s.Earlier)-1
	return unbroken && first <= 1 && last == s.Right.Generations-1
}
