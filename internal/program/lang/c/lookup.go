package c

import (
	"slices"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// callable returns the functions that the driver can name and that have a body somewhere in the program,
// which may be in a compiled file of the course's. They get the names that their bodies give their parameters.
func callable(visible, all declarations, hasObjects bool) (functions []function) {
	for _, f := range visible.functions {
		body := slices.IndexFunc(all.functions, func(other function) bool {
			return other.isDefined && other.name == f.name && len(other.parameters) == len(f.parameters)
		})
		isMain := f.name == "main" && f.class == ""
		if f.isElsewhere || isMain || body < 0 && !hasObjects {
			continue
		}
		f.parameters = slices.Clone(f.parameters)
		for i, p := range f.parameters {
			if p.name == "" && body >= 0 {
				f.parameters[i].name = all.functions[body].parameters[i].name
			}
		}
		functions = append(functions, f)
	}
	for _, c := range visible.classes {
		constructs := func(f function) bool { return f.scope == c.scope && f.isConstructor() }
		if c.class != "" && !slices.ContainsFunc(visible.functions, constructs) {
			name := lastName(c.class)
			functions = append(functions, function{scope: c.scope, name: name, signature: name + "()"})
		}
	}
	return functions
}

// choose returns the candidate that suits a call best, with an argument for each of its parameters.
func choose(candidates []function, e call.Expr) (best function, bound []call.Expr, found bool) {
	var bestRank []int
	for _, f := range candidates {
		// The class GameOfLife is not the function gameOfLife.
		isOtherKind := f.isConstructor() && f.name != e.Text && unicode.IsLower(rune(e.Text[0]))
		arguments, fits := f.bind(e.Arguments())
		if call.Fold(f.name) != call.Fold(e.Text) || isOtherKind || !fits {
			continue
		}
		rank := []int{
			source.OneIf(f.name != e.Text), source.OneIf(f.class != ""), len(arguments), f.mismatches(arguments),
		}
		if !found || slices.Compare(rank, bestRank) < 0 {
			best, bound, bestRank, found = f, arguments, rank, true
		}
	}
	return best, bound, found
}

// hasOwnBoard reports whether a function has the name that e seeks, and may keep its board in a type of the
// student's: that of a parameter, or the class of a method that e takes for a function.
func (f function) hasOwnBoard(e call.Expr) bool {
	needsObject := e.Kind == call.Function && f.class != "" && !f.isStatic && !f.isConstructor()
	isForeign := func(p parameter) bool {
		return slices.ContainsFunc(p.before, func(t source.Token) bool {
			return t.Kind == source.Word && !slices.Contains(numberWords, t.Text) && !slices.Contains(listWords, t.Text)
		})
	}
	return call.Fold(f.name) == call.Fold(e.Text) && (needsObject || slices.ContainsFunc(f.parameters, isForeign))
}

// listWords are those of the library's types that can hold a board.
var listWords = []string{"std", "vector", "array", "deque", "string"}

// nearest returns the signature of the candidate whose name is most like the one sought, or "".
func nearest(candidates []function, sought string) string {
	signature, least := "", 0
	for _, f := range candidates {
		distance := levenshtein.ComputeDistance(call.Fold(f.name), call.Fold(sought))
		isUnrelated := f.isConstructor() && distance > len(sought)/2
		if !isUnrelated && (signature == "" || distance < least) {
			signature, least = f.signature, distance
		}
	}
	return signature
}

// fieldOf returns the name that a class gives a field, or "". A nil class stands for one that is not known.
func (d declarations) fieldOf(owner *class, sought string) (name string) {
	for _, c := range d.classes {
		if owner != nil && owner != c && !owner.hasBase {
			continue
		}
		for _, field := range c.fields {
			if field == sought || name == "" && call.Fold(field) == call.Fold(sought) {
				name = field
			}
		}
	}
	return name
}
