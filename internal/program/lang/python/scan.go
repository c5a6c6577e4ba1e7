package python

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
)

func scan(u *source.Unit) {
	ts := u.Tokens
	u.Defines = []string{u.Stem()}
	if u.Stem() == "__init__" {
		u.Defines = []string{path.Base(u.Dir())}
	}
	// statement is the first word of the line in hand, and outer that of the last unindented one.
	var statement, outer string
	var functions, called, decorators []string
	brackets := 0
	for i, t := range ts {
		previous := 0
		if i > 0 {
			previous = ts[i-1].End()
		}
		gap := u.Text[previous:t.Start]
		startsLine := brackets == 0 && strings.Contains(gap, "\n") && ts.At(i-1) != `\`
		if i == 0 || startsLine || ts.At(i-1) == ";" {
			statement = ts.At(i)
			if i == 0 || strings.HasSuffix(strings.TrimRight(gap, `"'`), "\n") {
				outer = statement
			}
		}
		switch text := ts.At(i); {
		case text == "(" || text == "[" || text == "{":
			brackets++
		case text == ")" || text == "]" || text == "}":
			brackets = max(brackets-1, 0)
		case t.Kind != source.Word:
		case statement == "import" || statement == "from":
			u.Uses = append(u.Uses, text)
		case ts.At(i-1) == "def" || ts.At(i-1) == "class":
			functions = append(functions, text)
		case statement == "@" && ts.At(i-1) == "@":
			// A decorator of the student's own may call what it decorates.
			decorators = append(decorators, text)
		case slices.Contains([]string{"def", "@", "async"}, outer), outer == "class" && statement != "for":
		case ts.At(i+1) == "(":
			called = append(called, text)
			// Setting a constant, as in SIZE = int(...), starts nothing.
			if ts.At(i) == statement || !isAssignment(ts, i, statement) {
				u.Mains = []source.Main{{}}
			}
		case text == "print", text == outer && (text == "while" || text == "for"):
			u.Mains = []source.Main{{}}
		}
	}
	// A bracket that is never closed hides the rest, and is for Python to complain of.
	callsOwn := source.ShareWord(append(decorators, called...), functions)
	callsImported := source.ShareWord(called, u.Uses) && len(functions) == 0
	if brackets > 0 || callsOwn || callsImported {
		u.Mains = []source.Main{{}}
	}
}

// isAssignment reports whether the call at i is on the right of `name =`.
func isAssignment(ts source.Tokens, i int, name string) bool {
	for back := i - 1; back > 0 && back > i-source.MaxBracketed; back-- {
		if ts.Are(back-1, name, "=") {
			return true
		}
	}
	return false
}
