package scenario

import (
	"slices"

	"gopkg.in/yaml.v3"
)

// value is a piece of a scenario file that has been checked against its form,
// with aliases and merge keys resolved and keys in their one spelling. It never
// changes, so cases and files share it. A nil *value is a key that is absent.
type value struct {
	at   place
	form *form
	// node is the YAML that it was read from.
	node *yaml.Node
	// bad marks a value whose own mistake has been reported. It holds nothing.
	bad bool
	// flawed marks a value that is bad or holds one that is.
	flawed bool
	// size counts the values that it holds.
	size int

	items  []*value
	fields []field
}

type field struct {
	name  string
	at    place
	value *value
}

func (v *value) is(kind yaml.Kind) bool { return v != nil && !v.bad && v.node.Kind == kind }
func (v *value) isScalar() bool         { return v.is(yaml.ScalarNode) }
func (v *value) isList() bool           { return v.is(yaml.SequenceNode) }
func (v *value) isMap() bool            { return v.is(yaml.MappingNode) }

// sound reports whether nothing in the value, if it is there, was refused.
func (v *value) sound() bool { return v == nil || !v.flawed }

// text is a scalar as it was written, and "" for anything else.
func (v *value) text() string {
	if !v.isScalar() {
		return ""
	}
	return v.node.Value
}

// path is the file that a scalar names.
func (v *value) path() string { return v.at.source.resolve(v.text()) }

// list returns the items of a list. A value by itself is a list of one.
func (v *value) list() []*value {
	switch {
	case v == nil || v.bad:
		return nil
	case v.isList():
		return slices.DeleteFunc(slices.Clone(v.items), func(item *value) bool { return item.bad })
	}
	return []*value{v}
}

// entries returns the fields of a map, in the order written.
func (v *value) entries() []field {
	if v == nil {
		return nil
	}
	return v.fields
}

func (v *value) field(name string) field {
	for _, f := range v.entries() {
		if f.name == name {
			return f
		}
	}
	return field{}
}

func (v *value) get(name string) *value { return v.field(name).value }

// with returns a copy of a map that has other fields.
func (v *value) with(fields []field) *value {
	c := &value{at: v.at, form: v.form, node: v.node, bad: v.bad, flawed: v.bad, size: 1, fields: fields}
	for _, f := range fields {
		c.hold(f.value)
	}
	return c
}

// withItems returns a copy of a list that has other items.
func (v *value) withItems(items []*value) *value {
	c := v.with(nil)
	c.items = items
	for _, item := range items {
		c.hold(item)
	}
	return c
}

func (v *value) hold(inner *value) {
	v.size += inner.size
	v.flawed = v.flawed || inner.flawed
}

func (v *value) without(names ...string) *value {
	return v.with(slices.DeleteFunc(slices.Clone(v.fields), func(f field) bool { return slices.Contains(names, f.name) }))
}

// merge lays one value over another. Maps merge by key, unless their form is
// replaced whole; anything else is replaced.
func merge(base, over *value) *value {
	if !base.isMap() || !over.isMap() || over.form.whole {
		return over
	}
	for _, f := range over.fields {
		if k := over.form.key(f.name); k != nil && k.displaces != nil {
			base = base.without(k.displaces...)
		}
	}
	fields := slices.Clone(base.fields)
	index := make(map[string]int, len(fields))
	for i, f := range fields {
		index[f.name] = i
	}
	for _, f := range over.fields {
		if i, ok := index[f.name]; ok {
			fields[i] = field{f.name, f.at, merge(fields[i].value, f.value)}
		} else {
			fields = append(fields, f)
		}
	}
	return over.with(fields)
}

// as returns a scalar's meaning, or the fallback where it is absent or bad.
func as[T any](v *value, read func(string) (T, error), fallback T) T {
	if !v.isScalar() {
		return fallback
	}
	meaning, err := read(v.text())
	if err != nil {
		return fallback
	}
	return meaning
}

func (v *value) integer(fallback int) int { return int(as(v, readWhole, int64(fallback))) }
func (v *value) flag() bool               { return as(v, readFlag, false) }
