package fileset

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// Save writes the files below dir, each atomically. It is for sets that
// lifecheck made itself; a student's files go into a sandbox.Box.
func (s Set) Save(dir string) error {
	for _, f := range s {
		path := filepath.Join(dir, filepath.FromSlash(f.Path))
		if err := atomicfile.Write(path, f.Data); err != nil {
			return err
		}
		if f.Executable {
			if err := os.Chmod(path, 0o755); err != nil {
				return err
			}
		}
	}
	return nil
}

// Load reads every file of a trusted tree.
func Load(tree fs.FS) (Set, error) {
	var s Set
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := fs.Stat(tree, path)
		if err != nil {
			return err
		}
		data, err := fs.ReadFile(tree, path)
		s = append(s, File{Path: path, Data: data, Executable: info.Mode()&0o100 != 0})
		return err
	})
	return s, err
}
