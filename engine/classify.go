package engine

import "context"

// Kind is what a pattern turns into.
type Kind uint8

// The kinds of pattern.
const (
	NoneFound Kind = iota
	Extinct
	StillLife
	Oscillator
	Spaceship
)

// String returns "none", "extinct", "still life", "oscillator" or "spaceship".
func (k Kind) String() string {
	return word(k, "none", "extinct", "still life", "oscillator", "spaceship")
}

// Fate is how a pattern repeats.
type Fate struct {
	Kind    Kind
	Period  int64
	Shift   Point
	Settles int64
}

// Classify looks for a repeat among the generations from 0 to the one given.
func Classify(ctx context.Context, a Automaton, seed *Board, generations int64) (Fate, error) {
	s, err := Start(a, seed)
	if err != nil {
		return Fate{}, err
	}
	var shapes []*Board
	var places []Point
	for g := range min(generations, 2000) + 1 {
		box, alive := s.board.Bounds()
		if !alive {
			return Fate{Kind: Extinct, Period: 1, Settles: g}, nil
		}
		shape, err := s.board.Crop(box)
		if err != nil {
			return Fate{}, err
		}
		for i, earlier := range shapes {
			if earlier.Equal(shape) {
				f := Fate{Kind: Oscillator, Period: g - int64(i), Shift: box.Min.minus(places[i]), Settles: int64(i)}
				if f.Shift != (Point{}) {
					f.Kind = Spaceship
				} else if f.Period == 1 {
					f.Kind = StillLife
				}
				return f, nil
			}
		}
		shapes, places = append(shapes, shape), append(places, box.Min)
		if err := s.Advance(ctx, 1); err != nil {
			return Fate{}, err
		}
	}
	return Fate{}, nil
}
