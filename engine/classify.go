package engine

import (
	"cmp"
	"context"
	"errors"
)

// Kind is what a pattern turns into.
type Kind uint8

// The kinds of pattern.
const (
	// NoneFound means that no board of the run repeats an earlier one.
	NoneFound Kind = iota
	// Extinct is an empty board that stays empty.
	Extinct
	// StillLife is any other board that equals the next.
	StillLife
	// Oscillator is a board that comes back after two generations or more.
	Oscillator
	// Spaceship is a board that comes back in another place.
	Spaceship
)

// String returns "none", "extinct", "still life", "oscillator" or "spaceship".
func (k Kind) String() string {
	return word(k, "none", "extinct", "still life", "oscillator", "spaceship")
}

// Fate is how a pattern repeats. For NoneFound it is all zero.
type Fate struct {
	Kind Kind
	// Period is the least number of generations after which the board comes back.
	// It is 1 for Extinct and StillLife.
	Period int64
	// Shift is how far a Spaceship moves in one period.
	Shift Point
	// Settles is the first generation that comes back.
	Settles int64
}

// Classify says what the whole board turns into, from the generations 0 to the
// one given: it finds a repeat if Settles+Period is within them. A last board that
// equals the next counts too, so a run that ended by [Until] Stable is classified.
// Repeats are found by comparing boards, in constant memory. A pattern whose parts
// fly apart, such as a gun, never repeats as a whole.
//
// What counts as a Spaceship depends on the grid:
//
//   - On the infinite plane, a board that is an earlier one moved.
//   - On a torus, a board that is an earlier one moved round it, no faster than
//     the neighbourhood's range in a generation. Shift is the shortest such move.
//     Under InPlace update, which favours the first row, nothing counts.
//   - Within other edges a ship must crash in the end, and if the run shows what
//     that leaves, that is its fate. Before then it is a Spaceship if the last
//     board is an earlier one moved, and the edges changed nothing in between.
//
// Its errors are those of [Start] and [Simulation.Advance].
func Classify(ctx context.Context, a Automaton, seed *Board, generations int64) (Fate, error) {
	s, err := Start(a, seed)
	if err != nil {
		return Fate{}, err
	}
	return s.classify(ctx, generations)
}

// classify leaves s at generation 0, and works on forks of it.
func (s *Simulation) classify(ctx context.Context, end int64) (Fate, error) {
	// One pass seeks a repeat, and periodAtEnd makes another.
	const passes = 2
	if err := s.begin(ctx, end, passes); err != nil {
		return Fate{}, err
	}
	if s.canLeap() {
		if outgrows, err := s.outgrows(ctx, end); outgrows || err != nil {
			return Fate{}, err
		}
	}
	var period int64
	run, same := s.fork(), s.machine.likeness()
	err := run.seek(ctx, end, 1, func(earlier mark) (bool, error) {
		_, ok, err := run.matches(earlier, same)
		if ok {
			period = run.generation - earlier.generation
		}
		return ok, err
	})
	if err == nil && period == 0 {
		period, same, err = s.periodAtEnd(ctx, run)
	}
	if err != nil || period == 0 {
		return Fate{}, err
	}
	return s.settle(ctx, period, same)
}

// outgrows tries to prove that a long run on the plane has no repeat, without
// looking at each board. If it had one, every later board would be one of the
// run's moved, and none of those is wider than light could have made it.
func (s *Simulation) outgrows(ctx context.Context, end int64) (bool, error) {
	const shortRun, farthest, share = 1000, 128, 128
	if end <= shortRun {
		return false, nil
	}
	// The attempt has a small allowance of its own.
	defer func(call meter) { s.meter = call }(s.meter)
	s.meter.allowed = s.meter.limit / share
	widest := s.current().span() + 2*end
	for later := s.fork(); later.generation < farthest*end; {
		if err := later.leap(ctx, max(later.generation, 2*end)); errors.Is(err, ErrLimit) {
			break
		} else if err != nil {
			return false, err
		}
		if later.current().span() > widest {
			return true, nil
		}
	}
	return false, nil
}

// span is the greatest distance between two cells along one axis.
func (b *Board) span() int64 {
	box, _ := b.Bounds()
	return int64(max(box.Max.Row-box.Min.Row, box.Max.Column-box.Min.Column))
}

// periodAtEnd finds the repeats that seek is too late for. If any board of the run
// repeats an earlier one then the last does, so it runs again and compares each
// with that. It returns the period, or 0, and in what sense the board repeats.
func (s *Simulation) periodAtEnd(ctx context.Context, last *Simulation) (int64, likeness, error) {
	same := s.machine.likeness()
	if stable, err := last.meets(ctx, Until{Stable: true}); stable || err != nil {
		return 1, same, err
	}
	var period int64
	var flight *Simulation
	goal := last.mark()
	for run := s.fork(); run.generation < goal.generation; {
		_, repeats, err := run.matches(goal, same)
		if repeats {
			period = goal.generation - run.generation
		}
		if err == nil && period == 0 && s.machine.walled() {
			var flies bool
			if _, flies, err = run.matches(goal, moved); flies {
				flight = run.fork()
			}
		}
		if err := cmp.Or(err, run.step(ctx, 1)); err != nil {
			return 0, nil, err
		}
	}
	if period != 0 || flight == nil {
		return period, same, nil
	}
	period = goal.generation - flight.generation
	if free, err := flight.fliesFree(ctx, period); !free {
		return 0, nil, err
	}
	return period, moved, nil
}

// fliesFree advances by n generations, and reports whether each was just what it
// would have been with open room beyond the edges.
func (s *Simulation) fliesFree(ctx context.Context, n int64) (bool, error) {
	open := *s.machine
	open.edges = EdgesDead
	for range n {
		next := s.fork()
		roomy, err := open.load(s.current().padded(open.reach))
		if err != nil {
			return false, err
		}
		if _, err := roomy.step(ctx, 1); err != nil {
			return false, err
		}
		if err := next.step(ctx, 1); err != nil {
			return false, err
		}
		if !roomy.board().Equal(next.current().padded(open.reach)) {
			return false, nil
		}
		*s = *next
	}
	return true, nil
}

// settle finds the first generation that comes back after a known period.
func (s *Simulation) settle(ctx context.Context, period int64, same likeness) (Fate, error) {
	first, again := s.fork(), s.fork()
	for err := again.step(ctx, period); ; err = cmp.Or(first.step(ctx, 1), again.step(ctx, 1)) {
		if err != nil {
			return Fate{}, err
		}
		if first.population() != again.population() {
			continue
		}
		shift, ok, err := again.matches(first.mark(), same)
		if err != nil {
			return Fate{}, err
		}
		if ok {
			kind := kindOf(first.current(), period, shift)
			return Fate{Kind: kind, Period: period, Shift: shift, Settles: first.generation}, nil
		}
	}
}

func kindOf(b *Board, period int64, shift Point) Kind {
	switch {
	case shift != Point{}:
		return Spaceship
	case period > 1:
		return Oscillator
	case b.empty():
		return Extinct
	}
	return StillLife
}
