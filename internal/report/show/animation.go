package show

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/report/render"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

const (
	// maxTextCells is the most that is worth printing to a terminal as one board.
	maxTextCells = 1 << 20
	// maxWindowCells bounds the part of the infinite plane that is drawn.
	maxWindowCells = 1 << 26
	// lastFrameRest is how many times longer the last frame stays, so that the end of the loop can be seen.
	lastFrameRest = 5
)

// Animation is the last generation of a case, or all of them, seen through one window.
// A frame of an elementary automaton is the triangle of all its generations so far.
type Animation struct {
	key *answer.Key
	// every says that each generation has a frame.
	every bool
}

// Record runs a case. On the infinite plane, a case with no window gets the
// smallest that holds every frame.
func Record(ctx context.Context, c scenario.Case, every bool) (Animation, error) {
	c.Expect, c.Output.Header, c.Output.Title = nil, nil, nil
	c.Output.Show = scenario.ShowLast
	if every {
		c.Output.Show = scenario.ShowAll
	}
	if c.IsElementary() {
		c.Output.Show = scenario.ShowAll
	}
	key, err := answer.Compute(ctx, &c, false)
	if err != nil || len(key.Final.Pictures) > 0 {
		return Animation{key, every}, err
	}
	window := enclosingBox(key.Shown)
	rows, columns := window.Max.Row-window.Min.Row+1, window.Max.Column-window.Min.Column+1
	layers := window.Max.Layer - window.Min.Layer + 1
	if float64(rows)*float64(columns)*float64(layers) > maxWindowCells {
		return Animation{}, fmt.Errorf("generation %d has %d cells in %d rows and %d columns, "+
			"past the limit of %d cells for a picture; show a part with output.window in a scenario",
			key.Final.Generation, c.Automaton.Rule.Live(key.Final.Board).Population(),
			rows, columns, maxWindowCells)
	}
	c.Output.Window = &window
	key, err = answer.Compute(ctx, &c, false)
	return Animation{key, every}, err
}

// enclosingBox returns the smallest box that holds the cells of every frame, or one cell if all are empty.
func enclosingBox(frames []answer.Frame) engine.Box {
	var all engine.Box
	found := false
	for _, frame := range frames {
		box, ok := frame.Board.Bounds()
		if !ok {
			continue
		}
		if !found {
			all, found = box, true
		}
		all.Min.Row, all.Min.Column = min(all.Min.Row, box.Min.Row), min(all.Min.Column, box.Min.Column)
		all.Max.Row, all.Max.Column = max(all.Max.Row, box.Max.Row), max(all.Max.Column, box.Max.Column)
		all.Min.Layer, all.Max.Layer = min(all.Min.Layer, box.Min.Layer), max(all.Max.Layer, box.Max.Layer)
	}
	return all
}

// Len is the number of frames.
func (a Animation) Len() int {
	if !a.every {
		return 1
	}
	return len(a.key.Shown)
}

// drawn returns the generations that frame i is made of, with its own last.
func (a Animation) drawn(i int) []answer.Frame {
	shown := a.key.Shown[:len(a.key.Shown)-a.Len()+i+1]
	if a.key.Case.IsElementary() {
		return shown
	}
	return shown[len(shown)-1:]
}

// Text returns frame i in the case's own glyphs, under a line that says which it is.
func (a Animation) Text(i int) (string, error) {
	drawn, c := a.drawn(i), *a.key.Case
	frame := drawn[len(drawn)-1]
	g := frame.Pictures[0].Grid()
	g.Rows *= len(drawn)
	if g.Rows*g.Columns > maxTextCells {
		return "", fmt.Errorf("a board of %s is too large for a terminal; "+
			"write it with --output board.png or --output board.rle", g)
	}
	if a.Len() > 1 {
		c.Output.Stats = nil
	}
	text, err := (&answer.Key{Case: &c, Shown: drawn}).Text()
	population := c.Automaton.Rule.Live(frame.Board).Population()
	legend := ""
	if states := answer.NamedStates(&c); states != nil {
		legend = render.Legend(states) + "\n"
	}
	return fmt.Sprintf("Generation %d, population %d\n%s%s", frame.Generation, population, text, legend), err
}

// Crop fits a frame's text to a screen, and says so in its first line. A frame
// that scrolled or wrapped could not be drawn over the one before.
func Crop(text string, rows, columns int) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	// The cursor needs a row below the frame, and a column after each line.
	rows, columns = max(rows-1, 1), max(columns-1, 1)
	tooWide := func(line string) bool { return ansi.StringWidth(line) > columns }
	if len(lines) <= rows && !slices.ContainsFunc(lines, tooWide) {
		return text
	}
	lines = lines[:min(len(lines), rows)]
	lines[0] += " (cut to fit the window)"
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, columns, "")
	}
	return strings.Join(lines, "\n") + "\n"
}

// PNG draws the last frame. A scale of 0 suits a screen.
func (a Animation) PNG(scale int) ([]byte, error) {
	img, err := a.picture(a.Len()-1, scale)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = png.Encode(&out, img)
	return out.Bytes(), err
}

// GIF draws every frame, in a loop that rests on the last.
func (a Animation) GIF(scale int, delay time.Duration) ([]byte, error) {
	var movie gif.GIF
	for i := range a.Len() {
		img, err := a.picture(i, scale)
		if err != nil {
			return nil, err
		}
		if len(img.Pix)*a.Len() > render.MaxPixels {
			return nil, fmt.Errorf("the animation is past the limit of %d pixels; "+
				"use fewer generations or a smaller --scale", render.MaxPixels)
		}
		// Browsers slow down any delay under two hundredths of a second.
		hundredths := max(int(delay/(10*time.Millisecond)), 2)
		movie.Image, movie.Delay = append(movie.Image, img), append(movie.Delay, hundredths)
	}
	movie.Delay[a.Len()-1] *= lastFrameRest
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &movie)
	return out.Bytes(), err
}

func (a Animation) picture(i, scale int) (*image.Paletted, error) {
	var pictures []*engine.Board
	for _, frame := range a.drawn(i) {
		pictures = append(pictures, frame.Pictures...)
	}
	board, err := answer.Stack(pictures)
	if err == nil && a.key.Case.IsElementary() {
		// Every frame has room for the whole triangle.
		last := engine.Point{Row: len(a.key.Shown) - 1, Column: board.Grid().Columns - 1}
		board, err = board.Crop(engine.Box{Max: last})
	}
	if err != nil {
		return nil, err
	}
	if scale == 0 {
		scale = render.Scale(board.Grid())
	}
	if states := answer.NamedStates(a.key.Case); states != nil {
		return render.NamedImage(board, scale, states)
	}
	return render.Image(board, scale)
}
