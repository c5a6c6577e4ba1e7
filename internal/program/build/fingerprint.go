package build

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/shell"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Fingerprint identifies the installed tools and libraries that building and running
// s may use. It starts no process. A missing tool is part of it.
func (t *Toolbox) Fingerprint(s source.Submission) []byte {
	readers := Readers(t.Languages)
	s.Files, _ = readers.WithExtensions(s)
	files, byShell := slices.Concat(s.Files, s.Support), s.HasShellLine()
	var watched []string
	names := []string{"gcc"} // It builds the run-time library.
	for _, l := range t.Languages {
		needs := func(f fileset.File) bool { return readers.Of(f.Path).LinksWith(l.Language) }
		if byShell || slices.ContainsFunc(files, needs) {
			names = append(names, l.toolNames()...)
		}
	}
	for _, name := range shell.Parse(s.Build + "\n" + s.Run).Programs() {
		if filepath.IsAbs(name) {
			watched = append(watched, name)
		} else if filepath.Base(name) == name {
			names = append(names, name)
		}
	}
	var id []byte
	for _, name := range names {
		found, _ := t.Find(name)
		id = fmt.Appendf(id, "%s %s\n", name, found.Identity)
	}
	if byShell {
		// A Makefile or a script may call any program, and installing one changes its folder.
		watched = append(watched, "/usr/local/bin", "/usr/bin")
	}
	return append(id, stamps(watched)...)
}

// identify returns a text that changes when the program at a path, or a library for it, is installed anew.
func (tool Tool) identify(at string) string {
	target := Resolved(at)
	watched := []string{target}
	// A virtual environment has libraries beside its link, and /bin/python3 has them beside its target.
	for _, file := range slices.Compact([]string{at, target}) {
		for _, pattern := range tool.LibraryFolders {
			matches, _ := filepath.Glob(filepath.Join(filepath.Dir(filepath.Dir(file)), pattern))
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

func (l *Language) toolNames() (names []string) {
	for _, tool := range l.Tools {
		names = append(names, tool.Name)
	}
	return names
}
