package calls

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/answer/stat"
	"github.com/lifecheck/lifecheck/internal/program/call"
)

// value is what a call gave, as its driver wrote it.
type value struct {
	kind valueKind
	// text spells a number or a boolean. It is a string's contents, and an object's type.
	text  string
	items []value
}

type valueKind uint8

const (
	nothing valueKind = iota
	number
	boolean
	text
	list
	object
)

// UnmarshalJSON reads a value of package call's protocol.
func (v *value) UnmarshalJSON(data []byte) error {
	switch s := strings.TrimSpace(string(data)); {
	case s == "":
		return errors.New("a value is empty")
	case s == "null":
	case s == "true" || s == "false":
		v.kind, v.text = boolean, s
	case s[0] == '"':
		v.kind = text
		return json.Unmarshal(data, &v.text)
	case s[0] == '[':
		v.kind = list
		return json.Unmarshal(data, &v.items)
	case s[0] == '{':
		var other struct{ Type string }
		err := json.Unmarshal(data, &other)
		v.kind, v.text = object, other.Type
		if other.Type == "NaN" {
			// JSON has no such number. In JavaScript it comes of adding a cell from outside the board.
			v.kind = number
		}
		return err
	default:
		x, err := strconv.ParseFloat(s, 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return err
		}
		// Adding 0 turns -0 into 0.
		v.kind, v.text = number, strconv.FormatFloat(x+0, 'f', -1, 64)
	}
	return nil
}

// String describes the value for a student.
func (v value) String() string {
	const longest = 40
	short := strings.ToValidUTF8(v.text[:min(len(v.text), longest)], "")
	switch v.kind {
	case nothing:
		return "nothing"
	case text:
		return strconv.Quote(short)
	case list:
		return "a list of length " + strconv.Itoa(len(v.items))
	case object:
		return "a value of type " + short
	}
	return short
}

// asCell reads the scenario's own values for cells, and else the states' numbers, or true and false for two.
func (v value) asCell(cells call.Cells) (_ engine.State, ok bool) {
	given := slices.IndexFunc(cells.Values, func(e call.Expr) bool { return e.Text == v.text })
	state, err := strconv.Atoi(v.text)
	isState := err == nil && 0 <= state && state < len(cells.Values)
	// A board of numbers was given the states, even where the values are texts such as "2".
	wasGivenStates := v.kind == number && cells.Kind() != call.Number
	switch {
	case v.kind == object:
	case isState && (wasGivenStates || given < 0):
		return engine.State(state), true
	case given >= 0:
		return engine.State(given), true
	case len(cells.Values) == 2 && v.text == "true":
		return engine.Alive, true
	case len(cells.Values) == 2 && v.text == "false":
		return engine.Dead, true
	}
	return engine.Dead, false
}

// asRows returns the board of a scenario whose boards are one row, as a list of rows.
func (v value) asRows() value {
	holdsRow := v.kind == list && len(v.items) == 1 && (v.items[0].kind == list || v.items[0].kind == text)
	if holdsRow || v.kind != list && v.kind != text {
		return v
	}
	return value{kind: list, items: []value{v}}
}

// asRow reads a list, or a string as the list of its characters.
func (v value) asRow() (_ []value, ok bool) {
	if v.kind != text {
		return v.items, v.kind == list
	}
	var cells []value
	for _, r := range v.text {
		cells = append(cells, value{kind: text, text: string(r)})
	}
	return cells, true
}

func (v value) asCount() (_ int, ok bool) {
	n, err := strconv.Atoi(v.text)
	return n, err == nil && v.kind == number
}

// asStat returns the value in the spelling of a statistic's, and whether it is of a type that one can have.
func (v value) asStat(name stat.Name) (_ stat.Value, ok bool) {
	switch v.kind {
	case nothing:
		return stat.None, name.Kind.OfRun()
	case number:
		x, err := strconv.ParseFloat(v.text, 64)
		if name.Kind == stat.Percent && err == nil && !math.IsInf(x, 0) {
			return stat.Decimal(x), true
		}
		return stat.Value(v.text), true
	case list:
		var parts []string
		for _, item := range v.items {
			parts = append(parts, item.text)
		}
		return parseStat(name, "["+strings.Join(parts, ", ")+"]")
	case text:
		return parseStat(name, v.text)
	}
	return "", false
}

func parseStat(name stat.Name, text string) (_ stat.Value, ok bool) {
	parsed, err := name.ParseValue(text)
	return parsed, err == nil
}

// leaves adds the spelling of everything in the value that is no list to a set.
func (v value) leaves(set map[string]bool) {
	if v.kind != list {
		set[v.text] = true
	}
	for _, item := range v.items {
		item.leaves(set)
	}
}
