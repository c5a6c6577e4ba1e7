package render

import (
	"fmt"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/result"
)

// This file draws the boards that a result holds.

// maxDrawn is the number of cells past which a board is not drawn.
const maxDrawn = 1 << 20

// Decode returns nil for a board that cannot be drawn. A picture is never worth
// losing the report for.
func Decode(b *result.Board) *engine.Board {
	if b == nil || b.RLE == "" {
		return nil
	}
	board, err := pattern.Decode(b.RLE)
	if err != nil || int64(board.Grid().Rows)*int64(board.Grid().Columns) > maxDrawn {
		return nil
	}
	return board
}

// FirstWrongBoard draws the first wrong board beside the right one, or returns "".
func FirstWrongBoard(key result.Case, printed []result.Board) string {
	i, right := key.FirstWrong(printed)
	if i < 0 {
		return ""
	}
	expected, actual := Decode(right), Decode(&printed[i])
	if expected == nil || actual == nil {
		return ""
	}
	picture := Difference(Panel{"expected", expected, key.States}, Panel{"your program", actual, key.States})
	if picture == "" {
		return ""
	}
	return fmt.Sprintf("Generation %d:\n%s", right.Generation, picture)
}

// SmallestExample draws the smallest example, or returns "".
func SmallestExample(e *result.Example) string {
	start, expected := Decode(&e.Start), Decode(&e.Expected)
	if start == nil || expected == nil {
		return ""
	}
	return Example(Panel{Title: "start", Board: start}, Panel{Title: "expected", Board: expected},
		Panel{Title: "your program", Board: Decode(e.Actual)})
}
