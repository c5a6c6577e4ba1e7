package scenario

import "slices"

// form says what a value may be: a scalar, a list, a map, or any of several.
// The loader and the JSON Schema are both made from forms.
type form struct {
	// what names the value in a message: "a whole number".
	what   string
	scalar *scalar

	items *form
	// least and most bound the length of a list. A most of 0 is no bound.
	least, most int

	// A map has fixed keys, or entries whose names the author chooses.
	keys    []key
	entries *entries
	// whole says that a map replaces an inherited one instead of merging with it.
	whole bool
}

type key struct {
	name string
	form *form
	doc  string
	// alias is another spelling, or "".
	alias    string
	required bool
	// displaces lists the inherited keys that this one takes the place of.
	displaces []string
	// shared marks a key that is described at another path.
	shared bool
}

type entries struct {
	// placeholder stands for the name in the reference: "NAME".
	placeholder string
	// name checks a key and gives its one spelling.
	name func(string) (string, error)
	// pattern is what the schema lets a key be, or "".
	pattern string
	form    *form
}

type scalar struct {
	check func(text string) error
	// printed marks free text, in which a comment may have been meant as text.
	printed bool
	// path marks the name of a file, relative to the one that holds it.
	path   bool
	schema schema
}

func (f *form) key(name string) *key {
	i := slices.IndexFunc(f.keys, func(k key) bool { return k.name == name || k.alias == name && name != "" })
	if i < 0 {
		return nil
	}
	return &f.keys[i]
}

func (f *form) names() []string {
	names := make([]string, len(f.keys))
	for i, k := range f.keys {
		names[i] = k.name
	}
	return names
}

// paths lists the dotted path of every key within the form.
func (f *form) paths(prefix string) []string {
	var paths []string
	for _, k := range f.keys {
		if !k.shared {
			paths = append(append(paths, prefix+k.name), k.form.paths(prefix+k.name+".")...)
		}
	}
	switch {
	case f.entries != nil:
		return f.entries.form.paths(prefix + f.entries.placeholder + ".")
	case f.items != nil && f.keys == nil:
		return f.items.paths(prefix)
	}
	return paths
}

func mapOf(what string, keys ...key) *form { return &form{what: what, keys: keys} }

func listOf(what string, items *form) *form { return &form{what: what, items: items} }

// orList lets a value stand by itself or in a list.
func (f form) orList() *form {
	one := f
	f.items, f.what = &one, f.what+", or a list of these"
	return &f
}

// or lets a list or a map be a scalar instead.
func (f form) or(s *form) *form {
	f.scalar = s.scalar
	return &f
}

// orNone lets the word "none" take the place of an inherited map.
func (f form) orNone() *form {
	return f.or(scalarOf("", schema{Enum: []string{none}}, func(text string) (string, error) {
		if fold(text) != none {
			return "", notA(text, f.what)
		}
		return none, nil
	}))
}

const none = "none"

func (f form) replacedWhole() *form {
	f.whole = true
	return &f
}

func (f form) sized(least, most int) *form {
	f.least, f.most = least, most
	return &f
}

func scalarOf[T any](what string, s schema, read func(string) (T, error)) *form {
	return &form{what: what, scalar: &scalar{schema: s, check: func(text string) error {
		_, err := read(text)
		return err
	}}}
}

func printed(f *form) *form {
	f.scalar.printed = true
	return f
}

func shared(keys []key) []key {
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i].shared = true
	}
	return keys
}
