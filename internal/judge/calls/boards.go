package calls

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// judgeBoard judges a call that gives a whole board.
func (m *callMark) judgeBoard(v value) (err error) {
	grid, spelt := m.of.Automaton.Grid, m.spell(0)
	if v.kind != list {
		m.unread = v.kind != nothing
		m.fail(result.NoBoard, "%s returned %s; it should return a board.", spelt, v)
		return nil
	}
	var cells []value
	for _, item := range v.items {
		row, ok := item.asRow()
		if !ok {
			m.unread = item.kind != nothing
			m.fail(result.NoBoard, "%s gave a list that holds %s; a board is a list of rows.", spelt, item)
			return nil
		}
		if len(row) != grid.Columns {
			m.fail(result.WrongBoard, "%s gave a board with a row of %s; it should have %d rows of %d.",
				spelt, message.Count(len(row), "cell", "cells"), grid.Rows, grid.Columns)
			return nil
		}
		cells = append(cells, row...)
	}
	if len(v.items) != grid.Rows {
		m.fail(result.WrongBoard, "%s gave a board of %s; it should have %d.",
			spelt, message.Count(len(v.items), "row", "rows"), grid.Rows)
		return nil
	}
	places := make([]engine.Point, len(cells))
	for i := range places {
		places[i] = engine.Point{Row: i / grid.Columns, Column: i % grid.Columns}
	}
	return m.compareCells(places, cells, func(i int) string {
		return fmt.Sprintf("%s gave a board with %s at [%d][%d]", spelt, cells[i], places[i].Row, places[i].Column)
	})
}

// judgeCells judges a call that gives each cell's state.
func (m *callMark) judgeCells(values []value) error {
	return m.compareCells(m.cells(), values, func(i int) string {
		return fmt.Sprintf("%s returned %s", m.spell(i), values[i])
	})
}

// compareCells puts the cells together as a board. gave says what the call gave for the nth of them.
func (m *callMark) compareCells(places []engine.Point, cells []value, gave func(n int) string) error {
	right := m.Key.Final.Board
	board := right.Clone()
	var wrong []int
	for i, v := range cells {
		state, ok := v.asCell(m.of.Program.Plan.Cells)
		if !ok {
			m.unread = v.kind != number && v.kind != nothing
			m.fail(result.WrongBoard, "%s, which is neither a live cell nor a dead one.", gave(i))
			return nil
		}
		if err := board.Set(places[i], state); err != nil {
			return err
		}
		if state != right.Get(places[i]) {
			wrong = append(wrong, i)
		}
	}
	m.Board = board
	if len(wrong) == 0 {
		return nil
	}
	first, state := places[wrong[0]], "dead"
	if right.Get(first) == engine.Alive {
		state = "alive"
	}
	m.fail(result.WrongBoard, "%s; that cell is %s in generation %d.%s\n%s",
		gave(wrong[0]), state, m.Key.Final.Generation, others(len(wrong)),
		drawPatches(first, patch{"given", m.of.Seed.Board}, patch{"right", right}, patch{"yours", board}))
	return nil
}

// judgeCounts judges a call that gives each cell's count of live neighbours.
func (m *callMark) judgeCounts(ctx context.Context, values []value) error {
	counted, right, err := answer.Counts(ctx, m.of, m.of.GenerationOf(m.call))
	if err != nil {
		return err
	}
	if slices.Min(right) != slices.Max(right) {
		m.right = fmt.Sprint(right)
	}
	a, places := m.of.Automaton, m.cells()
	counts, next := slices.Clone(right), m.Key.Final.Board.Clone()
	var wrong []int
	for i, p := range places {
		n, ok := values[i].asCount()
		if !ok {
			m.unread = values[i].kind != number && values[i].kind != nothing
			m.fail(result.WrongStats, "%s returned %s; it should return a whole number.", m.spell(i), values[i])
			return nil
		}
		at := p.Row*a.Grid.Columns + p.Column
		if n != right[at] {
			wrong = append(wrong, i)
		}
		counts[at] = n
		if err := next.Set(p, nextState(a.Rule, counted.Get(p), n)); err != nil {
			return err
		}
	}
	m.Counts, m.Board = counts, next
	if len(wrong) > 0 {
		i, p := wrong[0], places[wrong[0]]
		has := message.Count(right[p.Row*a.Grid.Columns+p.Column], "live neighbour", "live neighbours")
		m.fail(result.WrongStats, "%s returned %s; that cell has %s.%s\n%s",
			m.spell(i), values[i], has, others(len(wrong)), drawPatches(p, patch{"board", counted}))
	}
	return nil
}

func nextState(rule engine.Rule, state engine.State, count int) engine.State {
	lives := rule.Born
	if state == engine.Alive {
		lives = rule.Survives
	}
	if slices.Contains(lives, count) {
		return engine.Alive
	}
	return engine.Dead
}

func others(wrong int) string {
	if wrong == 1 {
		return ""
	}
	return fmt.Sprintf(" It is wrong for %d cells in all.", wrong)
}

// patch is a board, and what a drawing calls it.
type patch struct {
	title string
	board *engine.Board
}

// drawPatches draws the cells around one, which is in brackets, in each board side by side.
func drawPatches(centre engine.Point, patches ...patch) string {
	// Two cells each way show a neighbourhood with its surroundings, and a cell takes three columns.
	const reach, width = 2, 3*(2*2+1) + 3
	grid := patches[0].board.Grid()
	top, bottom := max(centre.Row-reach, 0), min(centre.Row+reach, grid.Rows-1)
	lines := make([]string, bottom-top+2)
	for _, p := range patches {
		lines[0] += fmt.Sprintf("%-*s", width, " "+p.title)
		for row := top; row <= bottom; row++ {
			var drawn strings.Builder
			for column := max(centre.Column-reach, 0); column <= min(centre.Column+reach, grid.Columns-1); column++ {
				at, form := engine.Point{Row: row, Column: column}, " %c "
				if at == centre {
					form = "[%c]"
				}
				fmt.Fprintf(&drawn, form, ".*"[p.board.Get(at)])
			}
			lines[1+row-top] += fmt.Sprintf("%-*s", width, drawn.String())
		}
	}
	for i, line := range lines {
		lines[i] = "  " + strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// isUniform reports whether a board is empty or full.
func isUniform(b *engine.Board) bool {
	return b.Population() == 0 || b.Population() == int64(b.Grid().Rows*b.Grid().Columns)
}

func liveCells(b *engine.Board) iter.Seq[engine.Point] {
	return func(yield func(engine.Point) bool) {
		for p := range b.Cells() {
			if !yield(p) {
				return
			}
		}
	}
}
