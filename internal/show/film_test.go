package show

import "testing"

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
