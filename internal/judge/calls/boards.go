package calls

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/judge"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// judgeBoard judges a call that gives a whole board.
func (m *callMark) judgeBoard(v value) (err error) {
	grid, spelt := m.of.Automaton.Grid, m.spell(0)
	inRow := m.of.Program.Plan.Cells.InRow
	if inRow {
		v = v.asRows()
	}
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
		if len(row) != grid.Columns && inRow {
			m.fail(result.WrongBoard, "%s gave a row of %s; it should have %d.",
				spelt, message.Count(len(row), "cell", "cells"), grid.Columns)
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
		if inRow {
			return fmt.Sprintf("%s gave a row with %s at [%d]", spelt, cells[i], i)
		}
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
	right, values := m.Key.Final.Board, m.of.Program.Plan.Cells
	board := right.Clone()
	var wrong []int
	for i, v := range cells {
		state, ok := v.asCell(values)
		if !ok {
			m.unread = v.kind != number && v.kind != nothing
			m.fail(result.WrongBoard, "%s, which is no cell. %s", gave(i), values.Legend(call.Expr.String))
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
	first, names, why := places[wrong[0]], []string{"dead", "alive"}, ""
	if values.Names != nil {
		names, why = values.Names, judge.WhyCellChanges(m.of, m.Key.Final, first)
	}
	m.fail(result.WrongBoard, "%s; that cell is %s in generation %d.%s%s\n%s",
		gave(wrong[0]), names[right.Get(first)], m.Key.Final.Generation, why, others(len(wrong)),
		m.drawPatches(first, patch{"given", m.of.Seed.Board}, patch{"right", right}, patch{"yours", board}))
	return nil
}

// judgeCounts judges a call that gives each cell's count of neighbours.
func (m *callMark) judgeCounts(ctx context.Context, values []value) error {
	counted, right, err := answer.Counts(ctx, m.of, m.call)
	if err != nil {
		return err
	}
	if slices.Min(right) != slices.Max(right) {
		m.right = fmt.Sprint(right)
	}
	a, places := m.of.Automaton, m.cells()
	counts := slices.Clone(right)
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
	}
	// Under named states, one count does not decide a step.
	if a.Rule.Table == nil {
		m.Counts, m.Board = counts, m.Key.Final.Board.Clone()
		for _, p := range places {
			next := nextState(a.Rule, counted.Get(p), counts[p.Row*a.Grid.Columns+p.Column])
			if err := m.Board.Set(p, next); err != nil {
				return err
			}
		}
	}
	if len(wrong) > 0 {
		i, p := wrong[0], places[wrong[0]]
		singular, plural := m.call.Counted()
		has := message.Count(right[p.Row*a.Grid.Columns+p.Column], singular, plural)
		m.fail(result.WrongStats, "%s returned %s; that cell has %s.%s\n%s",
			m.spell(i), values[i], has, others(len(wrong)), m.drawPatches(p, patch{"board", counted}))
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
func (m *callMark) drawPatches(centre engine.Point, patches ...patch) string {
	// Two cells each way show a neighbourhood with its surroundings, and a cell takes three columns.
	const reach, width = 2, 3*(2*2+1) + 3
	grid, glyphs := patches[0].board.Grid(), []rune(cmp.Or(m.of.StateGlyphs(), ".*"))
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
				fmt.Fprintf(&drawn, form, glyphs[p.board.Get(at)])
			}
			lines[1+row-top] += fmt.Sprintf("%-*s", width, drawn.String())
		}
	}
	for i, line := range lines {
		lines[i] = "  " + strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// isUniform reports whether all the cells of a board are alike.
func isUniform(b *engine.Board) bool {
	for _, state := range b.Cells() {
		if state != b.Get(engine.Point{}) {
			return false
		}
	}
	return b.Population() == 0 || b.Population() == int64(b.Grid().Rows*b.Grid().Columns)
}
