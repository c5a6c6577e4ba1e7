package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// crash is what is known of the starts on which the program breaks down.
type crash struct {
	studied bool
	// claims are the things that might be said, the most telling first.
	claims []claim
	// It broke down with a cell on one of sides, with fewer cells than least, or
	// with more than most, unless that is 0.
	sides       model.Sides
	least, most int
}

// claim is a candidate for a fact about the starts on which the program breaks down.
type claim struct {
	// starts completes "It crashed on".
	starts string
	// allows reports whether a run agrees with the claim.
	allows func(*trial) bool
}

func (q *inquiry) claim(allows func(*trial) bool, format string, args ...any) {
	q.crash.claims = append(q.crash.claims, claim{fmt.Sprintf(format, args...), allows})
}

// anyRun is for a claim about a single run, which no other can contradict.
func anyRun(*trial) bool { return true }

// crashFacts gives the first claim that every run agrees with, the cases among them. It is
// called after the last run.
func (q *inquiry) crashFacts() []string {
	for _, c := range q.crash.claims {
		if !slices.ContainsFunc(q.trials, func(t *trial) bool { return !c.allows(t) }) {
			// A run on a start of our own does not say which of the two it was.
			return []string{"It crashed or was stopped on " + c.starts + "."}
		}
	}
	return nil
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
	cells, sides := "live cells on the edges and in the corners", ^model.Sides(0)
	if q.crash.sides != 0 {
		cells, sides = "one live cell in "+mistake.Lines(p, q.crash.sides, "or"), q.crash.sides
	}
	onlyThere := func(t *trial) bool { return !t.Crashed || t.touches(sides) }
	q.claim(onlyThere, "a start with %s, and not on one with a few in the middle", cells)
	q.claim(anyRun, "a start with %s", cells)
	return true
}

// touches reports whether the start has a cell on one of the sides.
func (t *trial) touches(sides model.Sides) bool {
	onSide := func(cell engine.Point) bool { return t.setting.Right.SidesOf(cell)&sides != 0 }
	return t.setting != nil && slices.ContainsFunc(t.key.Case.Seed.Cells(), onSide)
}

func (q *inquiry) studyFew(s *setting, inner []engine.Point, few int) {
	small := "only " + message.Count(few, "live cell", "live cells") + " in the middle of the grid"
	q.claim(func(t *trial) bool { return t.Crashed }, "every start that was tried, even one with %s", small)
	sizes := q.publicSizes(s)
	enough := slices.Min(append(sizes, len(inner)))
	mayWork := slices.ContainsFunc(q.trials, (*trial).finished) && enough > few
	if mayWork && q.canRun(1) && !q.crashes(s, inner[:enough]) {
		good, bad := q.bisect(s, inner, enough, few)
		q.crash.least = good
		q.claimLimit("few", good, bad)
	}
	q.claim(anyRun, "a start with %s", small)
}

func (q *inquiry) studyMany(s *setting, inner []engine.Point) {
	if !q.crashes(s, inner) {
		return
	}
	sizes := slices.DeleteFunc(q.publicSizes(s), func(n int) bool { return n >= len(inner) })
	if len(sizes) > 0 {
		good, bad := q.bisect(s, inner, slices.Max(sizes), len(inner))
		q.crash.most = good
		q.claimLimit("many", good, bad)
	}
	q.claim(anyRun, "a start with %s", message.Count(len(inner), "live cell", "live cells"))
}

// claimLimit claims that the program breaks down from bad cells on, and not up to good, or else
// that good is the one number with which it does not.
func (q *inquiry) claimLimit(amount string, good, bad int) {
	away := cmp.Compare(bad, good)
	keepsToLimit := func(t *trial) bool {
		if t.Crashed {
			return cmp.Compare(t.size(), good) == away
		}
		return cmp.Compare(bad, t.size()) == away
	}
	q.claim(keepsToLimit, "starts with %s cells: with %d, but not with %d", amount, bad, good)
	q.claim(func(t *trial) bool { return t.Crashed == (t.size() != good) },
		"every start that was tried, but for those with exactly %s", message.Count(good, "live cell", "live cells"))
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
