package edit

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/yamlform"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Public returns a copy of a scenario for students, complete in itself: the YAML
// under its base name, with extends flattened, its seed files, and the support
// files that program.handout names. It has no hidden case, comment, submissions,
// marks file or overrides, and nothing that only a hidden case uses.
func Public(file string) (fileset.Set, error) {
	w, err := scenario.LoadWritten(file)
	if err != nil {
		return nil, err
	}
	visible := slices.DeleteFunc(slices.Clone(w.Cases), func(c scenario.WrittenCase) bool { return c.Hidden })
	if len(visible) == 0 {
		return nil, scenario.ErrorAt(w.Root.Field("cases").At.Position(),
			"every case is hidden, so students would have nothing to try; make one visible")
	}
	p := publisher{Written: w, files: map[string]fileset.File{}, names: map[string]string{}, taken: map[string]bool{}}
	text, err := yamlform.Encode(yamlform.Emitter{Path: p.publish}.Node(p.publicRoot(visible)))
	if err != nil {
		return nil, err
	}
	if err := p.problems.Err(); err != nil {
		return nil, err
	}
	name := filepath.Base(file)
	p.files[name] = fileset.File{Path: name, Data: []byte(text)}
	byPath := func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) }
	return slices.SortedFunc(maps.Values(p.files), byPath), nil
}

func (p *publisher) publicRoot(visible []scenario.WrittenCase) *yamlform.Value {
	var cases, merged []*yamlform.Value
	for _, d := range visible {
		merged = append(merged, d.Keys)
		if d.Own != nil {
			cases = append(cases, p.withPublicProgram(d.Own.Without("hidden")))
		}
	}
	var fields []yamlform.Field
	for _, k := range p.Root.Form.Keys {
		f := p.Root.Field(k.Name)
		switch {
		case f.Value == nil || slices.Contains([]string{"extends", "submissions", "marks"}, k.Name):
			continue
		case k.Name == "cases":
			f.Value = f.Value.WithItems(cases)
		case scenario.IsRunKey(k.Name):
			f.Value = usedBy(f.Value, within(merged, k.Name))
		}
		if f.Value != nil {
			fields = append(fields, f)
		}
	}
	return p.withPublicProgram(p.Root.With(fields))
}

func within(values []*yamlform.Value, name string) []*yamlform.Value {
	inner := make([]*yamlform.Value, len(values))
	for i, v := range values {
		inner[i] = v.Get(name)
	}
	return inner
}

// usedBy returns the part of a top-level value that some of the merged values
// still hold, or nil.
func usedBy(v *yamlform.Value, merged []*yamlform.Value) *yamlform.Value {
	if slices.Contains(merged, v) {
		return v
	}
	var fields []yamlform.Field
	for _, f := range v.Fields {
		f.Value = usedBy(f.Value, within(merged, f.Name))
		if f.Value != nil {
			fields = append(fields, f)
		}
	}
	if fields == nil {
		return nil
	}
	return v.With(fields)
}

// withPublicProgram takes out what names students, and the support that they get nothing of.
func (p *publisher) withPublicProgram(v *yamlform.Value) *yamlform.Value {
	fields := slices.Clone(v.Fields)
	for i, f := range fields {
		if f.Name == "program" && f.Value.IsMap() {
			fields[i].Value = p.withGivenSupport(f.Value.Without("overrides", "handout"))
		}
	}
	return v.With(fields)
}

func (p *publisher) withGivenSupport(program *yamlform.Value) *yamlform.Value {
	support := program.Field("support")
	if support.Value == nil {
		return program
	}
	given := slices.DeleteFunc(support.Value.List(), func(item *yamlform.Value) bool {
		files, _, err := p.Scenario.SplitSupport(item.Path())
		if err != nil {
			p.problems.Fail(item.At, "%v", err)
		}
		return len(files) == 0
	})
	// A list stays even if it is empty, since it replaces what the case would inherit.
	list := &yamlform.Value{At: support.Value.At, Form: support.Value.Form, Node: &yaml.Node{Kind: yaml.SequenceNode}}
	support.Value = list.WithItems(given)
	return program.With(append(program.Without("support").Fields, support))
}

// publisher gathers the files that a public copy names.
type publisher struct {
	*scenario.Written
	problems yamlform.Problems
	files    map[string]fileset.File
	// names maps a path to its name in the copy. taken holds those names, folded.
	names map[string]string
	taken map[string]bool
}

// publish adds the file or folder that a value names, and returns its new path.
// It keeps its base name, by which programs know a support file.
func (p *publisher) publish(v *yamlform.Value) string {
	source := v.Path()
	if name, done := p.names[source]; done {
		return name
	}
	base := filepath.Base(source)
	if absolute, err := filepath.Abs(source); err == nil {
		base = filepath.Base(absolute)
	}
	name := path.Join("files", base)
	for n := 2; p.taken[strings.ToLower(name)]; n++ {
		name = path.Join(fmt.Sprintf("files-%d", n), base)
	}
	p.names[source], p.taken[strings.ToLower(name)] = name, true

	if data, isSeed := p.SeedFiles[source]; isSeed {
		p.files[name] = fileset.File{Path: name, Data: data}
		return name
	}
	files, _, err := p.Scenario.SplitSupport(source)
	info, statErr := os.Stat(source)
	if err != nil || statErr != nil {
		p.problems.Fail(v.At, "%v", cmp.Or(err, statErr))
		return name
	}
	for _, f := range files {
		if info.IsDir() {
			f.Path = path.Join(name, f.Path)
		} else {
			f.Path = name
		}
		p.files[f.Path] = f
	}
	return name
}
