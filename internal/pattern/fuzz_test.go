package pattern

import (
	"errors"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

var fuzzGrids = []engine.Grid{grid(4, 5), grid(70, 70), plane, {Rows: 4, Columns: 5, Layers: 3}}

// fuzzFormats holds the readers of some formats to this: a text is refused with
// a place inside it, or gives a board that is written and read back unchanged.
func fuzzFormats(f *testing.F, formats ...Format) {
	for i, format := range formats {
		for sampled, forms := range sampleForms {
			for _, text := range forms {
				if format == sampled || format == "" {
					f.Add(text, uint8(i), uint8(0))
				}
			}
		}
	}
	for _, c := range refusals {
		f.Add(c.text, uint8(0), uint8(1))
	}
	f.Fuzz(func(t *testing.T, text string, format, choices uint8) {
		o := Options{Format: formats[int(format)%len(formats)], Grid: fuzzGrids[choices%4], ZeroBased: choices&4 != 0}
		o.Inline = o.Format == Picture && choices&8 != 0
		p, err := Read([]byte(text), o)
		if err != nil {
			var e *Error
			if !errors.As(err, &e) || e.Message == "" || e.Line > len(text)+1 && !strings.HasPrefix(text, "\x1f\x8b") {
				t.Fatalf("a poor error: %#v", err)
			}
			return
		}
		if len(p.spans) > 1000 || float64(p.Rows)*float64(p.Columns) > 1e6 {
			return
		}
		b := newBoard(t, o.Grid)
		if _, err := p.Place(b, nil); err != nil {
			if !errors.As(err, new(*Error)) || len(cellsOf(b)) > 0 {
				t.Fatalf("a misfit was found late: %v", err)
			}
			return
		}
		if p.Format == Macrocell {
			p.Format = RLE
		}
		written, err := Write(p.Format, b, WriteOptions{Rule: "345/2/256"})
		if err != nil {
			if !o.Grid.Infinite && o.Grid.Layers == 0 {
				t.Fatal(err)
			}
			return
		}
		if _, again, err := load(string(written), Options{Format: p.Format, Grid: o.Grid}, nil); err != nil ||
			!again.Equal(b) {
			t.Fatalf("%q did not read back: %v", written, err)
		}
	})
}

func FuzzRecognise(f *testing.F) { fuzzFormats(f, "") }
func FuzzList(f *testing.F)      { fuzzFormats(f, Pairs, CountedPairs, SizedPairs) }
func FuzzPicture(f *testing.F)   { fuzzFormats(f, Picture, SizedPicture, Cells) }
func FuzzLife(f *testing.F)      { fuzzFormats(f, Life105, Life106) }

func FuzzMacrocell(f *testing.F) {
	f.Add(tiledBlocks(8), uint8(0), uint8(2))
	f.Add("[M2]\n1 0 1 2 3\n2 1 0 0 1\n", uint8(0), uint8(2))
	fuzzFormats(f, Macrocell)
}

func FuzzImage(f *testing.F) {
	f.Add("P4\n3 2\n\xa0\x40", uint8(0), uint8(0))
	f.Add("P5\n2 1\n255\n\xff\x00", uint8(1), uint8(0))
	fuzzFormats(f, PBM, PGM)
}

func FuzzRLE(f *testing.F) {
	f.Add(Encode(soupOf(f, 66)), uint8(0), uint8(1))
	fuzzFormats(f, RLE)
}
