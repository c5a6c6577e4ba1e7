package program

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// unit is one source file, with the changes that its copy is to have.
type unit struct {
	// origin is its path as handed in, and path the copy's.
	origin, path string
	language     *language
	support      bool
	executable   bool
	text         string
	tokens       tokens
	words        map[string]bool

	// notebook is set where the text is a notebook's cells.
	notebook *notebook

	// defines and uses are names by which units refer to each other: types,
	// functions or modules, as the language has it.
	defines, uses []string
	// pkg is the package that it declares, if the language has them.
	pkg string
	// starts lists where a program can start in it, the likeliest first.
	starts []start

	edits []edit
	// notes are told only if the unit becomes part of the program.
	notes []string
}

// start is a main function.
type start struct {
	// class holds it, in Java.
	class string
	// irregular is set where the runtime would not start it unaided.
	irregular bool
}

// edit replaces text[start:end]. No edit changes the number of a line.
type edit struct {
	start, end int
	text       string
}

// codingLine is how a Python file declares its own encoding.
var codingLine = lazy.Regexp(`\A(?:.*\n)?[ \t]*#.*coding[:=]`)

// newUnit reads a source file. Its error says what the file is instead of text.
func newUnit(f fileset.File, l *language, support bool) (*unit, error) {
	text, err := textfile.Decode(f.Data)
	if err != nil {
		return nil, err
	}
	name := sourceName(f.Path)
	extension := path.Ext(name)
	u := &unit{origin: f.Path, language: l, support: support, executable: f.Executable, text: text}
	u.path = strings.TrimSuffix(name, extension) + strings.ToLower(extension)
	switch {
	case bytes.IndexByte(f.Data[:min(len(f.Data), 64)], 0) >= 0:
		u.note("read %s as UTF-16", f.Path)
	case bytes.HasPrefix(f.Data, []byte("\ufeff")):
		u.note("ignored the byte order mark (BOM) at the start of %s", f.Path)
	case utf8.Valid(f.Data):
	case l.keepsBytes, l.syntax.hashComments && codingLine().Match(f.Data) && !strings.Contains(strings.ToLower(codingLine().FindString(text)+text[:min(len(text), 120)]), "utf"):
		u.text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(f.Data))
	default:
		u.note("read %s as Latin-1 (Windows-1252)", f.Path)
	}
	u.analyse()
	return u, nil
}

func (u *unit) analyse() {
	u.tokens = lex(u.text, u.language.syntax)
	u.words, u.defines, u.uses, u.starts = map[string]bool{}, nil, nil, nil
	for _, t := range u.tokens {
		if t.kind == word {
			u.words[t.text] = true
		}
	}
	u.language.scan(u)
}

func (u *unit) note(format string, args ...any) { u.notes = addNote(u.notes, format, args...) }

// maxNotes and maxNote keep what a submission can put into a report small.
const (
	maxNotes = 40
	maxNote  = 400
)

func addNote(notes []string, format string, args ...any) []string {
	note := fmt.Sprintf(format, args...)
	if len(note) > maxNote {
		note = note[:maxNote] + " [cut short]"
	}
	if note = strings.ToValidUTF8(note, "\uFFFD"); len(notes) >= maxNotes || slices.Contains(notes, note) {
		return notes
	}
	return append(notes, note)
}

// replace puts text in the place of the tokens from first to last.
func (u *unit) replace(first, last int, text string) {
	start, end := u.tokens[first].start, u.tokens[last].end()
	u.edits = append(u.edits, edit{start, end, text + strings.Repeat("\n", strings.Count(u.text[start:end], "\n"))})
}

func (u *unit) insert(at int, text string) { u.edits = append(u.edits, edit{at, at, text}) }

// file returns the copy, with its edits. Of two that overlap, the first is made.
func (u *unit) file() fileset.File {
	slices.SortStableFunc(u.edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var data []byte
	done := 0
	for _, e := range u.edits {
		if e.start >= done {
			data = append(append(data, u.text[done:e.start]...), e.text...)
			done = e.end
		}
	}
	return fileset.File{Path: u.path, Data: append(data, u.text[done:]...), Executable: u.executable}
}

func (u *unit) dir() string { return path.Dir(u.path) }

func (u *unit) stem() string { return stemOf(u.path) }

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (u *unit) isHeader() bool { return slices.Contains(u.language.headers, path.Ext(u.path)) }

func (u *unit) hasAny(words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return u.words[w] })
}

func anyHas(units []*unit, words ...string) bool {
	return slices.ContainsFunc(units, func(u *unit) bool { return u.hasAny(words...) })
}

// argument keeps a tool from taking a file's name for an option.
func argument(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
}
