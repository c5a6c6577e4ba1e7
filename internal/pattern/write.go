package pattern

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
)

// WriteOptions say how a board is written. Each applies to the formats that
// have a place for it.
type WriteOptions struct {
	// Order lists the live cells as a list of pairs should give them; nil is
	// row by row. It must hold every live cell, and no other.
	Order []engine.Point
	// ZeroBased makes a list of pairs count from 0.
	ZeroBased bool
	// Rule goes into RLE and Life 1.05.
	Rule string
	// Style is followed where it is of the same format. Nil is the plain style.
	Style *Style
	// Glyphs has a character for each state of a rule that names its states, and is else "".
	Glyphs string
}

// Write returns b in a format, such that Read and Place give b again. What the
// format cannot hold is an error.
func Write(f Format, b *engine.Board, o WriteOptions) ([]byte, error) {
	c, err := codecOf(f)
	if err != nil {
		return nil, err
	}
	if c.write == nil {
		return nil, fmt.Errorf("lifecheck reads the %s format, but does not write it; use rle", f)
	}
	isSpace := b.Grid().Infinite && b.Grid().Layers > 0
	if (b.Grid().Layers > 1 || isSpace) && !c.layers {
		return nil, fmt.Errorf("the %s format has no layers; use a picture or a list of pairs", f)
	}
	if b.Grid().Infinite {
		if err := checkPlane(b); err != nil {
			return nil, err
		}
	}
	switch drawsStates := o.Glyphs != "" && isPictureFormat(f); {
	case c.dying || drawsStates || !hasDying(b):
	case o.Glyphs != "":
		return nil, fmt.Errorf("the %s format holds only two states; use picture, sized-picture or rle", f)
	default:
		return nil, fmt.Errorf("the %s format cannot hold dying cells; use rle", f)
	}
	if strings.ContainsAny(o.Rule, "\r\n") {
		return nil, fmt.Errorf("the rule %q is not on one line", o.Rule)
	}
	text, err := c.write(b, o)
	styled := o.Style != nil && o.Style.format == f
	if err == nil && styled {
		text = o.Style.apply(text)
	}
	if err == nil && len(text) > MaxBytes {
		return nil, errTooLong
	}
	return text, err
}

var errTooLong = fmt.Errorf("the written seed would pass the limit of %d MiB; use a smaller board", MaxBytes>>20)

// hasDying compares a bounded board with a copy of its live cells, which goes a
// word at a time.
func hasDying(b *engine.Board) bool {
	if g := b.Grid(); !g.Infinite {
		live, err := engine.NewBoard(g)
		for row := 0; err == nil && row < g.Rows*max(g.Layers, 1); row++ {
			for column := 0; err == nil && column < g.Columns; column += 64 {
				at := engine.Point{Row: row % g.Rows, Column: column, Layer: row / g.Rows}
				err = live.SetBits(at, b.Bits(at))
			}
		}
		return err != nil || !live.Equal(b)
	}
	for _, state := range b.Cells() {
		if state != engine.Alive {
			return true
		}
	}
	return false
}

// checkPlane refuses an infinite board that could not be read back. After a long
// run it may hold more cells than there is time to visit.
func checkPlane(b *engine.Board) error {
	if b.Population() > MaxBytes {
		return errTooLong
	}
	box, _ := b.Bounds()
	if max(-box.Min.Row, -box.Min.Column, box.Max.Row, box.Max.Column) >= maxCoordinate/2 {
		return fmt.Errorf("the cells pass the limit of %d rows or columns from the origin for a written seed",
			maxCoordinate/2)
	}
	return nil
}

// listing returns the cells in the order to be written.
func listing(b *engine.Board, order []engine.Point) ([]engine.Point, error) {
	if b.Population() > maxSpans {
		return nil, fmt.Errorf("a list of %d cells would pass the limit of %d; use a picture or rle",
			b.Population(), maxSpans)
	}
	if order == nil {
		order = make([]engine.Point, 0, b.Population())
		for cell := range b.Cells() {
			order = append(order, cell)
		}
		return order, nil
	}
	distinct := make(map[engine.Point]bool, len(order))
	for _, cell := range order {
		distinct[cell] = true
	}
	if int64(len(distinct)) != b.Population() ||
		slices.ContainsFunc(order, func(p engine.Point) bool { return b.Get(p) != engine.Alive }) {
		return nil, fmt.Errorf("the order of cells does not match the board")
	}
	return order, nil
}

func appendLine(text []byte, values ...int) []byte {
	for i, v := range values {
		if i > 0 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(text, int64(v), 10)
	}
	return append(text, '\n')
}

// appendPoint writes a row and a column, and a layer where the grid has layers.
func appendPoint(text []byte, g engine.Grid, p engine.Point, base int) []byte {
	if g.Layers > 0 {
		return appendLine(text, p.Row+base, p.Column+base, p.Layer+base)
	}
	return appendLine(text, p.Row+base, p.Column+base)
}

func writePairs(b *engine.Board, o WriteOptions) ([]byte, error) {
	cells, err := listing(b, o.Order)
	base := 1
	if o.ZeroBased {
		base = 0
	}
	text := []byte{}
	for _, cell := range cells {
		text = appendPoint(text, b.Grid(), cell, base)
	}
	return text, err
}

