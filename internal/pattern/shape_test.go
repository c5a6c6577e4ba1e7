package pattern

import (
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

func TestDraw(t *testing.T) {
	cube := engine.Grid{Rows: 3, Columns: 3, Layers: 3}
	for _, c := range []struct {
		shape Shape
		grid  engine.Grid
		want  string
	}{
		{"diagonals", grid(3, 3), "*.*/.*./*.*"},
		{"diagonals", grid(4, 4), "*..*/.**./.**./*..*"},
		{"diagonals", grid(3, 6), "**..**/..**../**..**"},
		{"diagonals", grid(1, 1), "*"},
		{"diagonals", cube, "*.*/.../*.*//.../.*./...//*.*/.../*.*"},
		{"border", grid(3, 4), "****/*..*/****"},
		{"border", cube, "***/***/***//***/*.*/***//***/***/***"},
		{"full", grid(1, 70), strings.Repeat("*", 70)},
		{"empty", grid(1, 2), ".."},
	} {
		b := newBoard(t, c.grid)
		if err := Draw(b, c.shape); err != nil || show(b) != c.want {
			t.Errorf("%s on %s: got %s, %v; want %s", c.shape, c.grid, show(b), err, c.want)
		}
	}
	for shape, words := range map[Shape]string{"full": "give the grid a size", "boarder": `did you mean "border"`} {
		if err := Draw(newBoard(t, plane), shape); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want %q", shape, err, words)
		}
	}
}
