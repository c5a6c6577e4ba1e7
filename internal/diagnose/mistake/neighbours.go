package mistake

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// shape is a wrong set of neighbours.
type shape struct {
	id, text string
	cost     int
	// counts says whether a cell is counted, given whether it should be. Nil
	// stands for the mirror image.
	counts func(d engine.Point, right bool, reach int) bool
}

const checkLoops = " Check where the loops over the neighbours start and end: both ends belong to them."

var shapes = []shape{
	{"whole-square", "counts every cell in the square around a cell, corners included. " +
		"Count only the neighbours that the assignment names.", common,
		func(engine.Point, bool, int) bool { return true }},
	{"no-diagonals", "counts only the neighbours in a cell's own row and column. Count the diagonal ones too.", common,
		func(d engine.Point, _ bool, _ int) bool { return d.Row == 0 || d.Column == 0 }},
	{"diagonals-only", "counts only cells that lie diagonally from a cell, and none in its own row or column. " +
		"Leave a cell out only when both its row and its column are the cell's own.", common,
		func(d engine.Point, _ bool, _ int) bool { return d.Row != 0 && d.Column != 0 }},
	{"diamond", "counts a diamond of cells around a cell. Count the neighbours that the assignment names.", uncommon,
		func(d engine.Point, _ bool, reach int) bool { return abs(d.Row)+abs(d.Column) <= reach }},
	{"too-near", "looks one cell less far for neighbours than it should." + checkLoops, usual,
		func(d engine.Point, right bool, reach int) bool {
			return right && max(abs(d.Row), abs(d.Column)) < reach
		}},
	{"mirrored", "counts a mirror image of the right neighbours. Check the signs of the offsets.", uncommon, nil},
	{"loops-end-early", "counts no neighbour in the last row or the last column around a cell " +
		"(below it and to its right)." + checkLoops, common,
		func(d engine.Point, right bool, reach int) bool { return right && d.Row < reach && d.Column < reach }},
	{"loops-start-late", "counts no neighbour in the first row or the first column around a cell " +
		"(above it and to its left)." + checkLoops, uncommon,
		func(d engine.Point, right bool, reach int) bool { return right && d.Row > -reach && d.Column > -reach }},
	{"no-row-below", "counts no neighbour in the last row below a cell." + checkLoops, usual,
		func(d engine.Point, right bool, reach int) bool { return right && d.Row < reach }},
	{"no-row-above", "counts no neighbour in the first row above a cell." + checkLoops, usual,
		func(d engine.Point, right bool, reach int) bool { return right && d.Row > -reach }},
	{"no-column-right", "counts no neighbour in the last column to the right of a cell." + checkLoops, usual,
		func(d engine.Point, right bool, reach int) bool { return right && d.Column < reach }},
	{"no-column-left", "counts no neighbour in the first column to the left of a cell." + checkLoops, usual,
		func(d engine.Point, right bool, reach int) bool { return right && d.Column > -reach }},
	{"no-own-row", "counts no neighbour in a cell's own row. Leave out the cell itself, not its whole row.", usual,
		func(d engine.Point, right bool, _ int) bool { return right && d.Row != 0 }},
	{"no-own-column", "counts no neighbour in a cell's own column. " +
		"Leave out the cell itself, not its whole column.", usual,
		func(d engine.Point, right bool, _ int) bool { return right && d.Column != 0 }},
	{"no-equal-offsets", "leaves out the neighbours up-left and down-right of a cell. " +
		"Leave a cell out when both offsets are 0, not whenever they are equal.", uncommon,
		func(d engine.Point, right bool, _ int) bool { return right && d.Row != d.Column }},
	{"no-opposite-offsets", "leaves out the neighbours up-right and down-left of a cell. " +
		"Leave a cell out when both offsets are 0, not whenever they add up to 0.", uncommon,
		func(d engine.Point, right bool, _ int) bool { return right && d.Row != -d.Column }},
}

func (s shape) apply(p *model.Program) {
	if s.counts == nil {
		for row := range slices.Chunk(p.Weights, 2*p.Reach+1) {
			slices.Reverse(row)
		}
		return
	}
	for i, w := range p.Weights {
		p.Weights[i] = 0
		if i != len(p.Weights)/2 && s.counts(p.Offset(i), w > 0, p.Reach) {
			p.Weights[i] = 1
		}
	}
}

