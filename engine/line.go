package engine

import (
	"context"
	"math/bits"

	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// maxLineWords is what a board can hold, since each word of a line takes a whole tile there.
const maxLineWords = maxPlaneBytes / (quad.TileSize * quad.TileSize / 8)

// A lineStepper runs an elementary rule on an infinite line, 64 cells at a time.
type lineStepper struct {
	// table is the rule's number, which is even.
	table int
	row   int
	// words has those with a live cell. Bit i of word k is column 64k + i.
	words map[int]uint64
}

func newLineStepper(table int, b *Board) *lineStepper {
	s := &lineStepper{table: table, words: map[int]uint64{}}
	for p := range b.Cells() {
		s.row = p.Row
		s.words[p.Column>>6] |= 1 << (p.Column & 63)
	}
	return s
}

// nextWord returns what word k becomes.
func (s *lineStepper) nextWord(k int) (next uint64) {
	cell := s.words[k]
	left, right := cell<<1|s.words[k-1]>>63, cell>>1|s.words[k+1]<<63
	lefts, cells, rights := [2]uint64{^left, left}, [2]uint64{^cell, cell}, [2]uint64{^right, right}
	for entry := range 8 {
		if s.table>>entry&1 == 1 {
			next |= lefts[entry>>2] & cells[entry>>1&1] & rights[entry&1]
		}
	}
	return next
}

func (s *lineStepper) step(context.Context, int64) (int64, error) {
	next := make(map[int]uint64, len(s.words))
	for k := range s.words {
		for _, near := range [...]int{k - 1, k, k + 1} {
			// A word with live cells has a turn of its own.
			if near != k && s.words[near] != 0 {
				continue
			}
			if word := s.nextWord(near); word != 0 {
				next[near] = word
			}
		}
	}
	if len(next) > maxLineWords {
		return 0, errPlaneFull
	}
	s.words = next
	return 1, nil
}

// cost counts each word as two listed cells, since it is looked up several times.
func (s *lineStepper) cost() int64 { return int64(len(s.words)+1) * 2 * listWork }

func (s *lineStepper) population() (n int64) {
	for _, word := range s.words {
		n += int64(bits.OnesCount64(word))
	}
	return n
}

func (s *lineStepper) board() *Board {
	plane := new(quad.Plane)
	for k, word := range s.words {
		plane.Edit(s.row, 64*k, func(tile *raster.Raster) { tile.SetBits(inTile(s.row), 0, word) })
	}
	return planeBoard(plane)
}
