package pattern

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

// tiledBlocks is a macrocell file with a block in every square of 8 by 8, up to a level.
func tiledBlocks(level int) string {
	text := "[M2]\n**$**$\n"
	for n := 1; n+2 < level; n++ {
		text += fmt.Sprintf("%d %d %[2]d %[2]d %[2]d\n", n+3, n)
	}
	return text
}

func TestAHugeMacrocellFileIsPlacedButNeverExpanded(t *testing.T) {
	const level = 30
	_, b, err := load(tiledBlocks(level), Options{Grid: plane}, &engine.Point{Row: 3, Column: -5})
	must(t, err)
	box, _ := b.Bounds()
	if b.Population() != 4<<(2*(level-3)) || box.Min != (engine.Point{Row: 3, Column: -5}) {
		t.Errorf("got %d cells in %v", b.Population(), box)
	}
	for _, f := range WrittenFormats() {
		if _, err := Write(f, b, WriteOptions{}); err == nil {
			t.Errorf("it was written as %s", f)
		}
	}
	_, _, err = load(tiledBlocks(level), Options{Grid: grid(100, 100)}, nil)
	wantError(t, err, 0, "does not fit")
}

// The places are those that bgolly's "edges" gives.
func TestMacrocellPlacesAsGollyDoes(t *testing.T) {
	for text, want := range map[string]engine.Point{
		"[M2]\n*$\n4 0 0 0 1\n":                   {Row: 1},
		"[M2]\n1 0 0 0 2\n2 0 0 0 1\n3 0 0 0 2\n": {Row: 4, Column: 3},
	} {
		p, b, err := load(text, Options{Grid: plane}, nil)
		must(t, err)
		if len(cellsOf(b)) != 1 || b.Get(want) != p.Highest() {
			t.Errorf("%q: got %v, want %v in state %d", text, cellsOf(b), want, p.Highest())
		}
	}
}

func TestBadMacrocellFilesAndImagesAreRefused(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		words string
	}{
		{"[M2]\n*$\n4 0 0 2 0\n", 3, "earlier square"},
		{"[M2]\n*$\n5 0 0 1 0\n", 3, "of level 4"},
		{"[M2]\n*$\n4 0 0 1\n", 3, "four quarters"},
		{"[M2]\n........*$\n", 2, "outside its square"},
		{"[M2]\n.o$\n", 2, "drawn with"},
		{"[M2]\n*$\n4 0 0 1 0\n**$\n", 0, "cut short"},
		{"[M2]\n#FRAMES 2 0 8^1\n", 2, "timeline"},
		{"[M2]\n*$\n4 1 0 0 0\n", 0, "row -4 is outside"},
		{tiledBlocks(40), 0, "more than the limit"},
		{tiledBlocks(200), 0, "over the limit"},
		{"[M2]\n" + strings.Repeat("$\n", maxSquares+1), maxSquares + 2, "limit"},
		{"P2\n2 1\n255\n0 128\n", 0, "row 1, column 2 is 128, a grey"},
		{"P1\n2 1\n0 1\n1 0\n", 0, "more follows"},
		{"P4\n8000 8000\n\x00", 0, "ends before"},
		{"P1\n6 1\n000000\n", 0, "does not fit"},
	} {
		_, _, err := load(c.text, Options{Grid: grid(4, 5)}, nil)
		wantError(t, err, c.line, c.words)
	}
}

func TestBinaryImagesAreReadAndSetTheStyle(t *testing.T) {
	for format, file := range map[Format]string{
		PBM: "P4\n# week 3\n5 4\n\x20\x00\xc0\x08",
		PGM: "P5\n5 4\n13\n\x00\x00\r\x00\x00\x00\x00\x00\x00\x00\r\r\x00\x00\x00\x00\x00\x00\x00\r",
	} {
		p, b, err := load(gzipped(file), Options{Grid: grid(4, 5)}, nil)
		must(t, err)
		written, err := Write(format, b, WriteOptions{Style: StyleOf([]byte(file), p, b, WriteOptions{})})
		if show(b) != sample || err != nil || string(written) != file {
			t.Errorf("%q gave %s, and was written as %q, %v", file, show(b), written, err)
		}
	}
}

func TestAnRLEHeaderWithoutASizeStartsAtTheCorner(t *testing.T) {
	for _, size := range []string{"x = 0, y = 0", "x = 3, y = 0"} {
		_, b, err := load(size+"\nb2o$2o$bo!", Options{Grid: grid(4, 5)}, nil)
		must(t, err)
		if got := show(b); got != ".**../**.../.*.../....." {
			t.Errorf("%s: got %s", size, got)
		}
	}
}
