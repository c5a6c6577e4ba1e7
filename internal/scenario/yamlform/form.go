package yamlform

import "slices"

// Form says what a value may be: a scalar, a list, a map, or any of several.
// The loader and the JSON Schema are both made from forms.
type Form struct {
	// What names the value in a message: "a whole number".
	What   string
	Scalar *scalar

	items *Form
	// least and most bound the length of a list. A most of 0 is no bound.
	least, most int

	// A map has fixed keys, or entries whose names the author chooses.
	Keys    []Key
	Entries *Entries
	// whole says that a map replaces an inherited one instead of merging with it.
	whole bool
}

// Key is one key that a map may have.
type Key struct {
	Name string
	Form *Form
	Doc  string
	// Alias is another spelling, or "".
	Alias    string
	Required bool
	// Displaces lists the inherited keys that this one takes the place of.
	Displaces []string
	// shared marks a key that is described at another path.
	shared bool
}

// Entries describes a map whose keys the author chooses.
type Entries struct {
	// Placeholder stands for the name in the reference: "NAME".
	Placeholder string
	// Name checks a key and gives its one spelling.
	Name func(string) (string, error)
	// Pattern is what the schema lets a key be, or "".
	Pattern string
	Form    *Form
}

type scalar struct {
	check func(text string) error
	// freeText marks free text, in which a comment may have been meant as text.
	freeText bool
	// IsPath marks the name of a file, relative to the one that holds it.
	IsPath bool
	Schema Schema
}

func (f *Form) key(name string) *Key {
	i := slices.IndexFunc(f.Keys, func(k Key) bool { return k.Name == name || k.Alias == name && name != "" })
	if i < 0 {
		return nil
	}
	return &f.Keys[i]
}

func (f *Form) names() []string {
	names := make([]string, len(f.Keys))
	for i, k := range f.Keys {
		names[i] = k.Name
	}
	return names
}

// Paths lists the dotted path of every key within the form.
func (f *Form) Paths(prefix string) []string {
	var paths []string
	for _, k := range f.Keys {
		if !k.shared {
			paths = append(append(paths, prefix+k.Name), k.Form.Paths(prefix+k.Name+".")...)
		}
	}
	switch {
	case f.Entries != nil:
		return f.Entries.Form.Paths(prefix + f.Entries.Placeholder + ".")
	case f.items != nil && f.Keys == nil:
		return f.items.Paths(prefix)
	}
	return paths
}

// MapOf is a map with fixed keys. Messages call it what.
func MapOf(what string, keys ...Key) *Form { return &Form{What: what, Keys: keys} }

// ListOf is a list whose items have one form.
func ListOf(what string, items *Form) *Form { return &Form{What: what, items: items} }

// OrList lets a value stand by itself or in a list.
func (f Form) OrList() *Form {
	one := f
	f.items, f.What = &one, f.What+", or a list of these"
	return &f
}

// Or lets a list or a map be a scalar instead.
func (f Form) Or(s *Form) *Form {
	f.Scalar = s.Scalar
	return &f
}

// OrNone lets the word "none" take the place of an inherited map.
func (f Form) OrNone() *Form {
	return f.Or(ScalarOf("", Schema{Enum: []string{None}}, func(text string) (string, error) {
		if Fold(text) != None {
			return "", NotA(text, f.What)
		}
		return None, nil
	}))
}

// None is the word that drops an inherited map.
const None = "none"

// ReplacedWhole makes a map replace an inherited one instead of merging with it.
func (f Form) ReplacedWhole() *Form {
	f.whole = true
	return &f
}

// Sized bounds the length of a list. A most of 0 is no bound.
func (f Form) Sized(least, most int) *Form {
	f.least, f.most = least, most
	return &f
}

// ScalarOf is a scalar that read accepts.
func ScalarOf[T any](what string, s Schema, read func(string) (T, error)) *Form {
	return &Form{What: what, Scalar: &scalar{Schema: s, check: func(text string) error {
		_, err := read(text)
		return err
	}}}
}

// FreeText marks a scalar as text in which a "#" may have been meant as a character.
func FreeText(f *Form) *Form {
	f.Scalar.freeText = true
	return f
}

// Shared marks keys that the schema and the reference describe at another path.
func Shared(keys []Key) []Key {
	keys = slices.Clone(keys)
	for i := range keys {
		keys[i].shared = true
	}
	return keys
}

// AnyText describes free text, some of which YAML takes for a number or a flag.
var AnyText = Schema{Type: Types{"string", "number", "boolean"}}

// PathForm is the name of a file, relative to the one that holds it.
func PathForm() *Form {
	f := ScalarOf("the path of a file", StringSchema(), ReadFilled)
	f.Scalar.IsPath = true
	return f
}
