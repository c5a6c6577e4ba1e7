package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
)

var errTooDeep = fmt.Errorf("folders lie more than %d deep", maxDepth)

// entry is anything found in a folder that a program could change.
type entry struct {
	fs.FileInfo
	parent *os.Root
	// path is relative to where the walk began, with forward slashes.
	path string
}

// permit gives the owner back rights that a program took away.
func (e entry) permit(rights fs.FileMode) {
	if e.Mode()&rights != rights {
		_ = e.parent.Chmod(e.Name(), e.Mode().Perm()|rights)
	}
}

func (e entry) read() ([]byte, error) {
	e.permit(0o400)
	file, err := e.parent.Open(e.Name())
	if err != nil {
		return nil, err
	}
	defer closeQuietly(file)
	data := make([]byte, e.Size())
	n, err := io.ReadFull(file, data)
	return data[:n], err
}

// walk visits everything under dir without following a link, and opens up
// folders that were made unreadable. What vanishes meanwhile is passed over.
func walk(dir string, visit func(entry) error) error { return walkTo(maxDepth, dir, visit) }

func walkTo(depth int, dir string, visit func(entry) error) error {
	if info, err := os.Lstat(dir); err == nil && info.IsDir() && info.Mode()&0o700 != 0o700 {
		_ = os.Chmod(dir, 0o700)
	}
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer closeQuietly(root)
	return walkRoot(root, "", depth, visit)
}

func walkRoot(root *os.Root, prefix string, depth int, visit func(entry) error) error {
	if depth < 0 {
		return errTooDeep
	}
	dir, err := root.Open(".")
	if err != nil {
		return err
	}
	defer closeQuietly(dir)
	for {
		names, err := dir.Readdirnames(256)
		if errors.Is(err, io.EOF) || errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil {
			return err
		}
		for _, name := range names {
			info, err := root.Lstat(name)
			if err == nil {
				err = walkEntry(entry{info, root, path.Join(prefix, name)}, depth, visit)
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
}

func walkEntry(e entry, depth int, visit func(entry) error) error {
	if err := visit(e); err != nil || !e.IsDir() {
		return err
	}
	e.permit(0o700)
	// The closing dot makes the system refuse a pipe put in the folder's place.
	child, err := e.parent.OpenRoot(e.Name() + "/.")
	if err != nil {
		return err
	}
	defer closeQuietly(child)
	return walkRoot(child, e.path, depth-1, visit)
}

// removeTree removes dir whatever the modes in it.
func removeTree(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = walkTo(math.MaxInt, dir, func(entry) error { return nil })
	return os.RemoveAll(dir)
}
