package program

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// This file reads each compiler's message for errors that lie on the student's
// lines and may yet be no mistakes: the same source builds on their own computer.

// excuseEach adds an obstacle for each match of a pattern. Its groups, joined, go into format.
func (b *builder) excuseEach(said string, pattern *regexp.Regexp, kind execution.ObstacleKind, format string) {
	for _, m := range pattern.FindAllStringSubmatch(said, -1) {
		b.obstacles.add(kind, format, strings.Join(m[1:], ""))
	}
}

var (
	// life.c:1:10: fatal error: cs50.h: No such file or directory
	absentHeader = lazy.Regexp(`:\d+: fatal error: (?:(.+): No such file|'(.+)' file not found)`)
	// life.c:(.text+0x5): undefined reference to `step'
	absentSymbol = lazy.Regexp("undefined reference to [`‘'](.+)['’]|undefined symbol: (.+)|" +
		"\"_(.+)\", referenced from")
	// error: ‘println’ is not a member of ‘std’
	newerC = lazy.Regexp(`[‘'](print|println|format|mdspan|generator|flat_map|flat_set|to|` +
		`constexpr|import|typeof_unqual|_BitInt)['’] (?:is not a member|in namespace|undeclared|does not name)|` +
		`unknown type name [‘'](constexpr)|directive (#embed)`)
	// error: ‘zip’ is not a member of ‘std::views’
	newerRanges = lazy.Regexp(`[‘'](\w+)['’] is not a member of .std::(?:views|ranges)`)
	// error: ‘strcat_s’ was not declared in this scope
	windowsName = lazy.Regexp(`[‘'](_\w+|\w+_s|[il]toa|str(?:rev|lwr|upr|n?icmp|cmpi))['’] ` +
		`(?:was not declared|undeclared|does not name)`)
	// error: ‘HWND’ was not declared in this scope
	unknownName = lazy.Regexp(`not (?:been )?declared|undeclared|unknown type name|does not name a type|no member named`)
)

func excuseC(b *builder, said string) {
	b.excuseEach(said, absentHeader(), execution.MissingLibrary, "%s")
	b.excuseEach(said, newerC(), execution.OtherLanguage, "%s, which this compiler is too old for")
	b.excuseEach(said, newerRanges(), execution.OtherLanguage, "%s, which this compiler is too old for")
	b.excuseEach(said, windowsName(), execution.MissingLibrary, "%s, of Windows' C library")
	if b.driven {
		b.excuseEach(said, absentSymbol(), execution.NoMain, "the course's driver does not find %s")
	} else {
		b.excuseEach(said, absentSymbol(), execution.MissingLibrary, "the definition of %s")
	}
	if !unknownName().MatchString(said) {
		return
	}
	// A stand-in has only the commonest names of the header that it stands in for.
	for _, f := range b.added {
		if name := path.Base(f.Path); headerStandIns[name] == "windows.h" || headerStandIns[name] == "plain.h" {
			b.obstacles.add(execution.MissingLibrary, "%s", name)
		}
	}
}

var (
	// error: package acm.program does not exist
	absentPackage = lazy.Regexp(`error: package (\S+) (?:does not exist|is not visible)`)
	// symbol:   variable StdDraw
	absentClass = lazy.Regexp(`symbol: +(?:class|variable) (\p{Lu}\w*\p{Ll}\w*|[A-Z]{2,3}\n)`)
	// error: patterns in switch statements are a preview feature
	newerJava = lazy.Regexp(`(preview feature|not supported in -source|'_' is a keyword|` +
		`call to (?:super|this) must be first|wrong version)|` +
		`symbol: +method ((?:get|add|remove)(?:First|Last)|reversed|clamp|` +
		`ceilDiv|repeat|ofVirtual|newHash(?:Map|Set))\(|` +
		`(import module|(?:case|instanceof) [A-Z]\w*\(|case .* when )`)
)

// everydayJava holds the names for which "cannot find symbol" means a forgotten import, or a slip in typing System.
var everydayJava = strings.Fields(`system Scanner File FileReader FileWriter BufferedReader PrintWriter IOException
	FileNotFoundException ArrayList List Arrays Random HashMap Map HashSet Set Files Path Paths`)

func excuseJava(b *builder, said string) {
	b.excuseEach(said, newerJava(), execution.OtherLanguage, "a newer Java than is installed (%s)")
	packages := absentPackage().FindAllStringSubmatch(said, -1)
	for _, m := range append(packages, absentClass().FindAllStringSubmatch(said, -1)...) {
		if name := strings.TrimSpace(m[1]); !slices.Contains(everydayJava, name) {
			b.obstacles.add(execution.MissingLibrary, "%s", name)
		}
	}
}

var (
	// print "Generation", n
	python2Syntax = lazy.Regexp(`(?m)(?:^|:)[ \t]*(?:print[ \t]+[\w"'>\[]|print["']|` +
		`except [\w.]+, *\w+:|raise \w+, )| <> `)
	// print(f"{"*" if cell else "."}"), which needs Python 3.12
	newerPython = lazy.Regexp(`(?m)f-string|\b[ft]"[^"\n]*\{[^}"\n]*"|\b[ft]'[^'\n]*\{[^}'\n]*'|\bt["']|` +
		`^\s*(?:type \w+.*=|(?:def|class) \w+\[|match .*:$)`)
)

func excusePython(b *builder, said string) {
	for _, u := range b.project.units {
		if pointsAt(said, u) && python2Syntax().MatchString(u.text) {
			b.obstacles.add(execution.OtherLanguage, "Python 2 (%s)", u.origin)
			return
		}
	}
	if newerPython().MatchString(said) {
		b.obstacles.add(execution.OtherLanguage, "syntax that a newer Python may accept")
	}
}

// SyntaxError: await is only valid in async functions and the top level bodies of modules
var newerJavaScript = lazy.Regexp(`SyntaxError: (await) is only valid|Unexpected (?:token|identifier) '(with|using)'`)

func excuseJavaScript(b *builder, said string) {
	b.excuseEach(said, newerJavaScript(), execution.OtherLanguage, "a use of %s that a newer Node may accept")
}

var (
	// life.go:3:8: could not import github.com/fatih/color (file not found)
	absentGoPackage = lazy.Regexp(`could not import (\S+)|can't find import: "(.+)"`)
	// life.go:9:17: cannot range over 5: requires go1.22 or later
	newerGo = lazy.Regexp(`requires (go1\.\d+)|(cannot range over) .*int|` +
		`undefined: (min|max|clear|(?:slices|maps|strings)\.\w+)\b`)
)

func excuseGo(b *builder, said string) {
	b.excuseEach(said, absentGoPackage(), execution.MissingLibrary, "%s")
	b.excuseEach(said, newerGo(), execution.OtherLanguage, "a newer Go than is installed (%s)")
}
