package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// document is one file, checked by itself.
type document struct {
	source *source
	// root is nil where the file could not be read as a map of keys.
	root   *value
	errors Errors
}

func parseDocument(path string, data []byte) *document {
	s := &source{path: path, data: data}
	w := walker{source: s}
	root := w.file()
	return &document{source: s, root: root, errors: w.list}
}

// walker checks yaml.v3's nodes against the table of keys.
type walker struct {
	source *source
	problems
}

func (w *walker) file() *value {
	s := w.source
	if len(s.data) > maxFileSize {
		w.fail(place{source: s}, "the file is past the limit of %d MiB; put large boards in seed files", maxFileSize>>20)
		return nil
	}
	text, err := textfile.Decode(s.data)
	if err != nil {
		w.fail(place{source: s}, "%v", err)
		return nil
	}
	s.lines = strings.Split(text, "\n")
	node := parseYAML(s, &w.problems)
	if node == nil {
		return nil
	}
	g := gauge{source: s, problems: &w.problems, anchors: map[*yaml.Node]extent{}}
	if _, ok := g.measure(node, 0); !ok {
		return nil
	}
	if root := w.walk(node, fileForm, "a scenario"); !root.bad {
		return root
	}
	return nil
}

func (w *walker) place(n *yaml.Node) place { return place{w.source, n.Line, n.Column} }

func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && (n.ShortTag() == "!!null" || n.Value == "" && n.Style&^yaml.TaggedStyle == 0)
}

// walk checks a node, which messages call by the given name.
func (w *walker) walk(n *yaml.Node, f *form, name string) *value {
	n = target(n)
	v := &value{at: w.place(n), form: f, node: n, size: 1 + len(n.Value)/bytesPerValue}
	var problem string
	switch {
	case isNull(n):
		problem = w.null(v, name)
	case n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str":
		problem = fmt.Sprintf("YAML takes %s for a tag; put the value in quotes", message.Quote(n.Tag))
	case n.Kind == yaml.ScalarNode && f.scalar != nil:
		problem = w.scalar(v, name)
	case n.Kind == yaml.SequenceNode && f.items != nil:
		problem = w.items(v, name)
	case n.Kind == yaml.MappingNode && (f.keys != nil || f.entries != nil):
		w.fields(v, name)
	default:
		problem = mismatch(v, name)
	}
	if problem != "" {
		w.fail(v.at, "%s", problem)
		v.bad, v.flawed, v.items = true, true, nil
	}
	return v
}

func (w *walker) null(v *value, name string) string {
	rest := strings.TrimSpace(v.at.rest())
	switch {
	case v.form == pictureForm:
		return fmt.Sprintf(`%s is empty, and YAML takes rows that start with "#" for comments; %s`, name, drawCure)
	case v.node.Value != "":
		return fmt.Sprintf("YAML reads %s as no value; give %s %s, in quotes if it is text", v.node.Value, name, v.form.what)
	case v.form.scalar != nil && strings.HasPrefix(rest, "#"):
		return fmt.Sprintf(`%s has no value, since "#" starts a comment; if you mean the character, write "#" in quotes`, name)
	case v.form.scalar != nil && (strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "&")):
		return needsQuotes(rest, 0, len(rest)).message
	}
	return fmt.Sprintf("%s has no value; give it %s, or remove it", name, v.form.what)
}

// numberSign matches the start of a comment that was probably meant as "number".
var numberSign = lazy.Regexp(`^\s+#(\d|\{\{)`)

func (w *walker) scalar(v *value, name string) string {
	s := v.form.scalar
	if v.node.Style == 0 && s.printed && strings.Contains(w.source.line(v.at.line), "#") {
		if after, ok := strings.CutPrefix(v.at.rest(), v.text()); ok && numberSign().MatchString(after) {
			return fmt.Sprintf(`"#" starts a comment, which cuts %s short; put the whole text in quotes`, name)
		}
	}
	if err := s.check(v.text()); err != nil {
		if placed, ok := err.(*lineError); ok { //nolint:errorlint // check returns it unwrapped
			v.at = v.inside(placed.line, placed.column)
		}
		return about(name, err)
	}
	return ""
}

// about says what an error is about, unless it starts by saying so itself.
func about(name string, err error) string {
	if strings.HasPrefix(err.Error(), name+" ") {
		return err.Error()
	}
	return fmt.Sprintf("%s: %v", name, err)
}

func (w *walker) items(v *value, name string) string {
	f, count := v.form, len(v.node.Content)
	if count < f.least || f.most > 0 && count > f.most {
		if f.least <= 1 && count > 0 {
			return fmt.Sprintf("%s is past the limit of %d items; use fewer", name, f.most)
		}
		return fmt.Sprintf("%s cannot have %s; give it %s", name, message.Count(count, "item", "items"), f.what)
	}
	if f.items.items == nil || f.most != 3 {
		name = "an item of " + strings.TrimPrefix(name, "an item of ")
	}
	for _, n := range v.node.Content {
		item := w.walk(n, f.items, name)
		v.items = append(v.items, item)
		v.hold(item)
	}
	return ""
}

