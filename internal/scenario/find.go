package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Find returns the .yaml and .yml files under the paths, sorted, each once. A
// path that names a file is taken whatever its extension. Within a folder it
// leaves out what editors and archivers leave behind: names that start with a
// dot, and __MACOSX.
func Find(paths []string) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	working, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	add := func(path string) {
		id := path
		if !filepath.IsAbs(id) {
			id = filepath.Join(working, path)
		}
		if !seen[id] {
			seen[id] = true
			files = append(files, path)
		}
	}
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, Errors{{Position: Position{File: root}, Message: unreadable(root, err)}}
		}
		if !info.IsDir() {
			add(filepath.Clean(root))
			continue
		}
		// The separator makes the walk enter a root that is a link.
		root = filepath.Clean(root) + string(filepath.Separator)
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return Errors{{Position: Position{File: path}, Message: unreadable(path, err)}}
			}
			litter := path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX")
			extension := strings.ToLower(filepath.Ext(path))
			isYAML := extension == ".yaml" || extension == ".yml"
			switch {
			case entry.IsDir() && litter:
				return filepath.SkipDir
			case !entry.IsDir() && !litter && isYAML:
				add(path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(files)
	return files, nil
}

// unreadable says why a file could not be opened, and what to do.
func unreadable(path string, err error) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "no such file or folder; " + lookNear(path)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Sprintf("%v; check the path and its permissions", pathError.Err)
	}
	return strings.Replace(err.Error(), path+" is ", "this is ", 1)
}

func lookNear(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path)) // A folder that cannot be listed only means no hint.
	names := make([]string, len(entries))
	for i, entry := range entries {
		// Windows hides extensions, so that a file gets one twice.
		names[i] = entry.Name()
		if strings.HasPrefix(names[i], filepath.Base(path)+".") {
			return fmt.Sprintf("did you mean %q?", names[i])
		}
	}
	if name, ok := message.Closest(filepath.Base(path), names); ok && name != filepath.Base(path) {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return "check the path"
}
