package scenario

import (
	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// These refuse the scenarios with calls that a right submission could fail, or in which a key would do nothing.

func (l *loader) checkCall(d *caseDraft, one Call, v *yamlform.Value) {
	code, at, grid := one.Code, v.Get("call").At, d.Automaton.Grid
	isOfCell := one.Gives == GivesCell || one.Gives == GivesNeighbours
	namesRow := code.Uses(call.Row, call.Row0) || d.IsElementary()
	namesCell := namesRow && code.Uses(call.Column, call.Column0)
	switch {
	case !code.Uses(call.Board, call.Input):
		l.Fail(at, "the call is not given the case's start; pass it board, or input")
	case code.Uses(call.Input) && d.Program.InputFile == "":
		l.Fail(at, "the call uses input, but there is no input file; add program.input")
	case isOfCell && !namesCell:
		l.Fail(at, "a call that gives %s must say of which cell; pass row0 and column0, or row and column", one.Gives)
	case !isOfCell && code.ForEachCell():
		l.Fail(at, `a call with a row or a column is made for every cell, so it gives "cell" or "neighbours"; `+
			`change gives, or pass a number`)
	case isOfCell && area(grid) > maxPerCellCells:
		l.Fail(at, "a call for every cell is limited to a grid of %d cells; make the grid smaller", maxPerCellCells)
	case code.Uses(call.Generations) && (!one.AfterAll || one.Gives == GivesNeighbours):
		l.Fail(at, `a call that uses generations needs "after: generations", and cannot give neighbours`)
	case one.Gives == GivesNeighbours && d.IsElementary():
		l.Fail(v.Get("gives").At, `an elementary rule does not count neighbours; let the call give "cell"`)
	case one.Among != "" && d.hasRule:
		l.state(v.Get("gives").At, one.Among, d.Automaton.Rule.Table)
	case one.Gives == GivesNeighbours && d.Automaton.Rule.Table != nil:
		l.Fail(v.Get("gives").At, `say which neighbours the call counts, as in "neighbours %s"`,
			d.Automaton.Rule.Table.Names[engine.Alive])
	case one.Gives == GivesStat && d.Seed.Board != nil:
		l.checkStat(v.Get("gives").At, one.Stat, d.Automaton)
	case one.Gives != GivesNeighbours && v.Get("after") == nil:
		l.note(`%s: the call %q must give back the start; if it should step it, add "after: 1", and if not, "after: 0"`,
			v.At.Position(), one.Name)
	}
}

func (l *loader) checkCallable(d *caseDraft, program *yamlform.Value) {
	a, at := d.Automaton, program.Field("calls").At
	isFlat := !a.Grid.Infinite && a.Grid.Layers == 0
	switch {
	case !isFlat:
		l.Fail(at, "calls need a grid of rows and columns; grade a whole program instead")
	case a.Rule.States > 2 && a.Rule.Table == nil:
		l.Fail(at, "calls cannot pass dying states; write the rule with named states, or grade a whole program")
	case area(a.Grid) > maxCalledCells || d.Generations > maxAfter && d.keys.Get("generations").Valid():
		l.Fail(at, "calls are limited to a grid of %d cells, and %d generations", maxCalledCells, maxAfter)
	case d.Until != engine.Until{}:
		l.Fail(d.keys.Get("until").At, `calls run for a set number of generations; remove "until"`)
	case d.Program.WritesFile || d.Program.OwnStart:
		l.Fail(at, "with calls, only their values are graded; remove program.output and program.start")
	}
	launches := []*yamlform.Value{program}
	for _, student := range program.Get("overrides").Entries() {
		launches = append(launches, student.Value)
	}
	for _, launch := range launches {
		for _, name := range []string{"args", "stdin", "build", "run"} {
			if f := launch.Field(name); f.Value != nil {
				l.Fail(f.At, "with calls, lifecheck builds and starts the code itself; remove %q", name)
			}
		}
	}
}

// checkCallsAlone refuses a scenario that grades both calls and output.
func (l *loader) checkCallsAlone() {
	var called, printed *caseDraft
	for _, d := range l.drafts {
		if d.HasCalls() {
			called = d
		} else if d.Program != nil {
			printed = d
		}
	}
	if called == nil {
		return
	}
	if printed != nil {
		l.Fail(printed.own.At, "the case %q has no calls, but the case %q has; "+
			"grade functions and whole programs in separate scenarios", printed.Name, called.Name)
	}
	for _, name := range []string{"weights", "mentions", "signed", "deliverables"} {
		if f := l.root.Get("grading").Field(name); f.Value != nil {
			l.Fail(f.At, "with calls, only their values are graded, each by its weight; remove grading.%s", name)
		}
	}
}
