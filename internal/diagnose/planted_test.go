package diagnose

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var plantings = flag.Int("plantings", 16, "programs for each number of planted mistakes")

// nursery makes programs with mistakes from the table.
type nursery struct {
	*plan
	r *rand.Rand
}

func newNursery(ctx context.Context, s *scenario.Scenario, key uint64) *nursery {
	p, _ := newPlan(ctx, s.Cases)
	return &nursery{p, rand.New(rand.NewPCG(key, 0))}
}

func (n *nursery) program(set mistake.Set) program {
	return func(c *scenario.Case) Observation {
		s := &setting{newSetup(c), c}
		var p model.Program
		n.Table.Apply(&p, &s.Right, set)
		history := n.History(s.Setup, search.Run{Set: set, Start: &model.Start{Cells: c.Seed.Cells()}})
		var boards []*engine.Board
		for g := p.Stride; g < p.Generations && c.Output.Show == scenario.ShowEach; g += p.Stride {
			boards = append(boards, must(s.boardOf(history[g])))
		}
		return honest(c, append(boards, must(s.boardOf(history[p.Generations])))...)
	}
}

// differs counts the starts on which two sets end on different boards.
func (n *nursery) differs(a, b mistake.Set, seeds []*seed) int {
	x, y := n.outcomes(a, seeds), n.outcomes(b, seeds)
	count := 0
	for i := range seeds {
		if !x[i].PassesFor(y[i]) {
			count++
		}
	}
	return count
}

// plant draws a kind, and then a mistake of it, until it has a program that fails
// a case, in which every mistake shows and the boards do not all die out or fill up.
func (n *nursery) plant(s *scenario.Scenario, size int) mistake.Set {
	byKind := map[result.MistakeKind][]mistake.Index{}
	for _, i := range n.Table.Indexes() {
		byKind[n.Table.At(i).Kind] = append(byKind[n.Table.At(i).Kind], i)
	}
	var cases []*seed
	for _, c := range s.Cases {
		cases = append(cases, &seed{setting: n.of[c], Start: model.Start{Cells: c.Seed.Cells()}})
	}
	for {
		var set mistake.Set
		for set.Len() < size {
			if list := byKind[result.MistakeKinds()[n.r.IntN(6)]]; list != nil {
				set, _ = n.Table.With(set, list[n.r.IntN(len(list))])
			}
		}
		lively := 0
		for i, o := range n.outcomes(set, cases) {
			lively += cases[i].Liveliness(o.Last)
		}
		provable := lively > 0 && (n.input || n.images(set, cases[0]) >= minImages)
		if provable && n.differs(set, mistake.Set{}, cases) > 0 &&
			!slices.ContainsFunc(set.Indexes(), func(i mistake.Index) bool { return n.differs(set, set.Without(i), cases) == 0 }) {
			return set
		}
	}
}

// images counts a model's different boards after the start that are neither empty nor full.
func (n *nursery) images(set mistake.Set, start *seed) int {
	seen := map[uint64]bool{}
	for _, board := range n.History(start.Setup, search.Run{Set: set, Start: &start.Start})[1:] {
		if start.Liveliness(board) > 0 {
			seen[board.Hash(start.View)] = true
		}
	}
	return len(seen)
}

// behavesAs reports whether some set with these ids gives the boards that a set does.
func (n *nursery) behavesAs(set mistake.Set, named []result.Mistake, seeds []*seed) bool {
	sets := []mistake.Set{{}}
	for _, m := range named {
		var longer []mistake.Set
		for _, i := range n.Table.Indexes() {
			for _, s := range sets {
				if s, ok := n.Table.With(s, i); ok && n.Table.At(i).ID == m.ID {
					longer = append(longer, s)
				}
			}
		}
		sets = longer
	}
	return slices.ContainsFunc(sets, func(s mistake.Set) bool { return n.differs(s, set, seeds) == 0 })
}

func TestPlantedMistakesAreFound(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		name, text string
		share      int
	}{
		{"lab", lab, 1},
		{"diagonals", diagonals, 16},
		{"highlife on a torus", `
grid: 12x70
edges: wrap
rule: highlife
generations: 4
output: {show: each}
program: {input: {file: in.txt, format: picture}}
cases:
  - {name: one, seed: {random: {density: 0.3, key: 1}}}
  - {name: two, grid: 15x9, generations: 7, seed: {random: {density: 0.4, key: 2}}}
`, 4},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := load(t, c.text)
			n := newNursery(t.Context(), s, 4)
			seeds := []*seed{{setting: n.settings[0], Start: model.Start{Cells: s.Cases[0].Seed.Cells()}}}
			if d := dice(99); n.input {
				seeds = n.pool(model.Lanes, &d)
			}
			var all, found, first, among int
			for size := 1; size <= 3; size++ {
				for range *plantings / c.share {
					set := n.plant(s, size)
					want := n.Table.Mistakes(set)
					d := examine(t, s, n.program(set))
					all++
					if d == nil || !d.Verified {
						t.Logf("not found: %v", ids(want))
						continue
					}
					found++
					same := func(m []result.Mistake) bool { return slices.Equal(m, want) }
					switch {
					case same(d.Mistakes):
						first++
					case slices.ContainsFunc(d.Alternatives, same):
						among++
					case !n.behavesAs(set, d.Mistakes, seeds):
						t.Errorf("%v was verified as %v, which behaves otherwise", ids(want), ids(d.Mistakes))
					default:
						t.Logf("%v behaves as %v", ids(want), ids(d.Mistakes))
					}
				}
			}
			t.Logf("of %d programs, %d were verified; %d were named exactly, and %d more among the alternatives", all, found, first, among)
			if found*10 < all*9 || n.input && (first+among)*10 < all*9 {
				t.Error("that is below 90%")
			}
		})
	}
}
