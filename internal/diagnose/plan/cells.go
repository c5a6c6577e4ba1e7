package plan

import (
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
)

// CellsWhere lists the cells of the grid that meet a condition, row by row.
func CellsWhere(p *model.Program, holds func(engine.Point) bool) []engine.Point {
	var cells []engine.Point
	for row := range p.Rows {
		for column := range p.Columns {
			if c := (engine.Point{Row: row, Column: column}); holds(c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

// Square lists the cells of a square from its top left corner, row by row.
func Square(corner engine.Point, size int) []engine.Point {
	cells := make([]engine.Point, size*size)
	for i := range cells {
		cells[i] = engine.Point{Row: corner.Row + i/size, Column: corner.Column + i%size}
	}
	return cells
}

// OnGrid deletes the cells that are outside the grid, in place.
func OnGrid(p *model.Program, cells []engine.Point) []engine.Point {
	return slices.DeleteFunc(cells, func(c engine.Point) bool { return !p.Contains(c) })
}

// RowByRow returns the cells that are on the grid, each once, in the order of reading.
func RowByRow(p *model.Program, cells []engine.Point) []engine.Point {
	return p.CellsOf(p.BitsOf(cells))
}
