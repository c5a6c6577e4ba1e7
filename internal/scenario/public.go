package scenario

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

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Public returns a copy of a scenario for students, complete in itself: the YAML
// under its base name, with extends flattened, its seed files, and the support
// files that program.handout names. It has no hidden case, comment, submissions or
// overrides, and nothing that only a hidden case uses.
func Public(file string) (fileset.Set, error) {
	l, err := open(file)
	if err != nil {
		return nil, err
	}
	visible := slices.DeleteFunc(slices.Clone(l.drafts), func(d *draft) bool { return d.Hidden })
	if len(visible) == 0 {
		return nil, ErrorAt(l.root.field("cases").at.position(), "every case is hidden, so students would have nothing to try; make one visible")
	}
	p := publisher{loader: l, files: map[string]fileset.File{}, names: map[string]string{}, taken: map[string]bool{}}
	text, err := encode(emitter{path: p.publish}.node(p.publicRoot(visible)))
	if err != nil {
		return nil, err
	}
	if err := l.err(); err != nil {
		return nil, err
	}
	name := filepath.Base(file)
	p.files[name] = fileset.File{Path: name, Data: []byte(text)}
	return slices.SortedFunc(maps.Values(p.files), func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) }), nil
}

func (p *publisher) publicRoot(visible []*draft) *value {
	var cases, merged []*value
	for _, d := range visible {
		merged = append(merged, d.keys)
		if d.own != nil {
			cases = append(cases, p.withPublicProgram(d.own.without("hidden")))
		}
	}
	var fields []field
	for _, k := range fileForm.keys {
		f := p.root.field(k.name)
		switch {
		case f.value == nil || k.name == "extends" || k.name == "submissions":
			continue
		case k.name == "cases":
			f.value = f.value.withItems(cases)
		case slices.ContainsFunc(runKeys, func(run key) bool { return run.name == k.name }):
			f.value = usedBy(f.value, within(merged, k.name))
		}
		if f.value != nil {
			fields = append(fields, f)
		}
	}
	return p.withPublicProgram(p.root.with(fields))
}

func within(values []*value, name string) []*value {
	inner := make([]*value, len(values))
	for i, v := range values {
		inner[i] = v.get(name)
	}
	return inner
}

// usedBy returns the part of a top-level value that some of the merged values
// still hold, or nil.
func usedBy(v *value, merged []*value) *value {
	if slices.Contains(merged, v) {
		return v
	}
	var fields []field
	for _, f := range v.fields {
		if f.value = usedBy(f.value, within(merged, f.name)); f.value != nil {
			fields = append(fields, f)
		}
	}
	if fields == nil {
		return nil
	}
	return v.with(fields)
}

// withPublicProgram takes out what names students, and the support that they get nothing of.
func (p *publisher) withPublicProgram(v *value) *value {
	fields := slices.Clone(v.fields)
	for i, f := range fields {
		if f.name == "program" && f.value.isMap() {
			fields[i].value = p.withGivenSupport(f.value.without("overrides", "handout"))
		}
	}
	return v.with(fields)
}

func (p *publisher) withGivenSupport(program *value) *value {
	support := program.field("support")
	if support.value == nil {
		return program
	}
	given := slices.DeleteFunc(support.value.list(), func(item *value) bool {
		files, _, err := p.scenario.SplitSupport(item.path())
		if err != nil {
			p.cannotOpen(item, err)
		}
		return len(files) == 0
	})
	// A list stays even if it is empty, since it replaces what the case would inherit.
	list := &value{at: support.value.at, form: support.value.form, node: &yaml.Node{Kind: yaml.SequenceNode}}
	support.value = list.withItems(given)
	return program.with(append(program.without("support").fields, support))
}

// publisher gathers the files that a public copy names.
type publisher struct {
	*loader
	files map[string]fileset.File
	// names maps a path to its name in the copy. taken holds those names, folded.
	names map[string]string
	taken map[string]bool
}

// publish adds the file or folder that a value names, and returns its new path.
// It keeps its base name, by which programs know a support file.
func (p *publisher) publish(v *value) string {
	source := v.path()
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

	if seed := p.seedFiles[source]; seed != nil {
		p.files[name] = fileset.File{Path: name, Data: seed.data}
		return name
	}
	files, _, err := p.scenario.SplitSupport(source)
	info, statErr := os.Stat(source)
	if err != nil || statErr != nil {
		p.cannotOpen(v, cmp.Or(err, statErr))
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
