package calls

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// callMark is one call on one start, and its verdict.
type callMark struct {
	Observation
	of      *scenario.Case
	call    scenario.Call
	outcome call.Outcome
	run     execution.Run
	// message says what is wrong, for a call that does not pass.
	message string
	// right spells the right value, so that those of two starts can be compared. It is
	// empty for a board that a stub could give: the start, or one with all cells alike.
	right string
	// unread says that a value is of a type or a spelling that might yet mean the right thing.
	unread bool
	// explained says that the value is wrong only through the mistakes of a verified diagnosis.
	explained bool
}

func (m *callMark) points() float64 { return m.of.Points * m.call.Share }
func (m *callMark) isMissing() bool { return m.Verdict == result.NoEntryPoint }

// gaveValue reports whether the call came back, with a value that is right or wrong.
func (m *callMark) gaveValue() bool { return result.Worse(m.Verdict, result.NoBoard) == result.NoBoard }

func (m *callMark) isWrong() bool { return m.gaveValue() && m.Verdict != result.Pass }

// judge gives the call its verdict.
func (m *callMark) judge(ctx context.Context) (err error) {
	if m.Key, err = answer.Compute(ctx, m.of.ForCall(m.call), false); err != nil {
		return err
	}
	m.Verdict = result.Pass
	switch o, cells := m.outcome, m.cells(); {
	case o.Missing != "":
		m.fail(result.NoEntryPoint, "`%s` could not be called: lifecheck %s.", m.call.Code, clip(o.Missing))
	case o.Raised != "":
		m.fail(result.Crashed, "%s raised %s", m.spell(len(o.Values)), clip(o.Raised))
	case !o.Ended:
		m.judgeEnding()
	case len(o.Values) != len(cells):
		return fmt.Errorf("%w: it wrote %d values for %d", call.ErrDriver, len(o.Values), len(cells))
	default:
		return m.judgeValues(ctx)
	}
	return nil
}

func (m *callMark) fail(verdict result.Verdict, format string, args ...any) {
	m.Verdict, m.message = verdict, fmt.Sprintf(format, args...)
}

func (m *callMark) judgeEnding() {
	code, status := m.call.Code, cmp.Or(m.run.Status, "exit status 0")
	switch m.run.Ending {
	case execution.CPULimit, execution.WallLimit:
		m.fail(result.Timeout, "`%s` was stopped by %s. Look for a loop that never ends.", code, status)
	case execution.MemoryLimit:
		m.fail(result.MemoryLimit, "`%s` ran out of memory. Look for a loop that keeps making new objects.", code)
	case execution.OutputLimit:
		m.fail(result.OutputLimit, "`%s` was stopped by %s. Look for a loop that prints and never ends.", code, status)
	case execution.NeedsDisplay:
		m.fail(result.NeedsDisplay, "`%s` tried to open a window, and there is no screen here.", code)
	default:
		m.fail(result.Crashed, "`%s` did not return: the program ended with %s.", code, status)
	}
}

// cells lists the cells that the call is made for, or has one entry for a call that is made once.
func (m *callMark) cells() (cells []engine.Point) {
	if !m.call.Code.ForEachCell() {
		return []engine.Point{{}}
	}
	grid, margin := m.of.Automaton.Grid, m.of.Margin()
	for row := margin; row < grid.Rows-margin; row++ {
		for column := margin; column < grid.Columns-margin; column++ {
			cells = append(cells, engine.Point{Row: row, Column: column})
		}
	}
	return cells
}

// spell writes the call as it was made for the nth of its cells: "`count(board, 0, 3)`".
func (m *callMark) spell(n int) string {
	values := map[string]string{call.Generations: strconv.FormatInt(m.of.Generations, 10)}
	if cells := m.cells(); n < len(cells) {
		values[call.Row0], values[call.Row] = strconv.Itoa(cells[n].Row), strconv.Itoa(cells[n].Row+1)
		values[call.Column0], values[call.Column] = strconv.Itoa(cells[n].Column), strconv.Itoa(cells[n].Column+1)
	}
	return "`" + m.call.Code.With(values) + "`"
}

func (m *callMark) judgeValues(ctx context.Context) error {
	values := make([]value, len(m.outcome.Values))
	for i, text := range m.outcome.Values {
		if err := values[i].UnmarshalJSON([]byte(text)); err != nil {
			return fmt.Errorf("%w: %w", call.ErrDriver, err)
		}
	}
	switch m.call.Gives {
	case scenario.GivesNeighbours:
		return m.judgeCounts(ctx, values)
	case scenario.GivesStat:
		m.judgeStat(values[0])
		return nil
	}
	right, start := m.Key.Final.Board, m.of.Seed.Board
	isStart := right.Equal(start) && m.Key.Case.Generations > 0
	if !isStart && !isUniform(right) {
		m.right = fmt.Sprint(maps.Collect(right.Cells()))
	}
	if m.call.Gives == scenario.GivesCell {
		return m.judgeCells(values)
	}
	return m.judgeBoard(values[0])
}

func (m *callMark) judgeStat(v value) {
	name := m.call.Stat
	right := m.Key.Final.Stats[name]
	m.right = string(right)
	got, read := v.asStat(name)
	if got != right {
		m.unread = !read && v.kind != nothing
		m.fail(result.WrongStats, "%s returned %s; %s is %s.", m.spell(0), v, name.Describe(), right)
	}
}

// statOf returns what a call that gives a statistic gave.
func (m *callMark) statOf() stat.Value {
	var v value
	if v.UnmarshalJSON([]byte(m.outcome.Values[0])) != nil {
		return ""
	}
	got, _ := v.asStat(m.call.Stat)
	return got
}

// These keep what a student's code can put into a report small.
const (
	maxNotes = 40
	maxText  = 600
)

func clip(text string) string {
	if len(text) > maxText {
		text = text[:maxText] + " [cut short]"
	}
	return strings.ToValidUTF8(text, "?")
}

func excerpt(stderr []byte) string {
	return strings.ToValidUTF8(string(stderr[max(len(stderr)-2*maxText, 0):]), "?")
}

func (m *callMark) notes() []string {
	notes := slices.Clone(m.run.Notes)
	for _, note := range m.outcome.Notes {
		notes = append(notes, clip(note))
	}
	// In a call of several steps, or one that returns nothing, changing the board may be the very task.
	code := m.call.Code
	onlyReads := m.call.Gives != scenario.GivesBoard && m.call.After == 0 && !m.call.AfterAll
	if m.outcome.Changed && (onlyReads || len(code.Steps) == 1) {
		notes = append(notes, fmt.Sprintf("`%s` changes the board that it is given, which it should only read", code))
	}
	return notes
}

// obstacles lists what the call ran into, outside its own code.
func (m *callMark) obstacles() []execution.Obstacle {
	obstacles := slices.Clone(m.run.Obstacles)
	for _, lack := range m.outcome.Lacks {
		obstacles = append(obstacles, execution.Obstacle{Kind: execution.MissingLibrary, Detail: clip(lack)})
	}
	for _, unfit := range m.outcome.Unfit {
		obstacles = append(obstacles, execution.Obstacle{Kind: execution.OtherType, Detail: clip(unfit)})
	}
	return obstacles
}
