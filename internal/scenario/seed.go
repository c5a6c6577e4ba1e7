package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
)

// Cells returns the live cells in the order that a program is given them: Order,
// or row by row.
func (s Seed) Cells() []engine.Point {
	if s.Order != nil {
		return slices.Clone(s.Order)
	}
	cells := make([]engine.Point, 0, s.Board.Population())
	for p, state := range s.Board.Cells() {
		if state == engine.Alive {
			cells = append(cells, p)
		}
	}
	return cells
}

// seedKinds are the keys of which a seed has exactly one.
var seedKinds = []string{"board", "cells", "file", "rle", "pattern", "shape", "random"}

// seedKey identifies a board that cases can share.
type seedKey struct {
	seed *value
	grid engine.Grid
}

// sown is a seed on a grid.
type sown struct {
	board *engine.Board
	order []engine.Point
	// file is set where the seed is one file, in its own place.
	file *reading
	// highest is the highest state that a pattern has put on the board.
	highest engine.State
}

func (l *loader) seed(d *draft) {
	v := d.keys.get("seed")
	if v == nil {
		return
	}
	id := seedKey{v, d.Automaton.Grid}
	s, done := l.seeds[id]
	if !done {
		s = l.sow(v, id.grid)
		l.seeds[id] = s
	}
	if s == nil {
		return
	}
	d.sown, d.Seed = s, Seed{Board: s.board, Order: s.order}
	if states := max(d.Automaton.Rule.States, 2); d.hasRule && int(s.highest) >= states {
		l.fail(v.at, "the seed has a cell in state %d, but the rule has only %d states; give a rule with more, or redraw the seed", s.highest, states)
	}
}

// sow returns nil after a mistake.
func (l *loader) sow(v *value, g engine.Grid) *sown {
	before := l.count
	s := &sown{board: l.newBoard(v.at, g)}
	if s.board == nil {
		return nil
	}
	parts := v.list()
	for i, part := range parts {
		if part.sound() && (i == 0 || l.spendCells(part.at, g)) {
			l.sowPart(s, part)
		}
	}
	if l.count > before || !v.sound() {
		return nil
	}
	if len(parts) > 1 {
		s.order, s.file = nil, nil
	}
	return s
}

func (l *loader) newBoard(at place, g engine.Grid) *engine.Board {
	if !l.spendCells(at, g) {
		return nil
	}
	b, err := engine.NewBoard(g)
	if err != nil {
		l.fail(at, "%v", err)
	}
	return b
}

func (l *loader) spendCells(at place, g engine.Grid) bool { return l.spend(at, area(g)) }

func (l *loader) spend(at place, cells int64) bool {
	if l.boardCells > maxBoardCells {
		l.count++
		return false
	}
	if l.boardCells += cells; l.boardCells > maxBoardCells {
		l.fail(at, "the scenario's boards are past the limit of %d cells together; use fewer or smaller ones, or several files", int64(maxBoardCells))
		return false
	}
	return true
}

// area is 0 for an infinite grid.
func area(g engine.Grid) int64 { return int64(g.Rows) * int64(g.Columns) * int64(max(g.Layers, 1)) }

// seedKind returns the one key that says what a seed is, having checked that its
// other keys go with it.
func (l *loader) seedKind(part *value) (kind field, ok bool) {
	for _, f := range part.fields {
		if !slices.Contains(seedKinds, f.name) {
			continue
		}
		if kind.value != nil {
			l.fail(f.at, "this seed has both %q and %q; to overlay them, make seed a list with an item for each", kind.name, f.name)
			return kind, false
		}
		kind = f
	}
	if kind.value == nil {
		l.fail(part.at, "this seed has no cells; give it one of: %s", strings.Join(seedKinds, ", "))
		return kind, false
	}
	before := l.count
	for _, f := range part.fields {
		if f.name == "format" && kind.name != "file" || f.name == "base" && kind.name != "file" && kind.name != "cells" || f.name == "at" && kind.name == "shape" {
			l.fail(f.at, "%q has no meaning for a seed given by %q; remove it", f.name, kind.name)
		}
	}
	return kind, l.count == before
}

func (l *loader) sowPart(s *sown, part *value) {
	kind, ok := l.seedKind(part)
	if !ok {
		return
	}
	g := s.board.Grid()
	var at *engine.Point
	if v := part.get("at"); v != nil {
		if at = new(point(v, 1)); !l.fits(v, g, *at, 1) {
			return
		}
	}
	switch v := kind.value; kind.name {
	case "cells":
		s.order = l.sowCells(s.board, v, part.get("base").integer(1), at)
	case "random":
		l.sowRandom(s.board, part, at)
	case "shape":
		if err := pattern.Draw(s.board, as(v, word(pattern.Shapes()...), "")); err != nil {
			l.fail(v.at, "%v", err)
		}
	default:
		r := l.read(part, g)
		if r == nil || g.Infinite && !l.spend(v.at, min(int64(r.Rows)*int64(r.Columns), int64(len(r.text))*64)) {
			return
		}
		var err error
		if s.order, err = r.Place(s.board, at); err != nil {
			l.failIn(r, err)
		}
		if s.highest = max(s.highest, r.Highest()); kind.name == "file" && at == nil {
			s.file = r
		}
	}
}

// fits reports whether a point, written as v from base, is on the grid.
func (l *loader) fits(v *value, g engine.Grid, p engine.Point, base int) bool {
	switch {
	case len(v.items) > 2 && g.Layers == 0:
		l.fail(v.at, "the %s grid has no layers; write [row, column]", g)
	case !g.Contains(p):
		name, index, size := "layer", p.Layer, g.Layers
		if p.Row < 0 || p.Row >= g.Rows {
			name, index, size = "row", p.Row, g.Rows
		} else if p.Column < 0 || p.Column >= g.Columns {
			name, index, size = "column", p.Column, g.Columns
		}
		l.fail(v.at, "%s %d is outside the %s grid; use %d to %d", name, index+base, g, base, size-1+base)
	default:
		return true
	}
	return false
}

func (l *loader) sowCells(b *engine.Board, v *value, base int, at *engine.Point) []engine.Point {
	l.caseValues += v.size
	shift := cmp.Or(at, &engine.Point{})
	order := make([]engine.Point, 0, len(v.items))
	seen := make(map[engine.Point]bool, len(v.items))
	for _, item := range v.items {
		p := point(item, base)
		p = engine.Point{Row: p.Row + shift.Row, Column: p.Column + shift.Column, Layer: p.Layer + shift.Layer}
		if !l.fits(item, b.Grid(), p, base) {
			continue
		}
		if err := b.Set(p, engine.Alive); err != nil {
			l.fail(item.at, "%v", err)
			break
		}
		if seen[p] {
			l.note("%s: this cell is listed more than once", item.at.position())
		}
		seen[p], order = true, append(order, p)
	}
	return order
}

func boxAt(corner engine.Point, size engine.Grid) engine.Box {
	return engine.Box{Min: corner, Max: engine.Point{
		Row: corner.Row + size.Rows - 1, Column: corner.Column + size.Columns - 1, Layer: corner.Layer + max(size.Layers, 1) - 1,
	}}
}

// sizeOf is the grid that a box fills. One layer is flat.
func sizeOf(box engine.Box) engine.Grid {
	g := engine.Grid{Rows: box.Max.Row - box.Min.Row + 1, Columns: box.Max.Column - box.Min.Column + 1}
	if box.Max.Layer > box.Min.Layer {
		g.Layers = box.Max.Layer - box.Min.Layer + 1
	}
	return g
}
