package program

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

func filesOf(units []*unit) fileset.Set {
	files := make(fileset.Set, len(units))
	for i, u := range units {
		files[i] = u.file()
	}
	return files
}

// merge makes one Set of several. Of two files that cannot both exist, the later is kept.
func merge(sets ...fileset.Set) fileset.Set {
	var merged fileset.Set
	files, folders := map[string]bool{}, map[string]bool{}
	for _, f := range slices.Backward(slices.Concat(sets...)) {
		clash := files[f.Path] || folders[f.Path]
		for dir := path.Dir(f.Path); !clash && len(dir) > 0 && dir != "." && dir != "/"; dir = path.Dir(dir) {
			clash = files[dir]
		}
		if clash {
			continue
		}
		for dir := path.Dir(f.Path); dir != "." && dir != "/"; dir = path.Dir(dir) {
			folders[dir] = true
		}
		files[f.Path] = true
		merged = append(merged, f)
	}
	slices.SortFunc(merged, func(a, b fileset.File) int { return strings.Compare(a.Path, b.Path) })
	return merged
}

func paths(files fileset.Set) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Path
	}
	return names
}
