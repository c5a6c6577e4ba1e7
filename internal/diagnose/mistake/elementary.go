package mistake

import (
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
)

// An elementary rule is a table with an entry for each triple: the left neighbour, the cell and
// the right neighbour, read as a number of three bits. The model holds it as the engine does, in
// birth and survival counts to which the left neighbour adds 2 and the right one 1.
type triple uint8

const triples = 8

// partsOfTable has a bit for each entry. An elementary table has no other use for the neighbours' bits.
const partsOfTable parts = (1<<triples - 1) << firstNeighbourBit

func (e triple) left() int  { return int(e >> 2) }
func (e triple) right() int { return int(e & 1) }

// mirrored has the left and right neighbours exchanged.
func (e triple) mirrored() triple { return e&0b010 | e>>2 | e&1<<2 }

// place returns the half of a program's rule that holds the entry, and its count there.
func (e triple) place(p *model.Program) (*model.Counts, int) {
	return half(p, e&0b010 != 0), 2*e.left() + e.right()
}

func (e triple) lives(p *model.Program) bool {
	counts, n := e.place(p)
	return counts.Has(n)
}

// rewriteTable gives each entry the value that lives finds for it in the old table.
func rewriteTable(p *model.Program, lives func(e triple, old *model.Program) bool) {
	old := *p
	p.Born, p.Survives = model.Counts{}, model.Counts{}
	for e := range triple(triples) {
		if counts, n := e.place(p); lives(e, &old) {
			*counts = counts.With(model.CountsOf(n))
		}
	}
}

func (t *Table) addElementaryRules() {
	add := func(id, text string, cost int, touches parts, lives func(triple, *model.Program) bool) {
		t.add(result.KindRule, id, text,
			Entry{Cost: cost, touches: touches, apply: func(p *model.Program) { rewriteTable(p, lives) }})
	}
	for wrong := range triple(triples) {
		text := fmt.Sprintf("It has the entry %03b of the table wrong. Where the left neighbour, the cell and the "+
			"right neighbour are %03b, the cell should become %s.", wrong, wrong, stateWords[wrong.lives(t.right)])
		if t.anyProgram(func(p *model.Program) bool { return wrong.lives(p) != wrong.lives(t.right) }) {
			text = fmt.Sprintf("It has the entry %03b of the table wrong. "+
				"That entry is bit %d of the rule's number, where the lowest is bit 0.", wrong, wrong)
		}
		add(fmt.Sprintf("entry-%03b", wrong), text, usual, 1<<(firstNeighbourBit+wrong),
			func(e triple, old *model.Program) bool { return e.lives(old) != (e == wrong) })
	}
	add("mirrored", "It has the left and right neighbours the wrong way round. "+
		"The left neighbour is the highest of the three bits, worth 4, and the right one the lowest, worth 1.",
		common, partsOfTable, func(e triple, old *model.Program) bool { return e.mirrored().lives(old) })
	add("bits-reversed", "It reads the bits of the rule's number from the wrong end. "+
		"The lowest bit is the entry for 000, and the highest is that for 111.",
		common, partsOfTable, func(e triple, old *model.Program) bool { return (triples - 1 - e).lives(old) })
	right := t.right
	if t.anyProgram(func(p *model.Program) bool { return p.Born != right.Born || p.Survives != right.Survives }) {
		add("fixed", "It runs the same rule, whatever rule it is given. Use the rule that is asked for.",
			common, partsOfTable, func(e triple, _ *model.Program) bool { return e.lives(right) })
	}
}

var stateWords = map[bool]string{false: "0 (dead)", true: "1 (alive)"}

// sideSets returns the sets of sides at which a mistake can be made. A row has only two ends.
func (t *Table) sideSets(onGrid []model.Sides) []model.Sides {
	switch {
	case !t.elementary:
		return onGrid
	case slices.Contains(onGrid, model.Left):
		return []model.Sides{leftRight, model.Left, model.Right}
	}
	return []model.Sides{leftRight}
}

// named returns the sides that give a mistake its id and its cost: both ends of a row are all its sides.
func (t *Table) named(s model.Sides) model.Sides {
	if t.elementary && s == leftRight {
		return model.AllSides
	}
	return s
}
