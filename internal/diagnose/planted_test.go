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
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
	"github.com/lifecheck/lifecheck/internal/diagnose/search"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

var plantings = flag.Int("plantings", 16, "programs for each number of planted mistakes")

// planter makes programs with mistakes from the table.
type planter struct {
	*plan.Plan
	rng *rand.Rand
}

func newPlanter(ctx context.Context, s *scenario.Scenario, key uint64) *planter {
	p, _ := plan.New(ctx, s.Cases)
	return &planter{p, rand.New(rand.NewPCG(key, 0))}
}

func (pl *planter) program(set mistake.Set) program {
	return func(c *scenario.Case) Observation {
		s := &plan.Setting{Setup: plan.NewSetup(c), Like: c}
		var p model.Program
		pl.Table.Apply(&p, &s.Right, set)
		history := pl.History(s.Setup, search.Run{Set: set, Start: &model.Start{Cells: c.Seed.Cells()}})
		var boards []*engine.Board
		for g := p.Stride; g < p.Generations && c.Output.Show == scenario.ShowEach; g += p.Stride {
			boards = append(boards, must(s.BoardOf(history[g])))
		}
		return withStats(c, append(boards, must(s.BoardOf(history[p.Generations])))...)
	}
}

// differs counts the starts on which two sets end on different boards.
func (pl *planter) differs(a, b mistake.Set, seeds []*plan.Seed) int {
	x, y := pl.OutcomesFrom(a, seeds), pl.OutcomesFrom(b, seeds)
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
func (pl *planter) plant(s *scenario.Scenario, size int) mistake.Set {
	byKind := map[result.MistakeKind][]mistake.Index{}
	for _, i := range pl.Table.Indexes() {
		byKind[pl.Table.At(i).Kind] = append(byKind[pl.Table.At(i).Kind], i)
	}
	var cases []*plan.Seed
	for _, c := range s.Cases {
		cases = append(cases, &plan.Seed{Setting: pl.SettingOf[c], Start: model.Start{Cells: c.Seed.Cells()}})
	}
	for {
		var set mistake.Set
		for set.Len() < size {
			if list := byKind[result.MistakeKinds()[pl.rng.IntN(6)]]; list != nil {
				set, _ = pl.Table.With(set, list[pl.rng.IntN(len(list))])
			}
		}
		lively := 0
		for i, o := range pl.OutcomesFrom(set, cases) {
			lively += cases[i].Liveliness(o.Last)
		}
		provable := lively > 0 && (pl.HasInput || pl.distinctBoards(set, cases[0]) >= minDistinctBoards)
		isSilent := func(i mistake.Index) bool { return pl.differs(set, set.Without(i), cases) == 0 }
		if provable && pl.differs(set, mistake.Set{}, cases) > 0 && !slices.ContainsFunc(set.Indexes(), isSilent) {
			return set
		}
	}
}

// distinctBoards counts a model's different boards after the start that are neither empty nor full.
func (pl *planter) distinctBoards(set mistake.Set, start *plan.Seed) int {
	seen := map[uint64]bool{}
	for _, board := range pl.History(start.Setup, search.Run{Set: set, Start: &start.Start})[1:] {
		if start.Liveliness(board) > 0 {
			seen[board.Hash(start.View)] = true
		}
	}
	return len(seen)
}

// behavesAs reports whether some set with these ids gives the boards that a set does.
func (pl *planter) behavesAs(set mistake.Set, named []result.Mistake, seeds []*plan.Seed) bool {
	sets := []mistake.Set{{}}
	for _, m := range named {
		var longer []mistake.Set
		for _, i := range pl.Table.Indexes() {
			for _, s := range sets {
				if s, ok := pl.Table.With(s, i); ok && pl.Table.At(i).ID == m.ID {
					longer = append(longer, s)
				}
			}
		}
		sets = longer
	}
	return slices.ContainsFunc(sets, func(s mistake.Set) bool { return pl.differs(s, set, seeds) == 0 })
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
			pl := newPlanter(t.Context(), s, 4)
			seeds := []*plan.Seed{{Setting: pl.Settings[0], Start: model.Start{Cells: s.Cases[0].Seed.Cells()}}}
			if rng := plan.RNG(99); pl.HasInput {
				seeds = pl.Pool(model.Lanes, &rng)
			}
			var all, found, first, among int
			for size := 1; size <= 3; size++ {
				for range *plantings / c.share {
					set := pl.plant(s, size)
					want := pl.Table.Mistakes(set)
					d := examine(t, s, pl.program(set))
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
					case !pl.behavesAs(set, d.Mistakes, seeds):
						t.Errorf("%v was verified as %v, which behaves otherwise", ids(want), ids(d.Mistakes))
					default:
						t.Logf("%v behaves as %v", ids(want), ids(d.Mistakes))
					}
				}
			}
			t.Logf("of %d programs, %d were verified; %d were named exactly, and %d more among the alternatives",
				all, found, first, among)
			if found*10 < all*9 || pl.HasInput && (first+among)*10 < all*9 {
				t.Error("that is below 90%")
			}
		})
	}
}
