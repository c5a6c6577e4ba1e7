// Package yamlform reads a YAML file as people type it, and checks it against a Form: the keys
// that it may have and the values that they take. Each value keeps its position, and each
// mistake gets a hint. The package also writes YAML back, and makes a JSON Schema from a Form.
// Its hints speak of scenarios, but it does not know what a value means: package scenario does.
package yamlform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Document is one file, checked by itself.
type Document struct {
	Source *Source
	// Root is nil where the file could not be read as a map of keys.
	Root   *Value
	Errors Errors
	// node is the whole YAML document, with the comments around its root.
	node *yaml.Node
}

// Parse checks the bytes of a file against the form of its top level.
func Parse(path string, data []byte, f *Form) *Document {
	s := &Source{Path: path, Data: data}
	w := walker{source: s, root: f}
	root := w.file()
	return &Document{Source: s, Root: root, Errors: w.list, node: w.document}
}

// walker checks yaml.v3's nodes against the table of keys.
type walker struct {
	source   *Source
	root     *Form
	document *yaml.Node
	Problems
}

func (w *walker) file() *Value {
	s := w.source
	if len(s.Data) > MaxFileSize {
		w.Fail(Place{Source: s}, "the file is past the limit of %d MiB; put large boards in seed files",
			MaxFileSize>>20)
		return nil
	}
	text, err := textfile.Decode(s.Data)
	if err != nil {
		w.Fail(Place{Source: s}, "%v", err)
		return nil
	}
	s.lines = strings.Split(text, "\n")
	w.document = parseYAML(s, &w.Problems)
	if w.document == nil {
		return nil
	}
	node := w.document.Content[0]
	limiter := aliasLimiter{source: s, problems: &w.Problems, anchors: map[*yaml.Node]extent{}}
	if _, ok := limiter.measure(node, 0); !ok {
		return nil
	}
	if root := w.walk(node, w.root, "a scenario"); !root.Bad {
		return root
	}
	return nil
}

func (w *walker) place(n *yaml.Node) Place { return Place{w.source, n.Line, n.Column} }

func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool {
	blank := n.Value == "" && n.Style&^yaml.TaggedStyle == 0
	return n.Kind == yaml.ScalarNode && (blank || n.ShortTag() == "!!null")
}

// walk checks a node, which messages call by the given name.
func (w *walker) walk(n *yaml.Node, f *Form, name string) *Value {
	n = target(n)
	v := &Value{At: w.place(n), Form: f, Node: n, Size: 1 + len(n.Value)/bytesPerValue}
	var problem string
	switch {
	case isNull(n):
		problem = w.null(v, name)
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		problem = fmt.Sprintf("YAML takes %s for a tag; put the value in quotes", message.Quote(n.Tag))
	case n.Kind == yaml.ScalarNode && f.Scalar != nil:
		problem = w.scalar(v, name)
	case f == Picture && !startsWithList(n):
		problem = mismatch(v, name)
	case n.Kind == yaml.SequenceNode && f.items != nil:
		problem = w.items(v, name)
	case n.Kind == yaml.MappingNode && (f.Keys != nil || f.Entries != nil):
		w.fields(v, name)
	default:
		problem = mismatch(v, name)
	}
	if problem != "" {
		w.Fail(v.At, "%s", problem)
		v.Bad, v.flawed, v.Items = true, true, nil
	}
	return v
}

func (w *walker) null(v *Value, name string) string {
	rest := strings.TrimSpace(v.At.Rest())
	switch {
	case v.Form == Picture:
		return fmt.Sprintf(`%s is empty, and YAML takes rows that start with "#" for comments; %s`, name, DrawHint)
	case v.Node.Value != "":
		return fmt.Sprintf("YAML reads %s as no value; give %s %s, in quotes if it is text", v.Node.Value, name,
			v.Form.What)
	case v.Form.Scalar != nil && strings.HasPrefix(rest, "#"):
		return fmt.Sprintf(`%s has no value, since "#" starts a comment; `+
			`if you mean the character, write "#" in quotes`, name)
	case v.Form.Scalar != nil && (strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "&")):
		return needsQuotes(rest, 0, len(rest)).message
	}
	return fmt.Sprintf("%s has no value; give it %s, or remove it", name, v.Form.What)
}

// numberSign matches the start of a comment that was probably meant as "number".
var numberSign = lazy.Regexp(`^\s+#(\d|\{\{)`)

func (w *walker) scalar(v *Value, name string) string {
	s := v.Form.Scalar
	if v.Node.Style == 0 && s.freeText && strings.Contains(w.source.Line(v.At.Line), "#") {
		if after, ok := strings.CutPrefix(v.At.Rest(), v.Text()); ok && numberSign().MatchString(after) {
			return fmt.Sprintf(`"#" starts a comment, which cuts %s short; put the whole text in quotes`, name)
		}
	}
	if err := s.check(v.Text()); err != nil {
		if placed, ok := errors.AsType[*TextError](err); ok {
			v.At = v.Inside(placed.Line, placed.Column)
		}
		return About(name, err)
	}
	return ""
}

