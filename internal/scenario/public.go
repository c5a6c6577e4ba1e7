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

	"github.com/lifecheck/lifecheck/internal/fileset"
)

// Public returns a copy of a scenario for students, complete in itself: the YAML
// under its base name, with extends flattened, and the seed and support files
// that it needs. It has no hidden case, comment, submissions or overrides, and
// nothing that only a hidden case uses.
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
	p.findSecrets(visible)
	text, err := encode(emitter{path: p.publish}.node(l.publicRoot(visible)))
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

func (l *loader) publicRoot(visible []*draft) *value {
	var cases, merged []*value
	for _, d := range visible {
		merged = append(merged, d.keys)
		if d.own != nil {
			cases = append(cases, withoutOverrides(d.own.without("hidden")))
		}
	}
	var fields []field
	for _, k := range fileForm.keys {
		f := l.root.field(k.name)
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
	return withoutOverrides(l.root.with(fields))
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

func withoutOverrides(v *value) *value {
	fields := slices.Clone(v.fields)
	for i, f := range fields {
		if f.name == "program" && f.value.isMap() {
			fields[i].value = f.value.without("overrides")
		}
	}
	return v.with(fields)
}

// publisher gathers the files that a public copy names.
type publisher struct {
	*loader
	files map[string]fileset.File
	// names maps a path to its name in the copy. taken holds those names, folded.
	names map[string]string
	taken map[string]bool
	// secrets are the files that a support folder must not give away.
	secrets []string
}

func (p *publisher) findSecrets(visible []*draft) {
	shown := map[string]bool{}
	for _, d := range visible {
		for _, part := range d.keys.get("seed").list() {
			if v := part.get("file"); v != nil {
				shown[v.path()] = true
			}
		}
	}
	for _, c := range p.contents {
		if !c.support && !shown[c.path] {
			p.secrets = append(p.secrets, c.path)
		}
	}
	if class := p.scenario.Submissions; class != "" {
		p.secrets = append(p.secrets, class)
	}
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

	files, err := ReadSupport(source)
	info, statErr := os.Stat(source)
	switch {
	case err != nil || statErr != nil:
		p.cannotOpen(v, cmp.Or(err, statErr))
		return name
	case len(files) == 0:
		p.fail(v.at, "the folder %s is empty, so it cannot be handed out; remove it from support", source)
	}
	for _, f := range files {
		original := source
		if info.IsDir() {
			original, f.Path = filepath.Join(source, filepath.FromSlash(f.Path)), path.Join(name, f.Path)
		} else {
			f.Path = name
		}
		if secret := p.secretAt(original, source); secret != "" {
			p.fail(v.at, "this holds %s, which students must not see; keep support files in a folder of their own", secret)
		}
		p.files[f.Path] = f
	}
	return name
}

// secretAt returns the secret that a file is, or lies in below root, or "".
func (p *publisher) secretAt(file, root string) string {
	for ; ; file = filepath.Dir(file) {
		if i := slices.IndexFunc(p.secrets, func(secret string) bool { return sameFile(secret, file) }); i >= 0 {
			return p.secrets[i]
		}
		if file == root || file == filepath.Dir(file) {
			return ""
		}
	}
}
