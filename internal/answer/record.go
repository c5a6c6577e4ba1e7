package answer

import (
	"cmp"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Record returns the frame's pictures as a result holds them. Its RLE is empty
// where the frame has no picture.
func (f Frame) Record() result.Board {
	record := result.Board{Generation: f.Generation}
	if stack, err := Stack(f.Pictures); err == nil && stack != nil {
		record.RLE = pattern.Encode(stack)
	}
	return record
}

// NamedStates returns those of a case's rule as a result holds them, or nil if it names none.
func NamedStates(c *scenario.Case) (states []result.State) {
	for i, glyph := range []rune(c.StateGlyphs()) {
		states = append(states, result.State{Name: c.Automaton.Rule.Table.Names[i], Glyph: string(glyph)})
	}
	return states
}

// Stack returns pictures of one size as one, each below the one before, or nil
// for none.
func Stack(pictures []*engine.Board) (*engine.Board, error) {
	switch len(pictures) {
	case 0:
		return nil, nil
	case 1:
		return pictures[0], nil
	}
	size := pictures[0].Grid()
	stack, err := engine.NewBoard(engine.Grid{Rows: size.Rows * len(pictures), Columns: size.Columns})
	if err != nil {
		return nil, err
	}
	for layer, picture := range pictures {
		for p, state := range picture.Cells() {
			p.Row += layer * size.Rows
			if err := stack.Set(p, state); err != nil {
				return nil, err
			}
		}
	}
	return stack, nil
}

// These keep a result, and the report that is made from it, small.
const (
	maxRecords       = 64
	maxRecordedCells = 1 << 18
)

// Snapshot returns a board as a result holds it, or nil for one that is infinite
// or too large for a report.
func Snapshot(generation int64, b *engine.Board) *result.Board {
	g := b.Grid()
	if g.Infinite || g.Rows*g.Columns*max(g.Layers, 1) > maxRecordedCells {
		return nil
	}
	return &result.Board{Generation: generation, RLE: pattern.Encode(b)}
}

// Records returns boards for a report to step through, in order: the last ones
// shown first, then as many others from generation 0 as stay within a budget.
func (k *Key) Records() []result.Board {
	if len(k.Final.Pictures) == 0 {
		return nil
	}
	size := k.Final.Pictures[0].Grid()
	room := min(maxRecords, maxRecordedCells/(size.Rows*size.Columns*len(k.Final.Pictures)))
	early := k.Shown[:min(len(k.Shown), room)]
	byGeneration := func(b result.Board, g int64) int { return cmp.Compare(b.Generation, g) }
	var records []result.Board
	for _, f := range slices.Concat([]Frame{k.Shown[len(k.Shown)-1], k.Final}, early, k.History) {
		if len(records) == room {
			break
		}
		i, found := slices.BinarySearchFunc(records, f.Generation, byGeneration)
		if !found {
			records = slices.Insert(records, i, f.Record())
		}
	}
	return records
}
