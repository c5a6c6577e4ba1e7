package grade

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/textfile"
)

// maxSupport is the limit, in bytes, on the support files of one case.
const maxSupport = 64 << 20

// Assignment is a scenario with its answers, ready to grade a class.
type Assignment struct {
	Scenario *scenario.Scenario
	// keys has one for each case that is graded.
	keys []*answer.Key
	// support holds the course's files, under supportKey.
	support map[string]fileset.Set
}

// Prepare computes the answers to those of the cases that have a program.
func Prepare(ctx context.Context, s *scenario.Scenario, cases []*scenario.Case) (*Assignment, error) {
	a := &Assignment{Scenario: s, support: map[string]fileset.Set{}}
	for _, c := range cases {
		if c.Program == nil {
			continue
		}
		key, err := answer.Compute(ctx, c, true)
		if err != nil {
			return nil, err
		}
		a.keys = append(a.keys, key)
		if _, loaded := a.support[supportKey(c)]; loaded {
			continue
		}
		if a.support[supportKey(c)], err = loadSupport(c.Program.Support); err != nil {
			return nil, scenario.ErrorAt(c.Position, fmt.Sprintf("program.support: %v", err))
		}
	}
	return a, nil
}

func supportKey(c *scenario.Case) string { return strings.Join(c.Program.Support, "\x00") }

// loadSupport puts a file at the top of the set, and likewise a folder's contents.
func loadSupport(paths []string) (fileset.Set, error) {
	files := map[string]fileset.File{}
	total := 0
	for _, root := range paths {
		target, err := filepath.EvalSymlinks(root)
		if err != nil {
			return nil, err
		}
		err = filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			info, err := os.Stat(path)
			if err != nil {
				return err
			}
			data, err := textfile.Read(path, maxSupport)
			if err != nil {
				return err
			}
			if total += len(data); total > maxSupport {
				return fmt.Errorf("the files are past the limit of %d MiB; list only what programs need", maxSupport>>20)
			}
			name := filepath.Base(root)
			if path != target {
				name = filepath.ToSlash(strings.TrimPrefix(path, target+string(filepath.Separator)))
			}
			files[name] = fileset.File{Path: name, Data: data, Executable: info.Mode()&0o100 != 0}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Values(files), func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) }), nil
}

// Overridden lists, in order, the students that program.overrides names.
func (a *Assignment) Overridden() []string {
	var names []string
	for _, k := range a.keys {
		names = slices.AppendSeq(names, maps.Keys(k.Case.Program.Overrides))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
