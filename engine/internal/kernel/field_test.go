package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lifecheck/lifecheck/engine/internal/raster"
)

// plainRule is a rule as the slow stepper takes it.
type plainRule struct {
	born, survives []int
	// omitted has a bit for each cell of the 3x3 block that is not a neighbour.
	omitted int
}

var life = plainRule{born: []int{3}, survives: []int{2, 3}}

func (p plainRule) counts(row, column int) bool {
	return (row != 0 || column != 0) && p.omitted>>(3*row+column+4)&1 == 0
}

func (p plainRule) compile() *Rule { return NewRule(p.born, p.survives, p.counts) }

func (p plainRule) step(edges raster.Edges, now *raster.Raster) *raster.Raster {
	next := raster.New(now.Rows, now.Columns)
	for i := range now.Rows * now.Columns {
		row, column, n := i/now.Columns, i%now.Columns, 0
		for d := range 9 {
			r, c := edges.Source(row+d/3-1, now.Rows), edges.Source(column+d%3-1, now.Columns)
			if outside := r < 0 ||
				c < 0; p.counts(d/3-1, d%3-1) && (outside && edges == raster.Alive || !outside && now.Get(r, c) == 1) {
				n++
			}
		}
		if slices.Contains([][]int{p.born, p.survives}[now.Get(row, column)], n) {
			next.Set(row, column, 1)
		}
	}
	return next
}

func randomRule(r *rand.Rand) plainRule {
	return plainRule{born: r.Perm(9)[:r.IntN(6)], survives: r.Perm(9)[:r.IntN(9)], omitted: r.IntN(2) * r.IntN(512)}
}

func soup(r *rand.Rand, rows, columns int) *raster.Raster {
	cells := raster.New(rows, columns)
	for row := range rows {
		for c := 0; c < columns; c += 64 {
			cells.SetBits(row, c, r.Uint64()&raster.LowBits(columns-c))
		}
	}
	return cells
}

// fields returns a field for each kernel. They are two only where there is AVX2.
func fields(rule *Rule, edges raster.Edges, seed *raster.Raster) map[string]*Field {
	portable := NewField(rule, edges, seed)
	portable.kernel = rule.portableRows
	return map[string]*Field{"fastest": NewField(rule, edges, seed), "portable": portable}
}

func check(t *testing.T, rule plainRule, edges raster.Edges, seed *raster.Raster, band, generations int) {
	t.Helper()
	want := seed
	for range generations {
		want = rule.step(edges, want)
	}
	for name, f := range fields(rule.compile(), edges, seed) {
		f.band = band
		if f.Step(generations); !f.Raster().Equal(want) || f.Population() != want.Population() {
			t.Fatalf("%s kernel, %+v, edges %d, %dx%d: wrong after %d generations",
				name, rule, edges, seed.Rows, seed.Columns, generations)
		}
	}
}

func TestKernelsAgreeWithTheSlowStepper(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, columns := range []int{1, 2, 3, 4, 5, 63, 64, 65, 127, 128, 129, 253, 255, 256, 257, 511, 512, 513, 4095,
		4096, 4097} {
		for edges := range raster.Alive + 1 {
			for _, rule := range []plainRule{life, randomRule(r)} {
				rows := 1 + r.IntN(min(2*batch+8, 20000/columns))
				check(t, rule, edges, soup(r, rows, columns), rows, 3)
			}
		}
	}
}

func TestBandsAgreeWithTheSlowStepper(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	for i := range 48 {
		rule, rows := life, 2+r.IntN(70)
		if i%3 != 0 {
			rule = randomRule(r)
		}
		check(t, rule, raster.Edges(i%4), soup(r, rows, 1+r.IntN(24)), 1+r.IntN(rows/2), depth/4+r.IntN(2*depth))
	}
}

func TestALargeFieldIsTheSameInBandsAsWhole(t *testing.T) {
	seed := soup(rand.New(rand.NewPCG(3, 1)), 700, 4100)
	for edges := range raster.Alive + 1 {
		banded, whole := NewField(life.compile(), edges, seed), NewField(life.compile(), edges, seed)
		banded.Step(2*depth + 1)
		for range 2*depth + 1 {
			whole.Step(1)
		}
		if banded.scratch == nil || whole.scratch != nil || !banded.Raster().Equal(whole.Raster()) {
			t.Errorf("edges %d: the two differ, or were not stepped in different ways", edges)
		}
	}
}

func TestSquaresAgreeWithTheSlowStepper(t *testing.T) {
	middle := func(s Square) (rows [32]uint32) {
		for i := range rows {
			rows[i] = uint32(s[16+i] >> 16)
		}
		return rows
	}
	r := rand.New(rand.NewPCG(5, 1))
	for i := range 20 {
		rule, want := life, soup(r, 64, 64)
		if i%2 == 0 {
			rule = randomRule(r)
		}
		start, compiled := Square(want.Alive), rule.compile()
		for n := 1; n <= SquareGenerations; n++ {
			want = rule.step(raster.Dead, want)
			fast, portable := start, start
			compiled.StepSquare(&fast, n)
			compiled.portableSquare(&portable, n)
			if want := middle(Square(want.Alive)); middle(fast) != want || middle(portable) != want {
				t.Fatalf("%+v: wrong after %d generations", rule, n)
			}
		}
	}
}

func TestABlockHasFourRowsInEachWord(t *testing.T) {
	// Row 22, column 35 is row 6, column 3 of the third block in the second band.
	square := Square{22: 1 << 35}
	band := [4]Block{2: {1: 1 << (2*16 + 3)}}
	var again Square
	again.SetBand(16, &band[0], &band[1], &band[2], &band[3])
	if got := square.Band(16, 0); got != band || again != square || square.Band(16, 16)[1] != band[2] {
		t.Errorf("the band is %x, and the square %x", got, again)
	}
}

func TestOnlyLifeGetsItsOwnKernel(t *testing.T) {
	hex, highLife := plainRule{life.born, life.survives, 1<<2 | 1<<6}, plainRule{born: []int{3, 6},
		survives: life.survives}
	if !life.compile().life || hex.compile().life || highLife.compile().life {
		t.Error("the tuned kernel is chosen wrongly")
	}
}

func BenchmarkField(b *testing.B) {
	const generations = 64
	for _, side := range []int{64, 1024, 4096} {
		seed := soup(rand.New(rand.NewPCG(4, 1)), side, side)
		for _, rule := range []plainRule{life, {born: []int{3, 6}, survives: life.survives}} {
			for _, name := range []string{"fastest", "portable"} {
				b.Run(fmt.Sprintf("%d/born%v/%s", side, rule.born, name), func(b *testing.B) {
					f := fields(rule.compile(), raster.Wrap, seed)[name]
					for b.Loop() {
						f.Step(generations)
					}
					b.ReportMetric(float64(b.N*generations*side*side)/float64(b.Elapsed().Nanoseconds()), "cells/ns")
				})
			}
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	seed := soup(rand.New(rand.NewPCG(4, 1)), 4096, 4096)
	for b.Loop() {
		NewField(life.compile(), raster.Wrap, seed).Raster()
	}
}
