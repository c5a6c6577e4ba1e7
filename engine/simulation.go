package engine

import (
	"context"

	"github.com/lifecheck/lifecheck/engine/internal/general"
)

// Simulation is a board that advances under an automaton.
type Simulation struct {
	a          Automaton
	board      *Board
	generation int64
}

// Start returns a simulation at generation 0.
func Start(a Automaton, seed *Board) (*Simulation, error) {
	if err := a.accepts(seed); err != nil {
		return nil, err
	}
	return &Simulation{a: a, board: seed.Clone()}, nil
}

func (s *Simulation) next(ctx context.Context) (*Board, error) {
	a, src, origin := s.a, s.board, Point{}
	rule := general.Rule{States: a.Rule.states(), Born: make([]bool, len(a.Neighbours())+1), Survives: make([]bool, len(a.Neighbours())+1)}
	for _, p := range a.Neighbours() {
		rule.Runs = append(rule.Runs, general.Run{Layer: p.Layer, Row: p.Row, First: p.Column, Last: p.Column})
	}
	for _, n := range a.Rule.Born {
		rule.Born[n] = true
	}
	for _, n := range a.Rule.Survives {
		rule.Survives[n] = true
	}
	if a.Grid.Infinite {
		box, _ := src.Bounds()
		m := Point{Row: a.Neighbourhood.reach(), Column: a.Neighbourhood.reach()}
		origin = box.Min.minus(m)
		var err error
		if src, err = src.Crop(Box{origin, box.Max.plus(m)}); err != nil {
			return nil, err
		}
	}
	dst, g := src.Clone(), src.grid
	stepper := general.New(rule, a.Edges.raster(), g.depth(), g.Rows, g.Columns)
	step := stepper.Step
	if a.Update == InPlace {
		step = stepper.StepInPlace
	}
	if err := step(ctx, dst.cells, src.cells); err != nil || !a.Grid.Infinite {
		return dst, err
	}
	out, _ := NewBoard(a.Grid)
	for p, state := range dst.Cells() {
		if err := out.Set(p.plus(origin), state); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// Advance runs n more generations.
func (s *Simulation) Advance(ctx context.Context, n int64) error {
	_, err := s.AdvanceUntil(ctx, n, Until{})
	return err
}

// Until says what may end a run early.
type Until struct{ Stable, Extinct bool }

// AdvanceUntil stops on the first board that is empty, or equal to the next.
func (s *Simulation) AdvanceUntil(ctx context.Context, n int64, u Until) (ended bool, err error) {
	for ; ; n-- {
		next, err := s.next(ctx)
		if err != nil {
			return false, err
		}
		if ended = u.Extinct && s.board.empty() || u.Stable && next.Equal(s.board); ended || n <= 0 {
			return ended, nil
		}
		s.board = next
		s.generation++
	}
}

// Generation returns the number of generations run so far.
func (s *Simulation) Generation() int64 { return s.generation }

// Board returns a snapshot.
func (s *Simulation) Board() *Board { return s.board.Clone() }
