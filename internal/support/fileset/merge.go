package fileset

import (
	"path"
	"slices"
	"strings"
)

// Merge makes one Set of several. Of two files that cannot both exist, the later is kept.
func Merge(sets ...Set) Set {
	var merged Set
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
	slices.SortFunc(merged, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return merged
}

// Paths lists the files' paths, in order.
func Paths(files Set) []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Path
	}
	return names
}
