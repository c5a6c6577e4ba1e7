package rust

import (
	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const newerRust = "%s, which a newer Rust may have"

var doubts = []build.Doubt{
	{Says: absentCrate, Kind: execution.MissingLibrary, Detail: "%s"},
	{Says: embeddedFile, Kind: execution.MissingFile, Detail: "%s"},
	{Says: unstable, Kind: execution.OtherLanguage, Detail: newerRust},
	{Says: absentName, Kind: execution.OtherLanguage, Detail: newerRust, Names: unlessOwn},
}

var (
	// error[E0432]: unresolved import `rand`
	absentCrate = lazy.Regexp("(?:unresolved imports?|can't find crate for|file not found for module|" +
		"(?:crate or module|module or unlinked crate|module or crate)) `([\\w:]+)`")
	// error: couldn't read life.txt: No such file or directory
	embeddedFile = lazy.Regexp("error: couldn't read `?([^`:]+)")
	// error[E0658]: `let...else` statements are unstable
	unstable = lazy.Regexp(`error\[E0658\]: (.+)|error: (.*(?:experimental|unstable|Rust 2024).*)`)
	// error: expected one of `.`, `;` or `else`, found `&&`
	cannotParse = lazy.Regexp(`(?m)^error: (?:expected|prefix) .*`)
	// error[E0599]: no method named `is_none_or` found for enum `Option`
	absentName = lazy.Regexp("error\\[E0599\\]: no [\\w ,]+ named `(\\w+)`|" +
		"cannot find \\w+ `(\\w+)` in (?:module|crate)|cannot find function `(size_of|align_of)`")
)

// unlessOwn passes over a function that the student wrote, and then called wrongly.
func unlessOwn(b *build.Builder, name string) []string {
	for _, u := range b.Project.Units {
		for i := range u.Tokens {
			if u.Tokens.Are(i, "fn", name) {
				return nil
			}
		}
	}
	return []string{name}
}
