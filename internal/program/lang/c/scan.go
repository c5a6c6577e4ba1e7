package c

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// scanC is scan for a file that may be C++ in spite of its name.
func scanC(u *source.Unit) {
	scan(u)
	if !u.IsHeader() && looksLikeCPlusPlus().MatchString(u.Text) && u.HasAny("cout", "namespace", "std") {
		u.Language = CPlusPlus.Language
		u.Note("compiled %s as C++", u.Origin)
	}
}

// #include <iostream>
var looksLikeCPlusPlus = lazy.Regexp(`(?m)^\s*#\s*include\s*<(?:[a-z_]+|iostream\.h|fstream\.h|bits/.*)>`)

// includeKey is the name by which an #include finds a file, in any folder and any letter case.
func includeKey(name string) string {
	return "#" + strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

var notFunctions = []string{"if", "for", "while", "switch", "catch", "return", "sizeof", "defined"}

func scan(u *source.Unit) {
	ts := u.Tokens
	u.Defines = []string{includeKey(u.Path)}
	for i, t := range ts {
		switch {
		case t.Kind == source.Included:
			// In brackets, a name that differs in its letter case is the system's: <string.h> is not String.h.
			if key := includeKey(t.Text); u.Text[t.Start-1] == '"' || !isSystemHeader(key[1:]) {
				u.Uses = append(u.Uses, key, "#source of "+source.Stem(key[1:]))
			}
		case t.Kind != source.Word || ts.At(i+1) != "(" || slices.Contains(notFunctions, t.Text):
		case t.Text == "main" || t.Text == "_tmain":
			isPrototype := ts.At(ts.Closing(i+1)+1) == ";"
			isMember := ts.IsOneOf(i-1, ":", ".")
			isOutermost := t.Depth == 0 || ts.At(i-1) == "int"
			if isOutermost && !isPrototype && !isMember {
				u.Mains = []source.Main{{}}
			}
		case t.Depth <= 1 && isDefinition(ts, i):
			u.Defines = append(u.Defines, t.Text)
		default:
			u.Uses = append(u.Uses, t.Text)
		}
	}
	if len(u.Mains) == 0 && !u.IsHeader() {
		u.Defines = append(u.Defines, "#source of "+strings.ToLower(u.Stem()))
	}
	if u.IsHeader() {
		// A header's functions come with an #include, never by being called.
		u.Defines, u.Mains = u.Defines[:1], nil
	}
	slices.Sort(u.Uses)
	u.Uses = slices.Compact(u.Uses)
}

func isDefinition(ts source.Tokens, name int) bool {
	end := ts.Closing(name + 1)
	return end >= 0 && (ts.At(end+1) == "{" || ts.Are(end+1, "const", "{"))
}
