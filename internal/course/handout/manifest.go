package handout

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
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// manifest lists the files of a handout, each with a tab and its checksum, so that the next one
// replaces those and no others, and leaves no sample of a case that has since been hidden.
const manifest = ".lifecheck-handout"

// timeToSave is more than it takes to save a handout's files after its manifest, and less than it takes to edit one.
const timeToSave = 2 * time.Second

var handoutFile = atomicfile.Kind{Name: "handout"}

func manifestOf(files fileset.Set) fileset.File {
	var listing strings.Builder
	for _, f := range files {
		listing.WriteString(f.Path + "\t" + handoutFile.Checksum(f.Data) + "\n")
	}
	return fileset.File{Path: manifest, Data: []byte(listing.String())}
}

// readManifest returns the checksum of each file of an earlier handout, or "" where none was recorded.
func readManifest(dir string) (map[string]string, error) {
	listing, err := os.ReadFile(filepath.Join(dir, manifest))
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

// clearHandout removes what an earlier handout wrote, unless any of that has been
// edited, or someone else's file is in the way of the new one.
func clearHandout(dir string, names []string, inputs atomicfile.Inputs) error {
	checksums, err := readManifest(dir)
	if err != nil {
		return err
	}
	for _, name := range slices.Concat(names, slices.Sorted(maps.Keys(checksums))) {
		if err := inputs.Spare(filepath.Join(dir, name)); err != nil {
			return err
		}
		if err := replaceable(dir, name, checksums); err != nil {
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

func replaceable(dir, name string, checksums map[string]string) error {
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
		return atomicfile.Keep(file, "exists and is not from an earlier handout", hint)
	case checksum == handoutFile.Checksum(data), checksum == "" && savedWith(filepath.Join(dir, manifest), file):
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
