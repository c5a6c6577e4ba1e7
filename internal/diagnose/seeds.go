package diagnose

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// dice is a stream of numbers that is the same on every machine.
type dice uint64

// below returns a number from 0 to n-1.
func (d *dice) below(n int) int {
	*d++
	return int(model.Mix(uint64(*d)) % uint64(n))
}

func (d *dice) shuffle(cells []engine.Point) []engine.Point {
	for i := len(cells) - 1; i > 0; i-- {
		j := d.below(i + 1)
		cells[i], cells[j] = cells[j], cells[i]
	}
	return cells
}

// style is a kind of start. Between them the styles have few cells and many,
// every count of neighbours, and life along every edge and in every corner.
type style uint8

const (
	islands style = iota
	light
	medium
	dense
	rim
	patches
	styles
)

// draw returns a start of this style, row by row. It has at least one cell.
func (s style) draw(p *model.Program, d *dice) []engine.Point {
	var percent func(engine.Point) int
	even := func(least, spread int) {
		n := least + d.below(spread)
		percent = func(engine.Point) int { return n }
	}
	switch s {
	case islands:
		var boxes []engine.Point
		for range 3 + p.Rows*p.Columns/100 {
			boxes = append(boxes, engine.Point{Row: d.place(p.Rows, 4), Column: d.place(p.Columns, 4)})
		}
		land := p.NewBits()
		for _, box := range boxes {
			for k, word := range p.BitsOf(square(box, 4)) {
				land[k] |= word
			}
		}
		percent = func(c engine.Point) int {
			i := c.Row*p.Columns + c.Column
			return 50 * int(land[i/64]>>(i%64)&1)
		}
	case light:
		even(16, 10)
	case medium:
		even(32, 14)
	case dense:
		even(52, 25)
	case rim:
		depth := 2 + d.below(3)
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
		size, key := 2*p.Reach+2+d.below(3), d.below(1<<30)
		percent = func(c engine.Point) int {
			patch := dice(key + c.Row/size<<10 + c.Column/size)
			return []int{0, 10, 30, 45, 60, 80, 92, 100}[patch.below(8)]
		}
	}
	cells := cellsWhere(p, func(c engine.Point) bool { return d.below(100) < percent(c) })
	if len(cells) == 0 {
		return []engine.Point{{Row: d.below(p.Rows), Column: d.below(p.Columns)}}
	}
	return cells
}

// place returns where something of a size starts on a line of n cells: at either
// end, or anywhere.
func (d *dice) place(n, size int) int {
	room := max(n-size, 0)
	return []int{0, room, d.below(room + 1), d.below(room + 1)}[d.below(4)]
}

func square(corner engine.Point, size int) []engine.Point {
	cells := make([]engine.Point, size*size)
	for i := range cells {
		cells[i] = engine.Point{Row: corner.Row + i/size, Column: corner.Column + i%size}
	}
	return cells
}

func onGrid(p *model.Program, cells []engine.Point) []engine.Point {
	return slices.DeleteFunc(cells, func(c engine.Point) bool { return !p.Contains(c) })
}

// clump returns up to n cells close together, row by row: in the middle of the
// grid, or, unless central, also at an edge or in a corner.
func clump(p *model.Program, d *dice, n int, central bool) []engine.Point {
	size := 3 + n/6
	corner := engine.Point{Row: max(p.Rows-size, 0) / 2, Column: max(p.Columns-size, 0) / 2}
	if !central {
		corner.Row = []int{0, corner.Row, max(p.Rows-size, 0)}[d.below(3)]
		corner.Column = []int{0, corner.Column, max(p.Columns-size, 0)}[d.below(3)]
	}
	cells := d.shuffle(onGrid(p, square(corner, size)))
	return p.CellsOf(p.BitsOf(cells[:min(n, len(cells))]))
}

// pentomino is five cells in the middle of the grid that are busy under most rules.
func pentomino(p *model.Program) []engine.Point {
	row, column := p.Rows/2, p.Columns/2
	return onGrid(p, []engine.Point{
		{Row: row - 1, Column: column}, {Row: row - 1, Column: column + 1},
		{Row: row, Column: column - 1}, {Row: row, Column: column}, {Row: row + 1, Column: column},
	})
}

// poolSize is how many starts are weighed for each choice: fewer where runs are costly.
func (p *plan) poolSize(most int) int {
	return int(max(model.Lanes, min(int64(most), int64(most)*20_000/p.runWork())))
}

// pool returns n starts, of every style in every open setting as far as they go.
func (p *plan) pool(n int, d *dice) []*seed {
	open := p.open()
	seeds := make([]*seed, n)
	for i := range seeds {
		s, st := open[i/int(styles)%len(open)], style(i%int(styles))
		seeds[i] = &seed{s, model.Start{Cells: st.draw(&s.Right, d)}, st}
	}
	return seeds
}
