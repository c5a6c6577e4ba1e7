package golden

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// maxFile leaves room for the longest text in UTF-16 with CRLF line ends.
const maxFile = 3 * answer.MaxText

// Compare returns how a golden file differs from a page, or nil if it does not.
// Its encoding, its line ends, and empty lines before and after the text are an
// editor's doing and make no difference.
func Compare(path string, page answer.Page) (*result.Failure, error) {
	text, err := read(path)
	if err != nil || same(text, page.Text) {
		return nil, err
	}
	text = strings.TrimRight(text, "\n") + "\n"
	have, want := strings.Split(text, "\n"), strings.Split(page.Text, "\n")
	line := 0
	for line < min(len(have), len(want))-1 && have[line] == want[line] {
		line++
	}
	failure := &result.Failure{File: filepath.ToSlash(path), Line: line + 1}
	failure.Message = "the golden file differs from the engine's output"
	for _, placed := range page.Pictures {
		if line >= placed.Line+placed.Picture.Grid().Rows {
			continue
		}
		saved, ok := page.ReadBack(have, placed)
		if ok && line >= placed.Line && !saved.Equal(placed.Picture) {
			failure.Message = fmt.Sprintf("%s differs from the golden file", placed)
			expected := render.Panel{Title: "expected (golden)", Board: saved, States: page.States}
			Draw(failure, placed.Generation, expected, placed.Picture)
			return failure, nil
		}
		if line >= placed.Line {
			failure.Message += fmt.Sprintf(" in %s", placed)
		}
		break
	}
	if withoutSpace(text) == withoutSpace(page.Text) {
		failure.Message += ", in white space alone; if an editor changed it, run with --update"
	}
	failure.Detail = render.LineDiff(text, page.Text) + "  (- is the golden file, + the engine's output)\n"
	return failure, nil
}

// Draw adds two boards that differ to a failure.
func Draw(failure *result.Failure, generation int64, expected render.Panel, actual *engine.Board) {
	computed := render.Panel{Title: "actual (engine)", Board: actual, States: expected.States}
	failure.Detail = render.Difference(expected, computed)
	failure.Expected, failure.Actual = answer.Snapshot(generation, expected.Board), answer.Snapshot(generation, actual)
}

func read(path string) (string, error) {
	data, err := textfile.Read(path, maxFile)
	if err != nil {
		return "", err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func same(a, b string) bool { return strings.Trim(a, "\n") == strings.Trim(b, "\n") }

// withoutSpace drops empty lines and the white space that ends a line.
func withoutSpace(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \t\n")
		if line != "" {
			out.WriteString(line + "\n")
		}
	}
	return out.String()
}
