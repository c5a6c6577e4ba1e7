package source

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// Unit is one source file, with the changes that its copy is to have.
type Unit struct {
	// Origin is its path as handed in, and Path the copy's.
	Origin, Path string
	Language     *Language
	// Support says that the file is the course's.
	Support bool
	Text    string
	Tokens  Tokens
	Words   map[string]bool
	// Notebook is set where Text is a notebook's cells.
	Notebook *Notebook

	// Defines and Uses are names by which units refer to each other: types, functions or modules, as
	// the language has it. A name that starts with # stands for a file.
	Defines, Uses []string
	// Package is the one that it declares, if the language has them.
	Package string
	// Mains lists where a program can start in it, the likeliest first.
	Mains []Main
	// Notes are told only if the unit becomes part of the program.
	Notes []string

	executable bool
	edits      []edit
}

// Main is a place where a program can start.
type Main struct {
	// Class holds it, in a language that has main in a class.
	Class string
	// Irregular is set where the runtime would not start it unaided.
	Irregular bool
}

// newUnit reads a source file. Its error says what the file is instead of text.
func newUnit(f fileset.File, l *Language, support bool) (*Unit, error) {
	text, err := textfile.Decode(f.Data)
	if err != nil {
		return nil, err
	}
	name := withoutTxt(f.Path)
	extension := path.Ext(name)
	u := &Unit{Origin: f.Path, Language: l, Support: support, executable: f.Executable, Text: text}
	u.Path = strings.TrimSuffix(name, extension) + strings.ToLower(extension)
	switch {
	case bytes.IndexByte(f.Data, 0) >= 0:
		// No other text that can be decoded has such a byte.
		u.Note("read %s as UTF-16", f.Path)
	case bytes.HasPrefix(f.Data, []byte("\ufeff")):
		u.Note("ignored the byte order mark (BOM) at the start of %s", f.Path)
	case utf8.Valid(f.Data):
	case l.KeepsBytes != nil && l.KeepsBytes(f.Data):
		u.Text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(f.Data))
	default:
		u.Note("read %s as Latin-1 (Windows-1252)", f.Path)
	}
	u.scan()
	return u, nil
}

// scan works out all that follows from the unit's Text.
func (u *Unit) scan() {
	u.Defines, u.Uses, u.Mains = nil, nil, nil
	u.Tokens, u.Words = lex(u.Text, u.Language.Syntax), map[string]bool{}
	for _, t := range u.Tokens {
		if t.Kind == Word {
			u.Words[t.Text] = true
		}
	}
	u.Language.Scan(u)
}

// Note records something that lifecheck did to the unit.
func (u *Unit) Note(format string, args ...any) { u.Notes = AddNote(u.Notes, format, args...) }

// Line returns the number of the line that holds an offset. The copy's line has the same number.
func (u *Unit) Line(offset int) int { return 1 + strings.Count(u.Text[:offset], "\n") }

// Dir returns the copy's folder.
func (u *Unit) Dir() string { return path.Dir(u.Path) }

// Stem returns the copy's name without its folder and extension.
func (u *Unit) Stem() string { return Stem(u.Path) }

// Stem returns a name without its folder and extension.
func Stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// IsHeader reports whether the unit is only included, and not compiled by itself.
func (u *Unit) IsHeader() bool { return slices.Contains(u.Language.Headers, path.Ext(u.Path)) }

// HasAny reports whether one of the words is in the unit's code.
func (u *Unit) HasAny(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return u.Words[w] })
}

// AnyHas reports whether one of the words is in the code of one of the units.
func AnyHas(units []*Unit, words ...string) bool {
	return slices.ContainsFunc(units, func(u *Unit) bool { return u.HasAny(words...) })
}

// PointsAt reports whether a message has a line of u, as `life.c:12:`, `--> life.rs:12:`
// or `File "life.py", line 12`.
func PointsAt(message string, u *Unit) bool {
	name := path.Base(u.Path)
	for line := range strings.Lines(message) {
		before, after, found := strings.Cut(strings.TrimPrefix(strings.TrimLeft(line, " "), "--> "), name)
		wholeName := before == "" || strings.ContainsAny(before[len(before)-1:], `/"`)
		if !found || !wholeName || strings.Contains(line, ": note: ") {
			continue
		}
		var number int
		if _, err := fmt.Sscanf(strings.Replace(after, `", line `, ":", 1), ":%d", &number); err == nil {
			return true
		}
	}
	return false
}