func writeCountedPairs(b *engine.Board, o WriteOptions) ([]byte, error) {
	pairs, err := writePairs(b, o)
	return append(appendLine(nil, max(len(o.Order), int(b.Population()))), pairs...), err
}

func writeSizedPairs(b *engine.Board, o WriteOptions) ([]byte, error) {
	return withSize(b, o, writePairs)
}

func writeSizedPicture(b *engine.Board, o WriteOptions) ([]byte, error) {
	return withSize(b, o, writePicture)
}

func withSize(b *engine.Board, o WriteOptions, write func(*engine.Board, WriteOptions) ([]byte, error)) ([]byte,
	error) {
	frame, err := frameOf(b)
	if err != nil {
		return nil, err
	}
	body, err := write(b, o)
	return append(appendPoint(nil, b.Grid(), frame.Max, 1), body...), err
}

// frameOf returns what a format without a position shows: the grid, or the
// infinite plane from its first row and column to the furthest cell.
func frameOf(b *engine.Board) (engine.Box, error) {
	if !b.Grid().Infinite {
		return wholeOf(b.Grid()), nil
	}
	box, _ := b.Bounds()
	if box.Min.Row < 0 || box.Min.Column < 0 {
		return box, fmt.Errorf("this format starts at row 1, column 1, but the cells start at row %d, column %d; "+
			"use rle or pairs",
			box.Min.Row+1, box.Min.Column+1)
	}
	if box.Min.Layer < 0 {
		return box, fmt.Errorf("this format starts at layer 1, but the cells start at layer %d; use pairs",
			box.Min.Layer+1)
	}
	return engine.Box{Max: box.Max}, nil
}

func writePicture(b *engine.Board, o WriteOptions) ([]byte, error) {
	if o.Glyphs != "" {
		return writeStates(b, o)
	}
	frame, err := frameOf(b)
	if err != nil {
		return nil, err
	}
	return appendPicture(nil, b, frame, '*')
}

func writeCells(b *engine.Board, _ WriteOptions) ([]byte, error) {
	frame, err := frameOf(b)
	if err != nil {
		return nil, err
	}
	return appendPicture([]byte("!Name: seed\n"), b, frame, 'O')
}

func appendPicture(text []byte, b *engine.Board, box engine.Box, live byte) ([]byte, error) {
	size := float64(box.Max.Row-box.Min.Row+1) * float64(box.Max.Column-box.Min.Column+2) * float64(box.Max.Layer+1)
	if float64(len(text))+size > MaxBytes {
		return nil, errTooLong
	}
	if (box.Max.Row-box.Min.Row+1)*(box.Max.Layer+1) > maxRows || box.Max.Column-box.Min.Column >= maxRowBytes {
		return nil, fmt.Errorf("the picture would pass the limit of %d rows, or of %d MiB in a row; use rle",
			maxRows, maxRowBytes>>20)
	}
	text = slices.Grow(text, int(size)+box.Max.Layer)
	glyphs := [2]byte{'.', live}
	for layer := range box.Max.Layer + 1 {
		if layer > 0 {
			text = append(text, '\n')
		}
		for row := box.Min.Row; row <= box.Max.Row; row++ {
			for column := box.Min.Column; column <= box.Max.Column; column += 64 {
				word := b.Bits(engine.Point{Row: row, Column: column, Layer: layer})
				for i := range min(64, box.Max.Column-column+1) {
					text = append(text, glyphs[word>>i&1])
				}
			}
			text = append(text, '\n')
		}
	}
	return text, nil
}

// writeLife105 writes a block for each tile of 64x64 that holds a live cell,
// which keeps lines within the format's 80 characters.
func writeLife105(b *engine.Board, o WriteOptions) ([]byte, error) {
	text := []byte("#Life 1.05\n")
	if o.Rule != "" {
		text = fmt.Appendf(text, "#R %s\n", survivalFirst(o.Rule))
	}
	var blocks []engine.Box
	index := map[engine.Point]int{}
	for cell := range b.Cells() {
		tile := engine.Point{Row: cell.Row >> 6, Column: cell.Column >> 6}
		i, ok := index[tile]
		if !ok {
			i, index[tile], blocks = len(blocks), len(blocks), append(blocks, engine.Box{Min: cell, Max: cell})
		}
		box := &blocks[i]
		box.Min.Column, box.Max.Column, box.Max.Row = min(box.Min.Column, cell.Column), max(box.Max.Column,
			cell.Column), cell.Row
	}
	origin := centre(b.Grid())
	for _, box := range blocks {
		var err error
		text = appendLine(append(text, "#P "...), box.Min.Column-origin.Column, box.Min.Row-origin.Row)
		if text, err = appendPicture(text, b, box, '*'); err != nil {
			return nil, err
		}
	}
	return text, nil
}

// survivalFirst spells B3/S23 as 23/3, and leaves other families as they are.
func survivalFirst(rule string) string {
	born, survives, ok := strings.Cut(strings.TrimPrefix(rule, "B"), "/S")
	if !ok || strings.Trim(born+survives, "012345678") != "" {
		return rule
	}
	return survives + "/" + born
}

func writeLife106(b *engine.Board, _ WriteOptions) ([]byte, error) {
	cells, err := listing(b, nil)
	text, origin := []byte("#Life 1.06\n"), centre(b.Grid())
	for _, cell := range cells {
		text = appendLine(text, cell.Column-origin.Column, cell.Row-origin.Row)
	}
	return text, err
}
