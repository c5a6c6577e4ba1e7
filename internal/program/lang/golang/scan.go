package golang

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
)

// scan reads tokens, since go/parser loses the declarations that follow a syntax error. A file would
// then seem unused, and its student would not be shown that error.
func scan(u *source.Unit) {
	ts := u.Tokens
	if ts.At(0) != "package" || strings.HasSuffix(u.Path, "_test.go") {
		return
	}
	u.Package = ts.At(1)
	// group is the keyword before the open parenthesis, as in "const (".
	group, brackets := "", 0
	for i, t := range ts {
		switch text := ts.At(i); {
		case t.Depth > 0:
		case text == "(":
			brackets++
			if brackets == 1 {
				group = ts.At(i - 1)
			}
		case text == ")":
			brackets--
		case ts.Are(i-1, "func", "main", "(") && u.Package == "main":
			u.Mains = []source.Main{{}}
		case t.Kind != source.Word:
		case brackets == 0 && isDeclared(ts, i), brackets == 1 && isInGroup(u, i, group):
			u.Defines = append(u.Defines, text)
		}
	}
	for w := range u.Words {
		u.Uses = append(u.Uses, w)
	}
	slices.Sort(u.Uses)
}

func importsOf(u *source.Unit) (imports []string) {
	imports = slices.Clone(standInImports) // readEmbedded needs os too.
	inside := false
	for i, t := range u.Tokens {
		switch {
		case u.Tokens.At(i) == "import":
			inside = true
		case u.Tokens.IsOneOf(i, "func", "type", "var", "const"):
			return imports
		case inside && t.Kind == source.Quoted:
			imports = append(imports, t.Text)
		}
	}
	return imports
}

// isDeclared matches the name in "var rows, columns int" and in "func (b Board) step(".
func isDeclared(ts source.Tokens, i int) bool {
	isMethod := ts.At(i-1) == ")" && ts.At(i+1) == "(" && ts.At(i) != "func"
	return isMethod || ts.IsOneOf(i-1, "func", "type", "var", "const", ",")
}

// isInGroup matches a name that starts a line within "const (".
func isInGroup(u *source.Unit, i int, keyword string) bool {
	gap := u.Text[u.Tokens[i-1].End():u.Tokens[i].Start]
	return slices.Contains([]string{"type", "var", "const"}, keyword) && strings.Contains(gap, "\n")
}
