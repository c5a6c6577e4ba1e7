package c

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// fixes are tried when a program does not compile. The alternatives are there because the
// standard that a student's compiler assumed is not written in the source.
var fixes = []build.Fix[*compilation]{
	{
		Says: absentHeader, Apply: (*compilation).supplyEmptyHeader, Misleads: true,
		Note: "ignored %s, which is not installed and which the program does not use",
	},
	{Apply: (*compilation).includeMissedHeaders, Note: "included %s, which other systems bring with other headers"},
	{Says: unixClash, Apply: (*compilation).renameClashes},
	{Says: newerDialect, Apply: dialect{cpp: "gnu++2b"}.use, Alternative: true, Note: "compiled it as C++23"},
	{Says: olderDialect, Apply: dialect{cpp: "gnu++11"}.use, Alternative: true, Note: "compiled it as C++11"},
	{Says: olderDialect, Apply: dialect{cpp: "gnu++98"}.use, Alternative: true, Note: "compiled it as C++98"},
	{
		Says: failureInC, Apply: dialect{cpp: usualCPP, c23: true}.use, Alternative: true, Explains: c23Keyword,
		Note: "compiled it as C23",
	},
	{
		Says: failureInC, Apply: dialect{cpp: usualCPP, allCPP: true}.use, Alternative: true,
		Note: "compiled the C files as C++",
	},
}

var (
	// error: ‘format’ is not a member of ‘std’
	newerDialect = lazy.Regexp(`[cC]\+\+2|not a member of|no member named|not been declared|does not name a type`)
	// error: reference to ‘size’ is ambiguous
	olderDialect = lazy.Regexp(`ambiguous|redeclared as different|dynamic exception|.gets. was not|forbidden in|` +
		`does not allow|narrowing|no match for .operator[=!]=|cannot convert .std::.*stream|` +
		`before .(?:final|nullptr|constexpr)`)
	// life.c:3:1: error: expected ‘;’
	failureInC = lazy.Regexp(`\.[ch]:\d+:\d+: (?:fatal )?error|undefined reference|Undefined symbols`)
	// error: unknown type name ‘bool’
	c23Keyword = lazy.Regexp(`error: .*[‘'](?:bool|true|false|nullptr|constexpr)['’]`)
)

// dialect is one way of compiling a program.
type dialect struct {
	// cpp is the standard for C++ files; allCPP compiles C files by it too.
	cpp    string
	allCPP bool
	// c23 compiles C files as C23, not C17.
	c23 bool
}

const usualCPP = "gnu++17"

// use switches to a dialect, if the program has files to which that makes a difference.
func (d dialect) use(c *compilation, _ string) ([]string, bool) {
	if _, err := c.Tools.Find("g++"); err != nil && d.allCPP {
		return nil, false
	}
	isAffected := func(u *source.Unit) bool {
		if d.allCPP || d.c23 {
			return u.Language.Name == cName && !u.IsHeader()
		}
		return u.Language.Name == cppName
	}
	if !slices.ContainsFunc(c.prog.Units, isAffected) {
		return nil, false
	}
	c.dialect = d
	return nil, true
}

// supplyEmptyHeader stands in for the header that the compiler missed.
// The program then compiles only if it uses nothing of it.
func (c *compilation) supplyEmptyHeader(said string) ([]string, bool) {
	m := absentHeader().FindStringSubmatch(said)
	name := m[1] + m[2]
	if !filepath.IsLocal(name) || slices.Contains(c.emptied, name) {
		return nil, false
	}
	c.Supply("include/"+name, standIns, "empty.h")
	// It may have changed what the program does, by a macro or a prototype.
	c.Obstacles.Add(execution.MissingLibrary, "%s", name)
	c.emptied = append(c.emptied, name)
	return []string{name}, true
}

func (c *compilation) includeMissedHeaders(said string) (names []string, changed bool) {
	for _, header := range missedHeaders(c.prog.Units, said) {
		if !slices.Contains(c.headers, header) {
			c.headers, names = append(c.headers, header), append(names, "<"+header+">")
		}
	}
	return names, len(names) > 0
}

// unixClash finds a student's own name that only the C library of Unix has too.
var unixClash = lazy.Regexp(`(?m)error: (?:conflicting types for|ambiguating new declaration of|redefinition of)?` +
	` ?[‘'](?:[\w *&]+[ *&])?` +
	`(index|rindex|random|getline|y0|y1|yn|j0|j1|jn|gamma|select|link|pause|read|write|kill|sleep)\b`)

// renameClashes renames what the compiler found to clash, and reports whether there was any.
func (c *compilation) renameClashes(said string) (_ []string, renamed bool) {
	var names []string
	for line := range strings.Lines(said) {
		if m := unixClash().FindStringSubmatch(line); m != nil && redeclaration().MatchString(line) {
			names = append(names, m[1])
		}
	}
	// A clash between two of the student's own declarations is their mistake.
	if !strings.Contains(said, "/include/") {
		return nil, false
	}
	for _, u := range c.prog.Units {
		for i, t := range u.Tokens {
			isMember := u.Tokens.At(i-1) == "." || u.Tokens.Are(i-3, "std", ":", ":")
			if u.Tokens.IsOneOf(i, names...) && !isMember {
				u.Replace(i, i, t.Text+"_")
				u.Note("renamed %s to %[1]s_ in the program, since this system's library has that name", t.Text)
				renamed = true
			}
		}
	}
	return nil, renamed
}

var redeclaration = lazy.Regexp(`conflicting types|ambiguating|as different kind`)
