package golden

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Outdated reports whether a page is to be written to its golden file, which is missing or differs.
// It refuses a file there that is something else.
func Outdated(path string, page answer.Page) (bool, error) {
	const hint = "move or delete it, and run with --update"
	text, err := read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return true, nil
	case err != nil:
		return false, atomicfile.Keep(path, "cannot be read as a golden file ("+err.Error()+")", hint)
	case !resembles(text, page):
		return false, atomicfile.Keep(path, "exists and does not look like a golden file", hint)
	}
	return !same(text, page.Text), nil
}

var (
	number = lazy.Regexp(`-?\d+(?:\.\d+)?`)
	// rowLabel matches the start of " 7     ..*..".
	rowLabel = lazy.Regexp(`^ *-?\d+ {5}`)
)

// resembles knows an earlier golden file by its form, since the layout has no room for a checksum. At least
// half of its lines are rows of a board, or are the page's own but for their numbers.
func resembles(text string, page answer.Page) bool {
	shapes := map[string]bool{}
	for line := range strings.Lines(page.Text) {
		shapes[shapeOf(line)] = true
	}
	glyphs := strings.Join(page.Glyphs, "")
	lines, known := 0, 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		lines++
		if isRow(line, glyphs) || shapes[shapeOf(line)] {
			known++
		}
	}
	return 2*known >= lines
}

func shapeOf(line string) string {
	return strings.Join(strings.Fields(number().ReplaceAllString(line, "0")), " ")
}

// isRow takes any two signs for the glyphs, since the scenario may have had others.
func isRow(line, glyphs string) bool {
	cells := rowLabel().ReplaceAllString(strings.TrimSuffix(line, "\n"), "")
	signs := slices.Compact(slices.Sorted(slices.Values([]rune(cells))))
	return len(signs) <= 2 || strings.Trim(cells, glyphs) == ""
}
