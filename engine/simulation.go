package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/lifecheck/lifecheck/engine/internal/hashlife"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
)

const (
	// HashLife takes over from leapGenerations at a time, or from leapTiles tiles.
	leapGenerations = 64
	leapTiles       = 1 << 15
	// cycleStride is how often the kernels' boards are compared in search of a
	// cycle. A comparison costs tens of generations, and common periods divide it.
	cycleStride = 240
)

// Simulation is a board that advances under an automaton. It is made by [Start],
// and is not safe for concurrent use.
type Simulation struct {
	*shared
	generation int64
	// One of these holds the current board, or both do. A snapshot never changes.
	snapshot *Board
	stepper  stepper
	// cycle is a number of generations after which the current board, and so every
	// later one, is known to recur; or 0.
	cycle int64
}

// shared is what a simulation has in common with its forks.
type shared struct {
	machine  *machine
	meter    meter
	universe *hashlife.Universe
}

// Start returns a simulation at generation 0. It keeps neither argument, so both
// may be changed afterwards. It is an error if the automaton is not valid, or if
// the seed has another grid or a state that the rule lacks.
func Start(a Automaton, seed *Board) (*Simulation, error) {
	if err := a.accepts(seed); err != nil {
		return nil, err
	}
	if err := a.acceptsAsLine(seed); err != nil {
		return nil, err
	}
	if state := seed.highestState(); int(state) >= a.Rule.states() {
		return nil, fmt.Errorf("the board has a cell in state %d, but the rule %s has only the states 0 to %d",
			state, a.RuleString(), a.Rule.states()-1)
	}
	// Even counting such cells visits each, so a board that no stepper could hold is refused before that.
	if a.Rule.Table != nil && seed.plane != nil && seed.plane.Tiles() > maxPlaneBytes/stateTileBytes {
		return nil, errPlaneFull
	}
	common := &shared{machine: newMachine(a), meter: meter{limit: maxWork}}
	return &Simulation{shared: common, snapshot: seed.Clone()}, nil
}

// Generation returns the number of the current generation.
func (s *Simulation) Generation() int64 { return s.generation }

// Board returns a copy of the current generation.
func (s *Simulation) Board() *Board {
	if s.snapshot != nil {
		return s.snapshot.Clone()
	}
	return s.stepper.board()
}

// Advance runs n more generations, up to generation 10^15.
//
// Two things make a huge n possible. On the infinite plane, a rule of two states
// and range 1 runs by HashLife, whose time depends on how regular the pattern is.
// Otherwise, once a board recurs, whole cycles are skipped. A run that neither
// helps ends with an error that wraps [ErrLimit]. On a bounded grid the work is
// known beforehand, so a run that is too long is refused after a brief look for a cycle.
//
// If ctx ends first, Advance returns its error. After any error the simulation is
// still usable, at the generation that Generation reports.
func (s *Simulation) Advance(ctx context.Context, n int64) error {
	if err := s.begin(ctx, n, 1); err != nil {
		return err
	}
	return s.advance(ctx, n)
}

// begin starts a call that is to run up to n generations. On a bounded grid, passes is how often it must
// go through them all if no board repeats or ends the run.
func (s *Simulation) begin(ctx context.Context, n, passes int64) error {
	switch {
	case n < 0:
		return fmt.Errorf("%d generations is negative; use 0 or more", n)
	case n > maxGenerations-s.generation:
		return limitf("a run of %s generations goes past the limit, generation %s", commas(n), commas(maxGenerations))
	}
	cost := int64(1)
	switch {
	case s.stepper == nil && s.canLeap():
		// HashLife needs no stepper, and the board may be too large for one.
		cost = (min(s.snapshot.plane.Tiles(), leapTiles) + 1) * tileWork
	case n > 0:
		if err := s.load(); err != nil {
			return err
		}
		cost = s.stepper.cost()
	}
	if !s.machine.grid.Infinite {
		cost *= passes
	}
	s.meter.reset(n, cost, s.machine.grid)
	return ctx.Err()
}

// current returns the current board, which must not be changed.
func (s *Simulation) current() *Board {
	if s.snapshot == nil {
		s.snapshot = s.stepper.board()
	}
	return s.snapshot
}

func (s *Simulation) population() int64 {
	if s.stepper != nil {
		return s.stepper.population()
	}
	return s.snapshot.Population()
}

// fork returns a simulation that goes on by itself from the current board.
func (s *Simulation) fork() *Simulation {
	return &Simulation{shared: s.shared, generation: s.generation, snapshot: s.current(), cycle: s.cycle}
}

func (s *Simulation) load() error {
	if s.stepper != nil {
		return nil
	}
	loaded, err := s.machine.load(s.snapshot)
	if err == nil {
		s.stepper = loaded
	}
	return named(err)
}

// advance runs n generations, skipping what cycles it can find.
func (s *Simulation) advance(ctx context.Context, n int64) error {
	end := s.generation + n
	if s.cycle == 0 && !s.canLeap() {
		stride := int64(1)
		if s.machine.fast != nil {
			stride = cycleStride
		}
		// A short run would gain less than the search costs.
		if n > 32*stride {
			if err := s.seekCycle(ctx, end, stride, func() bool { return false }); err != nil {
				return err
			}
		}
	}
	if s.cycle != 0 {
		s.generation = end - (end-s.generation)%s.cycle
	}
	return s.step(ctx, end-s.generation)
}

// step runs n generations.
func (s *Simulation) step(ctx context.Context, n int64) error {
	worthLeaping := func() bool {
		return n >= leapGenerations || s.stepper == nil && s.snapshot.plane.Tiles() >= leapTiles
	}
	if n > 0 && s.canLeap() && worthLeaping() {
		return s.leap(ctx, n)
	}
	for n > 0 {
		if err := cmp.Or(ctx.Err(), s.load()); err != nil {
			return err
		}
		done, err := s.stepper.step(ctx, n)
		if err != nil {
			return named(err)
		}
		s.generation, s.snapshot, n = s.generation+done, nil, n-done
		if err := s.meter.spend(done, s.stepper.cost()); err != nil {
			return err
		}
	}
	return nil
}

func (s *Simulation) canLeap() bool { return s.machine.grid.Infinite && s.machine.fast != nil }

// leap runs n generations by HashLife.
func (s *Simulation) leap(ctx context.Context, n int64) error {
	if s.universe == nil {
		s.universe = hashlife.New(s.machine.fast, maxHashLifeBytes)
	}
	plane, err := s.universe.Leap(ctx, s.current().plane, n, hashlife.Options{
		PlaneBytes: maxPlaneBytes,
		Spend:      func(squares int64) error { return s.meter.spend(squares, squareWork) },
	})
	if err != nil {
		return named(err)
	}
	if plane.Population() == math.MaxInt64 {
		return limitf("the population goes past the limit of %s cells; use fewer generations", commas(math.MaxInt64-1))
	}
	s.generation, s.snapshot, s.stepper = s.generation+n, planeBoard(plane), nil
	return nil
}

// named turns a stepper's want of memory into the limit that it met.
func named(err error) error {
	switch {
	case errors.Is(err, quad.ErrFull):
		return errPlaneFull
	case errors.Is(err, hashlife.ErrFull):
		return limitf("the pattern needs more than the limit of %d MiB for HashLife; "+
			"use fewer generations or a bounded grid", maxHashLifeBytes>>20)
	}
	return err
}
