package fileset

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// Folder is a kind of output that is a folder of files.
type Folder struct {
	// Name suits "an earlier ...", as "handout" does.
	Name string
	// Manifest names the file that lists the others, each with a tab and its checksum. The
	// next output replaces those and no others, and leaves none that no longer belongs.
	Manifest string
}

// timeToSave is more than it takes to save a folder's files after its manifest, and less than it takes to edit one.
const timeToSave = 2 * time.Second

// Replace writes the files in place of the earlier output in dir. It writes nothing if any of
// that has been edited, or if someone else's file is in the way.
func (k Folder) Replace(dir string, files Set, inputs atomicfile.Inputs) error {
	var names []string
	var listing strings.Builder
	for _, f := range files {
		names = append(names, f.Path)
		listing.WriteString(f.Path + "\t" + k.checksum(f.Data) + "\n")
	}
	if err := k.clear(dir, names, inputs); err != nil {
		return err
	}
	return append(Set{{Path: k.Manifest, Data: []byte(listing.String())}}, files...).Save(dir)
}

func (k Folder) checksum(data []byte) string { return atomicfile.Kind{Name: k.Name}.Checksum(data) }

// readManifest returns the checksum of each file of an earlier output, or "" where none was recorded.
func (k Folder) readManifest(dir string) (map[string]string, error) {
	listing, err := os.ReadFile(filepath.Join(dir, k.Manifest))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	checksums := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		name, checksum, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if filepath.IsLocal(name) {
			checksums[name] = checksum
		}
	}
	return checksums, nil
}

// clear removes the earlier output, if the files with these names may take its place.
func (k Folder) clear(dir string, names []string, inputs atomicfile.Inputs) error {
	checksums, err := k.readManifest(dir)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(names, slices.Sorted(maps.Keys(checksums))) {
		if err := inputs.Spare(filepath.Join(dir, name)); err != nil {
			return err
		}
		if err := k.replaceable(dir, name, checksums); err != nil {
			return err
		}
	}
	for name := range checksums {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		// Folders go too, as far up as they are empty.
		for folder := path.Dir(name); folder != "." && os.Remove(filepath.Join(dir, folder)) == nil; {
			folder = path.Dir(folder)
		}
	}
	return nil
}

func (k Folder) replaceable(dir, name string, checksums map[string]string) error {
	const hint = "move or delete it, or name another folder with --output"
	file := filepath.Join(dir, name)
	data, err := os.ReadFile(file)
	checksum, listed := checksums[name]
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil, len(data) == 0:
		return err
	case !listed:
		return atomicfile.Keep(file, "exists and is not from an earlier "+k.Name, hint)
	case checksum == k.checksum(data), checksum == "" && savedWith(filepath.Join(dir, k.Manifest), file):
		return nil
	}
	return atomicfile.Keep(file, "has been changed since lifecheck wrote it", hint)
}

// savedWith reports whether a file was last written along with its manifest.
func savedWith(manifest, file string) bool {
	first, errFirst := os.Stat(manifest)
	second, errSecond := os.Stat(file)
	return errors.Join(errFirst, errSecond) == nil && second.ModTime().Sub(first.ModTime()) < timeToSave
}
