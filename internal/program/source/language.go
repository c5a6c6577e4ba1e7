// Package source reads a submission's files as source code: their tokens and lines, the names by
// which they refer to each other, and which of them starts the program. It records the edits that
// the copy of each file is to have. It starts no process, and it knows a language only as a Language.
package source

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Language is what it takes to read one language's files.
type Language struct {
	Name string
	// Extensions are in lower case, the usual one first. Headers are not compiled by themselves.
	Extensions, Headers []string
	// Family is shared by languages whose files can make one program. It is empty for most.
	Family string
	Syntax Syntax
	// EntryPoint says what a student must write for a program to start.
	EntryPoint string
	// Script is set where a file runs from its top, so that any file can be run.
	Script bool
	// ImportGuard is the text by which a script shows that it starts nothing when it is imported.
	ImportGuard string
	// LinksByName is set where files share functions with no import, so that the functions of
	// another program in the folder could be taken by mistake.
	LinksByName bool
	// FolderFiles are the names that make a folder a module, such as "__init__.py".
	FolderFiles []string
	// Signs matches the source of a program, for a file whose name says nothing.
	Signs func() *regexp.Regexp
	// Scan fills in what a unit defines and uses, and its Mains.
	Scan func(*Unit)

	// The rest may be left out.

	// KeepsBytes reports whether a file that is not UTF-8 would change its meaning if it were recoded.
	KeepsBytes func(data []byte) bool
	// Notebook reads files that hold the language's code in cells.
	Notebook *NotebookFormat
	// Arrange may edit the units once all are scanned, and before any is chosen.
	Arrange func(*Project)
	// Unset lists what starts with no value, in a language where a program can read such a thing.
	Unset func(*Unit) []Unset
}

// NotebookFormat is a kind of file that holds code in cells.
type NotebookFormat struct {
	Extension string
	Read      func(text string) (Notebook, error)
	// Write makes a notebook of the Code that Read gave.
	Write func(code string) ([]byte, error)
}

// Notebook is the code of a notebook's cells.
type Notebook struct {
	Code  string
	Cells []Cell
	// Shuffled says that its author last ran the cells in another order than from top to bottom.
	Shuffled bool
}

// Cell is one of a notebook's code cells.
type Cell struct {
	Code string
	// FirstLine is where it starts in the notebook's Code.
	FirstLine int
}

// LinksWith reports whether files of the two languages can be parts of one program. l may be nil.
func (l *Language) LinksWith(other *Language) bool {
	if l == nil {
		return false
	}
	return l == other || l.Family != "" && l.Family == other.Family
}

func (l *Language) isNotebook(name string) bool {
	return l.Notebook != nil && strings.EqualFold(path.Ext(name), l.Notebook.Extension)
}

// Languages are all that a submission may be written in.
type Languages []*Language

// Of returns the language of a source file or a notebook, by its name, or nil.
func (all Languages) Of(name string) *Language {
	extension := strings.ToLower(path.Ext(withoutTxt(name)))
	for _, l := range all {
		if slices.Contains(l.Extensions, extension) || slices.Contains(l.Headers, extension) || l.isNotebook(name) {
			return l
		}
	}
	return nil
}

// IsSource reports whether a name is that of a file which a compiler takes as it is.
func (all Languages) IsSource(name string) bool {
	l := all.Of(name)
	return l != nil && withoutTxt(name) == name && !l.isNotebook(name)
}

// IsFolderFile reports whether a file is one that makes its folder a module.
func (all Languages) IsFolderFile(name string) bool {
	return slices.ContainsFunc(all, func(l *Language) bool { return slices.Contains(l.FolderFiles, path.Base(name)) })
}

// WithExtensions names the programs that were saved without an extension, in a submission that has no other source.
func (all Languages) WithExtensions(s Submission) (files fileset.Set, notes []string) {
	hasSource := slices.ContainsFunc(s.Files, func(f fileset.File) bool { return all.Of(f.Path) != nil })
	if s.HasShellLine() || hasSource {
		return s.Files, nil
	}
	files = slices.Clone(s.Files)
	for i, f := range files {
		if path.Ext(f.Path) != "" || len(f.Data) > maxSourceBytes || bytes.IndexByte(f.Data, 0) >= 0 {
			continue
		}
		if at := slices.IndexFunc(all, func(l *Language) bool { return l.Signs().Match(f.Data) }); at >= 0 {
			files[i].Path += all[at].Extensions[0]
			notes = AddNote(notes, "renamed %s to %s", f.Path, files[i].Path)
		}
	}
	return files, notes
}

// withoutTxt takes off the ".txt" that Notepad adds, and that gets a file past a mail filter.
func withoutTxt(name string) string {
	if extension := path.Ext(name); strings.EqualFold(extension, ".txt") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
