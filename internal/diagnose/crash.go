package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/diagnose/plan"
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
	allows func(*run) bool
}

func (d *diagnoser) addClaim(allows func(*run) bool, format string, args ...any) {
	d.crash.claims = append(d.crash.claims, claim{fmt.Sprintf(format, args...), allows})
}

// anyRun is for a claim about a single run, which no other can contradict.
func anyRun(*run) bool { return true }

// crashFacts gives the first claim that every run agrees with, the cases among them. It is
// called after the last run.
func (d *diagnoser) crashFacts() []string {
	for _, c := range d.crash.claims {
		if !slices.ContainsFunc(d.runs, func(r *run) bool { return !c.allows(r) }) {
			// A run on a start of our own does not say which of the two it was.
			return []string{"It crashed or was stopped on " + c.starts + "."}
		}
	}
	return nil
}

// avoid changes a start so that it should not bring the program down.
func (c *crash) avoid(p *model.Program, cells []engine.Point, rng *plan.RNG) []engine.Point {
	cells = slices.DeleteFunc(cells, func(cell engine.Point) bool { return p.SidesOf(cell)&c.sides != 0 })
	if len(cells) < c.least {
		free := func(cell engine.Point) bool { return p.SidesOf(cell)&c.sides == 0 && !slices.Contains(cells, cell) }
		spare := rng.Shuffle(plan.CellsWhere(p, free))
		cells = append(cells, spare[:min(c.least-len(cells), len(spare))]...)
	}
	if c.most > 0 {
		cells = cells[:min(len(cells), c.most)]
	}
	return cells
}

// studyCrash varies one thing at a time to find what brings the program down.
// Only its own runs and visible cases go into what it says.
func (d *diagnoser) studyCrash() {
	d.crash.studied = true
	s := d.exampleSetting()
	if s == nil {
		return
	}
	p := &s.Right
	rng := plan.ForCrashes
	inner := rng.Shuffle(plan.CellsWhere(p, func(c engine.Point) bool { return p.SidesOf(c) == 0 }))
	few := d.runProbe(s, plan.Pentomino(p))
	switch {
	case few == nil:
	case few.Crashed:
		d.studyFew(s, inner, len(plan.Pentomino(p)))
	case !d.studySides(s):
		d.studyMany(s, inner)
	}
}

// crashes reports whether the program is seen to break down on a start.
func (d *diagnoser) crashes(s *plan.Setting, cells []engine.Point) bool {
	r := d.runProbe(s, cells)
	return r != nil && r.Crashed
}

// studySides reports whether cells on the edges bring the program down, and finds on which.
func (d *diagnoser) studySides(s *plan.Setting) bool {
	p := &s.Right
	// The middles of the sides are in the order of model.Sides.
	middles := []engine.Point{
		{Column: p.Columns / 2}, {Row: p.Rows - 1, Column: p.Columns / 2},
		{Row: p.Rows / 2}, {Row: p.Rows / 2, Column: p.Columns - 1},
	}
	corners := []engine.Point{{}, {Column: p.Columns - 1}, {Row: p.Rows - 1}, {Row: p.Rows - 1, Column: p.Columns - 1}}
	if !d.crashes(s, plan.RowByRow(p, slices.Concat(middles, corners))) {
		return false
	}
	for side, cell := range middles {
		if d.crashes(s, []engine.Point{cell}) {
			d.crash.sides |= 1 << side
		}
	}
	cells, sides := "live cells on the edges and in the corners", ^model.Sides(0)
	if d.crash.sides != 0 {
		cells, sides = "one live cell in "+mistake.Lines(p, d.crash.sides, "or"), d.crash.sides
	}
	onlyThere := func(r *run) bool { return !r.Crashed || r.touches(sides) }
	d.addClaim(onlyThere, "a start with %s, and not on one with a few in the middle", cells)
	d.addClaim(anyRun, "a start with %s", cells)
	return true
}

// touches reports whether the start has a cell on one of the sides.
func (r *run) touches(sides model.Sides) bool {
	onSide := func(cell engine.Point) bool { return r.setting.Right.SidesOf(cell)&sides != 0 }
	return r.setting != nil && slices.ContainsFunc(r.key.Case.Seed.Cells(), onSide)
}

// studyFew is for a program that broke down on a few cells. It may expect a fixed number.
func (d *diagnoser) studyFew(s *plan.Setting, inner []engine.Point, few int) {
	small := "only " + message.Count(few, "live cell", "live cells") + " in the middle of the grid"
	d.addClaim(func(r *run) bool { return r.Crashed }, "every start that was tried, even one with %s", small)
	sizes := d.publicSizes(s)
	enough := slices.Min(append(sizes, len(inner)))
	mayWork := slices.ContainsFunc(d.runs, (*run).finished) && enough > few
	if mayWork && d.canProbe(1) && !d.crashes(s, inner[:enough]) {
		good, bad := d.bisect(s, inner, enough, few)
		d.crash.least = good
		d.claimLimit("few", good, bad)
	}
	d.addClaim(anyRun, "a start with %s", small)
}

// studyMany looks for a number of cells that is more than the program has room for.
func (d *diagnoser) studyMany(s *plan.Setting, inner []engine.Point) {
	if !d.crashes(s, inner) {
		return
	}
	sizes := slices.DeleteFunc(d.publicSizes(s), func(n int) bool { return n >= len(inner) })
	if len(sizes) > 0 {
		good, bad := d.bisect(s, inner, slices.Max(sizes), len(inner))
		d.crash.most = good
		d.claimLimit("many", good, bad)
	}
	d.addClaim(anyRun, "a start with %s", message.Count(len(inner), "live cell", "live cells"))
}

// claimLimit claims that the program breaks down from bad cells on, and not up to good, or else
// that good is the one number with which it does not.
func (d *diagnoser) claimLimit(amount string, good, bad int) {
	away := cmp.Compare(bad, good)
	keepsToLimit := func(r *run) bool {
		if r.Crashed {
			return cmp.Compare(r.startSize(), good) == away
		}
		return cmp.Compare(bad, r.startSize()) == away
	}
	d.addClaim(keepsToLimit, "starts with %s cells: with %d, but not with %d", amount, bad, good)
	d.addClaim(func(r *run) bool { return r.Crashed == (r.startSize() != good) },
		"every start that was tried, but for those with exactly %s", message.Count(good, "live cell", "live cells"))
}

// publicSizes lists the numbers of cells with which the program gave an answer.
func (d *diagnoser) publicSizes(s *plan.Setting) []int {
	var sizes []int
	for _, r := range d.runs {
		if r.setting == s && r.isPublic() && r.finished() {
			sizes = append(sizes, int(r.key.Case.Seed.Board.Population()))
		}
	}
	return sizes
}

// maxBisections bounds the runs that narrow down a number of cells.
const maxBisections = 6

// bisect narrows the gap between a number of cells that the program takes and one
// that it does not. The limit is most often a known case's own size, so the number
// next to good is tried first.
func (d *diagnoser) bisect(s *plan.Setting, cells []engine.Point, good, bad int) (int, int) {
	n := good + 1
	if bad < good {
		n = good - 1
	}
	for range maxBisections {
		if n == good || n == bad || !d.canProbe(1) {
			break
		}
		if d.crashes(s, cells[:n]) {
			bad = n
		} else {
			good = n
		}
		n = (good + bad) / 2
	}
	return good, bad
}
