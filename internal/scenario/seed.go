package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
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

// goesWith lists, for each other key of a seed, the kinds that it has a meaning for.
var goesWith = map[string][]string{
	"format": {"file"},
	"base":   {"file", "cells"},
	"at":     {"board", "cells", "file", "rle", "pattern", "random"},
}

// seedKey identifies a board that cases can share.
type seedKey struct {
	seed *yamlform.Value
	grid engine.Grid
	// states is Case.stateKey.
	states string
}

// builtSeed is a seed on a grid.
type builtSeed struct {
	board *engine.Board
	order []engine.Point
	// file is set where the seed is one file, in its own place.
	file *seedPattern
	// highest is the highest state that a pattern has put on the board.
	highest engine.State
	// table and glyphs are set under a rule of named states.
	table  *engine.Table
	glyphs string
	// hasTree says that a part is a macrocell file, which may hold more cells than can be listed.
	hasTree bool
}

// maxTreeInputCells is the most that a list of pairs holds. Grading lists the cells of a start.
const maxTreeInputCells = 1 << 21

// treeCellsPerByte counts a macrocell file by its memory: a line of 16 bytes can make a tile of 64 by 64.
const treeCellsPerByte = 256

func (l *loader) seed(d *caseDraft) {
	v := d.keys.Get("seed")
	if v == nil {
		return
	}
	id := seedKey{v, d.Automaton.Grid, d.stateKey()}
	s, done := l.seeds[id]
	if !done {
		s = l.buildSeed(v, d.Case)
		l.seeds[id] = s
	}
	if s == nil {
		return
	}
	d.built, d.Seed = s, Seed{Board: s.board, Order: s.order}
	isForPrograms := d.keys.Get("program").IsMap()
	if s.hasTree && isForPrograms && s.board.Population() > maxTreeInputCells {
		l.Fail(v.At, "the seed has %d live cells, and a macrocell seed for programs may have %d; "+
			"use a smaller pattern, or remove \"program\"", s.board.Population(), maxTreeInputCells)
	}
	if states := max(d.Automaton.Rule.States, 2); d.hasRule && int(s.highest) >= states {
		l.Fail(v.At, "the seed has a cell in state %d, but the rule has only %d states; "+
			"give a rule with more, or redraw the seed", s.highest, states)
	}
}

// buildSeed returns nil after a mistake.
func (l *loader) buildSeed(v *yamlform.Value, c *Case) *builtSeed {
	before, g := l.Count, c.Automaton.Grid
	s := &builtSeed{board: l.newBoard(v.At, g), table: c.Automaton.Rule.Table, glyphs: c.StateGlyphs()}
	if s.board == nil {
		return nil
	}
	parts := v.List()
	for i, part := range parts {
		if part.Valid() && (i == 0 || l.countGrid(part.At, g)) {
			l.addSeedPart(s, part)
		}
	}
	if l.Count > before || !v.Valid() {
		return nil
	}
	if len(parts) > 1 {
		s.order, s.file = nil, nil
	}
	return s
}

func (l *loader) newBoard(at yamlform.Place, g engine.Grid) *engine.Board {
	if !l.countGrid(at, g) {
		return nil
	}
	b, err := engine.NewBoard(g)
	if err != nil {
		l.Fail(at, "%v", err)
	}
	return b
}

func (l *loader) countGrid(at yamlform.Place, g engine.Grid) bool { return l.countCells(at, area(g)) }

func (l *loader) countCells(at yamlform.Place, cells int64) bool {
	if l.boardCells > maxBoardCells {
		l.Count++
		return false
	}
	l.boardCells += cells
	if l.boardCells > maxBoardCells {
		l.Fail(at, "the scenario's boards are past the limit of %d cells together; "+
			"use fewer or smaller ones, or several files", int64(maxBoardCells))
		return false
	}
	return true
}

// area is 0 for an infinite grid.
func area(g engine.Grid) int64 { return int64(g.Rows) * int64(g.Columns) * int64(max(g.Layers, 1)) }

