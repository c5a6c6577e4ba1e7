package template

import (
	"fmt"
	"strings"
	gotemplate "text/template"

	"github.com/lifecheck/lifecheck/engine"
)

// Data is what a template is filled from.
type Data struct {
	Automaton engine.Automaton
	// Generations is the length of the run, and Generation the number of Board.
	Generations, Generation int64
	Board                   *engine.Board
	// Glyphs has the text of each state.
	Glyphs []string
	// Cells lists the board's live cells in the order to give them in.
	Cells func() []engine.Point
	// Window is the part of an infinite grid to describe, or nil for the box around the cells.
	Window *engine.Box
	// MayCrop lets a picture leave out the cells beyond the window. A heading may; a program's input may not.
	MayCrop               bool
	InputFile, OutputFile string
}

// templateData is the dot while a template is filled once. Its exported methods are the
// template's fields, so that only those that are asked for are worked out.
type templateData struct {
	data Data
	// These are kept, since a loop may ask for them again and again.
	cells     []cell
	grid      [][]bool
	bounds    *engine.Box
	liveCells *engine.Board
}

type cell struct {
	Row, Column, Layer, Row0, Column0, Layer0 int
	// State counts from the background, which is 0.
	State int
	Glyph string
}

func (c cell) String() string { return fmt.Sprintf("%d %d", c.Row, c.Column) }

var (
	cellFields = []string{"Row", "Column", "Layer", "Row0", "Column0", "Layer0", "State", "Glyph"}
	allFields  = append([]string{
		"Rows", "Columns", "Layers", "Generations", "Edges", "Rule", "Input", "Output", "Grid", "Cells",
		"Generation", "Population", "Picture",
	}, cellFields...)
)

// dotAsText is what {{.}} prints. No scenario can hold a NUL by accident, so the writer knows it for a mistake.
const dotAsText = "\x00dot"

func (d *templateData) String() string { return dotAsText }

func (d *templateData) Rows() int        { return d.frame().Max.Row - d.frame().Min.Row + 1 }
func (d *templateData) Columns() int     { return d.frame().Max.Column - d.frame().Min.Column + 1 }
func (d *templateData) Layers() int      { return d.frame().Max.Layer - d.frame().Min.Layer + 1 }
func (d *templateData) Generations() int { return int(d.data.Generations) }
func (d *templateData) Generation() int  { return int(d.data.Generation) }
func (d *templateData) Population() int  { return int(d.live().Population()) }
func (d *templateData) Edges() string    { return d.data.Automaton.Edges.String() }
func (d *templateData) Rule() string     { return d.data.Automaton.RuleString() }
func (d *templateData) Input() string    { return d.data.InputFile }
func (d *templateData) Output() string   { return d.data.OutputFile }

// live has the cells that count as the population.
func (d *templateData) live() *engine.Board {
	if d.liveCells == nil {
		d.liveCells = d.data.Automaton.Rule.Live(d.data.Board)
	}
	return d.liveCells
}

// Picture draws the cells of Grid in the case's glyphs, with a line break between rows and none at the end.
func (d *templateData) Picture() (string, error) {
	grid, err := d.Grid()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	corner, rows, columns := d.frame().Min, d.Rows(), d.Columns()
	for line := range grid {
		if line > 0 {
			text.WriteByte('\n')
		}
		for column := 0; column < columns && text.Len() <= MaxOutput; column++ {
			p := engine.Point{Row: corner.Row + line%rows, Column: corner.Column + column, Layer: line / rows}
			text.WriteString(d.data.Glyphs[d.data.Board.Get(p)])
		}
	}
	return limited(text.String())
}

// frame is the part of the grid that Rows, Columns and Grid describe: all of a
// bounded one, and of an infinite one the window, else the box around the cells.
func (d *templateData) frame() engine.Box {
	switch g := d.data.Automaton.Grid; {
	case !g.Infinite:
		return engine.Box{Max: engine.Point{Row: g.Rows - 1, Column: g.Columns - 1, Layer: max(g.Layers, 1) - 1}}
	case d.data.Window != nil:
		return *d.data.Window
	}
	if d.bounds == nil {
		box, _ := d.data.Board.Bounds() // An empty board gives one dead cell.
		d.bounds = &box
	}
	return *d.bounds
}

// Grid has the rows of each layer, one layer after another.
func (d *templateData) Grid() ([][]bool, error) {
	board, box := d.live(), d.frame()
	switch {
	case d.grid != nil:
		return d.grid, nil
	case float64(d.Rows())*float64(d.Columns())*float64(d.Layers()) > MaxCells:
		return nil, errManyCells
	case !d.data.MayCrop && board.PopulationIn(box) < board.Population():
		return nil, errCropped
	}
	for layer := range d.Layers() {
		for row := range d.Rows() {
			cells := make([]bool, d.Columns())
			for column := range cells {
				p := engine.Point{Row: box.Min.Row + row, Column: box.Min.Column + column, Layer: box.Min.Layer + layer}
				cells[column] = board.Get(p) == engine.Alive
			}
			d.grid = append(d.grid, cells)
		}
	}
	return d.grid, nil
}

func (d *templateData) Cells() ([]cell, error) {
	if d.cells != nil {
		return d.cells, nil
	}
	if d.Population() > MaxCells {
		return nil, errManyCells
	}
	for _, p := range d.data.Cells() {
		state := int(d.data.Board.Get(p))
		d.cells = append(d.cells,
			cell{p.Row + 1, p.Column + 1, p.Layer + 1, p.Row, p.Column, p.Layer, state, d.data.Glyphs[state]})
	}
	return d.cells, nil
}

// functions also replaces Go's print functions, since text that is built up in a variable never reaches the writer.
func (d *templateData) functions() gotemplate.FuncMap {
	return gotemplate.FuncMap{
		"picture": d.picture,
		"repeat":  repeat,
		"add":     func(a, b int) int { return a + b },
		"print":   func(args ...any) (string, error) { return limited(fmt.Sprint(args...)) },
		"println": func(args ...any) (string, error) { return limited(fmt.Sprintln(args...)) },
		"printf":  func(format string, args ...any) (string, error) { return limited(fmt.Sprintf(format, args...)) },
	}
}

func limited(text string) (string, error) {
	if len(text) > MaxOutput {
		return "", errLongText
	}
	return text, nil
}

func repeat(n int, text string) (string, error) {
	if n > MaxOutput/max(len(text), 1) {
		return "", errLongText
	}
	return strings.Repeat(text, max(n, 0)), nil
}

// picture draws Grid, with a line break between rows and none at the end.
func (d *templateData) picture(alive, dead string) (string, error) {
	grid, err := d.Grid()
	if err != nil {
		return "", err
	}
	if len(grid)*d.Columns()*max(len(alive), len(dead)) > MaxOutput {
		return "", errLongText
	}
	var text strings.Builder
	for i, row := range grid {
		if i > 0 {
			text.WriteByte('\n')
		}
		for _, live := range row {
			if live {
				text.WriteString(alive)
			} else {
				text.WriteString(dead)
			}
		}
	}
	return text.String(), nil
}
