package pattern

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lifecheck/lifecheck/engine"
)

// slowRuns is the obvious reader of a two-state body.
func slowRuns(t fataler, b *engine.Board, body string) {
	var at engine.Point
	count := 0
	for _, c := range body {
		switch {
		case '0' <= c && c <= '9':
			count = 10*count + int(c-'0')
		case c == '$':
			at, count = engine.Point{Row: at.Row + max(count, 1)}, 0
		case c == 'b', c == 'o':
			for range max(count, 1) {
				if c == 'o' {
					must(t, b.Set(at, engine.Alive))
				}
				at.Column++
			}
			count = 0
		}
	}
}

func TestRunsAgreeWithTheSlowReader(t *testing.T) {
	counts := []string{"", "", "", "1", "2", "3", "7", "9", "10", "63", "64", "65", "130", "02", "1\n2", "4\n", "5 "}
	tags := []string{"b", "o", "b", "o", "b", "o", "b\n", "o\n\n", "o ", "$"}
	rapid.Check(t, func(t *rapid.T) {
		var body strings.Builder
		common := rapid.IntRange(4, len(counts)).Draw(t, "counts")
		g := generator(rapid.Uint64().Draw(t, "seed"))
		for range rapid.IntRange(1, 3000).Draw(t, "runs") {
			body.WriteString(counts[g.below(uint64(common))])
			body.WriteString(tags[g.below(uint64(len(tags))-min(g.below(8), 1))])
		}
		want := newBoard(t, plane)
		slowRuns(t, want, body.String())
		text := "x = 0, y = 0\n" + body.String() + rapid.SampledFrom([]string{"", "!"}).Draw(t, "end")
		if _, got, err := load(text, Options{Grid: plane}, nil); err != nil || !got.Equal(want) {
			t.Fatalf("%q: %v", text, err)
		}
	})
}

func TestPartsAgreeWithOnePass(t *testing.T) {
	tokens := []string{"b", "o", "2o", "9b", "70o", "300o", "3C", "$", "4$", "1\n2$", "\n"}
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(rapid.SampledFrom(tokens), 0, 400).Draw(t, "tokens"), "")
		text := []byte(body + rapid.SampledFrom([]string{"", "!", "!o$o$o"}).Draw(t, "end"))
		want, err := new(Pattern).readRuns(text, 0)
		must(t, err)
		got := readInParts(new(Pattern), text, 0, rapid.IntRange(2, 9).Draw(t, "parts"))
		must(t, got.finish())
		if !reflect.DeepEqual(got.p, want.p) || got.lettered != want.lettered || got.next != want.next {
			t.Fatalf("%q: got %+v, want %+v", text, got.p, want.p)
		}
	})
	for _, text := range []string{"o$o$\n#o$o\no$o!", "o$o$o$o$o$?", "900000000$900000000$o!"} {
		if readInParts(new(Pattern), []byte(text), 0, 3) != nil {
			t.Errorf("%q needs one pass", text)
		}
	}
}

func soupOf(t fataler, side int) *engine.Board {
	b := newBoard(t, grid(side, side))
	must(t, Soup(b, wholeOf(b.Grid()), 0.5, "soup"))
	return b
}

func TestOneLongLine(t *testing.T) {
	want := soupOf(t, 700)
	header, body, _ := strings.Cut(Encode(want), "\n")
	for _, header := range []string{header + "\n", header + " ", ""} {
		_, got, err := load(header+strings.ReplaceAll(body, "\n", ""), Options{Grid: want.Grid()}, nil)
		if err != nil || !got.Equal(want) {
			t.Errorf("after %q: %v", header, err)
		}
	}
}

func BenchmarkSoup(b *testing.B) {
	board := soupOf(b, 4096)
	text := Encode(board)
	b.Run("read and place", func(b *testing.B) {
		data := []byte(text)
		b.SetBytes(int64(len(data)))
		b.ReportAllocs()
		for b.Loop() {
			p, err := Read(data, Options{})
			must(b, err)
			_, err = p.Place(newBoard(b, board.Grid()), nil)
			must(b, err)
		}
	})
	b.Run("slow reader", func(b *testing.B) {
		_, body, _ := strings.Cut(text, "\n")
		b.SetBytes(int64(len(body)))
		for b.Loop() {
			slowRuns(b, newBoard(b, board.Grid()), body)
		}
	})
	for _, format := range []Format{RLE, Picture} {
		b.Run(fmt.Sprint("write ", format), func(b *testing.B) {
			for b.Loop() {
				_, err := Write(format, board, WriteOptions{})
				must(b, err)
			}
		})
	}
}
