package diagnose

import (
	"maps"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/result"
)

var (
	hardCoded = result.Mistake{ID: result.HardCoded, Kind: result.KindHardCoded,
		Text: "It prints the answer to one of the published cases, whatever the input. Read the input and work out the generations."}
	notRead = result.Mistake{ID: "input/not-read", Kind: result.KindInput,
		Text: "It prints the same whatever the input, so the cells are not read, or are lost before the board is printed. Check where the input comes from, and do not let a failure to open it pass in silence."}
)

// unchanging diagnoses a program whose output does not depend on its input, or
// returns nil.
func (q *inquiry) unchanging() *result.Diagnosis {
	if q.probe == nil {
		return nil
	}
	s := q.open()[0]
	first := q.trials[slices.IndexFunc(q.trials, func(t *trial) bool { return t.setting == s })]
	// An empty board cannot be read unless another has shown its layout.
	if !first.finished() && first.verdict != result.InputNotRead {
		return nil
	}
	same := func(t *trial) bool {
		return t != nil && !t.Crashed && sameBoards(t.Boards, first.Boards) && (len(t.Boards) > 0 || maps.Equal(t.Stats, first.Stats))
	}
	if slices.ContainsFunc(q.trials, func(t *trial) bool { return t.setting == s && !same(t) }) {
		return nil
	}

	// A wrong rule can let nearly everything die, so these are starts that last
	// under one rule or another.
	p, d := &s.Right, dice(0)
	starts := [][]engine.Point{
		medium.draw(p, &d), patches.draw(p, &d),
		cellsWhere(p, func(c engine.Point) bool { return c.Row%4 < 2 && c.Column%4 < 2 }),
		cellsWhere(p, func(engine.Point) bool { return true }),
		pentomino(p),
	}
	diagnosis := &result.Diagnosis{Verified: true, Mistakes: []result.Mistake{notRead}}
	witnesses := 0
	for _, cells := range starts {
		t := q.run(s, cells)
		if !same(t) {
			return nil
		}
		diagnosis.Predicted++
		if t.endsWrong() || len(t.Boards) == 0 {
			witnesses++
			if s == q.showable() && len(cells) <= maxExampleCells {
				diagnosis.Example = exampleOf(t)
			}
		}
	}
	if witnesses < minWitnesses {
		return nil
	}
	if first.finished() && first.last().Population() > 0 && slices.ContainsFunc(q.trials, func(t *trial) bool {
		return !t.own() && t.public() && sameBoards(t.expected().Pictures, first.Boards[len(first.Boards)-1:])
	}) {
		diagnosis.Mistakes[0] = hardCoded
	}
	return diagnosis
}
