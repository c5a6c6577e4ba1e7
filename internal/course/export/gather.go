package export

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// gather reads all that the entries are made of, and their golden files, under
// their paths from the folder that holds them all. It also returns the scenarios' paths.
func gather(entries []*check.Entry) (files fileset.Set, scenarios []string, err error) {
	found := map[string]fileset.File{}
	var top string
	for _, e := range entries {
		sources := slices.Clone(e.Files)
		for _, c := range e.Cases {
			if _, err := os.Stat(e.Golden.File(c.Name)); err == nil {
				sources = append(sources, e.Golden.File(c.Name))
			}
		}
		for _, source := range sources {
			if source, err = filepath.Abs(source); err != nil {
				return nil, nil, err
			}
			top = enclosing(top, filepath.Dir(source))
			if err := collect(found, source); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, source := range slices.Sorted(maps.Keys(found)) {
		f := found[source]
		if f.Path, err = within(top, source); err != nil {
			return nil, nil, err
		}
		files = append(files, f)
	}
	for _, e := range entries {
		name, err := within(top, e.File)
		if err != nil {
			return nil, nil, err
		}
		// "./" keeps a name from being read as a flag or a command.
		scenarios = append(scenarios, "./"+name)
	}
	return files, scenarios, nil
}

// within returns the path of a file from a folder, with slashes.
func within(top, file string) (string, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(top, absolute)
	return filepath.ToSlash(relative), err
}

// enclosing returns the nearest folder that holds both, where "" holds nothing.
func enclosing(top, dir string) string {
	if top == "" {
		return dir
	}
	for ; top != filepath.Dir(top); top = filepath.Dir(top) {
		if relative, err := filepath.Rel(top, dir); err == nil && filepath.IsLocal(relative) {
			break
		}
	}
	return top
}

func collect(found map[string]fileset.File, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		data, err := os.ReadFile(source)
		found[source] = fileset.File{Data: data, Executable: info.Mode()&0o100 != 0}
		return err
	}
	tree, err := fileset.Load(os.DirFS(source))
	for _, f := range tree {
		found[filepath.Join(source, f.Path)] = f
	}
	return err
}

// standsAlone refuses a scenario that reaches a file by an absolute path, which
// Gradescope would not have.
func standsAlone(course fileset.Set, scenarios []string) error {
	return course.Staged(func(dir string) error {
		for _, name := range scenarios {
			s, err := scenario.Load(filepath.Join(dir, name))
			if err != nil {
				return err
			}
			for _, file := range s.Files {
				if !strings.HasPrefix(file, dir) {
					return check.InputError{Err: fmt.Errorf("%s names %s by an absolute path, "+
						"which Gradescope will not have; make it relative", path.Clean(name), file)}
				}
			}
		}
		return nil
	})
}
