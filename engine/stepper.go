package engine

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/engine/internal/general"
	"github.com/lifecheck/lifecheck/engine/internal/kernel"
	"github.com/lifecheck/lifecheck/engine/internal/quad"
	"github.com/lifecheck/lifecheck/engine/internal/raster"
	"github.com/lifecheck/lifecheck/engine/internal/sparse"
	"github.com/lifecheck/lifecheck/engine/internal/table"
)

// A stepper holds a board in the form that suits one method of stepping.
type stepper interface {
	// step advances by at least one generation and at most n, and returns how
	// many. After an error it has not advanced.
	step(ctx context.Context, n int64) (int64, error)
	// cost is the work of one generation.
	cost() int64
	population() int64
	// board returns a copy of the cells.
	board() *Board
}

// A machine is an automaton made ready for stepping. It does not change.
type machine struct {
	grid   Grid
	edges  Edges
	update Update
	reach  int
	// neighbours are kept only for open space.
	neighbours []Point
	// elementary is the number of an elementary rule, or nil.
	elementary *int
	// fertile says that an empty board need not stay empty.
	fertile bool
	// fast is set if the kernels can run the rule, table if it is a table, and else plain.
	fast  *kernel.Rule
	table *table.Rule
	plain general.Rule
	// tableWork is the table's work for one cell.
	tableWork int64
}

func newMachine(a Automaton) *machine {
	m := &machine{
		grid: a.Grid, edges: a.Edges, update: a.Update, reach: a.Neighbourhood.reach(),
		fertile: a.Edges == EdgesAlive || a.Rule.bornOfNothing(),
	}
	neighbours := a.Neighbours()
	if a.Neighbourhood.Shape == Elementary {
		m.elementary = new(a.Rule.wolframNumber())
	}
	if a.Grid.isSpace() {
		m.neighbours = neighbours
	}
	if t := a.Rule.Table; t != nil {
		m.table, m.tableWork = t.compile(neighbours)
		m.fertile = m.fertile || t.fillsSpace(len(neighbours))
		return m
	}
	if a.bitSliced() {
		m.fast = kernel.NewRule(a.Rule.Born, a.Rule.Survives, func(row, column int) bool {
			return slices.Contains(neighbours, Point{Row: row, Column: column})
		})
		return m
	}
	lookup := func(counts []int) []bool {
		in := make([]bool, len(neighbours)+1)
		for _, n := range counts {
			in[n] = true
		}
		return in
	}
	born, survives := lookup(a.Rule.Born), lookup(a.Rule.Survives)
	m.plain = general.Rule{Runs: runs(neighbours), Born: born, Survives: survives, States: a.Rule.states()}
	return m
}

// runs joins neighbours, in reading order, that lie side by side.
func runs(neighbours []Point) []general.Run {
	var all []general.Run
	for i, p := range neighbours {
		if i > 0 && p.minus(neighbours[i-1]) == (Point{Column: 1}) {
			all[len(all)-1].Last++
		} else {
			all = append(all, general.Run{Layer: p.Layer, Row: p.Row, First: p.Column, Last: p.Column})
		}
	}
	return all
}

// load returns a stepper with the cells of a board, whose grid may be a part of
// the machine's or have a margin around it.
func (m *machine) load(b *Board) (stepper, error) {
	g := b.grid
	switch {
	case g.isSpace():
		return &spaceStepper{m, b.space}, nil
	case g.Infinite && m.elementary != nil:
		return newLineStepper(*m.elementary, b), nil
	case g.Infinite:
		return m.loadPlane(b.plane)
	case m.edges == EdgesFrame:
		return m.loadFramed(b)
	case m.fast != nil:
		return fieldStepper{kernel.NewField(m.fast, m.edges.raster(), b.cells), g}, nil
	}
	plain := m.sweeper(g)
	s := &generalStepper{now: b.Clone(), next: raster.New(b.cells.Rows, g.Columns), method: plain.Step}
	s.work = m.plainCost(b.cells.Rows, g.Columns)
	if m.update == InPlace {
		s.method, s.work = plain.StepInPlace, s.work*int64(1+m.reach)
	}
	return s, nil
}

