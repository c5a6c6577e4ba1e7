package handout

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// What a handout says of an assignment whose functions are called.

const starterDir = "starter"

func starters(visible []*scenario.Case) fileset.Set {
	if !visible[0].HasCalls() {
		return nil
	}
	files := program.Starters(scenario.PublishedCalls(visible), visible[0].Program.LanguageWords())
	for i := range files {
		files[i].Path = path.Join(starterDir, files[i].Path)
	}
	return files
}

// tellSignatures lists what students must write.
func tellSignatures(visible []*scenario.Case) []string {
	outline := scenario.PublishedCalls(visible).Outline()
	var told []string
	for _, f := range outline.Functions {
		told = append(told, "The function "+signatureWords(f))
	}
	for _, class := range outline.Classes {
		var members []string
		for _, s := range class.Constructors {
			members = append(members, "the constructor "+code(signature(s)))
		}
		for _, f := range class.Fields {
			members = append(members, fmt.Sprintf("the field %s, which holds %s", code(f.Name), f.Type))
		}
		for _, s := range class.Methods {
			members = append(members, "the method "+strings.TrimSuffix(signatureWords(s), "."))
		}
		told = append(told, items("The class "+code(class.Name)+" has:", members))
	}
	return append(told, tellCells(outline.Cells),
		"The folder "+code(starterDir)+" has a file to fill in. You may rename it, and add tests or a main program.",
		"Nothing that you print is graded.")
}

// tellCells says what a board is made of, in each type that a function may declare.
func tellCells(cells call.Cells) string {
	spell := func(e call.Expr) string { return code(e.String()) }
	told := fmt.Sprintf("A board is a list or an array of %s. %s ", cells.Items(), cells.Legend(spell)) +
		"In a language with types, you may declare its cells as "
	switch {
	case cells.Names == nil:
		return told + "booleans, numbers or characters."
	case cells.Kind() == call.Number:
		return told + "any kind of number."
	}
	var numbers []string
	for state, name := range cells.Names {
		numbers = append(numbers, code(fmt.Sprint(state))+" for "+name)
	}
	return told + "characters, or as numbers: " + series(numbers, "and") + "."
}

func signature(s call.Signature) string {
	var names []string
	for _, p := range s.Parameters {
		names = append(names, p.Name)
	}
	return s.Name + "(" + strings.Join(names, ", ") + ")"
}

func signatureWords(s call.Signature) string {
	if s.Returns == call.Nothing {
		return code(signature(s)) + " returns nothing."
	}
	return fmt.Sprintf("%s returns %s.", code(signature(s)), s.Returns)
}

var givenWords = []struct{ name, meaning string }{
	{call.Board, "is the start, made anew for each call"},
	{call.Blank, "is an empty board of the same size"},
	{call.Rows, "is the number of rows"},
	{call.Columns, "is the number of columns"},
	{call.Size, "is the pair of the rows and the columns"},
	{call.Generations, "is a number of generations"},
	{call.Input, "is the name of the input file"},
	{call.Row, "is a cell's row, counted from 1"},
	{call.Column, "is a cell's column, counted from 1"},
	{call.Row0, "is a cell's row, counted from 0"},
	{call.Column0, "is a cell's column, counted from 0"},
}

// tellCalls says what each call must give, and what it is worth.
func (most bounds) tellCalls(c *scenario.Case) []string {
	var told, meanings []string
	for _, one := range c.Program.Calls {
		told = append(told, fmt.Sprintf("%s must give %s. It earns %s of a case's points, all or nothing.",
			code(one.Code.String()), valueWords(c, one), percent(one.Share)))
	}
	for _, given := range givenWords {
		if !c.Program.CallsUse(given.name) {
			continue
		}
		if given.name == call.Generations {
			given.meaning += fmt.Sprintf(", at most %d", most.generations)
		}
		meanings = append(meanings, code(given.name)+" "+given.meaning)
	}
	return append(told, items("The start is generation 0. In these calls:", meanings))
}

func valueWords(c *scenario.Case, one scenario.Call) string {
	generation := fmt.Sprintf("generation %d", c.GenerationOf(one))
	if one.Code.Uses(call.Generations) {
		generation = "generation " + code(call.Generations)
	}
	cells := "for every cell"
	if c.Margin() > 0 {
		cells = "for every cell but the outermost"
	}
	switch one.Gives {
	case scenario.GivesBoard:
		return "the board of " + generation
	case scenario.GivesCell:
		return fmt.Sprintf("the cell's state in %s, %s", generation, cells)
	case scenario.GivesNeighbours:
		_, counted := one.Counted()
		return fmt.Sprintf("the number of the cell's %s in %s, %s", counted, generation, cells)
	}
	return one.Stat.Describe() + " in " + generation
}

// sampleValues writes out a case's start, and the right value of each of its calls.
func sampleValues(ctx context.Context, c *scenario.Case) (string, error) {
	grid := c.Automaton.Grid
	table := func(margin int, cell func(engine.Point) string) (text string) {
		for row := margin; row < grid.Rows-margin; row++ {
			var cells []string
			for column := margin; column < grid.Columns-margin; column++ {
				cells = append(cells, cell(engine.Point{Row: row, Column: column}))
			}
			text += strings.Join(cells, " ") + "\n"
		}
		return text
	}
	var states []string
	for _, value := range c.Program.Plan.Cells.Values {
		states = append(states, value.Text)
	}
	parts := []string{"The start:\n" + table(0, func(p engine.Point) string { return states[c.Seed.Board.Get(p)] })}
	for _, one := range c.Program.Calls {
		key, err := answer.Compute(ctx, c.ForCall(one), false)
		if err != nil {
			return "", err
		}
		margin, cell := c.Margin(), func(p engine.Point) string { return states[key.Final.Board.Get(p)] }
		switch one.Gives {
		case scenario.GivesBoard:
			margin = 0
		case scenario.GivesNeighbours:
			_, counts, err := answer.Counts(ctx, c, one)
			if err != nil {
				return "", err
			}
			cell = func(p engine.Point) string { return fmt.Sprint(counts[p.Row*grid.Columns+p.Column]) }
		}
		value := table(margin, cell)
		if one.Gives == scenario.GivesStat {
			value = string(key.Final.Stats[one.Stat]) + "\n"
		}
		parts = append(parts, one.Code.With(map[string]string{call.Generations: fmt.Sprint(c.Generations)})+":\n"+value)
	}
	return strings.Join(parts, "\n"), nil
}

// sizeVaries reports whether functions get boards of more than one size, in hidden cases too.
func sizeVaries(cases []*scenario.Case) bool {
	return slices.ContainsFunc(cases, func(c *scenario.Case) bool {
		return c.HasCalls() && c.Automaton.Grid != cases[0].Automaton.Grid
	})
}
