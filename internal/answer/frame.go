package answer

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// stepper takes a simulation through the wanted generations, in order, and jumps
// over those that nothing looks at.
type stepper struct {
	*scenario.Case
	simulation *engine.Simulation
	fate       engine.Fate
	// recent holds the boards of consecutive generations, the current one last.
	recent []*engine.Board
}

func (st *stepper) frame(ctx context.Context, generation int64, names []stat.Name) (Frame, error) {
	if err := st.reach(ctx, generation); err != nil {
		return Frame{}, err
	}
	frame := Frame{Generation: generation, Board: st.recent[len(st.recent)-1], Stats: stat.Values{}}
	subject := stat.Subject{Automaton: st.Automaton, Generation: generation, Board: frame.Board, Fate: st.fate}
	if len(st.recent) > 1 {
		subject.Previous = st.recent[len(st.recent)-2]
	}
	if st.Automaton.Rule.Table != nil {
		frame.Before = subject.Previous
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
	frame.Pictures, err = st.pictures()
	return frame, err
}

// lookBack is how many earlier generations a frame is made from.
func (st *stepper) lookBack() int {
	ofStep := slices.ContainsFunc(st.Output.Stats, func(s scenario.Stat) bool { return s.Of.Kind.OfStep() })
	for _, e := range st.Expect {
		for _, s := range e.Stats {
			ofStep = ofStep || s.Name.Kind.OfStep()
		}
	}
	switch {
	case st.Output.Age:
		return scenario.MaxAge - 1
	case ofStep || st.Automaton.Rule.Table != nil:
		return 1
	}
	return 0
}

func (st *stepper) reach(ctx context.Context, generation int64) error {
	back := st.lookBack()
	first := max(generation-int64(back), 0)
	if next := st.simulation.Generation() + 1; len(st.recent) > 0 && first <= next {
		first = next
	} else {
		st.recent = nil
	}
	for g := first; g <= generation; g++ {
		if err := st.simulation.Advance(ctx, g-st.simulation.Generation()); err != nil {
			return err
		}
		st.recent = append(st.recent, st.simulation.Board())
	}
	st.recent = slices.Delete(st.recent, 0, max(len(st.recent)-back-1, 0))
	return nil
}

func (st *stepper) pictures() ([]*engine.Board, error) {
	board := st.recent[len(st.recent)-1]
	grid := board.Grid()
	box := engine.Box{Max: engine.Point{Row: grid.Rows - 1, Column: grid.Columns - 1, Layer: max(grid.Layers, 1) - 1}}
	switch {
	case st.Output.Window != nil:
		box = *st.Output.Window
	case grid.Infinite:
		return nil, nil
	case grid.Layers == 0 && !st.Output.Age:
		return []*engine.Board{board}, nil
	}
	first := box.Min.Layer
	pictures := make([]*engine.Board, box.Max.Layer-first+1)
	for layer := range pictures {
		box.Min.Layer, box.Max.Layer = first+layer, first+layer
		picture, err := board.Crop(box)
		if err == nil && st.Output.Age {
			picture, err = st.ages(picture, box.Min)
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
func (st *stepper) ages(picture *engine.Board, origin engine.Point) (*engine.Board, error) {
	aged := picture.Clone()
	for p := range picture.Cells() {
		at := engine.Point{Row: origin.Row + p.Row, Column: origin.Column + p.Column, Layer: origin.Layer}
		age := engine.Dead
		for _, board := range slices.Backward(st.recent) {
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
