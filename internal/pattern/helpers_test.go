package pattern

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/engine"
)

func TestMain(m *testing.M) {
	// Property tests try the same cases on every run, unless a flag says otherwise.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.nofailfile", "true") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

var plane = engine.Grid{Infinite: true}

func grid(rows, columns int) engine.Grid { return engine.Grid{Rows: rows, Columns: columns} }

type fataler interface {
	Helper()
	Fatal(args ...any)
}

func must(t fataler, err error) {
	if err != nil {
		t.Helper()
		t.Fatal(err)
	}
}

func newBoard(t fataler, g engine.Grid) *engine.Board {
	t.Helper()
	b, err := engine.NewBoard(g)
	must(t, err)
	return b
}

// load reads text and places it on a new board of o.Grid.
func load(text string, o Options, at *engine.Point) (*Pattern, *engine.Board, error) {
	p, err := Read([]byte(text), o)
	if err != nil {
		return nil, nil, err
	}
	b, err := engine.NewBoard(o.Grid)
	if err == nil {
		_, err = p.Place(b, at)
	}
	return p, b, err
}

// show draws a bounded board with / between rows and // between layers.
func show(b *engine.Board) string {
	g := b.Grid()
	var layers []string
	for layer := range max(g.Layers, 1) {
		rows := make([]string, g.Rows)
		for row := range rows {
			for column := range g.Columns {
				rows[row] += string(".*23456789"[b.Get(engine.Point{Row: row, Column: column, Layer: layer})])
			}
		}
		layers = append(layers, strings.Join(rows, "/"))
	}
	return strings.Join(layers, "//")
}

func cellsOf(b *engine.Board) []engine.Point {
	var cells []engine.Point
	for cell := range b.Cells() {
		cells = append(cells, cell)
	}
	return cells
}

// wantError checks that err is an *Error on that line which says those words.
func wantError(t *testing.T, err error, line int, words string) {
	t.Helper()
	var e *Error
	if !errors.As(err, &e) || e.Line != line || !strings.Contains(e.Message, words) {
		t.Errorf("got %v, want an error on line %d with %q", err, line, words)
	}
}
