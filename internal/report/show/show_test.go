package show

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/lifecheck/lifecheck/internal/pattern"
)

func TestRLEKeepsItsGrid(t *testing.T) {
	for _, rule := range []string{"B3/S23:T7,5", "B3/S23:P7,5", "B2/S34H:T7,5"} {
		want := "x = 7, y = 5, rule = " + rule + "\n$5bo$6bo$4b3o!\n"
		file := filepath.Join(t.TempDir(), "glider.rle")
		if err := os.WriteFile(file, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
		c, err := Open(file, Choice{})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Seed(t.Context(), *c, pattern.RLE); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestCrop(t *testing.T) {
	const wide = "................................"
	for _, c := range []struct {
		why, text     string
		rows, columns int
		want          string
	}{
		{"it fits", "G\n*.\n.*\n", 4, 3, "G\n*.\n.*\n"},
		{"the last line end would scroll", "G\n*.\n.*\n", 3, 40, "G (cut to fit the window)\n*.\n"},
		{"a row would wrap", "G\n" + wide + "\n", 9, 31, "G (cut to fit the window)\n" + wide[:30] + "\n"},
		{"a wide glyph is not split", "G\n生生生\n", 9, 6, "G (cu\n生生\n"},
	} {
		if got := Crop(c.text, c.rows, c.columns); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}
