package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// This file reads rules of named states and transitions.

const (
	stateNamePattern = `^[A-Za-z][\w-]{0,31}$`
	maxNamedStates   = 64
	maxTransitions   = 1000
	// maxCellsInState is the largest bounded grid. A macrocell file can hold far more than could be visited.
	maxCellsInState = 1 << 28
	// wireworldGlyphs draw the one table that is built in.
	wireworldGlyphs = ".Ht#"
)

var (
	stateName     = lazy.Regexp(stateNamePattern)
	stateNameForm = yamlform.ScalarOf("the name of a state", yamlform.StringSchema(), readStateName)

	namedStatesForm = &yamlform.Form{What: `a map such as {empty: ".", wire: "#"}`, Entries: &yamlform.Entries{
		Placeholder: "STATE", Name: readStateName, Pattern: stateNamePattern,
		Form: yamlform.ScalarOf(`one character in quotes, such as "#"`,
			yamlform.Schema{Type: yamlform.Types{"string", "integer"}}, readStateGlyph),
	}}

	transitionsForm = yamlform.ListOf("a list of transitions", yamlform.MapOf("a map such as {from: head, to: tail}",
		key{Name: "from", Form: stateNameForm, Required: true, Doc: "The state that the cell is in."},
		key{Name: "to", Form: stateNameForm, Required: true, Doc: "The state that it takes."},
		key{Name: "when", Doc: "For each state named, the numbers of neighbours that may be in it.",
			Form: &yamlform.Form{What: "a map such as {head: [1, 2]}", Entries: &yamlform.Entries{
				Placeholder: "STATE", Name: readStateName, Pattern: stateNamePattern, Form: countsForm,
			}}},
	)).Sized(1, maxTransitions)
)

func readStateName(text string) (string, error) {
	if !stateName().MatchString(text) {
		return "", yamlform.NotA(text, "the name of a state: one word, such as wire")
	}
	return strings.ToLower(text), nil
}

func readStateGlyph(text string) (rune, error) {
	r, size := utf8.DecodeRuneInString(text)
	if size == 0 || size < len(text) || !unicode.IsPrint(r) {
		return 0, yamlform.NotA(text, `one character in quotes, such as "#"`)
	}
	return r, nil
}

// mappedRule reads a rule that is given by its keys: counts, or named states and transitions.
func (l *loader) mappedRule(d *caseDraft, v *yamlform.Value) (engine.Rule, bool) {
	before := l.Count
	if v.Get("transitions") == nil && !v.Get("states").IsMap() {
		for _, name := range []string{"born", "survives"} {
			if v.Get(name) == nil {
				l.Fail(v.At, "rule needs the key %q; write it as {born: [3], survives: [2, 3]}", name)
			}
		}
		return engine.Rule{Born: l.counts(v.Get("born")), Survives: l.counts(v.Get("survives")),
			States: v.Get("states").Integer(0)}, l.Count == before
	}
	if f := cmp.Or(v.Field("born"), v.Field("survives")); f.Value != nil {
		l.Fail(f.At, "%q has no meaning in a rule of named states; write it as a transition", f.Name)
	}
	states := v.Get("states").Entries()
	if v.Get("transitions") == nil || len(states) < 2 || len(states) > maxNamedStates {
		l.Fail(v.At, `a rule of named states needs "transitions", and "states" with 2 to %d names, `+
			`as in {empty: ".", wire: "#"}`, maxNamedStates)
		return engine.Rule{}, false
	}
	table := &engine.Table{}
	var glyphs []rune
	for i, f := range states {
		glyph := yamlform.As(f.Value, readStateGlyph, 0)
		looksDead := i > 0 && strings.ContainsRune(".-_", glyph)
		switch j := slices.Index(glyphs, glyph); {
		case j >= 0:
			l.Fail(f.Value.At, "%q and %q are both drawn as %s; give each its own character",
				table.Names[j], f.Name, message.Quote(string(glyph)))
		case looksDead && d.keys.Get("program").IsMap():
			l.Fail(f.Value.At, `in a program's output %s always means the background, so no program could pass; `+
				`give %q another character`, message.Quote(string(glyph)), f.Name)
		case glyph == ' ' && i > 0:
			l.Fail(f.Value.At, "only the first state, the background, may be a space; give %q a character", f.Name)
		}
		table.Names, glyphs = append(table.Names, f.Name), append(glyphs, glyph)
	}
	for _, item := range v.Get("transitions").List() {
		table.Transitions = append(table.Transitions, l.transition(item, table))
	}
	if l.Count > before {
		return engine.Rule{}, false
	}
	d.Output.Glyphs = strings.Split(string(glyphs), "")
	return engine.Rule{States: len(states), Table: table}, true
}

