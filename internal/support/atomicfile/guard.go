package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// ErrKept is in every error by which an output is refused so that something else survives.
var ErrKept = errors.New("nothing was written there")

// Keep returns the error that refuses to write to path. hint says what to do instead.
func Keep(path, why, hint string) error {
	return fmt.Errorf("%s %s, so %w; %s", path, why, ErrKept, hint)
}

// Inputs are what a run reads, and so must not write.
type Inputs struct {
	Files []string
	// Classes are downloads, or folders in which any new entry would be taken for a student.
	Classes []string
}

// Spare refuses a path that is an input under any name, or lies in a class folder.
func (in Inputs) Spare(path string) error {
	if isStream(path) {
		return nil
	}
	for _, input := range slices.Concat(in.Files, in.Classes) {
		if Same(path, input) {
			return Keep(path, "is read by this command", "give another path")
		}
	}
	for _, class := range in.Classes {
		if Within(class, path) {
			return Keep(path, "is among the students' work in "+class, "give a path outside that folder")
		}
	}
	return nil
}

// Same reports whether two paths name one file, which need not exist yet.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	return resolve(a) == resolve(b)
}

// Within reports whether a file lies anywhere below a folder.
func Within(dir, file string) bool {
	// A link in the folder counts, and so does a link into it.
	named, _ := filepath.Abs(file)
	for _, path := range []string{named, resolve(file)} {
		for path != filepath.Dir(path) {
			path = filepath.Dir(path)
			if Same(dir, path) {
				return true
			}
		}
	}
	return false
}

// resolve follows the links in as much of a path as exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// Kind is a kind of output, and how an earlier one is known.
type Kind struct {
	// Name suits "an earlier ...", as "csv report" does.
	Name  string
	Proof Proof
	// Resembles knows an earlier output that has no checksum by its form. It may be nil.
	Resembles func(data []byte) bool
}

// Earlier is the rule for every output: it replaces only a missing or empty
// file, or an earlier output of its kind that nobody has changed. It returns
// what would be replaced, or refuses.
func (k Kind) Earlier(path string) ([]byte, error) {
	if isStream(path) {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, describe(path, err)
	}
	if len(data) == 0 {
		return nil, nil
	}
	const hint = "move or delete it, or give another path"
	recorded, actual := k.checksums(path, data)
	switch {
	case recorded == actual, recorded == "" && k.Resembles != nil && k.Resembles(data):
		return data, nil
	case recorded != "":
		return nil, Keep(path, "has been changed since lifecheck wrote it, or is another kind of output", hint)
	}
	return nil, Keep(path, "exists and is not an earlier "+k.Name, hint)
}

// Write replaces the file at path if Earlier allows it, and leaves the kind's proof.
func (k Kind) Write(path string, data []byte) error {
	if _, err := k.Earlier(path); err != nil {
		return err
	}
	if isStream(path) {
		return Write(path, data)
	}
	if err := Write(path, k.Seal(data)); err != nil || k.Proof != Receipt {
		return err
	}
	return Write(receiptOf(path), []byte(k.Checksum(data)+"\n"))
}
