package program

import (
	"bytes"
	"path"
	"slices"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// languageOfFile is languageOf, and knows a notebook too.
func languageOfFile(f fileset.File) *language {
	if isNotebook(f.Path) {
		return languageNamed(pythonName)
	}
	return languageOf(f.Path)
}

// withExtensions names the programs that were saved without an extension, in a
// submission that has no other source.
func withExtensions(s Source) (files fileset.Set, notes []string) {
	if s.Build+s.Run != "" || slices.ContainsFunc(s.Files, func(f fileset.File) bool { return languageOfFile(f) != nil }) {
		return s.Files, nil
	}
	files = slices.Clone(s.Files)
	for i, f := range files {
		if path.Ext(f.Path) != "" || len(f.Data) > maxSourceBytes || bytes.IndexByte(f.Data, 0) >= 0 {
			continue
		}
		if at := slices.IndexFunc(languages, func(l *language) bool { return l.signs().Match(f.Data) }); at >= 0 {
			files[i].Path += languages[at].extensions[0]
			notes = addNote(notes, "renamed %s to %s", f.Path, files[i].Path)
		}
	}
	return files, notes
}
