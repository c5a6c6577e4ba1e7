package program

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
)

// language is all that lifecheck knows of one language.
type language struct {
	name string
	// extensions are in lower case, the usual one first. Headers are not compiled by themselves.
	extensions, headers []string
	// tools are the programs that it needs, and debian the package that has them.
	tools  []string
	debian string
	// recent is the oldest release of its first tool that takes what students write today.
	recent release
	syntax syntax
	// keepsBytes is set where a character constant is a byte, so that recoding would change its value.
	keepsBytes bool
	// entryPoint says what a student must write for a program to start.
	entryPoint string
	// script is set where a file runs from its top, so that any file can be run.
	script bool
	// signs matches the source of a program, for a file whose name says nothing.
	signs func() *regexp.Regexp
	// scan fills in what a unit defines and uses, and where it can start.
	scan func(*unit)
	// adapt makes up for the student's own computer, in the units of one program.
	adapt func(*builder, []*unit)
	// build fills in the builder's recipe.
	build func(context.Context, *builder, *program) error
	// excuse adds the obstacles that a failed build's message shows. It may be nil.
	excuse func(b *builder, said string)
	// heap gives the options that hold the runtime to a limit; overhead is what it needs besides.
	heap     func(limit int64) []string
	overhead int64
	// sample is a program that prints sampleOutput.
	sample string
}

const sampleOutput = "ready"

var languages []*language

// The table refers to functions that consult it, which a plain initialiser may not.
func init() { languages = []*language{java(), plainC(), cPlusPlus(), python(), javaScript(), golang()} }

func languageNamed(name string) *language {
	for _, l := range languages {
		if l.name == name {
			return l
		}
	}
	return nil
}

// languageOf goes by the extension, and returns nil for what is not source.
func languageOf(name string) *language {
	extension := strings.ToLower(path.Ext(sourceName(name)))
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) || slices.Contains(l.headers, extension) {
			return l
		}
	}
	return nil
}

// sourceName takes off the ".txt" that Notepad adds, and that gets a file past a mail filter.
func sourceName(name string) string {
	if extension := path.Ext(name); strings.EqualFold(extension, ".txt") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// akin reports whether files of the two languages can be parts of one program.
func (l *language) akin(other *language) bool {
	return l != nil && (l == other || l.syntax.preprocessor && other.syntax.preprocessor)
}

// IsSource reports whether a file's name is that of source code in a language that lifecheck builds.
func IsSource(path string) bool { return sourceName(path) == path && languageOf(path) != nil }
