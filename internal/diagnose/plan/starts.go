package plan

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// Style is a kind of start. Between them the styles have few cells and many,
// every count of neighbours, and life along every edge and in every corner.
type Style uint8

// The styles.
const (
	Islands Style = iota // a few small groups of cells, with room around them
	Light                // about a fifth of the cells
	Medium               // about two fifths
	Dense                // about two thirds
	Rim                  // busy along the edges, and nearly empty inside
	Patches              // squares of all densities, from empty to full
	StyleCount
)

// Draw returns a start of this style, row by row. It has at least one cell.
func (s Style) Draw(p *model.Program, rng *RNG) []engine.Point {
	percent := s.density(p, rng)
	cells := CellsWhere(p, func(c engine.Point) bool { return rng.Below(100) < percent(c) })
	if len(cells) == 0 {
		return []engine.Point{{Row: rng.Below(p.Rows), Column: rng.Below(p.Columns)}}
	}
	return cells
}

// density gives each cell's chance of being alive, in percent.
type density func(engine.Point) int

func (s Style) density(p *model.Program, rng *RNG) density {
	between := func(least, most int) density {
		percent := least + rng.Below(most-least+1)
		return func(engine.Point) int { return percent }
	}
	switch s {
	case Islands:
		return islandDensity(p, rng)
	case Light:
		return between(16, 25)
	case Medium:
		return between(32, 45)
	case Dense:
		return between(52, 76)
	case Rim:
		return rimDensity(p, rng)
	}
	return patchDensity(p, rng)
}

func islandDensity(p *model.Program, rng *RNG) density {
	// Islands of this side, one to a hundred cells, leave most of a large grid empty.
	const side, leastIslands, cellsPerIsland = 4, 3, 100
	land := map[engine.Point]int{}
	for range leastIslands + p.Rows*p.Columns/cellsPerIsland {
		corner := engine.Point{Row: rng.place(p.Rows, side), Column: rng.place(p.Columns, side)}
		for _, c := range Square(corner, side) {
			land[c] = 50
		}
	}
	return func(c engine.Point) int { return land[c] }
}

func rimDensity(p *model.Program, rng *RNG) density {
	// There are only four corners, so each must nearly always be alive to be tested.
	const inCorner, onRim, inside = 85, 48, 8
	depth := 2 + rng.Below(3)
	return func(c engine.Point) int {
		rows, columns := min(c.Row, p.Rows-1-c.Row), min(c.Column, p.Columns-1-c.Column)
		switch {
		case rows == 0 && columns == 0:
			return inCorner
		case min(rows, columns) < depth:
			return onRim
		}
		return inside
	}
}

func patchDensity(p *model.Program, rng *RNG) density {
	percents := []int{0, 10, 30, 45, 60, 80, 92, 100}
	// A patch is wider than a neighbourhood, so that the highest and lowest counts occur.
	side := 2*p.Reach + 2 + rng.Below(3)
	key := rng.Below(1 << 30)
	return func(c engine.Point) int {
		// Each patch has a stream of its own, so all its cells get the same density.
		patch := RNG(key + c.Row/side<<10 + c.Column/side)
		return percents[patch.Below(len(percents))]
	}
}

// Clump returns up to n cells close together, row by row: in the middle of the
// grid, or, unless central, also at an edge or in a corner.
func Clump(p *model.Program, rng *RNG, n int, central bool) []engine.Point {
	// The square grows with n, so that it stays partly empty.
	size := 3 + n/6
	corner := engine.Point{Row: max(p.Rows-size, 0) / 2, Column: max(p.Columns-size, 0) / 2}
	if !central {
		corner.Row = []int{0, corner.Row, max(p.Rows-size, 0)}[rng.Below(3)]
		corner.Column = []int{0, corner.Column, max(p.Columns-size, 0)}[rng.Below(3)]
	}
	cells := rng.Shuffle(OnGrid(p, Square(corner, size)))
	return RowByRow(p, cells[:min(n, len(cells))])
}

// Pentomino is five cells in the middle of the grid that are busy under most rules.
func Pentomino(p *model.Program) []engine.Point {
	row, column := p.Rows/2, p.Columns/2
	return OnGrid(p, []engine.Point{
		{Row: row - 1, Column: column}, {Row: row - 1, Column: column + 1},
		{Row: row, Column: column - 1}, {Row: row, Column: column}, {Row: row + 1, Column: column},
	})
}
