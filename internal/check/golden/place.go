// Package golden finds, compares and updates golden files: the text that the
// engine gave for a case when someone last looked at it and agreed.
package golden

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const extension = ".txt"

// Place is where one scenario's golden files are.
type Place struct {
	// Root is the folder of golden files, and base the folder of scenarios that it mirrors.
	Root, base string
	// Name is the scenario's path below base, with slashes and no extension.
	Name string
}

// Locate returns the place for a scenario file. With no root given, that is
// golden/ beside the nearest enclosing scenarios/, else beside the file.
func Locate(file, root string) (Place, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return Place{}, err
	}
	place := Place{Root: filepath.Join(filepath.Dir(file), "golden"), base: filepath.Dir(absolute)}
	// given climbs with dir, so that messages keep the path as the user wrote it.
	given := filepath.Dir(file)
	for dir := place.base; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		given = filepath.Join(given, "..")
		if strings.EqualFold(filepath.Base(dir), "scenarios") {
			place.base, place.Root = dir, filepath.Join(given, "golden")
			break
		}
	}
	if root != "" {
		place.Root = filepath.Clean(root)
	}
	name, _ := below(place.base, absolute)
	place.Name = filepath.ToSlash(strings.TrimSuffix(name, filepath.Ext(name)))
	return place, nil
}

// Dir is the folder that holds the scenario's golden files.
func (p Place) Dir() string { return filepath.Join(p.Root, filepath.FromSlash(p.Name)) }

// File is the golden file of a case.
func (p Place) File(caseName string) string { return filepath.Join(p.Dir(), caseName+extension) }

// Orphans lists the golden files that are not in used. It looks in the folder of
// each place, and in all that mirrors one of the paths that were checked.
func Orphans(checked []string, places []Place, used []string) ([]string, error) {
	known := map[string]bool{}
	for _, file := range used {
		absolute, err := filepath.Abs(file)
		if err != nil {
			return nil, err
		}
		known[absolute] = true
	}
	var orphans []string
	for dir, deep := range foldersToSearch(checked, places) {
		// With a separator at its end, a link to a folder is followed.
		root := dir + string(filepath.Separator)
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			path = filepath.Clean(path)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case err != nil:
				return err
			case entry.IsDir() && !deep && path != dir:
				return filepath.SkipDir
			case entry.IsDir() || filepath.Ext(path) != extension || strings.HasPrefix(entry.Name(), "."):
				return nil
			}
			absolute, err := filepath.Abs(path)
			if !known[absolute] {
				known[absolute] = true
				orphans = append(orphans, filepath.ToSlash(path))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(orphans)
	return orphans, nil
}

// foldersToSearch maps each folder to search to whether its subfolders are searched
// too. They are not for a lone scenario a.yaml, as they belong to a/*.yaml.
func foldersToSearch(checked []string, places []Place) map[string]bool {
	var folders []string
	for _, path := range checked {
		absolute, err := filepath.Abs(path)
		if info, statErr := os.Stat(path); err == nil && statErr == nil && info.IsDir() {
			folders = append(folders, absolute)
		}
	}
	dirs := map[string]bool{}
	for _, p := range places {
		covered := false
		for _, folder := range folders {
			if _, ok := below(folder, filepath.Join(p.base, filepath.FromSlash(p.Name), "..")); !ok {
				continue
			}
			part, _ := below(p.base, folder)
			dirs[filepath.Join(p.Root, part)], covered = true, true
		}
		if !covered && !dirs[p.Dir()] {
			dirs[p.Dir()] = false
		}
	}
	return dirs
}

// below returns path relative to dir, if it is dir or lies within it.
func below(dir, path string) (string, bool) {
	relative, err := filepath.Rel(dir, path)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return relative, true
}
