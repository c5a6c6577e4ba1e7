package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/textfile"
)

// tellable reports whether a student may be told of a trial.
func (q *inquiry) tellable(t *trial) bool {
	return !t.own() && !t.key.Case.Hidden || t.own() && t.setting == q.showable()
}

func (t *trial) title() string {
	if t.own() {
		return "On a test start of " + textfile.Count(t.size(), "cell", "cells")
	}
	return fmt.Sprintf("In case %q", t.key.Case.Name)
}

// boardFacts describes the first wrong answer that a student may see.
func (q *inquiry) boardFacts() []string {
	for _, t := range q.trials {
		if !q.tellable(t) || !t.finished() || !t.endsWrong() && t.verdict != result.WrongBoard || len(t.expected().Pictures) != 1 {
			continue
		}
		var facts []string
		if got, want := len(t.Boards), len(t.key.Shown); got < want {
			facts = append(facts, fmt.Sprintf("%s it prints %s, where %d are asked for.", t.title(), textfile.Count(got, "board", "boards"), want))
		}
		frame, got, first := q.firstDifference(t)
		want := frame.Pictures[0]
		wrong := wrongCells(want, got)
		if len(wrong) == 0 {
			return facts
		}
		which := fmt.Sprintf("its last board differs from generation %d", frame.Generation)
		if first {
			which = fmt.Sprintf("the first generation that differs is %d,", frame.Generation)
		}
		facts = append(facts, fmt.Sprintf("%s %s in %s: %s.", t.title(), which, textfile.Count(len(wrong), "cell", "cells"), sortOut(want, got, wrong)))
		return append(facts, describe(t, want, got, wrong))
	}
	return nil
}

// firstDifference returns the first generation that was printed wrongly, where the
// printed boards can be told for generations, and else the last.
func (q *inquiry) firstDifference(t *trial) (want answer.Frame, got *engine.Board, first bool) {
	frames := t.key.Shown
	if len(frames) == 1 && len(t.Boards) > 1 {
		if key, err := answer.Compute(q.ctx, t.key.Case, true); err == nil && len(key.History) > 1 {
			frames = key.History[1:]
		}
	}
	boards := t.Boards
	// One board more is the start; any other number is anybody's guess.
	if len(boards) == len(frames)+1 && frames[0].Generation == 1 {
		boards = boards[1:]
	}
	if len(boards) == len(frames) && len(frames) > 1 {
		for i, f := range frames {
			if !f.Pictures[0].Equal(boards[i]) {
				return f, boards[i], true
			}
		}
	}
	return t.expected(), t.last(), false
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
	slices.SortFunc(wrong, func(a, b engine.Point) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column)) })
	return wrong
}

// sortOut counts the wrong cells of each sort.
func sortOut(want, got *engine.Board, wrong []engine.Point) string {
	missing, extra := 0, 0
	for _, p := range wrong {
		if got.Get(p) == engine.Dead {
			missing++
		} else if want.Get(p) == engine.Dead {
			extra++
		}
	}
	sorts := []string{fmt.Sprint(missing, " missing"), fmt.Sprint(extra, " extra")}
	if other := len(wrong) - missing - extra; other > 0 {
		sorts = append(sorts, fmt.Sprint(other, " in another state"))
	}
	return mistake.Join(sorts, "and")
}

// describe says where the wrong cells lie.
func describe(t *trial, want, got *engine.Board, wrong []engine.Point) string {
	grid := want.Grid()
	if got.Population() == 0 {
		return "That board is empty."
	}
	if how := moved(want, got); how != "" {
		return "That board is the right one, " + how + "."
	}
	var origin engine.Point
	if w := t.key.Case.Output.Window; w != nil {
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
	where := span("row", origin.Row+wrong[0].Row, origin.Row+wrong[len(wrong)-1].Row) + ", " + span("column", origin.Column+left, origin.Column+right)
	switch {
	case len(wrong) == 1:
		return "The wrong cell is in " + where + "."
	case depth == 1:
		where += ", all on the edge of the board"
	case depth*5 <= min(grid.Rows, grid.Columns):
		where += fmt.Sprintf(", all within %d cells of an edge", depth)
	}
	return "The wrong cells lie in " + where + "."
}

// minMoved is the fewest live cells whose likeness to a moved board is no accident.
const minMoved = 8

// moved says how got is want turned over or pushed aside, or "".
func moved(want, got *engine.Board) string {
	type move struct {
		how string
		to  func(engine.Point) engine.Point
	}
	grid := want.Grid()
	moves := []move{
		{"with rows and columns changing places", func(p engine.Point) engine.Point { return engine.Point{Row: p.Column, Column: p.Row} }},
		{"upside down", func(p engine.Point) engine.Point { return engine.Point{Row: grid.Rows - 1 - p.Row, Column: p.Column} }},
		{"back to front", func(p engine.Point) engine.Point {
			return engine.Point{Row: p.Row, Column: grid.Columns - 1 - p.Column}
		}},
	}
	for rows := -2; rows <= 2; rows++ {
		for columns := -2; columns <= 2; columns++ {
			moves = append(moves, move{fmt.Sprintf("moved by %+d in rows and %+d in columns", rows, columns),
				func(p engine.Point) engine.Point { return engine.Point{Row: p.Row + rows, Column: p.Column + columns} }})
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
