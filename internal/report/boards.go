package report

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
)

// maxDrawn is the number of cells past which a board is not drawn.
const maxDrawn = 1 << 20

// decode returns nil for a board that cannot be drawn. A picture is never worth
// losing the report for.
func decode(b *result.Board) *engine.Board {
	if b == nil || b.RLE == "" {
		return nil
	}
	board, err := pattern.Decode(b.RLE)
	if err != nil || int64(board.Grid().Rows)*int64(board.Grid().Columns) > maxDrawn {
		return nil
	}
	return board
}

// at returns the board of a generation, or nil.
func at(boards []result.Board, generation int64) *result.Board {
	if i := slices.IndexFunc(boards, func(b result.Board) bool { return b.Generation == generation }); i >= 0 {
		return &boards[i]
	}
	return nil
}

// firstWrong finds the first printed board that is not its generation's, and
// returns its index, or -1, with the right board.
func firstWrong(key result.Case, printed []result.Board) (int, *result.Board) {
	for i, b := range printed {
		if right := at(key.Boards, b.Generation); right != nil && right.RLE != b.RLE {
			return i, right
		}
	}
	return -1, nil
}

// difference draws the first wrong board beside the right one, or returns "".
func difference(key result.Case, printed []result.Board) string {
	i, right := firstWrong(key, printed)
	if i < 0 {
		return ""
	}
	expected, actual := decode(right), decode(&printed[i])
	if expected == nil || actual == nil {
		return ""
	}
	picture := render.Difference(render.Panel{Title: "expected", Board: expected}, render.Panel{Title: "your program", Board: actual})
	if picture == "" {
		return ""
	}
	return fmt.Sprintf("Generation %d:\n%s", right.Generation, picture)
}

// drawExample draws the smallest example, or returns "".
func drawExample(e *result.Example) string {
	start, expected := decode(&e.Start), decode(&e.Expected)
	if start == nil || expected == nil {
		return ""
	}
	return render.Example(render.Panel{Title: "start", Board: start}, render.Panel{Title: "expected", Board: expected},
		render.Panel{Title: "your program", Board: decode(e.Actual)})
}

// exampleLead introduces the smallest example.
func exampleLead(e *result.Example) string {
	if e.Actual == nil {
		return fmt.Sprintf("A small start from which it prints no board (generation %d is expected):", e.Expected.Generation)
	}
	return fmt.Sprintf("A small start on which it goes wrong, shown at generation %d:", e.Expected.Generation)
}
