package mistake

import (
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// partCorner is the last bit before those of the neighbours.
const partCorner parts = 1 << (firstNeighbourBit - 1)

// addCorners adds the mistakes of a beginner who writes out each corner by itself.
// Nobody does that with more than the nearest neighbours.
func (t *Table) addCorners() {
	if t.right.Reach > 1 {
		return
	}
	for _, at := range []model.Sides{topLeft, model.Top | model.Right, model.Bottom | model.Left, bottomRight} {
		cell := "the cell in the " + strings.Join(sideWords(at, sideNames), " ") + " corner"
		add := func(id, text string, apply func(*model.Program)) {
			t.add(result.KindEdges, id+sidesID(at), text, Entry{Cost: rare, touches: partCorner, apply: apply})
		}
		for _, fault := range []model.CornerMistake{model.KeepsOld, model.StaysDead} {
			add("corner-not-updated", "It never works out "+cell+". "+
				"Check that some part of the step reaches that corner.",
				func(p *model.Program) { p.Corner = model.Corner{At: at, Mistake: fault} })
		}
		miscount := func(fault model.CornerMistake, offset func(*model.Program) engine.Point) {
			add("corner-miscounted", "It miscounts the neighbours of "+cell+". "+
				"Check that the code for that corner counts each neighbour once, and no other cell.",
				func(p *model.Program) { p.Corner = model.Corner{At: at, Mistake: fault, Offset: offset(p)} })
		}
		for i, weight := range t.right.Weights {
			d := t.right.Offset(i)
			near := func(*model.Program) engine.Point { return d }
			corner := t.right.CornerCell(at)
			onGrid := t.right.Contains(engine.Point{Row: corner.Row + d.Row, Column: corner.Column + d.Column})
			switch {
			case !onGrid && t.right.Beyond[0] == model.Dead:
				miscount(model.Adds, func(p *model.Program) engine.Point { return wrapped(p, at, d) })
			case weight > 0:
				miscount(model.Misses, near)
				miscount(model.Adds, near)
			default:
				miscount(model.Adds, near)
			}
		}
	}
}

// wrapped is the offset from a corner to the cell that lies at d on a torus.
func wrapped(p *model.Program, at model.Sides, d engine.Point) engine.Point {
	c := p.CornerCell(at)
	return engine.Point{
		Row:    (c.Row+d.Row+p.Rows)%p.Rows - c.Row,
		Column: (c.Column+d.Column+p.Columns)%p.Columns - c.Column,
	}
}

// Corners lists the mistakes in one corner. They change so few cells that no search
// could climb by them, so they are not among Indexes and are only tried alone.
func (t *Table) Corners() []Index {
	var all []Index
	for i := t.searchEnd; i < t.cornersEnd; i++ {
		all = append(all, Index(i))
	}
	return all
}
