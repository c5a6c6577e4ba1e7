// Package pattern reads and writes starting boards: lists of pairs, pictures,
// RLE and the other formats of docs/seeds.md, named patterns, shapes and random
// boards. It takes and returns bytes, and neither opens files nor steps boards.
//
// No cell is dropped and no board is shifted or cut. Text that has two readings
// is an error that names both.
package pattern

import (
	"fmt"
	"math/bits"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/support/netpbm"
)

// Error is a fault in a seed's text.
type Error struct {
	// Line and Column count from 1 within the text; 0 is unknown.
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

func errorAt(line, column int, format string, args ...any) *Error {
	return &Error{Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}

// Pattern is a set of cells that has been read but not yet put on a board.
type Pattern struct {
	Format Format
	// Rule is the rule that the text gives, as written, or empty.
	Rule string
	// Notes tell the user of the choices made in reading.
	Notes []string
	// Rows and Columns are the extent as drawn or declared. For a list without
	// a size they reach from the first row and column to the furthest cell.
	Rows, Columns int
	// Layers is 0 for a flat pattern.
	Layers int
	// Ragged says that a picture's rows differ in length.
	Ragged bool

	// The cells are in spans, unless they are in the tree of a macrocell file.
	spans       []span
	tree        *engine.Board
	treeHighest engine.State
	// image is the header of a PBM or PGM file.
	image *netpbm.Image

	anchor anchor
	// corner is the top left of the extent, in the coordinates of spans.
	corner engine.Point
	// position is where an anchored corner lies, relative to the grid's centre.
	position engine.Point
	// listed says that each span is one cell, in the order of the text.
	listed bool
	// base is the number that the text gives to the first row.
	base int
	// framed says that the whole extent must fit the grid, dead cells too.
	framed bool
}

// Highest returns the highest state of any cell: Dead for an empty pattern, and
// more than Alive only where the file gives dying cells.
func (p *Pattern) Highest() engine.State {
	highest := p.treeHighest
	for _, s := range p.spans {
		highest = max(highest, s.state)
	}
	return highest
}

// IsIn reports whether the pattern's file would do for a program that reads a format.
func (p *Pattern) IsIn(f Format) bool {
	return p.Format == f || p.image != nil && isImageIn(p.image, f)
}

// IsImage reports whether the pattern's file is PBM or PGM.
func (p *Pattern) IsImage() bool { return p.image != nil }

// anchor is where a pattern goes when nothing else is said.
type anchor uint8

const (
	topLeft anchor = iota
	centred
	positioned
)

// span holds the cells of one state among 64 that lie side by side.
type span struct {
	bits        uint64
	row, column int32
	line        int32 // of the text; 0 where it is not kept
	layer       uint16
	state       engine.State
}

func (s span) first() int { return int(s.column) + bits.TrailingZeros64(s.bits) }
func (s span) last() int  { return int(s.column) + bits.Len64(s.bits) - 1 }

func (p *Pattern) add(s span) error {
	if s.bits == 0 {
		return nil
	}
	if len(p.spans) == maxSpans {
		return tooManyCells(int(s.line))
	}
	if len(p.spans) == cap(p.spans) {
		// Doubling leaves less garbage than append does on the way to the limit.
		p.spans = append(make([]span, 0, min(2*len(p.spans)+4, maxSpans)), p.spans...)
	}
	p.spans = append(p.spans, s)
	return nil
}

func tooManyCells(line int) *Error {
	return errorAt(line, 0, "the pattern passes the limit of %d listed cells, or stretches of 64 cells in a row",
		maxSpans)
}

func tooFar(line, column int) *Error {
	return errorAt(line, column, "the pattern passes the limit of %d rows or columns", maxCoordinate)
}

func (p *Pattern) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// bounds returns the box around the cells, in the coordinates of spans.
func (p *Pattern) bounds() (engine.Box, bool) {
	var box engine.Box
	for i, s := range p.spans {
		low := engine.Point{Row: int(s.row), Column: s.first(), Layer: int(s.layer)}
		high := engine.Point{Row: low.Row, Column: s.last(), Layer: low.Layer}
		if i == 0 {
			box = engine.Box{Min: low, Max: high}
		}
		box.Min = engine.Point{Row: min(box.Min.Row, low.Row), Column: min(box.Min.Column, low.Column),
			Layer: min(box.Min.Layer, low.Layer)}
		box.Max = engine.Point{Row: max(box.Max.Row, high.Row), Column: max(box.Max.Column, high.Column),
			Layer: max(box.Max.Layer, high.Layer)}
	}
	return box, len(p.spans) > 0
}
