package pattern

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

func TestGeneratorIsSplitMix64(t *testing.T) {
	g := generator(1234567)
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := g.next(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

// The values come from a Python program that follows docs/seeds.md. They may
// never change: users' goldens depend on them.
func TestRandomSeedsAreFixedForEver(t *testing.T) {
	for _, c := range []struct {
		grid    engine.Grid
		cells   int64
		density float64
		key     string
		want    string
	}{
		{grid(4, 6), 9, 0, "1", "**...*/...*.*/..*.../*.*.*."},
		{grid(4, 6), 0, 0.5, "1", ".*.*../.***.*/...**./*..**."},
		{grid(20, 20), 170, 0, "1", "170 3de59e4eeb6de785"},
		{engine.Grid{Rows: 37, Columns: 131, Layers: 3}, 5000, 0, "clé", "5000 f31bf40526f9f0f6"},
		{grid(100, 200), 0, 0.3, "week 3", "5973 f1ee1fe6aa1f2722"},
		{engine.Grid{Rows: 5, Columns: 65, Layers: 2}, 0, 0.5, "", "319 09455d1897aa8ce2"},
		{grid(2, 3), 6, 0, "all", "***/***"},
		{grid(2, 3), 0, 1, "all", "***/***"},
		{grid(2, 3), 0, 0, "none", ".../..."},
	} {
		b := newBoard(t, c.grid)
		if c.cells > 0 {
			must(t, Random(b, wholeOf(c.grid), c.cells, c.key))
		} else {
			must(t, Soup(b, wholeOf(c.grid), c.density, c.key))
		}
		got := show(b)
		if !strings.Contains(c.want, "/") {
			sum := sha256.New()
			for p := range b.Cells() {
				fmt.Fprintln(sum, (p.Layer*c.grid.Rows+p.Row)*c.grid.Columns+p.Column)
			}
			got = fmt.Sprintf("%d %.8x", b.Population(), sum.Sum(nil))
		}
		if got != c.want {
			t.Errorf("%s with key %q: got %s, want %s", c.grid, c.key, got, c.want)
		}
	}
}

func TestRandomIgnoresTheBoardAndTheBoxsPlace(t *testing.T) {
	b := newBoard(t, plane)
	box := engine.Box{Min: engine.Point{Row: -2, Column: -3}, Max: engine.Point{Row: 1, Column: 2}}
	must(t, b.SetBits(box.Min, 0b111111))
	must(t, Random(b, box, 9, "1"))
	got, err := b.Crop(box)
	must(t, err)
	if want := "******/...*.*/..*.../*.*.*."; show(got) != want || b.Population() != 12 {
		t.Errorf("got %s, want %s", show(got), want)
	}
}

func TestRandomRefusals(t *testing.T) {
	b, whole := newBoard(t, grid(3, 3)), wholeOf(grid(3, 3))
	for words, err := range map[string]error{
		"from 0 to 9":     Random(b, whole, 10, ""),
		"-1 random cells": Random(b, whole, -1, ""),
		"do not fit":      Random(b, wholeOf(grid(4, 3)), 1, ""),
		"at least one":    Soup(b, engine.Box{Min: whole.Max}, 0.5, ""),
		"density 30":      Soup(b, whole, 30, ""),
		"density NaN":     Soup(b, whole, math.NaN(), ""),
		"limit":           Random(newBoard(t, plane), wholeOf(grid(1e9, 1e9)), 1, ""),
	} {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}
