package pattern

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/lifecheck/lifecheck/engine"
)

// generator is SplitMix64. Goldens and hidden cases depend on every number it
// gives, and on the order in which Random and Soup use them: docs/seeds.md
// specifies both, and neither may ever change.
type generator uint64

func newGenerator(key string) generator {
	sum := sha256.Sum256([]byte(key))
	return generator(binary.BigEndian.Uint64(sum[:]))
}

func (g *generator) next() uint64 {
	*g += 0x9e3779b97f4a7c15
	z := uint64(*g)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number under n. It passes over the lowest 2^64 mod n draws,
// so that each remainder is as likely as any other.
func (g *generator) below(n uint64) uint64 {
	for {
		if x := g.next(); x >= -n%n {
			return x % n
		}
	}
}

// Random makes exactly that many distinct cells of the box alive. Which they
// are depends on the key and the size of the box alone.
func Random(b *engine.Board, in engine.Box, cells int64, key string) error {
	size, err := boxSize(b, in)
	if err != nil {
		return err
	}
	if cells < 0 || cells > size {
		return fmt.Errorf("%d random cells cannot be chosen from %d; use a number from 0 to %[2]d", cells, size)
	}
	// Floyd's sampling, over the cells numbered in reading order.
	g := newGenerator(key)
	chosen := make([]uint64, size/64+2)
	for last := uint64(size - cells); last < uint64(size); last++ {
		i := g.below(last + 1)
		if chosen[i/64]>>(i%64)&1 != 0 {
			i = last
		}
		chosen[i/64] |= 1 << (i % 64)
	}
	i := 0
	return fill(b, in, func(n int) uint64 {
		word := chosen[i/64]>>(i%64) | chosen[i/64+1]<<(64-i%64)
		i += n
		return word & lowBits(n)
	})
}

// Soup makes each cell of the box alive with a probability from 0 to 1.
func Soup(b *engine.Board, in engine.Box, density float64, key string) error {
	if _, err := boxSize(b, in); err != nil {
		return err
	}
	if !(density >= 0 && density <= 1) {
		return fmt.Errorf("the density %v is not between 0 and 1; write 0.3 for 30%%", density)
	}
	g := newGenerator(key)
	threshold := uint64(density * (1 << 53))
	return fill(b, in, func(n int) (word uint64) {
		for i := range n {
			word |= (g.next()>>11 - threshold) >> 63 << i
		}
		return word
	})
}

func boxSize(b *engine.Board, in engine.Box) (int64, error) {
	if g := b.Grid(); !g.Contains(in.Min) || !g.Contains(in.Max) {
		return 0, fmt.Errorf("rows %d to %d and columns %d to %d of the random seed do not fit the %s grid",
			in.Min.Row+1, in.Max.Row+1, in.Min.Column+1, in.Max.Column+1, g)
	}
	size := int64(1)
	for _, side := range []int{in.Max.Row - in.Min.Row, in.Max.Column - in.Min.Column, in.Max.Layer - in.Min.Layer} {
		if side < 0 {
			return 0, fmt.Errorf("the box of a random seed needs at least one row and one column")
		}
		size *= int64(min(side, maxRandomBox)) + 1
		if size > maxRandomBox {
			return 0, fmt.Errorf("the box of a random seed passes the limit of %d cells", maxRandomBox)
		}
	}
	return size, nil
}

// fill overlays the box in reading order, asking next for up to 64 cells at a time.
func fill(b *engine.Board, in engine.Box, next func(n int) uint64) error {
	for layer := in.Min.Layer; layer <= in.Max.Layer; layer++ {
		for row := in.Min.Row; row <= in.Max.Row; row++ {
			for column := in.Min.Column; column <= in.Max.Column; column += 64 {
				word := next(min(64, in.Max.Column-column+1))
				if err := b.SetBits(engine.Point{Row: row, Column: column, Layer: layer}, word); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// lowBits returns a word whose lowest n bits are set, for n up to 64.
func lowBits(n int) uint64 { return 1<<uint(n) - 1 }
