package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/template"

	"github.com/lifecheck/lifecheck/engine"
)

// scene is what a template sees while it is filled once. Its exported methods
// are the template's fields, and work only when they are asked.
type scene struct {
	c          *Case
	board      *engine.Board
	generation int64
	// heading says that the board is cut to the window. A program gets all of it.
	heading bool

	cells  []cell
	grid   [][]bool
	bounds *engine.Box

	out strings.Builder
	// made counts the bytes of text that functions have returned.
	made int
	// longest is the length of the longest of those texts.
	longest int
	steps   int
}

type cell struct{ Row, Column, Layer, Row0, Column0, Layer0 int }

func (c cell) String() string { return fmt.Sprintf("%d %d", c.Row, c.Column) }

// anyOutputFile is .Output where the student chooses the file's name.
const anyOutputFile = "output.txt"

// templateFault is a message that needs none of text/template's wrapping.
type templateFault string

func (e templateFault) Error() string { return string(e) }

var (
	errLongText  = templateFault(fmt.Sprintf("the template is past the limit of %d MiB of text; make it print less", maxTemplateOutput>>20))
	errManySteps = templateFault(fmt.Sprintf("the template is past the limit of %d steps; make its loops shorter, or use picture or repeat", maxTemplateSteps))
	errManyCells = templateFault(fmt.Sprintf("the board is past the limit of %d cells for a template; use program.input.format", maxTemplateCells))
)

func (t *Template) execute(s *scene) (string, error) {
	switch {
	case t == nil:
		return "", nil
	case t.parsed == nil:
		return t.text, nil
	}
	bound, err := t.parsed.Clone()
	if err == nil {
		err = bound.Funcs(s.functions()).Execute(sceneWriter{s}, s)
	}
	if err == nil {
		return s.out.String(), nil
	}
	e := explainTemplate(err)
	if limit, ok := errors.AsType[templateFault](err); ok {
		e = &lineError{message: string(limit)}
	}
	var p problems
	p.fail(t.from.inside(e.line, e.column), "%s", e.message)
	return "", p.err()
}

// sceneWriter takes a template's text, and counts each empty piece as a step.
type sceneWriter struct{ *scene }

func (w sceneWriter) Write(text []byte) (int, error) {
	if len(text) == 0 {
		// A step costs more once there is long text that a loop might compare.
		if w.steps += 1 + w.longest>>14; w.steps > maxTemplateSteps {
			return 0, errManySteps
		}
	}
	if w.out.Len()+len(text) > maxTemplateOutput {
		return 0, errLongText
	}
	return w.out.Write(text)
}

// functions also replaces those of Go's that make text, so that all of it counts.
func (s *scene) functions() template.FuncMap {
	counted := func(join func(...any) string) func(...any) (string, error) {
		return func(args ...any) (string, error) { return s.format(0, args, join) }
	}
	return template.FuncMap{
		"picture": s.picture, "repeat": s.repeat, "add": func(a, b int) int { return a + b },
		"print": counted(fmt.Sprint), "println": counted(fmt.Sprintln),
		"html": counted(template.HTMLEscaper), "js": counted(template.JSEscaper), "urlquery": counted(template.URLQueryEscaper),
		"printf": func(format string, args ...any) (string, error) {
			// Each verb may pad to a megabyte, or print the longest text again.
			if strings.Count(format, "%")*max(s.longest, 1<<20) > 4*maxTemplateOutput {
				return "", errLongText
			}
			return s.format(len(format), args, func(args ...any) string { return fmt.Sprintf(format, args...) })
		},
	}
}

// format joins numbers, text and cells. A whole list could be of any length.
func (s *scene) format(size int, args []any, join func(...any) string) (string, error) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case string:
			size += len(arg)
		case []cell, [][]bool, []bool, *scene:
			return "", templateFault("a list cannot be formatted whole; go through it with range")
		}
	}
	if size > maxTemplateOutput {
		return "", errLongText
	}
	text := join(args...)
	return text, s.spend(len(text))
}

