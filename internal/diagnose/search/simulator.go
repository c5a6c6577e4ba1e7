package search

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// Simulator runs models. Once its context has ended it steps no more, and what it
// returns means nothing: ask Err before using a result. It is not safe for
// concurrent use.
type Simulator struct {
	Table *mistake.Table

	ctx       context.Context
	machine   model.Machine
	programs  [model.Lanes]model.Program
	lanes     []model.Lane
	overheads []overhead
}

// overhead is what an entry asks of every lane that is run beside it.
type overhead uint8

const (
	wideCount overhead = 1 << iota
	longRun
	wideBoard
	byColumn
	overheadLimit
)

// NewSimulator returns a simulator for the mistakes of an assignment.
func NewSimulator(ctx context.Context, a mistake.Assignment) *Simulator {
	sim := &Simulator{Table: mistake.NewTable(a), ctx: ctx, overheads: []overhead{0}}
	right, p := a.Programs[0], &sim.programs[0]
	for _, i := range sim.Table.Indexes() {
		sim.Table.Apply(p, right, mistake.Set{i})
		var extra overhead
		for kind, has := range map[overhead]bool{
			wideCount: p.MaxCount() > right.MaxCount(),
			longRun:   p.Generations > right.Generations+1,
			wideBoard: p.Margin != right.Margin,
			byColumn:  p.ByColumn,
		} {
			if has {
				extra |= kind
			}
		}
		sim.overheads = append(sim.overheads, extra)
	}
	return sim
}

// Err is the context's error.
func (sim *Simulator) Err() error { return sim.ctx.Err() }

// Run is a model and a start for it.
type Run struct {
	Set   mistake.Set
	Start *model.Start
}

// batches shares out n sets among loads of the machine, like with like.
func (sim *Simulator) batches(n int, set func(int) mistake.Set) [][]int {
	var by [overheadLimit][]int
	for i := range n {
		var extra overhead
		for _, entry := range set(i) {
			if int(entry) < len(sim.overheads) {
				extra |= sim.overheads[entry]
			}
		}
		by[extra] = append(by[extra], i)
	}
	batches := slices.Collect(slices.Chunk(slices.Concat(by[:byColumn]...), model.Lanes))
	return slices.AppendSeq(batches, slices.Chunk(slices.Concat(by[byColumn:]...), model.Lanes))
}

// load starts a batch, and returns the most generations that any of it runs.
func (sim *Simulator) load(setup *Setup, batch []int, run func(int) Run) (generations int) {
	sim.lanes = sim.lanes[:0]
	for lane, i := range batch {
		r, p := run(i), &sim.programs[lane]
		sim.Table.Apply(p, &setup.Right, r.Set)
		sim.lanes = append(sim.lanes, model.Lane{Program: p, Start: r.Start})
		generations = max(generations, p.Generations)
	}
	sim.machine.Load(sim.lanes)
	return generations
}

// play steps the loaded batch, and visits each generation from 0 to last.
func (sim *Simulator) play(last int, visit func(generation int)) {
	for g := 0; g <= last; g++ {
		if g > 0 && sim.Err() == nil {
			sim.machine.Step()
		}
		visit(g)
	}
}

// Outcomes runs models.
func (sim *Simulator) Outcomes(setup *Setup, runs []Run) []Outcome {
	return sim.outcomes(setup, runs, false)
}

var firstOnly = []int{0}

func (sim *Simulator) outcomes(setup *Setup, runs []Run, everyGeneration bool) []Outcome {
	everyGeneration = everyGeneration || len(setup.Earlier) > 0
	outcomes := make([]Outcome, len(runs))
	for _, batch := range sim.batches(len(runs), func(i int) mistake.Set { return runs[i].Set }) {
		sim.play(sim.load(setup, batch, func(i int) Run { return runs[i] }), func(g int) {
			var boards []model.Bits
			for lane, i := range batch {
				p, o := &sim.programs[lane], &outcomes[i]
				if g > p.Generations || g < p.Generations && !everyGeneration {
					continue
				}
				if boards == nil {
					boards = sim.machine.Boards()
				}
				o.hashes = append(o.hashes, boards[lane].Hash(setup.View))
				if g < p.Generations {
					continue
				}
				o.Last = slices.Clone(boards[lane])
				switch {
				case len(setup.Earlier) > 0:
					o.shown = setup.shown(p, o.hashes)
				case everyGeneration:
					o.shown = []int{g}
				default:
					o.shown = firstOnly
				}
			}
		})
	}
	return outcomes
}

// Fitting returns those of the sets that reproduce every sample, in their order.
func (sim *Simulator) Fitting(sets []mistake.Set, samples ...*Sample) []mistake.Set {
	for _, s := range samples {
		runs := make([]Run, len(sets))
		for i, set := range sets {
			runs[i] = Run{set, &s.Start}
		}
		sets = nil
		for i, o := range sim.outcomes(s.Setup, runs, s.whole) {
			if s.fits(o) {
				sets = append(sets, runs[i].Set)
			}
		}
	}
	return sets
}

// Fits reports whether a set reproduces a sample.
func (sim *Simulator) Fits(set mistake.Set, s *Sample) bool {
	return len(sim.Fitting([]mistake.Set{set}, s)) > 0
}

// History returns a model's boards from generation 0 to one past its last.
func (sim *Simulator) History(setup *Setup, r Run) []model.Bits {
	var history []model.Bits
	sim.play(sim.load(setup, firstOnly, func(int) Run { return r })+1, func(int) {
		history = append(history, slices.Clone(sim.machine.Boards()[0]))
	})
	return history
}

// Stamina scores runs by how lively their boards stay, the later ones above all.
func (sim *Simulator) Stamina(setup *Setup, runs []Run) []float64 {
	scores := make([]float64, len(runs))
	for _, batch := range sim.batches(len(runs), func(i int) mistake.Set { return runs[i].Set }) {
		sim.play(sim.load(setup, batch, func(i int) Run { return runs[i] }), func(g int) {
			for lane, board := range sim.machine.Boards() {
				if score := &scores[batch[lane]]; g <= sim.programs[lane].Generations {
					// Dividing by a power of two is exact, so every machine agrees.
					*score = *score/16 + float64(setup.Liveliness(board))
				}
			}
		})
	}
	return scores
}
