package program

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Fingerprint identifies the installed tools and libraries that building and running
// s may use. It starts no process. A missing tool is part of it, and no error.
func (t *Tools) Fingerprint(ctx context.Context, s Source) ([]byte, error) {
	s.Files, _ = withExtensions(s)
	files, byShell := slices.Concat(s.Files, s.Support), s.Build+s.Run != ""
	var watched []string
	names := []string{"gcc"} // It builds the run-time library.
	for _, l := range languages {
		if byShell || slices.ContainsFunc(files, func(f fileset.File) bool { return languageOfFile(f).akin(l) }) {
			names = append(names, l.tools...)
		}
	}
	for _, name := range parseLine(s.Build + "\n" + s.Run).programs() {
		if filepath.IsAbs(name) {
			watched = append(watched, name)
		} else if filepath.Base(name) == name {
			names = append(names, name)
		}
	}
	var id []byte
	for _, name := range names {
		found, _ := t.find(name)
		id = fmt.Appendf(id, "%s %s\n", name, found.identity)
	}
	if byShell {
		// A Makefile or a script may call any program, and installing one changes its folder.
		watched = append(watched, "/usr/local/bin", "/usr/bin")
	}
	return append(id, stamps(watched)...), ctx.Err()
}

// libraryFolders gives, for a tool, the folders of its tree that change when a library is installed.
var libraryFolders = map[string][]string{
	"python3": {"lib/python3*/*-packages", "local/lib/python3*/*-packages", "lib/python3*/lib-dynload"},
	"gcc":     cLibraryFolders,
	"g++":     cLibraryFolders,
	"node":    {"lib/node", "lib/nodejs", "share/nodejs"},
}

var cLibraryFolders = []string{"include", "local/include", "local/lib"}

// identify returns a text that changes when the program at a path, or a library for it, is installed anew.
func identify(name, at string) string {
	target := resolved(at)
	watched := []string{target}
	// A virtual environment has libraries beside its link, and /bin/python3 has them beside its target.
	for _, program := range slices.Compact([]string{at, target}) {
		for _, pattern := range libraryFolders[name] {
			matches, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(program)), pattern))
			watched = append(watched, matches...)
		}
	}
	return at + " " + stamps(watched)
}

func stamps(paths []string) (text string) {
	for _, at := range paths {
		if info, err := os.Stat(at); err == nil {
			text += fmt.Sprintf("%s %d %d;", at, info.Size(), info.ModTime().UnixNano())
		}
	}
	return text
}
