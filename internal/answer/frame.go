package answer

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// walk takes a simulation through the wanted generations, in order, and jumps
// over those that nothing looks at.
type walk struct {
	*scenario.Case
	simulation *engine.Simulation
	fate       engine.Fate
	// recent holds the boards of consecutive generations, the current one last.
	recent []*engine.Board
}

func (w *walk) frame(ctx context.Context, generation int64, names []stat.Name) (Frame, error) {
	if err := w.reach(ctx, generation); err != nil {
		return Frame{}, err
	}
	frame := Frame{Generation: generation, Board: w.recent[len(w.recent)-1], Stats: stat.Values{}}
	subject := stat.Subject{Automaton: w.Automaton, Generation: generation, Board: frame.Board, Fate: w.fate}
	if len(w.recent) > 1 {
		subject.Previous = w.recent[len(w.recent)-2]
	}
	var err error
	for _, name := range names {
		if _, done := frame.Stats[name]; done {
			continue
		}
		if frame.Stats[name], err = name.Measure(subject); err != nil {
			return Frame{}, err
		}
	}
	frame.Pictures, err = w.pictures()
	return frame, err
}

// lookBack is how many earlier generations a frame is made from.
func (w *walk) lookBack() int {
	ofStep := slices.ContainsFunc(w.Output.Stats, func(s scenario.Stat) bool { return s.Of.Kind.OfStep() })
	for _, e := range w.Expect {
		ofStep = ofStep || slices.ContainsFunc(e.Stats, func(s scenario.ExpectedStat) bool { return s.Name.Kind.OfStep() })
	}
	switch {
	case w.Output.Age:
		return scenario.MaxAge - 1
	case ofStep:
		return 1
	}
	return 0
}

func (w *walk) reach(ctx context.Context, generation int64) error {
	back := w.lookBack()
	first := max(generation-int64(back), 0)
	if next := w.simulation.Generation() + 1; len(w.recent) > 0 && first <= next {
		first = next
	} else {
		w.recent = nil
	}
	for g := first; g <= generation; g++ {
		if err := w.simulation.Advance(ctx, g-w.simulation.Generation()); err != nil {
			return err
		}
		w.recent = append(w.recent, w.simulation.Board())
	}
	w.recent = slices.Delete(w.recent, 0, max(len(w.recent)-back-1, 0))
	return nil
}

func (w *walk) pictures() ([]*engine.Board, error) {
	board := w.recent[len(w.recent)-1]
	grid := board.Grid()
	box := engine.Box{Max: engine.Point{Row: grid.Rows - 1, Column: grid.Columns - 1}}
	switch {
	case w.Output.Window != nil:
		box = *w.Output.Window
	case grid.Infinite:
		return nil, nil
	case grid.Layers == 0 && !w.Output.Age:
		return []*engine.Board{board}, nil
	}
	pictures := make([]*engine.Board, max(grid.Layers, 1))
	for layer := range pictures {
		box.Min.Layer, box.Max.Layer = layer, layer
		picture, err := board.Crop(box)
		if err == nil && w.Output.Age {
			picture, err = w.ages(picture, box.Min)
		}
		if err != nil {
			return nil, err
		}
		pictures[layer] = picture
	}
	return pictures, nil
}

// ages gives each live cell of a picture, whose top left is at origin, the
// number of recent generations in a row for which it has been alive.
func (w *walk) ages(picture *engine.Board, origin engine.Point) (*engine.Board, error) {
	aged := picture.Clone()
	for p := range picture.Cells() {
		at := engine.Point{Row: origin.Row + p.Row, Column: origin.Column + p.Column, Layer: origin.Layer}
		age := engine.Dead
		for _, board := range slices.Backward(w.recent) {
			if board.Get(at) != engine.Alive {
				break
			}
			age++
		}
		if err := aged.Set(p, age); err != nil {
			return nil, err
		}
	}
	return aged, nil
}

// Record returns the frame's pictures as a result holds them. Its RLE is empty
// where the frame has no picture.
func (f Frame) Record() result.Board {
	record := result.Board{Generation: f.Generation}
	if stack, err := Stack(f.Pictures); err == nil && stack != nil {
		record.RLE = pattern.Encode(stack)
	}
	return record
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
	var records []result.Board
	for _, f := range slices.Concat([]Frame{k.Shown[len(k.Shown)-1], k.Final}, early, k.History) {
		if len(records) == room {
			break
		}
		i, found := slices.BinarySearchFunc(records, f.Generation, func(b result.Board, g int64) int { return int(b.Generation - g) })
		if !found {
			records = slices.Insert(records, i, f.Record())
		}
	}
	return records
}
