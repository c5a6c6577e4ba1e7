package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
)

// With no live cell on an edge, a shift loses no cell, and only the margins can show it. Such a
// board may pass without doubt only if it is a right board in the plainest layout of its kind.
func TestAShiftedBoardPassesOnlyInDoubt(t *testing.T) {
	doubts := 0
	for seed := range rounds(40) {
		e, r := newExercise(seed)
		rows, columns := len(e.cases[0][0]), len(e.cases[0][0][0])
		if rows < 8 || rows > 24 {
			continue
		}
		e.style.Dead, e.style.Alive, e.style.Ring, e.style.Trim = " ", "*", false, seed%4 > 0
		e.cases = [][]grid{{newGrid(rows, columns, func(row, column int) bool {
			return row > 0 && row < rows-1 && column > 0 && column < columns-1 && r.IntN(3) == 0
		})}}
		for _, by := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
			shift := shifted(by[0], by[1])
			j := e.grade(t, func(_ int, boards []grid) []grid { return shift(boards) })
			switch {
			case j.Cases[0].Verdict != result.Pass:
			case j.ObserveCase(0).Doubtful:
				doubts++
			case !e.style.hides(by[0], by[1]):
				e.fail(t, seed, shift(e.cases[0]), fmt.Sprint("passed without doubt, shifted by ", by))
			}
		}
	}
	if doubts == 0 {
		t.Error("no shifted board was read as right, so nothing was tested")
	}
}

// hides reports whether a shift takes up a margin of the style's own, and so leaves the text of a
// right program with a plainer one. No reader could tell those two apart.
func (s style) hides(down, right int) bool {
	unframed := s.Trim && s.Right == "" && !s.RightLabel
	if down != 0 {
		// The board moves up into an empty line under the title.
		above := s.Chatter + s.Prompt + s.Title
		return unframed && s.Label == "" && down < 0 && (strings.HasSuffix(above, "\n\n") || s.Spaced)
	}
	if !unframed && !s.RightLabel {
		return false
	}
	// The board moves under a ruler that was out of line.
	outOfLine := s.RulerSkew > 0 || s.Left != ""
	if unframed && outOfLine && slices.Contains([]string{"above", "tens"}, s.Ruler) {
		return true
	}
	// The gap after the label becomes the usual one: a single blank, or none after a bar.
	label := s.label(9)
	gap := len(label) - len(strings.TrimRight(label, " "))
	if s.Label == "" {
		return right < 0 && s.Indent != ""
	}
	return right < 0 && (gap > 1 || strings.Contains(label, "|")) || right > 0 && gap == 0
}

func TestDoubt(t *testing.T) {
	inner := newGrid(8, 8, func(r, c int) bool { return min(r, c) > 0 && max(r, c) < 7 && (r*c+r)%3 != 1 })
	edged := newGrid(8, 8, func(r, c int) bool { return r == c || inner[r][c] })
	for _, c := range []struct {
		name        string
		style       style
		board       grid
		down, right int
		want        bool
	}{
		{name: "bare rows", style: style{Title: "Step %d\n", Gap: "\n\n"}, board: inner},
		{name: "one blank after each label", style: style{Label: "%2d "}, board: inner},
		{name: "under the ruler", style: style{Label: "%2d   ", Ruler: "above"}, board: inner},
		{name: "a frame", style: style{Label: "%2d   ", Left: "| ", Right: " |"}, board: inner},
		{name: "a wide gap, settled by the edges", style: style{Label: "%2d   "}, board: edged},
		{name: "an empty line, settled by the edges", style: style{Title: "Step %d\n\n", Gap: "\n"}, board: edged},
		{name: "a wide gap", style: style{Label: "%2d   "}, board: inner, want: true},
		{name: "shifted right", style: style{Label: "%2d "}, board: inner, right: 1, want: true},
		{name: "shifted left", style: style{Label: "%2d "}, board: inner, right: -1, want: true},
		{name: "shifted down", style: style{Title: "Step %d\n", Gap: "\n"}, board: inner, down: 1, want: true},
		{name: "glyphs that could go either way", style: style{Dead: "X", Alive: "O"}, board: edged},
		{name: "glyphs that both say the opposite", style: style{Dead: "*", Alive: "0"}, board: edged, want: true},
	} {
		e := exercise{style: c.style, cases: [][]grid{{c.board}}}
		e.style.Trim, e.style.LineEnd = true, "\n"
		if e.style.Alive == "" {
			e.style.Dead, e.style.Alive = " ", "*"
		}
		j := e.grade(t, func(_ int, boards []grid) []grid { return shifted(c.down, c.right)(boards) })
		if j.Cases[0].Verdict != result.Pass || j.ObserveCase(0).Doubtful != c.want {
			t.Errorf("%s: %s, and Doubtful is %t", c.name, j.Cases[0].Verdict, j.ObserveCase(0).Doubtful)
		}
	}
}

func TestARightBoardBeforeAWrongOneInAnotherLayoutIsInDoubt(t *testing.T) {
	right := newGrid(8, 8, func(r, c int) bool { return r == c || (r*c+r)%3 == 0 })
	later := style{Dead: " ", Alive: "#", Trim: true}.board(flipped(right))
	e := exercise{cases: [][]grid{{right}}}
	e.style = style{Dead: "0", Alive: "1", LineEnd: "\n", Gap: "Result:\n" + strings.Join(later, "\n") + "\n"}
	j := e.grade(t, func(_ int, boards []grid) []grid { return boards })
	if j.Cases[0].Verdict == result.Pass && !j.ObserveCase(0).Doubtful {
		t.Error("it passed without doubt")
	}
}

func TestZerosAreAnEmptyBoard(t *testing.T) {
	right := newGrid(10, 10, func(r, c int) bool { return r+c > 2 })
	for _, separator := range []string{"", " ", "  ", "\t", ", "} {
		for _, trailing := range []bool{false, true} {
			e := exercise{cases: [][]grid{{right}}}
			e.style = style{Dead: "0", Alive: "1", Separator: separator, Trailing: trailing, LineEnd: "\n"}
			none := []grid{newGrid(10, 10, func(int, int) bool { return false })}
			j := e.grade(t, func(int, []grid) []grid { return none })
			if !sameBoards(t, j.ObserveCase(0).Boards, none) {
				e.fail(t, 0, none, "not read as empty")
			}
		}
	}
}
