package mistake

import (
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

var sideNames = [4]string{"top", "bottom", "left", "right"}

const (
	topLeft     = model.Top | model.Left
	bottomRight = model.Bottom | model.Right
	leftRight   = model.Left | model.Right
)

// edgeFamily is one mistake, made at any set of sides.
type edgeFamily struct {
	id string
	// In text, {lines} stands for "row 20 and column 20", {edges} for "the bottom
	// and right edges", and {hint} for what should lie past them.
	text  string
	cost  int
	part  parts
	sides []model.Sides // nil for every set
	// beyond is what the mistake puts past the sides, where it has no variants.
	beyond   model.Beyond
	variants []func(p *model.Program, s model.Sides)
}

var (
	corners    = []model.Sides{model.AllSides, bottomRight, topLeft}
	usualSides = []model.Sides{model.AllSides, bottomRight, topLeft, model.Top, model.Bottom, model.Left, model.Right}
)

var edgeFamilies = []edgeFamily{
	{id: "wrapped", cost: common, part: partBeyond, beyond: model.Wrap,
		text: "When it looks past {edges}, it counts the cells on the opposite side, " +
			"as % or a negative index in Python does. {hint}"},
	{id: "dead-outside", cost: common, part: partBeyond, beyond: model.Dead,
		text: "When it looks past {edges}, it finds only dead cells. {hint}"},
	{id: "mirrored", cost: usual, part: partBeyond, beyond: model.Mirror,
		text: "When it looks past {edges}, it counts the edge cells again, " +
			"as if the index were moved back onto the grid. {hint}"},
	{id: "reflected", cost: rare, part: partBeyond, beyond: model.Reflect, sides: corners,
		text: "When it looks past {edges}, it counts the cells next to the edge a second time. {hint}"},
	{id: "alive-outside", cost: uncommon, part: partBeyond, beyond: model.Alive, sides: usualSides,
		text: "When it looks past {edges}, it finds live cells. {hint}"},
	{id: "not-counted", cost: common, part: partCounted,
		text: "It leaves cells of {lines} out when it counts neighbours. " +
			"The test for being inside the grid is off by one: check < against <=, and > against >=.",
		variants: []func(*model.Program, model.Sides){
			func(p *model.Program, s model.Sides) { p.Uncounted = s },
			func(p *model.Program, s model.Sides) { p.Unreached = s },
			func(p *model.Program, s model.Sides) { p.Uncounted, p.SubtractsSelf = s, true },
		}},
	{id: "dead", cost: common, part: partComputed,
		text: "It leaves {lines} dead after the start. " +
			"Make the loops that work out the next generation reach every row and column.",
		variants: []func(*model.Program, model.Sides){
			func(p *model.Program, s model.Sides) { p.Cleared |= s },
			func(p *model.Program, s model.Sides) { p.Cleared |= s; p.Input.Erased |= s },
		}},
	{id: "not-updated", cost: common, part: partComputed,
		text: "It never updates {lines}, where the cells keep an old state. " +
			"Make the loops that work out the next generation reach every row and column.",
		variants: []func(*model.Program, model.Sides){
			func(p *model.Program, s model.Sides) { p.Frozen, p.Cleared = s, p.Cleared&^s },
			func(p *model.Program, s model.Sides) { p.Stale, p.Cleared = s, p.Cleared&^s },
		}},
	{id: "grows-outside", cost: usual, part: partBeyond, sides: corners,
		text: "Cells are born past {edges}, where they are not printed, and count as neighbours. " +
			"Work out only the cells of the grid itself, not the spare rows and columns around it.",
		variants: []func(*model.Program, model.Sides){
			func(p *model.Program, s model.Sides) { widen(p, s, 1) },
			func(p *model.Program, s model.Sides) { widen(p, s, 2) },
			// What goes further out than this cannot come back in time.
			func(p *model.Program, s model.Sides) { widen(p, s, min(p.Generations/2+2, maxMargin)) },
		}},
}

// maxMargin bounds the unprinted rows that are simulated, as each costs work in every lane beside it.
const maxMargin = 24

func widen(p *model.Program, s model.Sides, by int) {
	for i := range p.Margin {
		if s.Has(i) {
			p.Margin[i], p.Beyond[i] = by, model.Dead
		}
	}
}

func putBeyond(p *model.Program, s model.Sides, b model.Beyond) {
	for i := range p.Beyond {
		if s.Has(i) {
			p.Beyond[i] = b
		}
	}
}

func (f *edgeFamily) sets() []model.Sides {
	if f.sides != nil {
		return f.sides
	}
	var all []model.Sides
	for s := model.AllSides; s > 0; s-- {
		all = append(all, s)
	}
	return all
}

func (f *edgeFamily) idFor(s model.Sides) string { return f.id + sidesID(s) }

// sidesID ends an id: "" for all four sides, else "-top-left" and the like.
func sidesID(s model.Sides) string {
	if s == model.AllSides {
		return ""
	}
	return "-" + strings.Join(sideWords(s, sideNames), "-")
}

func sideWords(s model.Sides, names [4]string) []string {
	var list []string
	for i, name := range names {
		if s.Has(i) {
			list = append(list, name)
		}
	}
	return list
}

// Lines names the rows and columns at some sides: "row 1 and column 20".
func Lines(p *model.Program, s model.Sides, conjunction string) string {
	names := [4]string{"row 1", fmt.Sprint("row ", p.Rows), "column 1", fmt.Sprint("column ", p.Columns)}
	return Join(sideWords(s, names), conjunction)
}

func edgesText(s model.Sides) string {
	switch names := sideWords(s, sideNames); len(names) {
	case 1:
		return "the " + names[0] + " edge"
	case len(sideNames):
		return "the edges"
	default:
		return "the " + Join(names, "and") + " edges"
	}
}

// surcharge is what a set of sides adds to the cost of a mistake.
func surcharge(s model.Sides) int {
	switch s {
	case model.AllSides:
		return 0
	case bottomRight, topLeft:
		return 1
	case model.Top, model.Bottom, model.Left, model.Right, leftRight, model.Top | model.Bottom:
		return 2
	}
	return 4
}

func (t *Table) addEdges() {
	hint := map[model.Beyond]string{
		model.Dead:   "Everything outside the grid should count as dead.",
		model.Alive:  "Everything outside the grid should count as alive.",
		model.Wrap:   "The grid should wrap round, so that each edge is next to the opposite one.",
		model.Mirror: "Past an edge, the edge cell should be counted again.",
	}[t.right.Beyond[0]]
	isFramed := t.right.Cleared != 0
	if isFramed {
		t.addFrame()
	}
	for n, f := range edgeFamilies {
		if isFramed && f.id == "dead" {
			continue // That is what a frame asks for.
		}
		variants := f.variants
		if variants == nil {
			if !t.anyProgram(func(p *model.Program) bool { return p.Beyond[0] != f.beyond }) {
				continue
			}
			variants = append(variants, func(p *model.Program, s model.Sides) { putBeyond(p, s, f.beyond) })
		}
		for _, s := range t.sideSets(f.sets()) {
			named := t.named(s)
			fill := strings.NewReplacer("{lines}", Lines(t.right, s, "and"), "{edges}", edgesText(s), "{hint}", hint)
			text := fill.Replace(f.text)
			unusual := named != model.AllSides || f.cost > usual || f.sides != nil
			for v, variant := range variants {
				if v > 0 && surcharge(named) > 2 {
					break
				}
				t.add(result.KindEdges, f.idFor(named), text, Entry{
					Cost:    f.cost + surcharge(named) + v,
					Detail:  v > 0 || unusual,
					touches: f.part*parts(s) | 1<<(firstFamilyBit+n),
					apply:   func(p *model.Program) { variant(p, s) },
				})
			}
		}
	}
}

// addFrame adds the mistake of working out the cells that a frame keeps dead.
func (t *Table) addFrame() {
	for _, s := range usualSides {
		text := "It works out " + Lines(t.right, s, "and") + " like any other cells. " +
			"The outermost cells must be dead after the start."
		t.add(result.KindEdges, "frame-alive"+sidesID(s), text, Entry{
			Cost: common + surcharge(s), Detail: s != model.AllSides, touches: partComputed * parts(s),
			apply: func(p *model.Program) { p.Cleared &^= s },
		})
	}
}

// addOverruns adds the mistakes of a count that runs off the end of a row, or stops there.
func (t *Table) addOverruns() {
	for _, b := range []model.Beyond{model.RunOn, model.RunOnFlat} {
		text := fmt.Sprintf("It treats column %d as lying next to column 1 of the row below, "+
			"which happens when a column index runs off the end of its row. "+
			"Check the column before you use it.", t.right.Columns)
		t.add(result.KindEdges, "rows-run-on", text,
			Entry{Cost: usual, Detail: true, touches: partBeyond * parts(leftRight),
				apply: func(p *model.Program) { putBeyond(p, leftRight, b) }})
	}
	if t.anyProgram(func(p *model.Program) bool { return p.Beyond[0] == model.Dead }) {
		const text = "It stops counting at the first neighbour that is outside the grid, " +
			"as one try and catch around the whole count does. Skip that neighbour alone, and count the rest."
		const counted = partCounted * parts(model.AllSides)
		t.add(result.KindEdges, "count-stops", text, Entry{Cost: uncommon, Detail: true, touches: counted,
			apply: func(p *model.Program) { p.CountStops = true }})
	}
}

// addWrongSizes adds the mistakes in which a wrong number stands for the grid's size.
func (t *Table) addWrongSizes() {
	if t.anyProgram(func(p *model.Program) bool { return p.Beyond[0] == model.Wrap && min(p.Rows, p.Columns) > 2 }) {
		const text = "It wraps round one cell too soon, " +
			"so that it counts the first row and column in place of the last. " +
			"Take the remainder by the number of rows or columns, not by one less."
		t.add(result.KindEdges, "wraps-early", text,
			Entry{Cost: usual, touches: partBeyond * parts(model.AllSides), apply: func(p *model.Program) {
				putBeyond(p, model.AllSides, model.Wrap)
				p.WrapsEarly = true
			}})
	}
	if !t.anyProgram(func(p *model.Program) bool { return p.Rows != p.Columns }) {
		return
	}
	const hint = " as if the grid were square. " +
		"Check that rows are compared with the number of rows, and columns with the number of columns."
	const counted, computed = partCounted * parts(bottomRight), partComputed * parts(bottomRight)
	t.add(result.KindEdges, "counted-as-square",
		"It leaves the far end of the grid out when it counts neighbours,"+hint,
		Entry{Cost: common, touches: counted, apply: func(p *model.Program) { p.PastSquare.Uncounted = true }})
	for _, apply := range []func(*model.Program){
		func(p *model.Program) { p.PastSquare.Cleared = true },
		func(p *model.Program) { p.PastSquare.Frozen = true },
	} {
		t.add(result.KindEdges, "updated-as-square", "It never works out the far end of the grid,"+hint,
			Entry{Cost: common, touches: computed, apply: apply})
	}
}
