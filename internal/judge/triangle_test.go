package judge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

const rule30 = "grid: 1x11\nrule: W30\ngenerations: 5\ncases:\n  - {name: one, seed: {cells: [[1, 6]]}}\n"

var triangle = []string{
	".....#.....",
	"....###....",
	"...##..#...",
	"..##.####..",
	".##..#...#.",
	"##.####.###",
}

func centred(row string) string {
	return strings.Repeat(" ", strings.Index(row, "#")) + strings.Trim(row, ".")
}

func inGlyphs(row, dead, alive string) string {
	return strings.NewReplacer(".", dead, "#", alive).Replace(row)
}

func trimmed(row string) string { return strings.TrimRight(inGlyphs(row, " ", "*"), " ") }

var triangleLayouts = map[string]func(generation int, row string) string{
	"plain":          func(_ int, row string) string { return row },
	"spaced digits":  func(_ int, row string) string { return inGlyphs(row, "0 ", "1 ") },
	"wide blocks":    func(_ int, row string) string { return inGlyphs(row, "  ", "██") },
	"trimmed":        func(_ int, row string) string { return trimmed(row) },
	"trimmed dots":   func(_ int, row string) string { return strings.TrimRight(row, ".") },
	"centred":        func(_ int, row string) string { return centred(row) },
	"centred digits": func(_ int, row string) string { return inGlyphs(centred(row), "0", "1") },
	"numbered":       func(g int, row string) string { return fmt.Sprintf("%2d | %s", g, row) },
	// The number grows a digit on the way.
	"numbered and trimmed": func(g int, row string) string { return fmt.Sprintf("Gen %d: %s", g+7, trimmed(row)) },
}

func TestTrianglesAreReadInAnyLayout(t *testing.T) {
	wrong := slices.Concat(triangle[:5], []string{"##.##.#.###"})
	for name, layout := range triangleLayouts {
		for want, rows := range map[result.Verdict][]string{result.Pass: triangle, result.WrongBoard: wrong} {
			var lines []string
			for g, row := range rows {
				lines = append(lines, layout(g, row))
			}
			j, held := settle(t, work(t, rule30, prints(lines...)), nil)
			if j.Verdict != want || held != "" {
				t.Errorf("%s: got %s, held %q; want a final %s", name, j.Verdict, held, want)
			}
		}
	}
}

func TestATriangleThatDoesNotShowWhereItsCellsAreIsHeld(t *testing.T) {
	var lines []string
	for _, row := range triangle {
		lines = append(lines, strings.Trim(row, "."))
	}
	if j, held := settle(t, work(t, rule30, prints(lines...)), nil); held != result.HeldUnreadable {
		t.Errorf("got %s, held %q", j.Verdict, held)
	}
}
