package program

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// OwnCode is the source that a student wrote.
type OwnCode struct {
	// Files are in UTF-8, and a notebook is its cells' code.
	Files fileset.Set
	// Digest is the same for programs that differ only in names, comments and white space.
	// It is empty where the student wrote nothing.
	Digest string
}

// CourseCode is the source that students were given, and so did not write. It is safe for concurrent use.
type CourseCode struct {
	support fileset.Set
	// shapes reads the files when they are first needed, which on a regrade is never.
	shapes func() map[string]bool
}

// NewCourseCode takes the course's support files and starter files.
func NewCourseCode(support, starters fileset.Set) CourseCode {
	return CourseCode{support, sync.OnceValue(func() map[string]bool {
		shapes := map[string]bool{}
		for _, set := range []fileset.Set{support, starters} {
			for _, u := range Read(Source{Files: set}).Units {
				shapes[shapeOf(u)] = true
			}
		}
		return shapes
	})}
}

// OwnCode picks a submission's source out of its files. It leaves out the course's, also under other names.
func (c CourseCode) OwnCode(files fileset.Set) OwnCode {
	project := Read(Source{Files: files, Support: c.support})
	// A stray file beside a copied program does not make it another program.
	used := project.Units
	if programs := project.Programs(); len(programs) > 0 {
		used = programs[0].Units
	}
	var own OwnCode
	var shapes []string
	for _, u := range project.Units {
		if u.Support || len(u.Tokens) == 0 {
			continue
		}
		shape := shapeOf(u)
		if c.shapes()[shape] {
			continue
		}
		own.Files = append(own.Files, fileset.File{Path: path.Clean(u.Path), Data: []byte(u.Text)})
		if slices.Contains(used, u) {
			shapes = append(shapes, shape)
		}
	}
	if shapes != nil {
		slices.Sort(shapes)
		own.Digest = fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.Join(shapes, ""))))
	}
	return own
}

// shapeOf is a digest of a file's tokens, with each name replaced by its place among the
// names in order of first use.
func shapeOf(u *source.Unit) string {
	hash := sha256.New()
	places := map[string]int{}
	for _, t := range u.Tokens {
		switch {
		case isDocstring(u, t):
		case t.Kind == source.Word && !unicode.IsDigit(rune(t.Text[0])):
			if places[t.Text] == 0 {
				places[t.Text] = len(places) + 1
			}
			fmt.Fprintf(hash, "name %d\n", places[t.Text])
		case t.Kind == source.Included && u.Text[t.Start-1] == '"':
			// The student's own header has a name that they chose.
			fmt.Fprintln(hash, "header")
		default:
			fmt.Fprintf(hash, "%d %q\n", t.Kind, t.Text)
		}
	}
	return string(hash.Sum(nil))
}

// isDocstring finds a comment that is written as a string on lines of its own: """Steps the board.""".
func isDocstring(u *source.Unit, t source.Token) bool {
	if t.Kind != source.Quoted || !u.Language.Syntax.HashComments {
		return false
	}
	before := strings.TrimRight(u.Text[:t.Start], `"'`)
	isTripleQuoted := t.Start-len(before) == len(`"""`)
	before = strings.TrimRight(before, " \t")
	return isTripleQuoted && (before == "" || strings.HasSuffix(before, "\n"))
}
