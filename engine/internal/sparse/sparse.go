// Package sparse steps the infinite plane one generation at a time, keeping only
// the tiles that hold a cell. The rule must leave empty space empty.
package sparse

import (
	"context"
	"maps"

	"github.com/lifecheck/lifecheck/engine/internal/general"
	"github.com/lifecheck/lifecheck/engine/internal/kernel"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
	"github.com/lifecheck/lifecheck/engine/internal/table"
)

const size = quad.TileSize

// A place is the row and column of a tile's first cell.
type place struct{ top, left int }

func (p place) area() raster.Rect {
	return raster.Rect{Bottom: size, Right: size}.Moved(p.top, p.left)
}

// places lists the tiles that a rectangle meets.
func places(r raster.Rect) func(yield func(place) bool) {
	return func(yield func(place) bool) {
		for top := r.Top &^ (size - 1); top < r.Bottom; top += size {
			for left := r.Left &^ (size - 1); left < r.Right; left += size {
				if !yield(place{top, left}) {
					return
				}
			}
		}
	}
}

type tiles map[place]*raster.Raster

// Method makes the next generation of one tile.
type Method struct {
	reach int
	step  func(ctx context.Context, dst *raster.Raster, from tiles, at place) error
}

// General returns the method for any rule of counts whose neighbours lie within reach.
func General(rule general.Rule, reach int) Method {
	return windowed(reach, general.New(rule, raster.Dead, 1, size+2*reach, size+2*reach).Step)
}

// Table returns the method for a table of transitions whose neighbours lie within reach.
func Table(rule *table.Rule, reach int) Method {
	return windowed(reach, table.New(rule, raster.Dead, 1, size+2*reach, size+2*reach).Step)
}

// windowed steps a copy of each tile that has all within reach around it. Were it
// inlined, the loop in its closure would not be, and would allocate for each tile.
//
//go:noinline
func windowed(reach int, step func(ctx context.Context, dst, src *raster.Raster) error) Method {
	window := raster.New(size+2*reach, size+2*reach)
	return Method{reach, func(ctx context.Context, dst *raster.Raster, from tiles, at place) error {
		window.Clear()
		area := at.area().Grown(reach)
		for p := range places(area) {
			if tile := from[p]; tile != nil {
				window.Overlay(tile, area.Moved(-p.top, -p.left), p.top-area.Top, p.left-area.Left)
			}
		}
		return step(ctx, dst, window)
	}}
}

// BitSliced returns the method for a rule that the kernel can run.
func BitSliced(rule *kernel.Rule) Method {
	var dead [size]uint64
	return Method{1, func(ctx context.Context, dst *raster.Raster, from tiles, at place) error {
		// column reads a column of words, with one more above and below.
		column := func(words *[size + 2]uint64, left int) {
			tile := func(top int) []uint64 {
				if t := from[place{top, left}]; t != nil {
					return t.Alive
				}
				return dead[:]
			}
			words[0], words[size+1] = tile(at.top - size)[size-1], tile(at.top + size)[0]
			copy(words[1:], tile(at.top))
		}
		var west, centre, east [size + 2]uint64
		column(&west, at.left-size)
		column(&centre, at.left)
		column(&east, at.left+size)
		for i, word := range &centre {
			west[i], east[i] = word<<1|west[i]>>63, word>>1|east[i]<<63
		}
		rule.Column(dst.Alive, west[:], centre[:], east[:], 1)
		return ctx.Err()
	}}
}

// Stepper holds a plane that is being stepped.
type Stepper struct {
	method    Method
	limit     int
	now, next tiles
	spare     []*raster.Raster
}

// New returns a stepper with the cells of seed, which holds at most limit tiles.
// It and Step return quad.ErrFull if there are more.
func New(method Method, seed *quad.Plane, limit int) (*Stepper, error) {
	if seed.Tiles() > int64(limit) {
		return nil, quad.ErrFull
	}
	s := &Stepper{method: method, limit: limit, now: tiles{}, next: tiles{}}
	seed.Walk(quad.Everywhere, func(tile *raster.Raster, top, left int) bool {
		s.now[place{top, left}] = tile.Clone()
		return true
	})
	return s, nil
}

// Step advances by one generation, or not at all if it returns an error.
func (s *Stepper) Step(ctx context.Context) error {
	defer s.recycle()
	for at, tile := range s.now {
		for p := range places(tile.Bounds(0, size).Moved(at.top, at.left).Grown(s.method.reach)) {
			if s.next[p] != nil {
				continue
			}
			if len(s.next) == s.limit {
				return quad.ErrFull
			}
			s.next[p] = s.take()
			if err := s.method.step(ctx, s.next[p], s.now, p); err != nil {
				return err
			}
		}
	}
	maps.DeleteFunc(s.next, func(_ place, tile *raster.Raster) bool {
		empty := tile.Empty()
		if empty {
			s.spare = append(s.spare, tile)
		}
		return empty
	})
	s.now, s.next = s.next, s.now
	return nil
}

func (s *Stepper) take() *raster.Raster {
	if len(s.spare) == 0 {
		return raster.New(size, size)
	}
	tile := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return tile
}

func (s *Stepper) recycle() {
	for _, tile := range s.next {
		s.spare = append(s.spare, tile)
	}
	clear(s.next)
}

// Tiles counts the tiles that hold a cell.
func (s *Stepper) Tiles() int { return len(s.now) }

// Population counts the live cells.
func (s *Stepper) Population() (n int64) {
	for _, tile := range s.now {
		n += tile.Population()
	}
	return n
}

// Plane returns a copy of the cells.
func (s *Stepper) Plane() *quad.Plane {
	plane := new(quad.Plane)
	for at, tile := range s.now {
		plane.Edit(at.top, at.left, func(dst *raster.Raster) {
			copy(dst.Alive, tile.Alive)
			dst.Dying = append(dst.Dying, tile.Dying...)
		})
	}
	return plane
}
