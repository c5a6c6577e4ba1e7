package program

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/lang/c"
	"github.com/lifecheck/lifecheck/internal/program/lang/golang"
	"github.com/lifecheck/lifecheck/internal/program/lang/java"
	"github.com/lifecheck/lifecheck/internal/program/lang/javascript"
	"github.com/lifecheck/lifecheck/internal/program/lang/python"
	"github.com/lifecheck/lifecheck/internal/program/lang/rust"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// languages are all that lifecheck builds. To add one, write its package under lang and list it here.
var languages = []*build.Language{
	java.Language,
	c.C,
	c.CPlusPlus,
	python.Language,
	javascript.Language,
	golang.Language,
	rust.Language,
}

var readers = build.Readers(languages)

// IsSource reports whether a file's name is that of source code in a language that lifecheck builds.
func IsSource(path string) bool { return readers.IsSource(path) }

// Keyword returns the word by which a scenario names a language: "cpp" for "C++".
func Keyword(language string) string { return strings.ReplaceAll(strings.ToLower(language), "+", "p") }

// PreferLanguages leaves out the source in other languages than those with the keywords,
// unless that is all the source there is. A script beside the program is then never taken for it.
func PreferLanguages(files fileset.Set, keywords []string) fileset.Set {
	var allowed []*source.Language
	for _, f := range files {
		if l := readers.Of(f.Path); l != nil && slices.Contains(keywords, Keyword(l.Name)) {
			allowed = append(allowed, l)
		}
	}
	if allowed == nil {
		return files
	}
	return slices.DeleteFunc(slices.Clone(files), func(f fileset.File) bool {
		l := readers.Of(f.Path)
		return l != nil && !slices.ContainsFunc(allowed, l.LinksWith)
	})
}