// About says what an error is about, unless it starts by saying so itself.
func About(name string, err error) string {
	if strings.HasPrefix(err.Error(), name+" ") {
		return err.Error()
	}
	return fmt.Sprintf("%s: %v", name, err)
}

func (w *walker) items(v *Value, name string) string {
	f, count := v.Form, len(v.Node.Content)
	if count < f.least || f.most > 0 && count > f.most {
		if f.least <= 1 && count > 0 {
			return fmt.Sprintf("%s is past the limit of %d items; use fewer", name, f.most)
		}
		return fmt.Sprintf("%s cannot have %s; give it %s", name, message.Count(count, "item", "items"), f.What)
	}
	name = "an item of " + strings.TrimPrefix(name, "an item of ")
	for _, n := range v.Node.Content {
		item := w.walk(n, f.items, name)
		v.Items = append(v.Items, item)
		v.hold(item)
	}
	return ""
}

func mismatch(v *Value, name string) string {
	n := v.Node
	switch {
	case v.Form == Picture:
		return fmt.Sprintf("%s must be a picture, or lists such as [[0, 1], [1, 0]]; %s", name, DrawHint)
	case n.Kind == yaml.MappingNode && strings.HasPrefix(v.At.Rest(), "{{"):
		return "a template needs quotes here, as in '{{.Rows}}'"
	case n.Kind == yaml.ScalarNode && v.Form.Keys != nil && tightColon().MatchString(n.Value):
		return colonHint
	}
	found := map[yaml.Kind]string{
		yaml.ScalarNode: message.Quote(n.Value), yaml.SequenceNode: "a list", yaml.MappingNode: "a map of keys",
	}[n.Kind]
	hint := "give it " + v.Form.What
	if v.Form.Scalar != nil && v.Form.Scalar.freeText {
		hint += ", in quotes"
	}
	return fmt.Sprintf("%s cannot be %s; %s", name, found, hint)
}

// fields reads a map's own keys, then those that merge keys bring in.
func (w *walker) fields(v *Value, name string) {
	before := w.Count
	m := mapping{Value: v, name: name, index: map[string]int{}}
	w.pairs(&m, v.Node)
	for _, f := range m.misspelt {
		if _, ok := m.index[f.Name]; !ok {
			m.add(f)
		}
	}
	for _, k := range v.Form.Keys {
		if _, ok := m.index[k.Name]; k.Required && !ok {
			w.Fail(v.At, "%s needs the key %q; add it, with %s", name, k.Name, k.Form.What)
			m.add(badField(&k, v.Node, v.At))
		}
	}
	v.flawed = v.flawed || w.Count > before
}

// badField stands in for a key whose mistake has been reported.
func badField(k *Key, n *yaml.Node, at Place) Field {
	return Field{k.Name, at, &Value{At: at, Form: k.Form, Node: n, Bad: true, flawed: true}}
}

// mapping is a map while its keys are read.
type mapping struct {
	*Value
	name  string
	index map[string]int
	// misspelt stand in for the keys that were probably meant, so that these are
	// not also reported as missing.
	misspelt []Field
}

func (m *mapping) add(f Field) {
	m.index[f.Name] = len(m.Fields)
	m.Fields = append(m.Fields, f)
	m.hold(f.Value)
}

func (w *walker) pairs(m *mapping, n *yaml.Node) {
	var merged []*yaml.Node
	own := len(m.Fields)
	for pair := range slices.Chunk(n.Content, 2) {
		k, at := target(pair[0]), w.place(pair[0])
		if k.ShortTag() == "!!merge" {
			if from := target(pair[1]); from.Kind == yaml.SequenceNode {
				merged = append(merged, from.Content...)
			} else {
				merged = append(merged, from)
			}
			continue
		}
		name, f := w.name(m, k, at)
		switch i, repeated := m.index[name]; {
		case f == nil:
		case !repeated:
			m.add(Field{name, at, w.walk(pair[1], f, name)})
		case i >= own:
			w.Fail(at, "the key %s is repeated; keep this one or the one on line %d", message.Quote(name),
				m.Fields[i].At.Line)
		}
	}
	for _, from := range merged {
		from = target(from)
		if from.Kind == yaml.MappingNode {
			w.pairs(m, from)
		} else {
			w.Fail(w.place(from), `"<<" merges only maps; refer to an anchor on a map of keys`)
		}
	}
}

// name returns a key's one spelling and the form of its value, or no form.
func (w *walker) name(m *mapping, k *yaml.Node, at Place) (string, *Form) {
	if k.Kind != yaml.ScalarNode {
		w.Fail(at, "a key must be a word; if this is text, put it in quotes")
		return "", nil
	}
	if e := m.Form.Entries; e != nil {
		name, err := e.Name(k.Value)
		if err != nil {
			w.Fail(at, "%v", err)
			return "", nil
		}
		return name, e.Form
	}
	if known := m.Form.key(Fold(k.Value)); known != nil {
		return known.Name, known.Form
	}
	w.unknownKey(m, k, at)
	return "", nil
}
