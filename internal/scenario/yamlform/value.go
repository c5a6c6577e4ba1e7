package yamlform

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Value is a piece of a scenario file that has been checked against its form,
// with aliases and merge keys resolved and keys in their one spelling. It never
// changes, so cases and files share it. A nil *value is a key that is absent.
type Value struct {
	At   Place
	Form *Form
	// Node is the YAML that it was read from.
	Node *yaml.Node
	// Bad marks a value whose own mistake has been reported. It holds nothing.
	Bad bool
	// flawed marks a value that is bad or holds one that is.
	flawed bool
	// Size counts the values that it holds.
	Size int

	Items  []*Value
	Fields []Field
}

// Field is a key of a map, with its place and its value.
type Field struct {
	Name  string
	At    Place
	Value *Value
}

func (v *Value) is(kind yaml.Kind) bool { return v != nil && !v.Bad && v.Node.Kind == kind }

// IsScalar reports whether the value is there, and is a word, a number or a text.
func (v *Value) IsScalar() bool { return v.is(yaml.ScalarNode) }

// IsList reports whether the value is there, and is a list.
func (v *Value) IsList() bool { return v.is(yaml.SequenceNode) }

// IsMap reports whether the value is there, and is a map.
func (v *Value) IsMap() bool { return v.is(yaml.MappingNode) }

// Valid reports whether nothing in the value, if it is there, was refused.
func (v *Value) Valid() bool { return v == nil || !v.flawed }

// Text is a scalar as it was written, the rows of a Picture that is given as lists, and "" for anything else.
func (v *Value) Text() string {
	if v.IsList() && v.Form == Picture {
		return v.listedPicture()
	}
	if !v.IsScalar() {
		return ""
	}
	return v.Node.Value
}

// Path is the file that a scalar names.
func (v *Value) Path() string { return v.At.Source.resolve(v.Text()) }

// List returns the items of a list. A value by itself is a list of one.
func (v *Value) List() []*Value {
	switch {
	case v == nil || v.Bad:
		return nil
	case v.IsList():
		return slices.DeleteFunc(slices.Clone(v.Items), func(item *Value) bool { return item.Bad })
	}
	return []*Value{v}
}

// Entries returns the fields of a map, in the order written.
func (v *Value) Entries() []Field {
	if v == nil {
		return nil
	}
	return v.Fields
}

// Field returns a map's field, or the zero Field.
func (v *Value) Field(name string) Field {
	for _, f := range v.Entries() {
		if f.Name == name {
			return f
		}
	}
	return Field{}
}

// Get returns the value of a map's key, or nil.
func (v *Value) Get(name string) *Value { return v.Field(name).Value }

// With returns a copy of a map that has other fields.
func (v *Value) With(fields []Field) *Value {
	c := &Value{At: v.At, Form: v.Form, Node: v.Node, Bad: v.Bad, flawed: v.Bad, Size: 1, Fields: fields}
	for _, f := range fields {
		c.hold(f.Value)
	}
	return c
}

// WithItems returns a copy of a list that has other items.
func (v *Value) WithItems(items []*Value) *Value {
	c := v.With(nil)
	c.Items = items
	for _, item := range items {
		c.hold(item)
	}
	return c
}

func (v *Value) hold(inner *Value) {
	v.Size += inner.Size
	v.flawed = v.flawed || inner.flawed
}

// Without returns a copy of a map that lacks some keys.
func (v *Value) Without(names ...string) *Value {
	return v.With(slices.DeleteFunc(slices.Clone(v.Fields), func(f Field) bool {
		return slices.Contains(names, f.Name)
	}))
}

// Merge lays one value over another. Maps merge by key, unless their form is
// replaced whole; anything else is replaced.
func Merge(base, over *Value) *Value {
	if !base.IsMap() || !over.IsMap() || over.Form.whole {
		return over
	}
	for _, f := range over.Fields {
		if k := over.Form.key(f.Name); k != nil && k.Displaces != nil {
			base = base.Without(k.Displaces...)
		}
	}
	fields := slices.Clone(base.Fields)
	index := make(map[string]int, len(fields))
	for i, f := range fields {
		index[f.Name] = i
	}
	for _, f := range over.Fields {
		if i, ok := index[f.Name]; ok {
			fields[i] = Field{f.Name, f.At, Merge(fields[i].Value, f.Value)}
		} else {
			fields = append(fields, f)
		}
	}
	return over.With(fields)
}

// As returns a scalar's meaning, or the fallback where it is absent or bad.
func As[T any](v *Value, read func(string) (T, error), fallback T) T {
	if !v.IsScalar() {
		return fallback
	}
	meaning, err := read(v.Text())
	if err != nil {
		return fallback
	}
	return meaning
}

// Integer returns a whole number, or the fallback where it is absent or bad.
func (v *Value) Integer(fallback int) int { return int(As(v, ReadWhole, int64(fallback))) }

// Flag is false where the value is absent or bad.
func (v *Value) Flag() bool { return As(v, ReadFlag, false) }

// TextError is a mistake at a line and column, from 1, within a scalar's text.
type TextError struct {
	Line, Column int
	Message      string
}

func (e *TextError) Error() string { return e.Message }

// Inside returns the place of a line and column of a scalar's text. Only a "|"
// block keeps its lines, so in any other style that is the scalar's own place. A list's lines are its items.
func (v *Value) Inside(line, column int) Place {
	if 0 < line && line <= len(v.Items) {
		return v.Items[line-1].At
	}
	rows := strings.Split(v.Text(), "\n")
	if v.Node.Style&yaml.LiteralStyle == 0 || line < 1 || line > len(rows) {
		return v.At
	}
	at := Place{v.At.Source, v.At.Line + line, max(column, 1)}
	at.Column += max(len([]rune(at.Source.Line(at.Line)))-len([]rune(rows[line-1])), 0)
	return at
}