// A sweeper steps a bounded grid cell by cell.
type sweeper interface {
	Step(ctx context.Context, dst, src *raster.Raster) error
	StepInPlace(ctx context.Context, dst, src *raster.Raster) error
}

func (m *machine) sweeper(g Grid) sweeper {
	if m.table != nil {
		return table.New(m.table, m.edges.raster(), g.depth(), g.Rows, g.Columns)
	}
	return general.New(m.plain, m.edges.raster(), g.depth(), g.Rows, g.Columns)
}

// plainCost is the work of the sweeper on a rectangle.
func (m *machine) plainCost(rows, columns int) int64 {
	if m.table != nil {
		return int64(rows) * int64(columns) * m.tableWork
	}
	return int64(rows) * int64(columns+8) * (cellWork + runWork*int64(len(m.plain.Runs)))
}

// stateTileBytes is the size of a tile whose cells have more than two states: a bit and a byte for each.
const stateTileBytes = quad.TileSize * quad.TileSize * 9 / 8

func (m *machine) loadPlane(p *quad.Plane) (stepper, error) {
	const side = quad.TileSize
	var s planeStepper
	var method sparse.Method
	tileBytes := side * side / 8
	switch {
	case m.fast != nil:
		method, s.tileWork = sparse.BitSliced(m.fast), tileWork
	case m.table != nil:
		method, s.tileWork = sparse.Table(m.table, m.reach), m.plainCost(side, side)
	default:
		// Each tile brings those within reach of it into play.
		method, s.tileWork = sparse.General(m.plain, m.reach), m.plainCost(side+2*m.reach, side+2*m.reach)
	}
	if m.plain.States > 2 || m.table != nil {
		tileBytes = stateTileBytes
	}
	var err error
	s.tiles, err = sparse.New(method, p, maxPlaneBytes/tileBytes)
	return s, err
}

// A fieldStepper runs the kernels on a bounded grid.
type fieldStepper struct {
	field *kernel.Field
	grid  Grid
}

func (s fieldStepper) step(_ context.Context, n int64) (int64, error) {
	// The kernels cannot be interrupted, so they run for a moment at a time.
	n = min(n, max(momentWork/s.cost()&^15, 16))
	s.field.Step(int(n))
	return n, nil
}

func (s fieldStepper) cost() int64       { return int64(s.grid.Rows+8) * int64(s.grid.Columns+512) }
func (s fieldStepper) population() int64 { return s.field.Population() }
func (s fieldStepper) board() *Board     { return &Board{grid: s.grid, cells: s.field.Raster()} }

// A generalStepper runs any automaton on a bounded grid.
type generalStepper struct {
	now    *Board
	next   *raster.Raster
	method func(ctx context.Context, dst, src *raster.Raster) error
	work   int64
}

func (s *generalStepper) step(ctx context.Context, _ int64) (int64, error) {
	if err := s.method(ctx, s.next, s.now.cells); err != nil {
		return 0, err
	}
	s.now.cells, s.next = s.next, s.now.cells
	return 1, nil
}

func (s *generalStepper) cost() int64       { return s.work }
func (s *generalStepper) population() int64 { return s.now.Population() }
func (s *generalStepper) board() *Board     { return s.now.Clone() }

// A planeStepper runs any automaton on the infinite plane.
type planeStepper struct {
	tiles    *sparse.Stepper
	tileWork int64
}

func (s planeStepper) step(ctx context.Context, _ int64) (int64, error) {
	if err := s.tiles.Step(ctx); err != nil {
		return 0, err
	}
	return 1, nil
}

func (s planeStepper) cost() int64       { return int64(s.tiles.Tiles()+1) * s.tileWork }
func (s planeStepper) population() int64 { return s.tiles.Population() }
func (s planeStepper) board() *Board     { return planeBoard(s.tiles.Plane()) }
