package engine

import "context"

// Until says which boards end a run early. The zero Until lets none.
type Until struct {
	// Stable is a board that equals the next.
	Stable bool
	// Extinct is a board whose cells are all Dead, even if more would be born.
	Extinct bool
}

// AdvanceUntil is like [Simulation.Advance], but stops on the first board that u
// describes, and reports whether it met one. The current board counts, and so
// does the one n generations on.
func (s *Simulation) AdvanceUntil(ctx context.Context, n int64, u Until) (ended bool, err error) {
	looksAtEach, passes := u.Extinct && s.machine.fertile, int64(1)
	if looksAtEach && u.Stable {
		passes++
	}
	if err := s.begin(ctx, n, passes); err != nil {
		return false, err
	}
	end := s.generation + n
	if looksAtEach {
		// Extinction may pass, so every board must be looked at. One that is stable
		// cannot come before one that is empty.
		scout := s.fork()
		if !scout.extinct() {
			if err := scout.seekCycle(ctx, end, 1, scout.extinct); err != nil {
				return false, err
			}
		}
		ended = scout.extinct()
		if ended || !u.Stable {
			*s = *scout
		}
		if ended {
			return true, nil
		}
		u.Extinct = false
	}
	if u == (Until{}) {
		return false, s.advance(ctx, end-s.generation)
	}
	return s.gallop(ctx, end, u)
}

func (s *Simulation) extinct() bool { return s.population() == 0 && s.current().empty() }

// meets reports whether u describes the current board.
func (s *Simulation) meets(ctx context.Context, u Until) (bool, error) {
	if extinct := u.Extinct && s.extinct(); extinct || !u.Stable {
		return extinct, nil
	}
	next := s.fork()
	if err := next.step(ctx, 1); err != nil {
		return false, err
	}
	return next.population() == s.population() && next.current().Equal(s.current()), nil
}

// gallop finds the first board that meets a condition which, once met, holds for
// good. It takes ever longer strides until one passes that board, then ever
// shorter ones, and so can use every short cut that Advance has.
func (s *Simulation) gallop(ctx context.Context, end int64, u Until) (bool, error) {
	if met, err := s.meets(ctx, u); met || err != nil {
		return met, err
	}
	// past is the earliest board known to meet the condition.
	var past *Simulation
	for stride := int64(1); s.generation < end; {
		next := s.fork()
		if err := next.advance(ctx, min(stride, end-s.generation)); err != nil {
			return false, err
		}
		met, err := next.meets(ctx, u)
		switch {
		case err != nil:
			return false, err
		case met:
			past, end = next.fork(), next.generation-1
		default:
			*s = *next
		}
		stride *= 2
		if past != nil {
			stride = (past.generation - s.generation) / 2
		}
	}
	if past != nil {
		*s = *past
	}
	return past != nil, nil
}

// A mark is a board that later ones are compared with.
type mark struct {
	board                  *Board
	population, generation int64
}

func (s *Simulation) mark() mark { return mark{s.current(), s.population(), s.generation} }

// seek advances a stride at a time, no further than generation end, until found
// returns true. Following Brent, it shows found one earlier board, which it
// renews at doubling intervals, so any cycle is met in constant memory.
func (s *Simulation) seek(ctx context.Context, end, stride int64, found func(earlier mark) (bool, error)) error {
	earlier, patience := s.mark(), stride
	for s.generation+stride <= end {
		if err := s.step(ctx, stride); err != nil {
			return err
		}
		if ok, err := found(earlier); ok || err != nil {
			return err
		}
		if s.generation-earlier.generation == patience {
			earlier, patience = s.mark(), 2*patience
		}
	}
	return nil
}

// seekCycle seeks until stop returns true, or a board recurs and sets s.cycle.
func (s *Simulation) seekCycle(ctx context.Context, end, stride int64, stop func() bool) error {
	return s.seek(ctx, end, stride, func(earlier mark) (bool, error) {
		if s.population() == earlier.population && s.current().Equal(earlier.board) {
			s.cycle = s.generation - earlier.generation
			return true, nil
		}
		return stop(), nil
	})
}