// seedKind returns the one key that says what a seed is, having checked that its
// other keys go with it.
func (l *loader) seedKind(part *yamlform.Value) (kind yamlform.Field, ok bool) {
	for _, f := range part.Fields {
		if !slices.Contains(seedKinds, f.Name) {
			continue
		}
		if kind.Value != nil {
			l.Fail(f.At, "this seed has both %q and %q; to overlay them, make seed a list with an item for each",
				kind.Name, f.Name)
			return kind, false
		}
		kind = f
	}
	if kind.Value == nil {
		l.Fail(part.At, "this seed has no cells; give it one of: %s", strings.Join(seedKinds, ", "))
		return kind, false
	}
	before := l.Count
	for _, f := range part.Fields {
		if kinds, limited := goesWith[f.Name]; limited && !slices.Contains(kinds, kind.Name) {
			l.Fail(f.At, "%q has no meaning for a seed given by %q; remove it", f.Name, kind.Name)
		}
	}
	return kind, l.Count == before
}

func (l *loader) addSeedPart(s *builtSeed, part *yamlform.Value) {
	if part.Get("state") != nil {
		l.addPartInState(s, part)
		return
	}
	kind, ok := l.seedKind(part)
	if !ok {
		return
	}
	g := s.board.Grid()
	var at *engine.Point
	if v := part.Get("at"); v != nil {
		at = new(point(v, 1))
		if !l.fits(v, g, *at, 1) {
			return
		}
	}
	switch v := kind.Value; kind.Name {
	case "cells":
		s.order = l.addCells(s.board, v, part.Get("base").Integer(1), at)
	case "random":
		l.addRandom(s.board, part, at)
	case "shape":
		if err := pattern.Draw(s.board, yamlform.As(v, yamlform.Word(pattern.Shapes()...), "")); err != nil {
			l.Fail(v.At, "%v", err)
		}
	default:
		r := l.read(part, g, s.glyphs)
		if r == nil {
			return
		}
		// A sparse pattern fills far less than its box, so a byte of its text counts for at most 64 cells.
		cells := int64(min(float64(r.Rows)*float64(r.Columns), float64(len(r.text))*64))
		if r.Format == pattern.Macrocell {
			s.hasTree, cells = true, int64(len(r.text))*treeCellsPerByte
		}
		if g.Infinite && !l.countCells(v.At, cells) {
			return
		}
		var err error
		if s.order, err = r.Place(s.board, at); err != nil {
			l.failIn(r, err)
		}
		s.highest = max(s.highest, r.Highest())
		if kind.Name == "file" && at == nil {
			s.file = r
		}
	}
}

// fits reports whether a point, written as v from base, is on the grid.
func (l *loader) fits(v *yamlform.Value, g engine.Grid, p engine.Point, base int) bool {
	switch {
	case len(v.Items) > 2 && g.Layers == 0:
		l.Fail(v.At, "the %s grid has no layers; write [row, column]", g)
	case !g.Contains(p):
		name, index, size := "layer", p.Layer, g.Layers
		if p.Row < 0 || p.Row >= g.Rows {
			name, index, size = "row", p.Row, g.Rows
		} else if p.Column < 0 || p.Column >= g.Columns {
			name, index, size = "column", p.Column, g.Columns
		}
		l.Fail(v.At, "%s %d is outside the %s grid; use %d to %d", name, index+base, g, base, size-1+base)
	default:
		return true
	}
	return false
}

func (l *loader) addCells(b *engine.Board, v *yamlform.Value, base int, at *engine.Point) []engine.Point {
	l.caseValues += v.Size
	shift := cmp.Or(at, &engine.Point{})
	order := make([]engine.Point, 0, len(v.Items))
	seen := make(map[engine.Point]bool, len(v.Items))
	for _, item := range v.Items {
		p := point(item, base)
		p = engine.Point{Row: p.Row + shift.Row, Column: p.Column + shift.Column, Layer: p.Layer + shift.Layer}
		if !l.fits(item, b.Grid(), p, base) {
			continue
		}
		if err := b.Set(p, engine.Alive); err != nil {
			l.Fail(item.At, "%v", err)
			break
		}
		if seen[p] {
			l.note("%s: this cell is listed more than once", item.At.Position())
		}
		seen[p], order = true, append(order, p)
	}
	return order
}

func boxAt(corner engine.Point, size engine.Grid) engine.Box {
	return engine.Box{Min: corner, Max: engine.Point{
		Row: corner.Row + size.Rows - 1, Column: corner.Column + size.Columns - 1,
		Layer: corner.Layer + max(size.Layers, 1) - 1,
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
