package java

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const newerMethod = "a method that %s may have in a newer Java"

var doubts = []build.Doubt{
	{Says: newerJava, Kind: execution.OtherLanguage, Detail: "a newer Java than is installed (%s)"},
	{Says: absentMethod, Kind: execution.OtherLanguage, Detail: newerMethod, Names: unlessOwn},
	{Says: absentPackage, Kind: execution.MissingLibrary, Detail: "%s", Names: unlessEveryday},
	{Says: absentClass, Kind: execution.MissingLibrary, Detail: "%s", Names: unlessEveryday},
}

var (
	// error: package acm.program does not exist
	absentPackage = lazy.Regexp(`error: package (\S+) (?:does not exist|is not visible)`)
	// symbol:   variable StdDraw
	absentClass = lazy.Regexp(`symbol: +(?:class|variable) (\p{Lu}\w*\p{Ll}\w*|[A-Z]{2,3}\n)`)
	// error: patterns in switch statements are a preview feature
	newerJava = lazy.Regexp(`(preview feature|not supported in -source|'_' is a keyword|` +
		`call to (?:super|this) must be first|wrong version)`)
	// symbol:   method getFirst()
	// location: variable cells of type List<Cell>
	absentMethod = lazy.Regexp(`symbol: +method .*\n +location: (?:class|interface|variable \S+ of type) (\w+)[<\n]`)
	// error: ')' expected
	cannotParse = lazy.Regexp(`(?m)error: (?:.* expected$|illegal start.*|not a statement)`)
)

// everydayJava holds the names for which "cannot find symbol" means a forgotten import, or a slip in typing System.
var everydayJava = strings.Fields(`system Scanner File FileReader FileWriter BufferedReader PrintWriter IOException
	FileNotFoundException ArrayList List Arrays Random HashMap Map HashSet Set Files Path Paths`)

func unlessOwn(b *build.Builder, class string) []string {
	for _, u := range b.Project.Units {
		for i := range u.Tokens {
			if u.Tokens.At(i+1) == class && u.Tokens.IsOneOf(i, "class", "interface", "enum", "record") {
				return nil
			}
		}
	}
	return []string{class}
}

func unlessEveryday(_ *build.Builder, name string) []string {
	if slices.Contains(everydayJava, name) {
		return nil
	}
	return []string{name}
}
