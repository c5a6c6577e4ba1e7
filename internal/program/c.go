package program

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const (
	cName   = "C"
	cppName = "C++"
	// maxObjects is how many files besides the one with main are compiled.
	maxObjects = 50
)

func plainC() *language {
	return &language{
		name: cName, extensions: []string{".c"}, headers: []string{".h"}, tools: []string{"gcc"}, debian: "build-essential",
		recent: release{11, 0},
		syntax: syntax{preprocessor: true}, keepsBytes: true, entryPoint: "a function main",
		signs: lazy.Regexp(`(?m)^#include ?<`),
		scan:  scanC, adapt: adaptC, build: buildC, excuse: excuseC,
		sample: "#include <stdio.h>\nint main(void) { puts(\"ready\"); }\n",
	}
}

func cPlusPlus() *language {
	l := plainC()
	l.name, l.tools = cppName, []string{"g++"}
	l.extensions, l.headers = []string{".cpp", ".cc", ".cxx", ".c++", ".cp"}, []string{".hpp", ".hh", ".hxx", ".h++", ".tpp", ".ipp", ".inl"}
	l.sample = "#include <iostream>\nint main() { std::cout << \"ready\\n\"; }\n"
	return l
}

// includeKey is the name by which an #include finds a file, in any folder and any letter case.
func includeKey(name string) string {
	return "#" + strings.ToLower(path.Base(strings.ReplaceAll(name, `\`, "/")))
}

var notFunctions = []string{"if", "for", "while", "switch", "catch", "return", "sizeof", "defined"}

func scanC(u *unit) {
	ts := u.tokens
	u.defines = []string{includeKey(u.path)}
	for i, t := range ts {
		switch {
		case t.kind == included:
			// In brackets, a name that differs in its letter case is the system's: <string.h> is not String.h.
			if key := includeKey(t.text); u.text[t.start-1] == '"' || !isSystemHeader(key[1:]) {
				u.uses = append(u.uses, key, "#source of "+stemOf(key[1:]))
			}
		case t.kind != word || ts.at(i+1) != "(" || slices.Contains(notFunctions, t.text):
		case t.text == "main" || t.text == "_tmain":
			if end := ts.closing(i + 1); ts.at(end+1) != ";" && ts.at(i-1) != ":" && ts.at(i-1) != "." && (t.depth == 0 || ts.at(i-1) == "int") {
				u.starts = []start{{}}
			}
		case t.depth <= 1 && isDefinition(ts, i):
			u.defines = append(u.defines, t.text)
		default:
			u.uses = append(u.uses, t.text)
		}
	}
	if len(u.starts) == 0 && !u.isHeader() {
		u.defines = append(u.defines, "#source of "+strings.ToLower(u.stem()))
	}
	if u.isHeader() {
		// A header's functions come with an #include, never by being called.
		u.defines, u.starts = u.defines[:1], nil
	}
	slices.Sort(u.uses)
	u.uses = slices.Compact(u.uses)
	if u.language.name == cName && !u.isHeader() && looksLikeCPlusPlus().MatchString(u.text) && u.hasAny("cout", "namespace", "std") {
		u.language = languageNamed(cppName)
		u.note("compiled %s as C++", u.origin)
	}
}

var looksLikeCPlusPlus = lazy.Regexp(`(?m)^\s*#\s*include\s*<(?:[a-z_]+|iostream\.h|fstream\.h|bits/.*)>`)

func isDefinition(ts tokens, name int) bool {
	end := ts.closing(name + 1)
	return end >= 0 && (ts.at(end+1) == "{" || ts.are(end+1, "const", "{"))
}
