package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// moduleKey is the name by which an import finds a file, in any folder and any letter case.
func moduleKey(name string) string {
	if slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
		return strings.ToLower(source.Stem(name))
	}
	return strings.ToLower(path.Base(name))
}

func scan(u *source.Unit) {
	ts := u.Tokens
	u.Defines = []string{moduleKey(u.Path)}
	if u.Stem() == "index" {
		u.Defines = append(u.Defines, moduleKey(u.Dir()))
	}
	for i, t := range ts {
		if ts.ImportsAt(i) && strings.HasPrefix(t.Text, ".") {
			u.Uses = append(u.Uses, moduleKey(t.Text))
		}
		declares := ts.At(i-2) == "function" || ts.IsOneOf(i-1, "function", "require", "async")
		followsCallee := ts.Is(i-1, source.Word) || ts.At(i-1) == ")"
		isCall := ts.At(i) == "(" && followsCallee && !declares
		if t.Depth == 0 && (isCall || ts.Are(i, "try", "{")) {
			u.Mains = []source.Main{{}}
		}
	}
	// A brace that is never closed hides the rest, and is for Node to complain of.
	if len(ts) > 0 && ts[len(ts)-1].Depth > 0 {
		u.Mains = []source.Main{{}}
	}
}

var moduleSyntax = lazy.Regexp(`(?m)^\s*(?:import\s*[\w{*"']|export\s)|\bimport\.meta\b`)

func isModule(u *source.Unit) bool {
	return u.HasAny("import", "export") && moduleSyntax().MatchString(u.Text)
}