func (l *loader) transition(v *yamlform.Value, t *engine.Table) engine.Transition {
	from, to := v.Get("from"), v.Get("to")
	tr := engine.Transition{From: l.state(from.At, from.Text(), t), To: l.state(to.At, to.Text(), t)}
	tr.When = map[engine.State][]int{}
	for _, f := range v.Get("when").Entries() {
		tr.When[l.state(f.At, f.Name, t)] = l.counts(f.Value)
	}
	return tr
}

// state looks a name up in a table, which may be nil.
func (l *loader) state(at yamlform.Place, name string, t *engine.Table) engine.State {
	if t == nil {
		l.Fail(at, "the rule has no named states, so there is no state %s; use a rule with transitions",
			message.Quote(name))
		return engine.Dead
	}
	i := slices.Index(t.Names, strings.ToLower(name))
	if i < 0 {
		l.Fail(at, "unknown state %s; %s", message.Quote(name), message.Hint(name, t.Names))
	}
	return engine.State(max(i, 0))
}

// failAtTransition reports the engine's objection to one transition at its line, if err is one.
func (l *loader) failAtTransition(d *caseDraft, err error) bool {
	fault, ok := errors.AsType[*engine.TransitionError](err)
	listed := d.keys.Get("rule").Get("transitions").List()
	if ok && listed != nil {
		l.Fail(listed[fault.Index].At, "%v", fault)
	}
	return ok && listed != nil
}

// refuseOtherGlyphs is for a rule of named states, which has its own.
func (l *loader) refuseOtherGlyphs(d *caseDraft, output *yamlform.Value) {
	for _, name := range []string{"alive", "dead", "dying", "age"} {
		if f := output.Field(name); f.Value != nil && (name != "age" || d.Output.Age) {
			l.Fail(f.At, `%q has no meaning under a rule of named states; remove it, and give glyphs in "rule.states"`,
				name)
		}
	}
}

// StateGlyphs has a character for each named state, or is "" under a rule that names none.
func (c *Case) StateGlyphs() string {
	if c.Automaton.Rule.Table == nil {
		return ""
	}
	return strings.Join(c.Output.Glyphs, "")
}

// addPartInState adds a part of a seed whose cells all take the state that it names.
func (l *loader) addPartInState(s *builtSeed, part *yamlform.Value) {
	name := part.Get("state")
	state := l.state(name.At, name.Text(), s.table)
	// Random cells must be there at once, since later parts are laid over them.
	own, waiting := &builtSeed{board: l.newBoard(name.At, s.board.Grid())}, len(l.slowWork)
	if own.board == nil {
		return
	}
	l.addSeedPart(own, part.Without("state"))
	for _, fill := range l.slowWork[waiting:] {
		fill()
	}
	l.slowWork = l.slowWork[:waiting]
	if n := own.board.Population(); n > maxCellsInState {
		l.Fail(name.At, "this part has %d cells, past the limit of %d for one with a state; use a smaller pattern",
			n, maxCellsInState)
		return
	}
	for p := range own.board.Cells() {
		if err := s.board.Set(p, state); err != nil {
			l.Fail(name.At, "%v", err)
			return
		}
	}
	s.highest = max(s.highest, state)
}

// checkShowsStates refuses a program's template that draws every state but the background alike.
func (l *loader) checkShowsStates(d *caseDraft, t *Template) {
	for _, name := range []string{"picture", "Grid"} {
		if t.Uses(name) && d.Automaton.Rule.Table != nil && d.Automaton.Rule.States > 2 {
			l.Fail(t.From.At, "%q tells only two states apart; use .Picture, or .Cells with .Glyph or .State", name)
		}
	}
}

// stateKey tells apart the tables under which one seed means different boards.
func (c *Case) stateKey() string {
	if c.Automaton.Rule.Table == nil {
		return ""
	}
	return fmt.Sprint(c.Output.Glyphs, c.Automaton.Rule.Table.Names)
}
