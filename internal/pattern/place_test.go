package pattern

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lifecheck/lifecheck/engine"
)

func TestPlace(t *testing.T) {
	type cells = []engine.Point
	at := func(row, column int) engine.Point { return engine.Point{Row: row, Column: column} }
	for _, c := range []struct {
		why, text string
		grid      engine.Grid
		at        *engine.Point
		want      cells
	}{
		{"RLE is centred as in Golly", "obo!", grid(20, 20), nil, cells{at(10, 9), at(10, 11)}},
		{"on an odd grid too", "o$bo!", grid(5, 5), nil, cells{at(1, 1), at(2, 2)}},
		{"by its header's box", "x = 6, y = 4\no!", grid(10, 10), nil, cells{at(3, 2)}},
		{"the plane has no centre", "bo$o!", plane, nil, cells{at(0, 1), at(1, 0)}},
		{"Pos is kept", "#CXRLE Pos=-70,3\nx = 2, y = 1\nbo!", plane, nil, cells{at(3, -69)}},
		{"at wins over Pos", "#CXRLE Pos=-70,3\nx = 2, y = 1\nbo!", grid(4, 4), new(at(1, 1)), cells{at(1, 2)}},
		{"counted $ leaves rows blank", "o3$o!", plane, nil, cells{at(0, 0), at(3, 0)}},
		{"so do bare ones, under a tight header", "x=111, y=129\no$$$110bo!", plane, nil, cells{at(0, 0), at(3, 110)}},
		{"far apart", "o900000000$900000000bo!", plane, nil, cells{at(0, 0), at(900000000, 900000000)}},
		{"Life 1.06 is not re-centred", "#Life 1.06\n100 -7\n101 -7\n", plane, nil, cells{at(-7, 100), at(-7, 101)}},
		{"at takes its corner", "#Life 1.06\n100 -7\n101 -6\n", grid(4, 4), new(at(0, 1)), cells{at(0, 1), at(1, 2)}},
		{"a bare #P is the origin", "#Life 1.05\n#P\n.*\n", plane, nil, cells{at(0, 1)}},
		{"at moves a list's first row and column", "2 3\n", grid(9, 9), new(at(4, 4)), cells{at(5, 6)}},
		{"the plane takes any pair", "0 -4\n", plane, nil, cells{at(-1, -5)}},
		{"at chooses a layer", ".*\n", engine.Grid{Rows: 2, Columns: 2, Layers: 5}, &engine.Point{Layer: 3},
			cells{{Column: 1, Layer: 3}}},
	} {
		t.Run(c.why, func(t *testing.T) {
			_, b, err := load(c.text, Options{Grid: c.grid}, c.at)
			must(t, err)
			if diff := cmp.Diff(c.want, cellsOf(b)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestPlaceOverlaysAndKeepsAListsOrder(t *testing.T) {
	_, b, err := load("*.*\n", Options{Grid: grid(2, 3)}, nil)
	must(t, err)
	p, err := Read([]byte("2 3\n1 2\n2 3\n"), Options{Format: Pairs})
	must(t, err)
	order, err := p.Place(b, nil)
	must(t, err)
	if diff := cmp.Diff([]engine.Point{{Row: 1, Column: 2}, {Column: 1}, {Row: 1, Column: 2}}, order); diff != "" ||
		show(b) != "***/..*" {
		t.Errorf("got %s\n%s", show(b), diff)
	}
}

func TestMovedOutside(t *testing.T) {
	_, _, err := load("3o!", Options{Grid: grid(4, 4)}, &engine.Point{Column: 2})
	wantError(t, err, 0, "column 5 is outside the 4x4 grid once the pattern is moved")
	_, _, err = load("3o!", Options{Grid: plane}, &engine.Point{Layer: 1})
	wantError(t, err, 0, "layer 2 is outside")
}