func (t *Table) addNeighbours() {
	var p model.Program
	seen := map[string]bool{string(t.right.Weights): true}
	for _, s := range shapes {
		p.Set(t.right)
		s.apply(&p)
		lost := t.right.MaxCount() - p.MaxCount()
		// A shape that merely lacks one neighbour is told as that.
		if !seen[string(p.Weights)] && p.MaxCount() > 0 && lost != 1 {
			seen[string(p.Weights)] = true
			t.add(result.KindNeighbours, s.id, "It "+s.text, Entry{Cost: s.cost, touches: partShape, apply: s.apply})
		}
	}
	t.add(result.KindNeighbours, "self-counted",
		"It counts a live cell as one of its own neighbours. Leave the cell itself out of the count.",
		Entry{Cost: common - 1, touches: partSelf, apply: reweigh(engine.Point{}, 1)})

	var neighbours []engine.Point
	for i, w := range t.right.Weights {
		if w > 0 {
			neighbours = append(neighbours, t.right.Offset(i))
		}
	}
	check := fmt.Sprintf(" Check that each of the %d neighbours is counted exactly once.", len(neighbours))
	for _, d := range neighbours {
		t.add(result.KindNeighbours, "misses-"+direction(d), "It never counts "+describeOffset(d)+"."+check,
			Entry{Cost: usual, touches: t.neighbourPart(d), apply: reweigh(d, -1)})
		t.add(result.KindNeighbours, "doubles-"+direction(d), "It counts "+describeOffset(d)+" twice."+check,
			Entry{Cost: uncommon, touches: t.neighbourPart(d), apply: reweigh(d, 1)})
	}
	if t.right.Reach > 1 {
		// Nobody writes so many neighbours out one by one.
		return
	}
	for _, missed := range neighbours {
		for i, w := range t.right.Weights {
			d := t.right.Offset(i)
			if d == missed {
				continue
			}
			text := "It counts " + describeOffset(d) + " in place of " + describeOffset(missed) + "."
			if w > 0 {
				text = "It counts " + describeOffset(d) + " twice, and never " + describeOffset(missed) + "."
			}
			less, more := reweigh(missed, -1), reweigh(d, 1)
			id, touches := direction(d)+"-for-"+direction(missed), t.neighbourPart(d)|t.neighbourPart(missed)
			text += " Check the + and - in each neighbour's row and column."
			t.add(result.KindNeighbours, id, text, Entry{Cost: usual + 1, touches: touches,
				apply: func(p *model.Program) { less(p); more(p) }})
			// Where each neighbour has an if of its own, that still tests for the one that was
			// meant. It keeps the wrong one on the grid only if a + 1 or a - 1 was left out.
			rowSafe, columnSafe := d.Row == 0 || d.Row == missed.Row, d.Column == 0 || d.Column == missed.Column
			if rowSafe && columnSafe {
				t.add(result.KindNeighbours, id, text,
					Entry{Cost: usual + 2, Detail: true, touches: touches | partGuard, apply: func(p *model.Program) {
						less(p)
						more(p)
						p.Stray, p.Guard = d, missed
					}})
			}
		}
	}
}

func (t *Table) neighbourPart(d engine.Point) parts {
	if d == (engine.Point{}) {
		return partSelf
	}
	i := (d.Row+t.right.Reach)*(2*t.right.Reach+1) + d.Column + t.right.Reach
	return 1 << (firstNeighbourBit + i%(64-firstNeighbourBit))
}

func reweigh(d engine.Point, by int) func(*model.Program) {
	return func(p *model.Program) {
		if w := p.Weight(d); w != nil {
			*w = uint8(min(max(int(*w)+by, 0), 2))
		}
	}
}

// direction names an offset in an id: "up-left", "down2-right".
func direction(d engine.Point) string {
	var parts []string
	for _, axis := range []struct {
		by         int
		less, more string
	}{{d.Row, "up", "down"}, {d.Column, "left", "right"}} {
		word := axis.more
		if axis.by < 0 {
			word = axis.less
		}
		if n := abs(axis.by); n > 1 {
			parts = append(parts, word+strconv.Itoa(n))
		} else if n == 1 {
			parts = append(parts, word)
		}
	}
	if parts == nil {
		return "self"
	}
	return strings.Join(parts, "-")
}

func describeOffset(d engine.Point) string {
	if d == (engine.Point{}) {
		return "the cell itself"
	}
	index := func(name string, by int) string {
		if by == 0 {
			return name
		}
		return fmt.Sprintf("%s%+d", name, by)
	}
	return fmt.Sprintf("the cell at (%s, %s)", index("row", d.Row), index("column", d.Column))
}

func abs(n int) int { return max(n, -n) }
