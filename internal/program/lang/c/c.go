// Package c is the languages C and C++, whose files can make one program. It builds with GCC or
// Clang, and stands in for the headers and functions of Windows and DOS compilers.
package c

import (
	"embed"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

//go:embed standins
var standIns embed.FS

const (
	cName   = "C"
	cppName = "C++"
)

// C and CPlusPlus are the two languages.
var (
	C = define(
		source.Language{Name: cName, Extensions: []string{".c"}, Headers: []string{".h"}, Scan: scanC},
		build.Tool{Name: "gcc", Aliases: []string{"cc", "clang"}},
		"#include <stdio.h>\nint main(void) { puts(\"ready\"); }\n")
	CPlusPlus = define(
		source.Language{
			Name:       cppName,
			Extensions: []string{".cpp", ".cc", ".cxx", ".c++", ".cp"},
			Headers:    []string{".hpp", ".hh", ".hxx", ".h++", ".tpp", ".ipp", ".inl"},
			Scan:       scan,
		},
		build.Tool{Name: "g++", Aliases: []string{"c++", "clang++"}},
		"#include <iostream>\nint main() { std::cout << \"ready\\n\"; }\n")
)

// define fills in what the two languages share.
func define(l source.Language, compiler build.Tool, sample string) *build.Language {
	l.Family, l.LinksByName = cName, true
	l.Syntax = source.Syntax{Preprocessor: true}
	l.Unset = unsetIn
	l.EntryPoint = "a function main"
	l.Signs = lazy.Regexp(`(?m)^#include ?<`)
	// A character constant is a byte, so recoding would change its value.
	l.KeepsBytes = func([]byte) bool { return true }
	compiler.LibraryFolders = []string{"include", "local/include", "local/lib"}
	return &build.Language{
		Language:    &l,
		Tools:       []build.Tool{compiler, {Name: "ar"}},
		Debian:      "build-essential",
		Recent:      build.Release{11, 0},
		Sample:      sample,
		Adapt:       adapt,
		Build:       buildProgram,
		Driver:      &build.Driver{Declares: declares, Build: buildDriver, Starter: starterFor(l.Name)},
		Doubts:      doubts,
		CannotParse: cannotParse,
		Trace:       trace,
		Runtime: build.Runtime{
			BuffersOutput: true,
			MissingCode: []string{
				`NAME: cannot open shared object file`, `Library not loaded: NAME`, `undefined symbol: NAME`,
			},
			OutOfMemory: []string{`std::bad_alloc`, `AddressSanitizer: (?:out-of-memory|out of memory)`},
			NoDisplay:   []string{`No available video device`, `(?i:can(?:not|'t) open display)`},
		},
	}
}
