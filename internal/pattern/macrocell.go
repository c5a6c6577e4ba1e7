package pattern

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/lifecheck/lifecheck/engine"
)

// A macrocell file is Golly's quadtree: the line "[M2]", comments such as "#R B3/S23", and
// then a square on each line, numbered from 1. A square is a picture of 8 by 8 cells, as in
// "$.*$..*$***$", or a level and four quarters, as in "4 0 1 0 2". The last is the whole pattern.

const macrocellMark = "[M2]"

func isMacrocell(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(text, " \t\n"), []byte(macrocellMark))
}

func readMacrocell(text []byte, _ Options) (*Pattern, error) {
	if !isMacrocell(text) {
		return nil, errorAt(1, 0, "a macrocell file starts with %s", macrocellMark)
	}
	p := &Pattern{Format: Macrocell, anchor: positioned}
	squares := make([]engine.Square, 0, min(bytes.Count(text, []byte("\n")), maxSquares))
	number := 0
	for line := range bytes.Lines(text) {
		number++
		line = bytes.TrimSpace(line)
		switch {
		case bytes.HasPrefix(line, []byte("#R ")):
			p.Rule = string(bytes.TrimSpace(line[len("#R "):]))
		case bytes.HasPrefix(line, []byte("#FRAMES")):
			return nil, errorAt(number, 0, "this file holds a timeline; delete that in Golly, and save it again")
		case len(line) == 0, line[0] == '#', bytes.HasPrefix(line, []byte(macrocellMark)) && len(squares) == 0:
		case len(squares) == maxSquares:
			return nil, errorAt(number, 0, "the pattern passes the limit of %d squares", maxSquares)
		default:
			s, err := readSquare(line, number, squares)
			if err != nil {
				return nil, err
			}
			squares = append(squares, s)
		}
	}
	if err := checkOneTree(squares); err != nil {
		return nil, err
	}
	return p, p.setTree(squares)
}

func readSquare(line []byte, number int, earlier []engine.Square) (engine.Square, error) {
	if line[0] < '0' || line[0] > '9' {
		return readLeaf(line, number)
	}
	var values [5]int
	count, isNumbers := 0, true
	for field := range bytes.FieldsSeq(line) {
		n, err := strconv.Atoi(string(field))
		isNumbers = isNumbers && err == nil && n >= 0
		values[count%len(values)] = n
		count++
	}
	s := engine.Square{Level: values[0], Quarters: [4]int(values[1:])}
	if !isNumbers || count != len(values) {
		return s, errorAt(number, 0, "%s should be a level and four quarters, as in \"4 0 1 0 2\"", quote(string(line)))
	}
	for _, q := range s.Quarters {
		if s.Level == 1 || q == 0 {
			continue
		}
		if q > len(earlier) || earlier[q-1].Level != s.Level-1 {
			return s, errorAt(number, 0, "%d is not the number of an earlier square of level %d; "+
				"the file is damaged, so fetch or save it again", q, s.Level-1)
		}
	}
	return s, nil
}

func readLeaf(line []byte, number int) (engine.Square, error) {
	const level, side = 3, 8
	s, row, column := engine.Square{Level: level}, 0, 0
	for i, c := range line {
		switch {
		case c == '$':
			row, column = row+1, 0
		case c != '.' && c != '*':
			return s, errorAt(number, i+1, "a macrocell square is drawn with \".\", \"*\" and \"$\" alone")
		case c == '.':
			column++
		case row >= side || column >= side:
			return s, errorAt(number, i+1, "this cell is outside its square of %d by %[1]d", side)
		default:
			s.Cells |= 1 << (side*row + column)
			column++
		}
	}
	return s, nil
}

// checkOneTree refuses squares that the last does not hold. A file that is cut short leaves such.
func checkOneTree(squares []engine.Square) error {
	used := make([]bool, len(squares)+1)
	used[0], used[len(squares)] = true, true
	for _, s := range squares {
		for _, q := range s.Quarters {
			if s.Level > 1 {
				used[q] = true
			}
		}
	}
	if n := slices.Index(used, false); n >= 0 {
		return errorAt(0, 0, "square %d is no part of the last square, which is the whole pattern; "+
			"the file may have been cut short, so fetch or save it again", n)
	}
	return nil
}

func (p *Pattern) setTree(squares []engine.Square) error {
	var err error
	p.tree, err = engine.NewTreeBoard(squares)
	if err != nil {
		return errorAt(0, 0, "%v", err)
	}
	box, ok := p.tree.Bounds()
	if !ok {
		return nil
	}
	p.corner, p.Rows, p.Columns = box.Min, box.Max.Row-box.Min.Row+1, box.Max.Column-box.Min.Column+1
	// Golly starts the tree's south-east quarter one row below its cell (0, 0).
	p.position = engine.Point{Row: box.Min.Row + 1, Column: box.Min.Column}
	p.treeHighest = engine.Alive
	for _, s := range squares {
		if s.Level == 1 {
			p.treeHighest = max(p.treeHighest, engine.State(slices.Max(s.Quarters[:])))
		}
	}
	return nil
}

// placeTree is Place for a tree, whose extent is just the box around its cells.
func (p *Pattern) placeTree(b *engine.Board, corner, shift engine.Point, moved bool) error {
	far := engine.Point{Row: corner.Row + p.Rows - 1, Column: corner.Column + p.Columns - 1, Layer: corner.Layer}
	for _, cell := range []engine.Point{corner, far} {
		if p.Rows > 0 && !b.Grid().Contains(cell) {
			return p.outside(b.Grid(), cell, 0, moved)
		}
	}
	if err := b.Overlay(p.tree, shift); err != nil {
		return errorAt(0, 0, "%v", err)
	}
	return nil
}
