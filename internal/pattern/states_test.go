package pattern

import (
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

const mcellCircuit = "#MCell 4.00\n#GOLLY WireWorld\n#D A comment\n#L CA\n#L B$.C\n"

func placeStates(text, glyphs string, f Format, g engine.Grid) (*engine.Board, error) {
	p, err := Read([]byte(text), Options{Format: f, Grid: g, Glyphs: glyphs})
	if err != nil {
		return nil, err
	}
	b, err := engine.NewBoard(g)
	if err == nil {
		_, err = p.Place(b, &engine.Point{})
	}
	return b, err
}

func TestPicturesOfNamedStates(t *testing.T) {
	const circuit = "x = 3, y = 2\nCAB$.C!\n"
	for _, test := range []struct{ text, glyphs, want string }{
		{"#Ht\n.#.\n", ".Ht#", circuit},
		{"# H t\r\n. #\r\n", ".Ht#", circuit},
		{"2 3\n#Ht\n.#.\n", ".Ht#", circuit},
		{".Ht\n .\n", " Ht.", circuit},
		{"3 1 2\n0 3 0\n", "0123", circuit},
		{"#C A comment\nx = 3, y = 2, rule = WireWorld\nCAB$.C!", ".Ht#", circuit},
		{mcellCircuit, ".Ht#", circuit},
		{mcellCircuit + "#L ?\n", ".Ht#", "line 6: '?' has no meaning"},
		{"#Ht\n.*.\n", ".Ht#", `line 2: "*" is the glyph of no state`},
		{"3 3\n#Ht\n.#.\n", ".Ht#", `line 1: the picture below is 2x3`},
	} {
		b, err := placeStates(test.text, test.glyphs, "", engine.Grid{Rows: 2, Columns: 3})
		if err != nil && !strings.HasPrefix(err.Error(), test.want) || err == nil && Encode(b) != test.want {
			t.Errorf("%q: got %v, %v; want %q", test.text, b, err, test.want)
		}
	}
}

// hasStatePast finds what RLE may hold, and a scenario would refuse.
func hasStatePast(b *engine.Board, last int) bool {
	for _, state := range b.Cells() {
		if int(state) > last {
			return true
		}
	}
	return false
}

func FuzzStates(f *testing.F) {
	for _, text := range []string{"#Ht\n.#.", "2 2\nH#\nt.", "Layer 1\n#\n\nLayer 2\nH", strings.Repeat("#", 70)} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(2))
	}
	f.Add(mcellCircuit, uint8(0))
	f.Fuzz(func(t *testing.T, text string, layers uint8) {
		const glyphs = ".Ht#"
		g := engine.Grid{Rows: 4, Columns: 70, Layers: int(layers % 3)}
		b, err := placeStates(text, glyphs, "", g)
		if err != nil || hasStatePast(b, len(glyphs)-1) {
			return
		}
		written, err := Write(SizedPicture, b, WriteOptions{Glyphs: glyphs})
		if err != nil {
			t.Fatal(err)
		}
		if again, err := placeStates(string(written), glyphs, "", g); err != nil || !again.Equal(b) {
			t.Fatalf("%q is written %q, which reads otherwise: %v", text, written, err)
		}
	})
}
