package plan

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// RNG is a stream of numbers that is the same on every machine.
type RNG uint64

// Below returns a number from 0 to n-1.
func (rng *RNG) Below(n int) int {
	*rng++
	return int(model.Mix(uint64(*rng)) % uint64(n))
}

func (rng *RNG) Shuffle(cells []engine.Point) []engine.Point {
	for i := len(cells) - 1; i > 0; i-- {
		j := rng.Below(i + 1)
		cells[i], cells[j] = cells[j], cells[i]
	}
	return cells
}

// Style is a kind of start. Between them the styles have few cells and many,
// every count of neighbours, and life along every edge and in every corner.
type Style uint8

const (
	Islands Style = iota
	Light
	Medium
	Dense
	Rim
	Patches
	StyleCount
)

// Draw returns a start of this style, row by row. It has at least one cell.
func (s Style) Draw(p *model.Program, rng *RNG) []engine.Point {
	var percent func(engine.Point) int
	even := func(least, spread int) {
		n := least + rng.Below(spread)
		percent = func(engine.Point) int { return n }
	}
	switch s {
	case Islands:
		var boxes []engine.Point
		for range 3 + p.Rows*p.Columns/100 {
			boxes = append(boxes, engine.Point{Row: rng.place(p.Rows, 4), Column: rng.place(p.Columns, 4)})
		}
		land := p.NewBits()
		for _, box := range boxes {
			for k, word := range p.BitsOf(Square(box, 4)) {
				land[k] |= word
			}
		}
		percent = func(c engine.Point) int {
			i := c.Row*p.Columns + c.Column
			return 50 * int(land[i/64]>>(i%64)&1)
		}
	case Light:
		even(16, 10)
	case Medium:
		even(32, 14)
	case Dense:
		even(52, 25)
	case Rim:
		depth := 2 + rng.Below(3)
		percent = func(c engine.Point) int {
			switch rows, columns := min(c.Row, p.Rows-1-c.Row), min(c.Column, p.Columns-1-c.Column); {
			case rows == 0 && columns == 0:
				return 85
			case min(rows, columns) < depth:
				return 48
			}
			return 8
		}
	default:
		size, key := 2*p.Reach+2+rng.Below(3), rng.Below(1<<30)
		percent = func(c engine.Point) int {
			patch := RNG(key + c.Row/size<<10 + c.Column/size)
			return []int{0, 10, 30, 45, 60, 80, 92, 100}[patch.Below(8)]
		}
	}
	cells := CellsWhere(p, func(c engine.Point) bool { return rng.Below(100) < percent(c) })
	if len(cells) == 0 {
		return []engine.Point{{Row: rng.Below(p.Rows), Column: rng.Below(p.Columns)}}
	}
	return cells
}

// place returns where something of a size starts on a line of n cells: at either
// end, or anywhere.
func (rng *RNG) place(n, size int) int {
	room := max(n-size, 0)
	return []int{0, room, rng.Below(room + 1), rng.Below(room + 1)}[rng.Below(4)]
}

func Square(corner engine.Point, size int) []engine.Point {
	cells := make([]engine.Point, size*size)
	for i := range cells {
		cells[i] = engine.Point{Row: corner.Row + i/size, Column: corner.Column + i%size}
	}
	return cells
}

func OnGrid(p *model.Program, cells []engine.Point) []engine.Point {
	return slices.DeleteFunc(cells, func(c engine.Point) bool { return !p.Contains(c) })
}

// Clump returns up to n cells close together, row by row: in the middle of the
// grid, or, unless central, also at an edge or in a corner.
func Clump(p *model.Program, rng *RNG, n int, central bool) []engine.Point {
	size := 3 + n/6
	corner := engine.Point{Row: max(p.Rows-size, 0) / 2, Column: max(p.Columns-size, 0) / 2}
	if !central {
		corner.Row = []int{0, corner.Row, max(p.Rows-size, 0)}[rng.Below(3)]
		corner.Column = []int{0, corner.Column, max(p.Columns-size, 0)}[rng.Below(3)]
	}
	cells := rng.Shuffle(OnGrid(p, Square(corner, size)))
	return p.CellsOf(p.BitsOf(cells[:min(n, len(cells))]))
}

// Pentomino is five cells in the middle of the grid that are busy under most rules.
func Pentomino(p *model.Program) []engine.Point {
	row, column := p.Rows/2, p.Columns/2
	return OnGrid(p, []engine.Point{
		{Row: row - 1, Column: column}, {Row: row - 1, Column: column + 1},
		{Row: row, Column: column - 1}, {Row: row, Column: column}, {Row: row + 1, Column: column},
	})
}

// PoolSize is how many starts are weighed for each choice: fewer where runs are costly.
func (p *Plan) PoolSize(most int) int {
	return int(max(model.Lanes, min(int64(most), int64(most)*20_000/p.RunWork())))
}

// Pool returns n starts, of every style in every open setting as far as they go.
func (p *Plan) Pool(n int, rng *RNG) []*Seed {
	open := p.SettingsWithInput()
	seeds := make([]*Seed, n)
	for i := range seeds {
		s, style := open[i/int(StyleCount)%len(open)], Style(i%int(StyleCount))
		seeds[i] = &Seed{s, model.Start{Cells: style.Draw(&s.Right, rng)}, style}
	}
	return seeds
}
