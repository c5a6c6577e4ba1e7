package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// mayShow reports whether a student may be told of a run.
func (d *diagnoser) mayShow(r *run) bool {
	return !r.isProbe() && !r.key.Case.Hidden || r.isProbe() && r.setting == d.exampleSetting()
}

func (r *run) title() string {
	if r.isProbe() {
		return "On a test start of " + message.Count(r.startSize(), "cell", "cells")
	}
	return fmt.Sprintf("In case %q", r.key.Case.Name)
}

// boardFacts describes the first wrong answer that a student may see.
func (d *diagnoser) boardFacts() []string {
	for _, r := range d.runs {
		isWrong := r.endsWrong() || r.verdict == result.WrongBoard
		if d.mayShow(r) && r.finished() && isWrong && len(r.expected().Pictures) == 1 {
			return d.boardFactsOf(r)
		}
	}
	return nil
}

// boardFactsOf sets a board only against the generation that it was printed for.
func (d *diagnoser) boardFactsOf(r *run) []string {
	shown, history := r.key.Shown, d.historyOf(r)
	due := shown
	if len(shown) == 1 && len(r.Boards) > 1 && len(history) > 1 {
		due = history[1:]
	}
	boards := r.Boards
	if opensWithStart(r, due) {
		boards = boards[1:]
	}
	right := 0
	for right < min(len(boards), len(due)) && due[right].Pictures[0].Equal(boards[right]) {
		right++
	}
	var facts []string
	if got := len(r.Boards); got < len(shown) {
		count := message.Count(got, "board", "boards")
		facts = append(facts, fmt.Sprintf("%s it prints %s, where %d are asked for.", r.title(), count, len(shown)))
	}
	last := r.expected().Generation
	switch {
	case right == len(due) && right == len(boards):
		return facts
	case right == len(due):
		more := message.Count(len(boards)-right, "more board", "more boards")
		return append(facts, fmt.Sprintf("%s it is right up to generation %d, and then prints %s.",
			r.title(), last, more))
	case right == len(boards):
		reached := due[right-1].Generation
		missing := message.Count(int(last-reached), "generation", "generations")
		return append(facts, fmt.Sprintf("%s it is right up to generation %d, and stops there: %s too few.",
			r.title(), reached, missing))
	case len(due) > 1 && (len(boards) == len(due) || right > 0 && len(shown) > 1):
		which := fmt.Sprintf("the first generation that differs is %d,", due[right].Generation)
		return append(facts, boardDifference(r, which, due[right], boards[right], history)...)
	case len(r.Boards) >= len(shown):
		which := fmt.Sprintf("its last board differs from generation %d", last)
		return append(facts, boardDifference(r, which, r.expected(), r.last(), history)...)
	}
	return facts
}

// historyOf returns every generation of a run, or nil where there are too many to keep.
func (d *diagnoser) historyOf(r *run) []answer.Frame {
	key, err := answer.Compute(d.ctx, r.key.Case, true)
	if err != nil {
		return nil
	}
	return key.History
}

// opensWithStart reports whether a run printed generation 0 before the boards that are due. A
// wrong start is known by there being one board too many, unless the first is the first due.
func opensWithStart(r *run, due []answer.Frame) bool {
	if len(r.Boards) == 1 || due[0].Generation == 0 {
		return false
	}
	first, oneMore := r.Boards[0], len(r.Boards) == len(due)+1
	isStart, isDue := first.Equal(r.key.Case.Seed.Board), first.Equal(due[0].Pictures[0])
	if isStart == isDue {
		return oneMore
	}
	return isStart
}

// boardDifference says how a board differs from the one that was due. which opens the sentence.
func boardDifference(r *run, which string, due answer.Frame, got *engine.Board, history []answer.Frame) []string {
	want := due.Pictures[0]
	wrong := wrongCells(want, got)
	if len(wrong) == 0 {
		return nil
	}
	other := slices.IndexFunc(history, func(f answer.Frame) bool { return f.Pictures[0].Equal(got) })
	if other >= 0 && got.Population() > 0 {
		return []string{fmt.Sprintf("%s it prints the board of generation %d where that of generation %d is due.",
			r.title(), history[other].Generation, due.Generation)}
	}
	cells := message.Count(len(wrong), "cell", "cells")
	return []string{
		fmt.Sprintf("%s %s in %s: %s.", r.title(), which, cells, countByKind(want, got, wrong)),
		locateCells(r, want, got, wrong),
	}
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

// countByKind counts the wrong cells of each sort.
func countByKind(want, got *engine.Board, wrong []engine.Point) string {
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

// locateCells says where the wrong cells lie.
func locateCells(r *run, want, got *engine.Board, wrong []engine.Point) string {
	grid := want.Grid()
	if got.Population() == 0 {
		return "That board is empty."
	}
	if how := describeMove(want, got); how != "" {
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

// describeMove says how got is want turned over or pushed aside, or "".
func describeMove(want, got *engine.Board) string {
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