func (s *scene) spend(bytes int) error {
	s.steps, s.longest = s.steps+bytes>>8, max(s.longest, bytes)
	if s.made += bytes; s.made > maxTemplateOutput {
		return errLongText
	}
	return nil
}

func (s *scene) repeat(n int, text string) (string, error) {
	n = min(max(n, 0), maxTemplateOutput+1)
	if err := s.spend(n * len(text)); err != nil {
		return "", err
	}
	return strings.Repeat(text, n), nil
}

// picture draws Grid, with a line break between rows and none at the end.
func (s *scene) picture(alive, dead string) (string, error) {
	grid, err := s.Grid()
	if err != nil {
		return "", err
	}
	if err := s.spend(len(grid) * (len(grid[0])*max(len(alive), len(dead), 1) + 1)); err != nil {
		return "", err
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

// frame is the part of the grid that Rows, Columns and Grid describe: all of a
// bounded one, and of an infinite one the window, else the box around the cells.
func (s *scene) frame() engine.Box {
	switch g := s.c.Automaton.Grid; {
	case !g.Infinite:
		return boxAt(engine.Point{}, g)
	case s.c.Output.Window != nil:
		return *s.c.Output.Window
	}
	if s.bounds == nil {
		box, _ := s.board.Bounds()
		s.bounds = &box
	}
	return *s.bounds
}

func (s *scene) Rows() int        { return sizeOf(s.frame()).Rows }
func (s *scene) Columns() int     { return sizeOf(s.frame()).Columns }
func (s *scene) Layers() int      { return max(s.c.Automaton.Grid.Layers, 1) }
func (s *scene) Generations() int { return int(s.c.Generations) }
func (s *scene) Generation() int  { return int(s.generation) }
func (s *scene) Edges() string    { return s.c.Automaton.Edges.String() }
func (s *scene) Rule() string     { return s.c.Automaton.RuleString() }

func (s *scene) Population() int {
	s.steps += int(area(s.board.Grid()) >> 14)
	return int(s.board.Population())
}

func (s *scene) Input() string {
	if s.c.Program == nil {
		return ""
	}
	return s.c.Program.InputFile
}

func (s *scene) Output() string {
	if p := s.c.Program; p != nil && p.WritesFile {
		return cmp.Or(p.OutputFile, anyOutputFile)
	}
	return ""
}

// Grid has the rows of each layer, one layer after another.
func (s *scene) Grid() ([][]bool, error) {
	if s.grid != nil {
		return s.grid, nil
	}
	box := s.frame()
	size := sizeOf(box)
	if float64(size.Rows)*float64(size.Columns)*float64(max(size.Layers, 1)) > maxTemplateCells {
		return nil, errManyCells
	}
	if !s.heading && s.board.PopulationIn(box) < s.board.Population() {
		return nil, templateFault("the seed has cells outside output.window, which this picture would lose; widen the window, or use .Cells")
	}
	s.steps += int(area(size) >> 4)
	for layer := range max(size.Layers, 1) {
		for row := range size.Rows {
			cells := make([]bool, size.Columns)
			for column := range cells {
				cells[column] = s.board.Get(engine.Point{Row: box.Min.Row + row, Column: box.Min.Column + column, Layer: layer}) == engine.Alive
			}
			s.grid = append(s.grid, cells)
		}
	}
	return s.grid, nil
}

func (s *scene) Cells() ([]cell, error) {
	if s.cells != nil {
		return s.cells, nil
	}
	if s.board.Population() > maxTemplateCells {
		return nil, errManyCells
	}
	seed := Seed{Board: s.board}
	if s.board == s.c.Seed.Board {
		seed = s.c.Seed
	}
	points := seed.Cells()
	s.steps += len(points) >> 4
	s.cells = make([]cell, len(points))
	for i, p := range points {
		s.cells[i] = cell{p.Row + 1, p.Column + 1, p.Layer + 1, p.Row, p.Column, p.Layer}
	}
	return s.cells, nil
}
