package scenario

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/textfile"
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
		if total += len(data); total > maxSupportBytes {
			return fmt.Errorf("%s is past the limit of %d MiB of support files; list only what programs need", root, maxSupportBytes>>20)
		}
		name := filepath.Base(root)
		if path != target {
			name, err = filepath.Rel(target, path)
		}
		files = append(files, fileset.File{Path: filepath.ToSlash(name), Data: data, Executable: info.Mode()&0o100 != 0})
		return err
	})
	slices.SortFunc(files, func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) })
	return files, err
}
