package mistake

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var shifts = []struct {
	by    engine.Point
	where string
}{
	{engine.Point{Row: 1, Column: 1}, "one row too low and one column too far right"},
	{engine.Point{Row: -1, Column: -1}, "one row too high and one column too far left"},
	{engine.Point{Row: 1}, "one row too low"},
	{engine.Point{Row: -1}, "one row too high"},
	{engine.Point{Column: 1}, "one column too far right"},
	{engine.Point{Column: -1}, "one column too far left"},
}

const halfText = "It reads only the first half of the cells. Each cell is two numbers, so N cells are 2N numbers."

var partialReads = []struct {
	id, text string
	cost     int
	part     model.Part
}{
	{"first-half", halfText, common, model.HalfUp},
	{"first-half", halfText, usual, model.HalfDown},
	{"first-half", halfText, uncommon, model.HalfOrNone},
	{"first-cell-lost", "It loses the first cell of the input. " +
		"Check what is read before the loop over the cells, and where that loop starts.", usual, model.AllButFirst},
	{"last-cell-lost", "It loses the last cell of the input. " +
		"Check where the loop over the cells ends.", usual, model.AllButLast},
	{"every-other-cell", everyOtherText, uncommon, model.Odd},
	{"every-other-cell", everyOtherText, uncommon, model.Even},
	{"count-as-cell", "It takes the count at the top of the input for a row, " +
		"so every later number is paired with the wrong one. " +
		"Read the count first, by itself.", uncommon, model.CountAsFirst},
}

const everyOtherText = "It reads only every other cell of the input. " +
	"Read just one cell each time round the loop, and none in the loop's condition."

func (t *Table) addInputs(a Assignment) {
	const transposed = "Rows and columns have changed places between the input and the printed board. " +
		"Keep the row first and the column second when you store a cell and when you print it."
	if !t.elementary {
		t.add(result.KindInput, "transposed", transposed,
			Entry{Cost: common, touches: partTransposed, apply: func(p *model.Program) { p.Input.Transposed = true }})
	}
	for _, s := range t.sideSets(usualSides) {
		text := "It ignores the input's cells in " + Lines(t.right, s, "and") + ". " +
			"Check the test that a cell is on the grid, and the loops that store the cells."
		t.add(result.KindInput, "edge-lost"+sidesID(t.named(s)), text,
			Entry{Cost: uncommon + surcharge(s), Detail: true, touches: partLost,
				apply: func(p *model.Program) { p.Input.Lost = s }})
	}
	if a.List {
		t.addPartialReads(a)
	}
	for _, s := range shifts {
		if s.by.Row == 0 || !t.elementary {
			t.addShift(s.by, s.where)
		}
	}
}

func (t *Table) addShift(by engine.Point, where string) {
	id := "shifted-" + direction(by)
	text := "Every cell lands " + where + ". " +
		"Check whether the input, your array and your printing each count from 0 or from 1."
	cost := common
	if by.Row != by.Column {
		cost = uncommon
	}
	for overflow := model.Dropped; overflow <= model.RunsOn; overflow++ {
		if overflow != model.RunsOn || by.Column != 0 {
			kept := overflow != model.Dropped
			t.add(result.KindInput, id, text,
				Entry{Cost: cost + min(int(overflow), 1), Detail: kept, touches: partShift,
					apply: func(p *model.Program) { p.Input.Shift, p.Input.Overflow = by, overflow }})
		}
	}
	// The array has room for the cells that are pushed off the printed board, and
	// they live on. The row and column that they leave are in use, or else are padding.
	var ahead, behind model.Sides
	for axis, d := range []int{by.Row, by.Column} {
		low, high := model.Top<<(2*axis), model.Bottom<<(2*axis)
		if d > 0 {
			ahead, behind = ahead|high, behind|low
		} else if d < 0 {
			ahead, behind = ahead|low, behind|high
		}
	}
	touches := partShift | partBeyond*parts(ahead)
	for _, padding := range []model.Sides{0, behind} {
		t.add(result.KindInput, id, text, Entry{Cost: cost + 2, Detail: true, touches: touches,
			apply: func(p *model.Program) {
				p.Input.Shift, p.Input.Overflow = by, model.KeptOnce
				p.Cleared |= padding
				widen(p, ahead, 1)
			}})
	}
}

func (t *Table) addPartialReads(a Assignment) {
	for _, part := range partialReads {
		if part.part != model.CountAsFirst || a.Counted {
			t.add(result.KindInput, part.id, part.text, Entry{Cost: part.cost, touches: partListRead,
				apply: func(p *model.Program) { p.Input.Part = part.part }})
		}
	}
	var done []int
	first := func(n, cost int, speculative bool) {
		if n < 1 || n >= t.right.Rows*t.right.Columns || slices.Contains(done, n) {
			return
		}
		done = append(done, n)
		text := "It reads no more than " + message.Count(n, "cell", "cells") + ". Read as many as the input holds."
		t.add(result.KindInput, fmt.Sprint("only-first-", n), text, Entry{
			Cost: cost, Detail: speculative && n > t.right.Rows, Speculative: speculative, touches: partListRead,
			apply: func(p *model.Program) { p.Input.Part, p.Input.Limit = model.First, n },
		})
	}
	for _, n := range a.Sizes {
		first(n, common, false)
	}
	// These are the sizes that people give an array, or take for the length of the list.
	for _, n := range []int{100, 1, t.right.Rows, 10, 50, 99, 101, 128, 150, 200} {
		first(n, uncommon, true)
	}
	for _, n := range a.Sizes {
		first(n-1, uncommon, true)
		first(n/2, uncommon, true)
	}
}
