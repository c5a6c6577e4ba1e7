package scenario

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// ReadSupport reads one path of Program.Support: a file under its own name, or
// all that a folder holds.
func ReadSupport(root string) (fileset.Set, error) {
	target, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	var files fileset.Set
	total := 0
	err = filepath.WalkDir(target, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		data, err := textfile.Read(path, maxSupportBytes)
		if err != nil {
			return err
		}
		total += len(data)
		if total > maxSupportBytes {
			return fmt.Errorf("%s is past the limit of %d MiB of support files; list only what programs need", root,
				maxSupportBytes>>20)
		}
		name := filepath.Base(root)
		if path != target {
			name, err = filepath.Rel(target, path)
		}
		files = append(files,
			fileset.File{Path: filepath.ToSlash(name), Data: data, Executable: info.Mode()&0o100 != 0})
		return err
	})
	slices.SortFunc(files, func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) })
	return files, err
}

// SplitSupport reads one path of Program.Support. It returns the files that students may have,
// and the paths of the others.
func (s *Scenario) SplitSupport(root string) (given fileset.Set, withheld []string, err error) {
	files, err := ReadSupport(root)
	if err != nil {
		return nil, nil, err
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, nil, err
	}
	var allowed []string
	for _, c := range s.Cases {
		if !c.Hidden && c.Program != nil {
			allowed = append(allowed, c.Program.Handout...)
		}
	}
	slices.Sort(allowed)
	allowed = slices.Compact(allowed)
	for _, f := range files {
		original := root
		if info.IsDir() {
			original = filepath.Join(root, filepath.FromSlash(f.Path))
		}
		if slices.ContainsFunc(allowed, func(path string) bool { return Within(path, original) }) {
			given = append(given, f)
		} else {
			withheld = append(withheld, original)
		}
	}
	return given, withheld, nil
}
