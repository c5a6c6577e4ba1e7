package scenario

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/fileset"
	"github.com/lifecheck/lifecheck/internal/textfile"
)

// content is one of a scenario's files. Support files are read only on demand.
type content struct {
	path    string
	data    []byte
	support bool
}

// Digest changes when the contents of Files change, and does not depend on where
// they are, on line ends or on encodings. It is worked out on first use, and is
// empty for a Scenario that was not loaded.
func (s *Scenario) Digest() string {
	if s.digest == nil {
		return ""
	}
	return s.digest()
}

func digest(contents []content) string {
	hash := sha256.New()
	add := func(name string, data []byte) {
		if bytes.IndexByte(data, 0) < 0 || name == "" {
			if text, err := textfile.Normalise(data); err == nil && !isGzip(data) {
				data = text
			}
		}
		fmt.Fprintf(hash, "%q %d\n", name, len(data))
		hash.Write(data)
	}
	for _, c := range contents {
		if !c.support {
			add("", c.data)
			continue
		}
		// Grading reports a support file that cannot be read.
		files, err := ReadSupport(c.path)
		fmt.Fprintf(hash, "%d %t\n", len(files), err == nil)
		for _, f := range files {
			add(f.Path, f.Data)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte{0x1f, 0x8b}) }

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
