package html

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/result"
)

// noBoard is the number of a board that is absent or cannot be drawn.
const noBoard = -1

// Gallery holds the boards of one page, each once however many students printed
// it. A board gets in only by being shown.
type Gallery struct {
	// Boards are packed for page/boards.js.
	Boards  []string
	numbers map[string]int
}

// NewGallery returns an empty gallery.
func NewGallery() *Gallery { return &Gallery{Boards: []string{}, numbers: map[string]int{}} }

// add returns a board's number.
func (g *Gallery) add(b *result.Board) int {
	if b == nil {
		return noBoard
	}
	number, known := g.numbers[b.RLE]
	if !known {
		number = noBoard
		if board := render.Decode(b); board != nil {
			number, g.Boards = len(g.Boards), append(g.Boards, pack(board))
		}
		g.numbers[b.RLE] = number
	}
	return number
}

// pack returns "ROWS COLUMNS BITS BASE64": the cells row by row, lowest bit
// first, in 1 bit each, or in 8 where there are more than two states.
func pack(b *engine.Board) string {
	grid := b.Grid()
	bits := 1
	for _, state := range b.Cells() {
		if state > engine.Alive {
			bits = 8
			break
		}
	}
	data := make([]byte, (grid.Rows*grid.Columns*bits+7)/8)
	for p, state := range b.Cells() {
		offset := (p.Row*grid.Columns + p.Column) * bits
		data[offset/8] |= byte(state) << (offset % 8)
	}
	return fmt.Sprintf("%d %d %d %s", grid.Rows, grid.Columns, bits, base64.StdEncoding.EncodeToString(data))
}

// viewer is two series of boards, side by side under a slider.
type viewer struct {
	Left, Right string
	// Frames is "GENERATION:LEFT:RIGHT" for each generation, with boards by number.
	Frames string
	// Text stands in where the script does not run.
	Text string
	// States has each named state's glyph and then its name, a line each.
	States string
	// Triangle says that the boards are rows, to be drawn one below another.
	Triangle bool
}

// viewer returns nil where there is no board to show.
func (g *Gallery) viewer(
	c result.Case, leftTitle string, left []result.Board, rightTitle string, right []result.Board,
) *viewer {
	var generations []int64
	for _, b := range slices.Concat(left, right) {
		generations = append(generations, b.Generation)
	}
	slices.Sort(generations)
	var frames []string
	for _, generation := range slices.Compact(generations) {
		expected, actual := result.BoardAt(left, generation), result.BoardAt(right, generation)
		// Of two boards printed for one generation, the wrong one is of interest.
		if i := slices.IndexFunc(right, func(b result.Board) bool {
			return expected != nil && b.Generation == generation && b.RLE != expected.RLE
		}); i >= 0 {
			actual = &right[i]
		}
		if l, r := g.add(expected), g.add(actual); l != noBoard || r != noBoard {
			frames = append(frames, fmt.Sprintf("%d:%d:%d", generation, l, r))
		}
	}
	if frames == nil {
		return nil
	}
	var states []string
	for _, state := range c.States {
		states = append(states, state.Glyph+state.Name)
	}
	return &viewer{
		Left: leftTitle, Right: rightTitle, Frames: strings.Join(frames, " "),
		States: strings.Join(states, "\n"), Triangle: c.Elementary && len(frames) > 1,
	}
}

type exampleView struct {
	*result.Example
	// Boards has the numbers of the start, the expected and the actual board.
	Boards string
	Text   string
}

func (g *Gallery) example(e *result.Example, withText bool) *exampleView {
	start, expected := g.add(&e.Start), g.add(&e.Expected)
	if start == noBoard || expected == noBoard {
		return nil
	}
	v := &exampleView{Example: e, Boards: fmt.Sprintf("%d %d %d", start, expected, g.add(e.Actual))}
	if withText {
		v.Text = render.SmallestExample(e)
	}
	return v
}
