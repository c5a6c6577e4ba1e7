package hashlife

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/lifecheck/lifecheck/engine/internal/kernel"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// Package engine holds the results to its slow stepper. These tests are of memory.

func moore(int, int) bool { return true }

func soup() *quad.Plane {
	r, p := rand.New(rand.NewPCG(1, 1)), new(quad.Plane)
	p.Edit(0, 0, func(tile *raster.Raster) {
		for row := range tile.Alive {
			tile.Alive[row] = r.Uint64()
		}
	})
	return p
}

var roomy = Options{PlaneBytes: 1 << 30, Spend: func(int64) error { return nil }}

func TestCollectingGarbageChangesNothing(t *testing.T) {
	const limit, generations = 96 << 10, 1<<12 + 3
	life := kernel.NewRule([]int{3}, []int{2, 3}, moore)
	large, small := New(life, 1<<30), New(life, limit)
	want, err := large.Leap(t.Context(), soup(), generations, roomy)
	if err != nil || large.bytes() < 4*limit {
		t.Fatalf("the leap takes only %d bytes, %v", large.bytes(), err)
	}
	peak, watched := 0, roomy
	watched.Spend = func(int64) error { peak = max(peak, small.bytes()); return nil }
	got, err := small.Leap(t.Context(), soup(), generations, watched)
	if err != nil || !got.Equal(want) || peak == 0 || max(peak, small.bytes()) > 2*limit {
		t.Errorf("in little memory the result differs, or takes %d bytes, %v", peak, err)
	}
}

func TestAPatternThatOutgrowsMemoryIsAnError(t *testing.T) {
	seeds := kernel.NewRule([]int{2}, nil, moore)
	if _, err := New(seeds, 128<<10).Leap(t.Context(), soup(), 1<<40, roomy); !errors.Is(err, ErrFull) {
		t.Errorf("got %v, want %v", err, ErrFull)
	}
	cramped := roomy
	cramped.PlaneBytes = 4 << 10
	if _, err := New(seeds, 1<<30).Leap(t.Context(), soup(), 100, cramped); !errors.Is(err, quad.ErrFull) {
		t.Errorf("got %v, want %v", err, quad.ErrFull)
	}
}
