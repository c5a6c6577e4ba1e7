package mistake

import (
	"fmt"

	"github.com/lifecheck/lifecheck/internal/diagnose/model"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const (
	inPlaceText = "It changes cells while it is still counting neighbours, " +
		"so later cells see a mixture of two generations. " +
		"Build the next generation in a second array; assigning one array to another does not copy it."
	sameArrayText = "Its first generation is made rightly, " +
		"but from then on the old and the new board are the same array, " +
		"so cells change while neighbours are still being counted. " +
		"Copy the cells one by one, or make a new array for each generation."
	unclearedText = "Cells that should die stay alive, " +
		"because the array for the next generation still holds an earlier one. " +
		"Set every cell of it, dead ones too, or make a new array for each generation."
	unkeptText = "Cells that should survive the first generation die, " +
		"because only births and deaths are written to the second array, which starts empty. " +
		"Set every cell of it, also those that stay as they are."
)

var updates = []struct {
	id, text string
	cost     int
	update   model.Update
	byColumn bool
}{
	{"in-place", inPlaceText, common, model.InPlace, false},
	{"in-place", inPlaceText, usual, model.InPlace, true},
	{"same-array", sameArrayText, common, model.InPlaceLater, false},
	{"same-array", sameArrayText, usual, model.InPlaceLater, true},
	{"never-advanced", "The board never changes from generation 0. " +
		"Make sure that the step is called, " +
		"and that its result replaces the old board.", common - 2, model.Never, false},
	{"not-cleared", unclearedText, usual, model.Uncleared, false},
	{"not-cleared", unclearedText, usual, model.UnclearedSwap, false},
	{"survivors-not-copied", unkeptText, usual, model.Unkept, false},
	{"survivors-not-copied", unkeptText, usual, model.UnkeptUnlessBorn, false},
	{"simultaneous", "It changes all the cells at once. " +
		"Here each cell should change as soon as it is reached, row by row, " +
		"so that later cells see its new state.", common, model.Simultaneous, false},
}

func (t *Table) addUpdates() {
	for _, u := range updates {
		if u.byColumn && t.elementary {
			continue
		}
		id, text := u.id, u.text
		if u.byColumn && t.right.Update == model.InPlace {
			if u.update != model.InPlace {
				continue
			}
			id, text = "by-column", "It goes through the cells column by column. "+
				"Go row by row: the order matters when cells change at once on being reached."
		}
		if u.byColumn || t.anyProgram(func(p *model.Program) bool { return p.Update != u.update }) {
			t.add(result.KindUpdate, id, text, Entry{Cost: u.cost, touches: partUpdate,
				apply: func(p *model.Program) { p.Update, p.ByColumn = u.update, u.byColumn }})
		}
	}
}

// maxMiscount is the most generations too few or too many that the table holds.
const maxMiscount = 5

func (t *Table) addGenerations() {
	want := t.right.Generations
	add := func(id string, runs, cost int, hint string, apply func(*model.Program)) {
		text := fmt.Sprintf("It runs %s, not %d. %s", message.Count(runs, "generation", "generations"), want, hint)
		t.add(result.KindGenerations, id, text, Entry{Cost: cost, Detail: runs > want+1, touches: partGenerations,
			apply: apply})
	}
	const count = "The start is generation 0: check where the loop over the generations starts and ends."
	for n := 1; n <= maxMiscount; n++ {
		if want-n > 1 || want-n == 1 && n == 1 {
			add(fmt.Sprint(n, "-too-few"), want-n, common+n-1, count,
				func(p *model.Program) { p.Generations = max(p.Generations-n, 0) })
		}
		if n != want || n == 1 {
			add(fmt.Sprint(n, "-too-many"), want+n, common+n-1, count, func(p *model.Program) { p.Generations += n })
		}
	}
	if want > 2 {
		add("only-one", 1, usual,
			"Repeat the step, and start each generation from the one before, not from the first board.",
			func(p *model.Program) { p.Generations = min(p.Generations, 1) })
	}
	if want > 1 {
		add("doubled", 2*want, usual,
			"Check that the board takes one step each time round the loop, and that the loop runs once.",
			func(p *model.Program) { p.Generations, p.Stride = 2*p.Generations, 2 })
	}
	if t.anyProgram(func(p *model.Program) bool { return p.Generations != want }) {
		text := "It runs " + message.Count(want, "generation", "generations") + " however many are asked for. " +
			"Use the number that it is given."
		t.add(result.KindGenerations, "fixed", text, Entry{Cost: common, Detail: true, touches: partGenerations,
			apply: func(p *model.Program) { p.Generations = want }})
	}
}
