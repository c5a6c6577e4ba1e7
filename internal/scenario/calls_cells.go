package scenario

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// This file reads program.cells: the values that called functions get for cells.

var cellsForm = &yamlform.Form{What: `a map such as {alive: "*", dead: "."}`, Entries: &yamlform.Entries{
	Placeholder: "STATE", Name: readStateName, Pattern: stateNamePattern,
	Form: yamlform.ScalarOf("a number, true, false or a short text",
		yamlform.Schema{Type: yamlform.Types{"string", "integer", "boolean"}}, readCell),
}}

func readCell(text string) (call.Expr, error) {
	const longest = 16
	n, err := strconv.ParseInt(text, 10, 32)
	switch lower := strings.ToLower(text); {
	case err == nil:
		return call.Expr{Kind: call.Number, Text: strconv.FormatInt(n, 10)}, nil
	case lower == "true" || lower == "false":
		return call.Expr{Kind: call.Boolean, Text: lower}, nil
	case text == "" || len(text) > longest || strings.ContainsFunc(text, unicode.IsControl):
		return call.Expr{}, yamlform.NotA(text, `a number, true, false or a short text such as "*"`)
	}
	return call.Expr{Kind: call.String, Text: text}, nil
}

func (l *loader) cells(d *caseDraft, v *yamlform.Value) call.Cells {
	cells, names := call.DefaultCells(), []string{"dead", "alive"}
	cells.InRow = d.IsElementary()
	if table := d.Automaton.Rule.Table; table != nil {
		cells.Values, cells.Names, names = nil, table.Names, table.Names
		for _, glyph := range d.Output.Glyphs {
			cells.Values = append(cells.Values, call.Expr{Kind: call.String, Text: glyph})
		}
	}
	if v != nil && v.Valid() && d.hasRule {
		cells.Values = l.cellValues(v, names)
	}
	return cells
}

// cellValues returns the value that a map gives each of the named states.
func (l *loader) cellValues(v *yamlform.Value, names []string) (values []call.Expr) {
	before := l.Count
	for _, f := range v.Entries() {
		if !slices.Contains(names, f.Name) {
			l.Fail(f.At, "unknown state %s; %s", message.Quote(f.Name), message.Hint(f.Name, names))
		}
	}
	for _, name := range names {
		value := yamlform.As(v.Get(name), readCell, call.Expr{})
		same := slices.IndexFunc(values, func(other call.Expr) bool { return other.Text == value.Text })
		switch {
		case l.Count > before:
		case v.Get(name) == nil:
			l.Fail(v.At, "cells needs the key %q; give a value to each of %s", name, strings.Join(names, ", "))
		case same >= 0:
			l.Fail(v.At, "%q and %q are both %s; give them different values", names[same], name,
				message.Quote(value.Text))
		}
		values = append(values, value)
	}
	// As in {alive: X, dead: 0}.
	if slices.ContainsFunc(values, func(e call.Expr) bool { return e.Kind != values[0].Kind }) {
		for i := range values {
			values[i].Kind = call.String
		}
	}
	return values
}
