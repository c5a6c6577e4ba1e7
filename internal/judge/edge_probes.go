package judge

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// edges is a set of a picture's sides.
type edges uint8

const (
	topEdge edges = 1 << iota
	bottomEdge
	leftEdge
	rightEdge
	allEdges = topEdge | bottomEdge | leftEdge | rightEdge
)

// liveEdges are those on which a case's answer has a live cell.
func liveEdges(key *answer.Key) (found edges) {
	for _, shown := range key.Shown {
		for _, picture := range shown.Pictures {
			box, hasCells := picture.Bounds()
			for edge, touches := range map[edges]bool{
				topEdge: box.Min.Row == 0, bottomEdge: box.Max.Row == picture.Grid().Rows-1,
				leftEdge: box.Min.Column == 0, rightEdge: box.Max.Column == picture.Grid().Columns-1,
			} {
				if hasCells && touches {
					found |= edge
				}
			}
		}
	}
	return found
}

// failsAtEdges is for right boards whose dead cells look like their margin. A board that is shifted into the
// margin has the very text of a right one until a cell falls off, so the program is given starts whose answers
// reach the edges that the cases' do not. It reports whether one of those comes out wrong.
func (j *Judgement) failsAtEdges(ctx context.Context) (bool, error) {
	i := slices.IndexFunc(j.runs, func(r *caseRun) bool { return r.reading.MarginLooksDead && r.canProbeEdges() })
	if i < 0 || j.work.Probe == nil || slices.ContainsFunc(j.runs, (*caseRun).isWrong) {
		return false, nil
	}
	var proven edges
	for _, r := range j.runs {
		proven |= liveEdges(r.Key)
	}
	like, runs := j.runs[i].Key.Case, slices.Clone(j.runs)
	for cells := range cornerStarts(like) {
		if proven == allEdges {
			break
		}
		c, err := like.WithSeed(cells)
		if err != nil {
			// The case's format cannot hold this start.
			continue
		}
		key, err := answer.Compute(ctx, c, true)
		if err != nil {
			return false, err
		}
		if liveEdges(key)&^proven == 0 {
			continue
		}
		r, err := j.probe(c)
		if err != nil {
			return false, err
		}
		runs = append(runs, r)
		if r.isWrong() && !rightInOneLayout(runs) {
			return true, nil
		}
		proven |= liveEdges(key)
	}
	return false, nil
}

// rightInOneLayout learns the layout afresh, since rows that were always empty may have hidden a part of it.
func rightInOneLayout(runs []*caseRun) bool {
	learned := learnLayout(runs)
	return !slices.ContainsFunc(runs, func(r *caseRun) bool {
		return !r.boards.match(learned.Read(r.output.text, r.form)).right
	})
}

// canProbeEdges reports whether the picture is the whole of a flat grid, on which other starts cost little.
func (r *caseRun) canProbeEdges() bool {
	const maxCellSteps = 1e7
	c := r.Key.Case
	grid := c.Automaton.Grid
	isFlat := !grid.Infinite && grid.Layers == 0
	isCheap := float64(grid.Rows)*float64(grid.Columns)*float64(c.Generations) <= maxCellSteps
	takesAnyStart := c.HasInput() && c.Automaton.Rule.Table == nil && c.Seed.Board.Population() > 0
	return isFlat && c.Output.Window == nil && isCheap && takesAnyStart
}

// cornerStarts yields half-full patches in the top left and bottom right corners in turn. They have
// the case's number of cells, which a program may take for granted.
func cornerStarts(like *scenario.Case) iter.Seq[[]engine.Point] {
	// Most patches leave a cell on both of their edges, but a very small one often dies.
	const tries = 32
	grid, count := like.Automaton.Grid, int(like.Seed.Board.Population())
	area := 2 * float64(count)
	rows := min(grid.Rows, int(math.Ceil(math.Sqrt(area))))
	columns := min(grid.Columns, int(math.Ceil(area/float64(rows))))
	rows = min(grid.Rows, int(math.Ceil(area/float64(columns))))
	return func(yield func([]engine.Point) bool) {
		rng := rand.New(rand.NewPCG(0, 0))
		for try := range tries {
			top, left := try%2*(grid.Rows-rows), try%2*(grid.Columns-columns)
			var cells []engine.Point
			for _, at := range slices.Sorted(slices.Values(rng.Perm(rows * columns)[:count])) {
				cells = append(cells, engine.Point{Row: top + at/columns, Column: left + at%columns})
			}
			if !yield(cells) {
				return
			}
		}
	}
}
