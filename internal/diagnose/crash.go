package diagnose

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/textfile"
)

// crash is what is known of the starts on which the program breaks down.
type crash struct {
	studied bool
	facts   []string
	// It broke down with a cell on one of sides, with fewer cells than least, or
	// with more than most, unless that is 0.
	sides       model.Sides
	least, most int
}

// avoid changes a start so that it should not bring the program down.
func (c *crash) avoid(p *model.Program, cells []engine.Point, d *dice) []engine.Point {
	cells = slices.DeleteFunc(cells, func(cell engine.Point) bool { return p.SidesOf(cell)&c.sides != 0 })
	if len(cells) < c.least {
		spare := d.shuffle(cellsWhere(p, func(cell engine.Point) bool { return p.SidesOf(cell)&c.sides == 0 && !slices.Contains(cells, cell) }))
		cells = append(cells, spare[:min(c.least-len(cells), len(spare))]...)
	}
	if c.most > 0 {
		cells = cells[:min(len(cells), c.most)]
	}
	return cells
}

// studyCrash varies one thing at a time to find what brings the program down.
// Only its own runs and visible cases go into what it says.
func (q *inquiry) studyCrash() {
	q.crash.studied = true
	s := q.showable()
	if s == nil {
		return
	}
	p := &s.Right
	d := dice(2 << 40)
	inner := d.shuffle(cellsWhere(p, func(c engine.Point) bool { return p.SidesOf(c) == 0 }))
	few := q.run(s, pentomino(p))
	switch {
	case few == nil:
	case few.Crashed:
		q.studyFew(s, inner, len(pentomino(p)))
	case !q.studySides(s):
		q.studyMany(s, inner)
	}
}

// crashes reports whether the program is seen to break down on a start.
func (q *inquiry) crashes(s *setting, cells []engine.Point) bool {
	t := q.run(s, cells)
	return t != nil && t.Crashed
}

func (q *inquiry) studySides(s *setting) bool {
	p := &s.Right
	at := []engine.Point{{Column: p.Columns / 2}, {Row: p.Rows - 1, Column: p.Columns / 2}, {Row: p.Rows / 2}, {Row: p.Rows / 2, Column: p.Columns - 1}}
	corners := cellsWhere(p, func(c engine.Point) bool {
		return (c.Row == 0 || c.Row == p.Rows-1) && (c.Column == 0 || c.Column == p.Columns-1)
	})
	if !q.crashes(s, p.CellsOf(p.BitsOf(slices.Concat(at, corners)))) {
		return false
	}
	for side, cell := range at {
		if q.crashes(s, []engine.Point{cell}) {
			q.crash.sides |= 1 << side
		}
	}
	cells := "live cells on the edges and in the corners"
	if q.crash.sides != 0 {
		cells = "one live cell in " + mistake.Lines(p, q.crash.sides, "or")
	}
	q.crashedOn("a start with %s, and not on one with a few in the middle", cells)
	return true
}

func (q *inquiry) crashedOn(format string, args ...any) {
	// A probe does not say which of the two it was.
	what := "crashed or was stopped"
	if slices.ContainsFunc(q.trials, func(t *trial) bool { return t.verdict == result.Crashed }) {
		what = "crashed"
	}
	q.crash.facts = append(q.crash.facts, fmt.Sprintf("It %s on %s.", what, fmt.Sprintf(format, args...)))
}

func (q *inquiry) studyFew(s *setting, inner []engine.Point, few int) {
	if !slices.ContainsFunc(q.trials, (*trial).finished) {
		q.crashedOn("every start that was tried, even one with only %s in the middle of the grid", textfile.Count(few, "live cell", "live cells"))
		return
	}
	enough := slices.Min(append(q.publicSizes(s), len(inner)))
	if enough <= few || !q.canRun(1) || q.crashes(s, inner[:enough]) {
		q.crashedOn("a start with only %s in the middle of the grid", textfile.Count(few, "live cell", "live cells"))
		return
	}
	good, bad := q.bisect(s, inner, enough, few)
	q.crash.least = good
	q.crashedOn("starts with few cells: with %d, but not with %d", bad, good)
}

func (q *inquiry) studyMany(s *setting, inner []engine.Point) {
	if !q.crashes(s, inner) {
		return
	}
	sizes := slices.DeleteFunc(q.publicSizes(s), func(n int) bool { return n >= len(inner) })
	if len(sizes) == 0 {
		q.crashedOn("a start with %s", textfile.Count(len(inner), "live cell", "live cells"))
		return
	}
	good, bad := q.bisect(s, inner, slices.Max(sizes), len(inner))
	q.crash.most = good
	q.crashedOn("starts with many cells: with %d, but not with %d", bad, good)
}

// publicSizes lists the numbers of cells with which the program gave an answer.
func (q *inquiry) publicSizes(s *setting) []int {
	var sizes []int
	for _, t := range q.trials {
		if t.setting == s && t.public() && t.finished() {
			sizes = append(sizes, int(t.key.Case.Seed.Board.Population()))
		}
	}
	return sizes
}

// maxBisections bounds the runs that narrow down a number of cells.
const maxBisections = 6

// bisect narrows the gap between a number of cells that the program takes and one
// that it does not. The limit is most often a known case's own size, so the number
// next to good is tried first.
func (q *inquiry) bisect(s *setting, cells []engine.Point, good, bad int) (int, int) {
	n := good + 1
	if bad < good {
		n = good - 1
	}
	for range maxBisections {
		if n == good || n == bad || !q.canRun(1) {
			break
		}
		if q.crashes(s, cells[:n]) {
			bad = n
		} else {
			good = n
		}
		n = (good + bad) / 2
	}
	return good, bad
}
