package judge

import (
	"testing"

	"github.com/lifecheck/lifecheck/internal/output/layout"
)

func TestImagesAreDrawnAsText(t *testing.T) {
	for _, c := range []struct{ why, output, want string }{
		{"black is alive in PBM", "P4\n2 1\n\x80", "*.\n\n"},
		{"white is alive in PGM", "P5\n2 1\n255\n\xff\x00", "*.\n\n"},
		{"a pixel to a line", "P2\n2 1\n255\n0\n255\n", ".*\n\n\n"},
		{"greys stay apart", "P2 2 1 255 1 128", "ox\n\n"},
		{"several, with words", "P1\n# step 1\n2 1\n10\nP1 2 1 01\nAlive: 1", "# step 1\n*.\n\n.*\n\n\nAlive: 1"},
		{"enlarged", "P1 4 2 1100 1100", "*.\n\n"},
		{"not just enlarged", "P1 4 2 1100 1101", "**..\n**.*\n\n"},
		{"cut short", "P1 2 1 1", "P1 2 1 1"},
		{"a title", "P1 Life\n*.\n", "P1 Life\n*.\n"},
	} {
		if got := withImagesDrawn([]byte(c.output), layout.Form{Rows: 1, Columns: 2}); string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}
