package pattern

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifecheck/lifecheck/engine"
)

func TestWrite(t *testing.T) {
	_, b, err := load(strings.ReplaceAll(sample, "/", "\n"), Options{Grid: grid(4, 5)}, nil)
	must(t, err)
	for format, want := range map[Format]string{
		CountedPairs: "4\n1 3\n3 1\n3 2\n4 5\n",
		Pairs:        "1 3\n3 1\n3 2\n4 5\n",
		SizedPairs:   "4 5\n1 3\n3 1\n3 2\n4 5\n",
		Picture:      "..*..\n.....\n**...\n....*\n",
		SizedPicture: "4 5\n..*..\n.....\n**...\n....*\n",
		RLE:          "x = 5, y = 4, rule = B36/S23\n2bo2$2o$4bo!\n",
		Cells:        "!Name: seed\n..O..\n.....\nOO...\n....O\n",
		Life105:      "#Life 1.05\n#R 23/36\n#P -2 -2\n..*..\n.....\n**...\n....*\n",
		Life106:      "#Life 1.06\n0 -2\n-2 0\n-1 0\n2 1\n",
	} {
		if got, err := Write(format, b, WriteOptions{Rule: "B36/S23"}); string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", format, got, err, want)
		}
	}
	order := []engine.Point{{Row: 3, Column: 4}, {Row: 2}, {Column: 2}, {Row: 2, Column: 1}, {Row: 2}}
	if got, err := Write(CountedPairs, b,
		WriteOptions{Order: order, ZeroBased: true}); string(got) != "5\n3 4\n2 0\n0 2\n2 1\n2 0\n" {
		t.Errorf("in order, from 0: got %q, %v", got, err)
	}
}

func TestWriteRefusesWhatWouldBeLost(t *testing.T) {
	board := func(g engine.Grid, at engine.Point, s engine.State) *engine.Board {
		b := newBoard(t, g)
		must(t, b.Set(at, s))
		return b
	}
	for _, c := range []struct {
		format Format
		b      *engine.Board
		order  []engine.Point
		words  string
	}{
		{Picture, board(grid(2, 2), engine.Point{}, 2), nil, "dying"},
		{Pairs, board(plane, engine.Point{}, 2), nil, "dying"},
		{RLE, board(engine.Grid{Rows: 1, Columns: 1, Layers: 2}, engine.Point{}, 1), nil, "no layers"},
		{Picture, board(plane, engine.Point{Row: -1}, 1), nil, "start at row 0"},
		{Picture, board(plane, engine.Point{Row: 1e5, Column: 1e5}, 1), nil, "64 MiB"},
		{RLE, board(plane, engine.Point{Row: 2e9}, 1), nil, "limit"},
		{Pairs, board(grid(2, 2), engine.Point{}, 1), []engine.Point{{Row: 1}}, "does not match"},
	} {
		if _, err := Write(c.format, c.b, WriteOptions{Order: c.order}); err == nil ||
			!strings.Contains(err.Error(), c.words) {
			t.Errorf("%s: got %v, want %q", c.format, err, c.words)
		}
	}
}

// drawBoard draws runs of cells, with widths on either side of a word's.
func drawBoard(t *rapid.T, layers, states int, infinite bool) *engine.Board {
	g := engine.Grid{Rows: rapid.IntRange(1, 11).Draw(t, "rows"),
		Columns: rapid.SampledFrom([]int{1, 2, 3, 10, 11, 63, 64, 65, 200}).Draw(t, "columns"), Layers: layers}
	b := newBoard(t, map[bool]engine.Grid{false: g, true: plane}[infinite])
	for range rapid.IntRange(0, 30).Draw(t, "runs") {
		at := engine.Point{Row: rapid.IntRange(0, g.Rows-1).Draw(t, "row"), Column: rapid.IntRange(0,
			g.Columns-1).Draw(t, "column"), Layer: rapid.IntRange(0, max(layers-1, 0)).Draw(t, "layer")}
		state := engine.State(rapid.IntRange(1, states-1).Draw(t, "state"))
		for end := rapid.IntRange(at.Column, g.Columns-1).Draw(t, "end"); at.Column <= end; at.Column++ {
			must(t, b.Set(at, state))
		}
	}
	return b
}

func TestEveryWriteReadsBack(t *testing.T) {
	for _, c := range codecs {
		if c.write == nil {
			continue
		}
		t.Run(string(c.name), rapid.MakeCheck(func(t *rapid.T) {
			layers, states, rule := 0, 2, ""
			if c.layers {
				layers = rapid.IntRange(0, 3).Draw(t, "layers")
			}
			if c.dying && rapid.Bool().Draw(t, "dying") {
				states, rule = 256, "345/2/256"
			}
			b := drawBoard(t, layers, states, layers == 0 && rapid.Bool().Draw(t, "infinite"))
			listed := strings.HasSuffix(string(c.name), "pairs")
			zero := listed && rapid.Bool().Draw(t, "zero")
			text, err := Write(c.name, b, WriteOptions{ZeroBased: zero, Rule: rule})
			must(t, err)
			if _, got, err := load(string(text), Options{Format: c.name, Grid: b.Grid(), ZeroBased: zero},
				nil); err != nil || !got.Equal(b) {
				t.Fatalf("%q did not read back: %v", text, err)
			}
			// Unaided, a list may be refused as ambiguous, or its first cell taken as the size.
			p, got, err := load(string(text), Options{Grid: b.Grid(), ZeroBased: zero}, nil)
			if err != nil && !listed || err == nil && !got.Equal(b) && len(p.Notes) == 0 && b.Population() > 0 {
				t.Fatalf("%q was not recognised: %v", text, err)
			}
		}))
	}
}

func TestDecodeInvertsEncode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBoard(t, rapid.IntRange(0, 3).Draw(t, "layers"),
			rapid.SampledFrom([]int{2, 3, 16, 256}).Draw(t, "states"), false)
		g := b.Grid()
		want := newBoard(t, grid(g.Rows*max(g.Layers, 1), g.Columns))
		for cell, state := range b.Cells() {
			must(t, want.Set(engine.Point{Row: cell.Layer*g.Rows + cell.Row, Column: cell.Column}, state))
		}
		text := Encode(b)
		if got, err := Decode(text); err != nil || !got.Equal(want) {
			t.Fatalf("%q did not decode: %v", text, err)
		}
		for l := range strings.SplitSeq(text, "\n") {
			if len(l) > 70 {
				t.Fatalf("%q is over 70 characters", l)
			}
		}
	})
}
