package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// boardDifference says how a board differs from the one that was due. which opens the sentence.
func boardDifference(r *run, which string, due answer.Frame, got *engine.Board, history []answer.Frame) []string {
	want := due.Pictures[0]
	wrong := wrongCells(want, got)
	if len(wrong) == 0 {
		return nil
	}
	other := slices.IndexFunc(history, func(f answer.Frame) bool { return f.Pictures[0].Equal(got) })
	if other >= 0 && !isEmpty(got) {
		return []string{fmt.Sprintf("%s it prints the board of generation %d where that of generation %d is due.",
			r.title(), history[other].Generation, due.Generation)}
	}
	cells := message.Count(len(wrong), "cell", "cells")
	return []string{
		fmt.Sprintf("%s %s in %s: %s.", r.title(), which, cells, countByKind(want, got, wrong)),
		locateCells(r, want, got, wrong),
	}
}

func isEmpty(b *engine.Board) bool {
	_, some := b.Bounds()
	return !some
}

// wrongCells lists the cells in which two pictures differ, row by row.
func wrongCells(want, got *engine.Board) []engine.Point {
	var wrong []engine.Point
	for p, state := range want.Cells() {
		if got.Get(p) != state {
			wrong = append(wrong, p)
		}
	}
	for p := range got.Cells() {
		if want.Get(p) == engine.Dead {
			wrong = append(wrong, p)
		}
	}
	slices.SortFunc(wrong, func(a, b engine.Point) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
	return wrong
}

// countByKind counts the wrong cells that are missing, extra or in another state.
func countByKind(want, got *engine.Board, wrong []engine.Point) string {
	missing, extra := 0, 0
	for _, p := range wrong {
		if got.Get(p) == engine.Dead {
			missing++
		} else if want.Get(p) == engine.Dead {
			extra++
		}
	}
	var kinds []string
	if missing+extra > 0 {
		kinds = []string{fmt.Sprint(missing, " missing"), fmt.Sprint(extra, " extra")}
	}
	if other := len(wrong) - missing - extra; other > 0 {
		kinds = append(kinds, fmt.Sprint(other, " in another state"))
	}
	return mistake.Join(kinds, "and")
}

// locateCells says where the wrong cells lie.
func locateCells(r *run, want, got *engine.Board, wrong []engine.Point) string {
	grid := want.Grid()
	if isEmpty(got) {
		return "That board is empty."
	}
	// Of named states, describeMove would follow only one.
	if how := describeMove(want, got); how != "" && r.key.Case.Automaton.Rule.Table == nil {
		return "That board is the right one, " + how + "."
	}
	var origin engine.Point
	if w := r.key.Case.Output.Window; w != nil {
		origin = w.Min
	}
	left, right, depth := grid.Columns, 0, 0
	for _, p := range wrong {
		left, right = min(left, p.Column), max(right, p.Column)
		depth = max(depth, 1+min(p.Row, p.Column, grid.Rows-1-p.Row, grid.Columns-1-p.Column))
	}
	span := func(noun string, from, to int) string {
		if from == to {
			return fmt.Sprintf("%s %d", noun, from+1)
		}
		return fmt.Sprintf("%ss %d to %d", noun, from+1, to+1)
	}
	where := span("row", origin.Row+wrong[0].Row, origin.Row+wrong[len(wrong)-1].Row)
	where += ", " + span("column", origin.Column+left, origin.Column+right)
	switch {
	case len(wrong) == 1:
		return "The wrong cell is in " + where + "."
	case depth == 1:
		where += ", all on the edge of the board"
	case depth*5 <= min(grid.Rows, grid.Columns):
		// Deeper than a fifth of the grid is not near an edge.
		where += fmt.Sprintf(", all within %d cells of an edge", depth)
	}
	return "The wrong cells lie in " + where + "."
}

// minMoved is the fewest live cells whose likeness to a moved board is no accident.
const minMoved = 8

// describeMove says how got is want turned over or pushed aside, or "".
func describeMove(want, got *engine.Board) string {
	type move struct {
		how string
		to  func(engine.Point) engine.Point
	}
	grid := want.Grid()
	at := func(row, column int) engine.Point { return engine.Point{Row: row, Column: column} }
	moves := []move{
		{"with rows and columns changing places", func(p engine.Point) engine.Point { return at(p.Column, p.Row) }},
		{"upside down", func(p engine.Point) engine.Point { return at(grid.Rows-1-p.Row, p.Column) }},
		{"back to front", func(p engine.Point) engine.Point { return at(p.Row, grid.Columns-1-p.Column) }},
	}
	// An index that is off by one both in reading and in printing moves a board by two.
	const maxShift = 2
	for rows := -maxShift; rows <= maxShift; rows++ {
		for columns := -maxShift; columns <= maxShift; columns++ {
			moves = append(moves, move{fmt.Sprintf("moved by %+d in rows and %+d in columns", rows, columns),
				func(p engine.Point) engine.Point { return at(p.Row+rows, p.Column+columns) }})
		}
	}
	for _, m := range moves {
		var matched int64
		for p, state := range want.Cells() {
			if to := m.to(p); grid.Contains(to) {
				if got.Get(to) != state {
					matched = -1
					break
				}
				matched++
			}
		}
		if matched >= minMoved && matched == got.Population() {
			return m.how
		}
	}
	return ""
}
