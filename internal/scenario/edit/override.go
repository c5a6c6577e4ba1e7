package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
)

// Override is one student's settings under program.overrides, as they are written. An empty one is not set.
type Override struct {
	Stdin string   `json:"stdin"`
	Args  []string `json:"args"`
	Run   string   `json:"run"`
	// File, Format and Base are the keys of input.
	File   string `json:"file"`
	Format string `json:"format"`
	Base   string `json:"base"`
}

// OverrideOf returns a student's settings, as the top level of the scenario has them.
func OverrideOf(w *scenario.Written, id, name string) Override {
	overrides := w.Root.Get("program").Get("overrides")
	return readOverride(overrides.Get(overrideKey(overrides, id, name)))
}

// ClassSettings returns what a student with no override is given.
func ClassSettings(w *scenario.Written) Override { return readOverride(w.Root.Get("program")) }

func readOverride(v *yamlform.Value) Override {
	text := func(v *yamlform.Value) string {
		if !v.IsScalar() {
			return ""
		}
		return v.Text()
	}
	input := v.Get("input")
	o := Override{
		Stdin: text(v.Get("stdin")), Run: text(v.Get("run")),
		File: text(input.Get("file")), Format: text(input.Get("format")), Base: text(input.Get("base")),
	}
	for _, arg := range v.Get("args").List() {
		o.Args = append(o.Args, text(arg))
	}
	return o
}

// overrideKey returns the key that already stands for a student, by the rule of Case.Invocation, or else the id.
func overrideKey(overrides *yamlform.Value, id, name string) string {
	if overrides.Get(id) != nil {
		return id
	}
	for _, known := range []string{id, name} {
		for _, f := range overrides.Entries() {
			if strings.EqualFold(f.Name, known) {
				return f.Name
			}
		}
	}
	return id
}

// SetOverride returns the text of a scenario file in which a student has these settings, and the
// scenario that it makes. The student's other keys stay, as do all other values and comments.
// It uses w up, and writes nothing.
func SetOverride(w *scenario.Written, id, name string, o Override) ([]byte, *scenario.Scenario, error) {
	path := w.File.Source.Path
	key := overrideKey(w.Root.Get("program").Get("overrides"), id, name)
	program := ownMap(w.File.Root.Node, "program", w.File.Root.Get("program"))
	written := w.File.Root.Get("program").Get("overrides")
	overrides := ownMap(program, "overrides", written)
	own := ownMap(overrides, key, written.Get(key))
	input := ownMap(own, "input", written.Get(key).Get("input"))
	if anchor := cmp.Or(own.Anchor, input.Anchor); anchor != "" {
		return nil, nil, fmt.Errorf("%s: others may share the settings of %s, through &%s; change them in the file",
			path, key, anchor)
	}

	setText(own, "stdin", o.Stdin)
	setText(own, "run", o.Run)
	args := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, arg := range o.Args {
		args.Content = append(args.Content, yamlform.TextNode(arg))
	}
	if !slices.Equal(o.Args, readOverride(written.Get(key)).Args) {
		yamlform.SetKey(own, "args", args)
		dropIfEmpty(own, "args", args)
	}
	setText(input, "file", o.File)
	setText(input, "format", o.Format)
	setText(input, "base", o.Base)
	dropIfEmpty(own, "input", input)
	dropIfEmpty(overrides, key, own)
	dropIfEmpty(program, "overrides", overrides)
	dropIfEmpty(w.File.Root.Node, "program", program)

	data, err := w.File.Rewrite()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	changed, err := scenario.Parse(path, data)
	return data, changed, err
}

// ownMap returns the map under a key, to be changed. One that is absent is added, and one that
// comes from an alias or a merge key is written out, so that nobody else's settings change with it.
func ownMap(parent *yaml.Node, name string, v *yamlform.Value) *yaml.Node {
	for pair := range slices.Chunk(parent.Content, 2) {
		if pair[0].Value == name && pair[1].Kind == yaml.MappingNode {
			return pair[1]
		}
	}
	own := &yaml.Node{Kind: yaml.MappingNode}
	if v.IsMap() {
		own = yamlform.Emitter{Path: (*yamlform.Value).Text}.Node(v)
	}
	yamlform.SetKey(parent, name, own)
	return own
}

func setText(m *yaml.Node, name, text string) {
	if text == "" {
		drop(m, name)
	} else {
		yamlform.SetKey(m, name, yamlform.TextNode(text))
	}
}

func dropIfEmpty(m *yaml.Node, name string, value *yaml.Node) {
	if len(value.Content) == 0 {
		drop(m, name)
	}
}

func drop(m *yaml.Node, name string) {
	for i := 0; i < len(m.Content); i += 2 {
		if m.Content[i].Value == name {
			m.Content = slices.Delete(m.Content, i, i+2)
			return
		}
	}
}