func mismatch(v *value, name string) string {
	n := v.node
	switch {
	case v.form == pictureForm:
		return fmt.Sprintf("%s must be a picture; %s", name, drawCure)
	case n.Kind == yaml.MappingNode && strings.HasPrefix(v.at.rest(), "{{"):
		return "a template needs quotes here, as in '{{.Rows}}'"
	case n.Kind == yaml.ScalarNode && v.form.keys != nil && tightColon().MatchString(n.Value):
		return colonCure
	}
	found := map[yaml.Kind]string{yaml.ScalarNode: message.Quote(n.Value), yaml.SequenceNode: "a list", yaml.MappingNode: "a map of keys"}[n.Kind]
	cure := "give it " + v.form.what
	if v.form.scalar != nil && v.form.scalar.printed {
		cure += ", in quotes"
	}
	return fmt.Sprintf("%s cannot be %s; %s", name, found, cure)
}

// fields reads a map's own keys, then those that merge keys bring in.
func (w *walker) fields(v *value, name string) {
	before := w.count
	m := mapping{value: v, name: name, index: map[string]int{}}
	w.pairs(&m, v.node)
	for _, f := range m.misspelt {
		if _, ok := m.index[f.name]; !ok {
			m.add(f)
		}
	}
	for _, k := range v.form.keys {
		if _, ok := m.index[k.name]; k.required && !ok {
			w.fail(v.at, "%s needs the key %q; add it, with %s", name, k.name, k.form.what)
			m.add(field{k.name, v.at, &value{at: v.at, form: k.form, node: v.node, bad: true, flawed: true}})
		}
	}
	v.flawed = v.flawed || w.count > before
}

type mapping struct {
	*value
	name  string
	index map[string]int
	// misspelt stand in for the keys that were probably meant, so that these are
	// not also reported as missing.
	misspelt []field
}

func (m *mapping) add(f field) {
	m.index[f.name] = len(m.fields)
	m.fields = append(m.fields, f)
	m.hold(f.value)
}

func (w *walker) pairs(m *mapping, n *yaml.Node) {
	var merged []*yaml.Node
	own := len(m.fields)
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
			m.add(field{name, at, w.walk(pair[1], f, name)})
		case i >= own:
			w.fail(at, "the key %s is repeated; keep this one or the one on line %d", message.Quote(name), m.fields[i].at.line)
		}
	}
	for _, from := range merged {
		if from = target(from); from.Kind == yaml.MappingNode {
			w.pairs(m, from)
		} else {
			w.fail(w.place(from), `"<<" merges only maps; refer to an anchor on a map of keys`)
		}
	}
}

// name returns a key's one spelling and the form of its value, or no form.
func (w *walker) name(m *mapping, k *yaml.Node, at place) (string, *form) {
	if k.Kind != yaml.ScalarNode {
		w.fail(at, "a key must be a word; if this is text, put it in quotes")
		return "", nil
	}
	if e := m.form.entries; e != nil {
		name, err := e.name(k.Value)
		if err != nil {
			w.fail(at, "%v", err)
			return "", nil
		}
		return name, e.form
	}
	word := fold(k.Value)
	if known := m.form.key(word); known != nil {
		return known.name, known.form
	}
	if len(w.list) > maxErrors {
		return "", nil
	}
	names := m.form.names()
	head, _, tight := strings.Cut(word, ":")
	meant, near := message.Closest(head, names)
	if slices.Contains(names, synonyms[word]) {
		meant, near = synonyms[word], true
	}
	_, notStat := readStatName(k.Value)
	var cure string
	switch homes := homesOf(word); {
	case tight:
		cure = "put a space after the colon"
	case notStat == nil && slices.Contains(names, "stats"):
		cure = `a statistic belongs under "stats"`
	case near && homes != "":
		cure = fmt.Sprintf("did you mean %q? If not, it belongs %s", meant, homes)
	case near:
		cure = fmt.Sprintf("did you mean %q?", meant)
	case homes != "":
		cure = fmt.Sprintf("it belongs %s, so check its indentation", homes)
	default:
		cure = message.Hint(word, names)
	}
	if near {
		m.misspelt = append(m.misspelt, field{meant, at, &value{at: at, form: m.form.key(meant).form, node: k, bad: true, flawed: true}})
	}
	w.fail(at, "unknown key %s; %s", message.Quote(k.Value), cure)
	return "", nil
}

// homesOf says where a key of this name may stand, or "".
func homesOf(name string) string {
	var homes []string
	for _, path := range fileForm.paths("") {
		if parent, ok := strings.CutSuffix("."+path, "."+name); ok {
			homes = append(homes, cmp.Or(strings.Replace(parent, ".", "under ", 1), "at the top level"))
		}
	}
	return strings.Join(homes[:min(len(homes), 3)], " or ")
}

// lineError is a mistake at a line and column, from 1, within a scalar's text.
type lineError struct {
	line, column int
	message      string
}

func (e *lineError) Error() string { return e.message }

// inside returns the place of a line and column of a scalar's text. Only a "|"
// block keeps its lines, so in any other style that is the scalar's own place.
func (v *value) inside(line, column int) place {
	rows := strings.Split(v.text(), "\n")
	if v.node.Style&yaml.LiteralStyle == 0 || line < 1 || line > len(rows) {
		return v.at
	}
	at := place{v.at.source, v.at.line + line, max(column, 1)}
	at.column += max(len([]rune(at.source.line(at.line)))-len([]rune(rows[line-1])), 0)
	return at
}
