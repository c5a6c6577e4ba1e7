package java

import (
	"maps"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
)

// maxModifiers and maxNesting bound the search in a file that is no Java, far beyond what any Java has.
const (
	maxModifiers = 8
	maxNesting   = 8
)

// typeAt returns the name of the type that is declared at i, or "".
func typeAt(ts source.Tokens, i int) string {
	isRecord := ts.At(i) == "record" && ts.IsOneOf(i+2, "(", "<")
	isKeyword := isRecord || ts.IsOneOf(i, "class", "interface", "enum")
	if isKeyword && ts.At(i-1) != "." && ts.Is(i+1, source.Word) {
		return ts.At(i + 1)
	}
	return ""
}

// hasModifier looks back from the token at i to the start of its declaration.
func hasModifier(ts source.Tokens, i int, modifier string) bool {
	for back := i - 1; ts.Is(back, source.Word) && back > i-maxModifiers; back-- {
		if ts.At(back) == modifier {
			return true
		}
	}
	return false
}

// dotted returns the name from i up to its semicolon, and the semicolon's index.
func dotted(ts source.Tokens, i int) (name string, end int) {
	for end = i; end < i+source.MaxBracketed && (ts.Is(end, source.Word) || ts.IsOneOf(end, ".", "*")); end++ {
		name += ts.At(end)
	}
	return name, end
}

func scan(u *source.Unit) {
	ts := u.Tokens
	// enclosing holds the name of the type that each open brace began, or "".
	var enclosing []string
	pending, nested := "", map[string]bool{}
	for i, t := range ts {
		switch {
		case ts.At(i) == "package" && t.Depth == 0:
			u.Package, _ = dotted(ts, i+1)
		case typeAt(ts, i) != "":
			pending = typeAt(ts, i)
			if t.Depth == 0 {
				u.Defines = append(u.Defines, pending)
			} else {
				nested[pending] = true
			}
		case ts.At(i) == "{":
			enclosing, pending = append(enclosing[:min(t.Depth, len(enclosing))], pending), ""
		case ts.Are(i, "void", "main", "("):
			if !takesArguments(ts, i+2) {
				continue
			}
			// A brace too many or too few must end in the compiler's message, not in "no main".
			names := slices.Clone(enclosing[:min(t.Depth, len(enclosing), maxNesting)])
			names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
			isPublicStatic := hasModifier(ts, i, "static") && hasModifier(ts, i, "public")
			regular := isPublicStatic && ts.At(i+3) != ")" && t.Depth > 0
			u.Mains = append(u.Mains, source.Main{Class: strings.Join(names, "$"), Irregular: !regular})
		case ts.Are(i, "extends", "Application") && u.Words["javafx"],
			ts.Are(i, "extends", "JApplet"), ts.Are(i, "extends", "Applet"):
			u.Mains = append(u.Mains, source.Main{Class: pending, Irregular: true})
		}
	}
	public, _ := publicType(u)
	slices.SortStableFunc(u.Mains, func(a, b source.Main) int {
		rank := func(m source.Main) int {
			return 2*source.OneIf(!m.Irregular) + source.OneIf(m.Class == public || m.Class == u.Stem())
		}
		return rank(b) - rank(a)
	})
	// A nested type hides any other of its name.
	u.Uses = slices.DeleteFunc(slices.Sorted(maps.Keys(u.Words)), func(name string) bool { return nested[name] })
}

func publicType(u *source.Unit) (string, bool) {
	for i, t := range u.Tokens {
		if name := typeAt(u.Tokens, i); name != "" && t.Depth == 0 && hasModifier(u.Tokens, i, "public") {
			return name, true
		}
	}
	return "", false
}

// takesArguments reports whether the parameters that open at a token are those of a main: none, or strings.
func takesArguments(ts source.Tokens, open int) bool {
	end := ts.Closing(open)
	if end < 0 {
		return false
	}
	return end == open+1 || slices.ContainsFunc(ts[open:end], func(t source.Token) bool { return t.Text == "String" })
}
