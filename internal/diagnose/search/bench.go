package search

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// Bench runs models. Once its context has ended it steps no more, and what it
// returns means nothing: ask Err before using a result. It is not safe for
// concurrent use.
type Bench struct {
	Table *mistake.Table

	ctx      context.Context
	machine  model.Machine
	programs [model.Lanes]model.Program
	lanes    []model.Lane
	burdens  []burden
}

// burden is what an entry asks of every lane that is run beside it.
type burden uint8

const (
	wideCount burden = 1 << iota
	longRun
	wideBoard
	byColumn
	burdenLimit
)

// NewBench returns a bench for the mistakes of an assignment.
func NewBench(ctx context.Context, a mistake.Assignment) *Bench {
	b := &Bench{Table: mistake.NewTable(a), ctx: ctx, burdens: []burden{0}}
	right, p := a.Programs[0], &b.programs[0]
	for _, i := range b.Table.Indexes() {
		b.Table.Apply(p, right, mistake.Set{i})
		var load burden
		for bit, has := range [...]bool{p.MaxCount() > right.MaxCount(), p.Generations > right.Generations+1, p.Margin != right.Margin, p.ByColumn} {
			if has {
				load |= 1 << bit
			}
		}
		b.burdens = append(b.burdens, load)
	}
	return b
}

// Err is the context's error.
func (b *Bench) Err() error { return b.ctx.Err() }

// Run is a model and a start for it.
type Run struct {
	Set   mistake.Set
	Start *model.Start
}

// batches shares out n sets among loads of the machine, like with like.
func (b *Bench) batches(n int, set func(int) mistake.Set) [][]int {
	var by [burdenLimit][]int
	for i := range n {
		var load burden
		for _, entry := range set(i) {
			if int(entry) < len(b.burdens) {
				load |= b.burdens[entry]
			}
		}
		by[load] = append(by[load], i)
	}
	batches := slices.Collect(slices.Chunk(slices.Concat(by[:byColumn]...), model.Lanes))
	return slices.AppendSeq(batches, slices.Chunk(slices.Concat(by[byColumn:]...), model.Lanes))
}

// load starts a batch, and returns the most generations that any of it runs.
func (b *Bench) load(setup *Setup, batch []int, run func(int) Run) (generations int) {
	b.lanes = b.lanes[:0]
	for lane, i := range batch {
		r, p := run(i), &b.programs[lane]
		b.Table.Apply(p, &setup.Right, r.Set)
		b.lanes = append(b.lanes, model.Lane{Program: p, Start: r.Start})
		generations = max(generations, p.Generations)
	}
	b.machine.Load(b.lanes)
	return generations
}

// play steps the loaded batch, and visits each generation from 0 to last.
func (b *Bench) play(last int, visit func(generation int)) {
	for g := 0; g <= last; g++ {
		if g > 0 && b.Err() == nil {
			b.machine.Step()
		}
		visit(g)
	}
}

// Outcomes runs models.
func (b *Bench) Outcomes(setup *Setup, runs []Run) []Outcome {
	return b.outcomes(setup, runs, false)
}

var onlyOne = []int{0}

func (b *Bench) outcomes(setup *Setup, runs []Run, trails bool) []Outcome {
	trails = trails || len(setup.Earlier) > 0
	outcomes := make([]Outcome, len(runs))
	for _, batch := range b.batches(len(runs), func(i int) mistake.Set { return runs[i].Set }) {
		b.play(b.load(setup, batch, func(i int) Run { return runs[i] }), func(g int) {
			var boards []model.Bits
			for lane, i := range batch {
				p, o := &b.programs[lane], &outcomes[i]
				if g > p.Generations || g < p.Generations && !trails {
					continue
				}
				if boards == nil {
					boards = b.machine.Boards()
				}
				o.trail = append(o.trail, boards[lane].Hash(setup.View))
				if g < p.Generations {
					continue
				}
				o.Last = slices.Clone(boards[lane])
				switch {
				case len(setup.Earlier) > 0:
					o.shown = setup.shown(p, o.trail)
				case trails:
					o.shown = []int{g}
				default:
					o.shown = onlyOne
				}
			}
		})
	}
	return outcomes
}

// Fitting returns those of the sets that reproduce every sample, in their order.
func (b *Bench) Fitting(sets []mistake.Set, samples ...*Sample) []mistake.Set {
	for _, s := range samples {
		runs := make([]Run, len(sets))
		for i, set := range sets {
			runs[i] = Run{set, &s.Start}
		}
		sets = nil
		for i, o := range b.outcomes(s.Setup, runs, s.whole) {
			if s.fits(o) {
				sets = append(sets, runs[i].Set)
			}
		}
	}
	return sets
}

// Fits reports whether a set reproduces a sample.
func (b *Bench) Fits(set mistake.Set, s *Sample) bool {
	return len(b.Fitting([]mistake.Set{set}, s)) > 0
}

// History returns a model's boards from generation 0 to one past its last.
func (b *Bench) History(setup *Setup, r Run) []model.Bits {
	var history []model.Bits
	b.play(b.load(setup, onlyOne, func(int) Run { return r })+1, func(int) {
		history = append(history, slices.Clone(b.machine.Boards()[0]))
	})
	return history
}

// Stamina scores runs by how lively their boards stay, the later ones above all.
func (b *Bench) Stamina(setup *Setup, runs []Run) []float64 {
	scores := make([]float64, len(runs))
	for _, batch := range b.batches(len(runs), func(i int) mistake.Set { return runs[i].Set }) {
		b.play(b.load(setup, batch, func(i int) Run { return runs[i] }), func(g int) {
			for lane, board := range b.machine.Boards() {
				if score := &scores[batch[lane]]; g <= b.programs[lane].Generations {
					// Dividing by a power of two is exact, so every machine agrees.
					*score = *score/16 + float64(setup.Liveliness(board))
				}
			}
		})
	}
	return scores
}
