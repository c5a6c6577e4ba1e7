package render_test

import (
	"bytes"
	"image/color"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
)

func panel(t *testing.T, title, rle string) render.Panel {
	t.Helper()
	b, err := pattern.Decode(rle)
	if err != nil {
		t.Fatal(err)
	}
	return render.Panel{Title: title, Board: b}
}

func TestDifference(t *testing.T) {
	want, got := panel(t, "want", "x = 4, y = 2\n2o$3bo!"), panel(t, "got", "x = 4, y = 2\no$2b2o!")
	const text = `  | want | got  | difference
  | 1234 | 1234 | 1234
1 | **.. | *... |  -
2 | ...* | ..** |   +
2 cells differ (+ is alive and should not be, - should be alive):
  row 1, column 2 is dead, expected alive
  row 2, column 3 is alive, expected dead
`
	if diff := cmp.Diff(text, render.Difference(want, got)); diff != "" {
		t.Error(diff)
	}
	if same := render.Difference(want, want); same != "" {
		t.Errorf("equal boards gave:\n%s", same)
	}
	if coloured := render.Colour(text); strings.Count(coloured, "\x1b[3") != 2 || ansi.Strip(coloured) != text {
		t.Errorf("want just the two marks coloured, got %q", coloured)
	}
}

func TestFarApartDifferencesShowTheFirst(t *testing.T) {
	text := render.Difference(panel(t, "want", "x = 500, y = 500\n9$9bo480$490bo!"),
		panel(t, "got", "x = 500, y = 500\n!"))
	for _, want := range []string{"Rows 7 to 13 and columns 7 to 13 of the 500x500 grid",
		"row 490, column 491 is dead"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// A failure must never show two texts that look the same.
func TestLineDiffIsAlwaysVisible(t *testing.T) {
	long := strings.Repeat("x", 500)
	many := strings.Repeat("same\n", 5000)
	for _, tc := range []struct{ why, want, got, shows string }{
		{"trailing space", "a\n", "a \n", "+    1  a·\n"},
		{"tab for a space", "a b\n", "a\tb\n", "a→b"},
		{"empty line", "a\nb\n", "a\n\nb\n", "+    2  (empty line)"},
		{"no last line end", "a\n", "a", "a (no line end)"},
		{"no-break space", "a b\n", "a\u00a0b\n", `a\u00a0b`},
		{"the mark for a space itself", "a b\n", "a·b\n", `a\u00b7b`},
		{"zero width", "ab\n", "a\u200bb\n", `\u200b`},
		{"escape", "a\n", "\x1b[2Ja\n", `\x1b[2Ja`},
		{"bad UTF-8", "a\n", "a\xff\n", `a\xff`},
		{"late in a long line", long + "1\n", long + "2\n", "(from character 451) " + long[:50] + "2"},
		{"late in a long text", many + "a\n", many + "b\n", "+ 5001  b"},
		{"all lines differ", many, strings.ToUpper(many), "(later lines left out)"},
	} {
		if diff := render.LineDiff(tc.want, tc.got); !strings.Contains(diff, tc.shows) || len(diff) > 4000 {
			t.Errorf("%s: want a short diff with %q, got:\n%s", tc.why, tc.shows, diff)
		}
	}
}

func TestImage(t *testing.T) {
	img, err := render.Image(panel(t, "", "x = 3, y = 2\n$2bo!").Board, 10)
	if err != nil {
		t.Fatal(err)
	}
	light := func(x, y int) bool { return color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y > 128 }
	if size := img.Bounds().Size(); size.X != 31 || size.Y != 21 || light(25, 15) || !light(15, 15) || !light(25, 5) {
		t.Errorf("want 31x21 with only the last cell dark, got %v", size)
	}
}

func TestBoardsOfOneRowStandOneBelowAnother(t *testing.T) {
	row := func(title, cells string) render.Panel { return panel(t, title, "x = 63, y = 1\n"+cells+"!") }
	const want = "" +
		"Columns 1 to 41 of 63\n" +
		"           | 12345678901234567890123456789012345678901\n" +
		"start      | .......................................*.\n" +
		"want       | **.......................................\n" +
		"got        | .**......................................\n" +
		"difference | - +\n"
	if diff := cmp.Diff(want, render.Example(row("start", "39bo"), row("want", "2o"), row("got", "b2o"))); diff != "" {
		t.Error(diff)
	}
}

func TestNamedStatesAreDrawnWithTheirGlyphsAndAKey(t *testing.T) {
	const scale = 20
	board := panel(t, "", "x = 8, y = 1\nA!").Board
	draw := func(glyph, name string) (cells, key []byte) {
		states := []result.State{{Name: "off", Glyph: "."}, {Name: name, Glyph: glyph}}
		img, err := render.NamedImage(board, scale, states)
		if err != nil {
			t.Fatal(err)
		}
		return img.Pix[:scale*img.Stride], img.Pix[scale*img.Stride:]
	}
	cells, key := draw("H", "head")
	if otherCells, _ := draw("t", "head"); bytes.Equal(cells, otherCells) {
		t.Error("the cells do not show the glyph")
	}
	if sameCells, otherKey := draw("H", "tail"); !bytes.Equal(cells, sameCells) || bytes.Equal(key, otherKey) {
		t.Error("the name should be in the key, and only there")
	}
}
