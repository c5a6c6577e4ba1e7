package c

import (
	"context"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// A checked build shows where a program misuses memory. No mark rests on one.

// sanitizers leave out what is undefined and yet does as its author expects, such as a hash that overflows.
var sanitizers = []string{
	"-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS",
	"-fno-sanitize=signed-integer-overflow,shift,alignment,vptr,return,nonnull-attribute,vla-bound",
	// Older sanitizers crash at random where the kernel loads a program at a very random address.
	"-no-pie",
}

const zeroUnset, spoilUnset = "-ftrivial-auto-var-init=zero", "-ftrivial-auto-var-init=pattern"

// setUpCheck chooses the options and the settings of a checked build.
func (c *compilation) setUpCheck(ctx context.Context, compiler string) error {
	switch c.Submission.Check {
	case source.CheckAccess:
		c.checks = append(slices.Clone(sanitizers), "-fdebug-prefix-map="+c.Box.Path()+"=.")
		c.Recipe.Env = []string{
			"ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:" +
				// With 2, the run-time library cannot take these signals over.
				"handle_segv=2:handle_abort=2:handle_sigfpe=2:handle_sigbus=2:" +
				"malloc_fill_byte=0:max_malloc_fill_size=16777216",
			"UBSAN_OPTIONS=print_stacktrace=1",
		}
		if err := c.Write(nil, fileset.File{Path: emptyFile}); err != nil {
			return err
		}
		// GCC has this option from release 12.
		_, err := c.Run(ctx, compiler, zeroUnset, "-E", emptyFile)
		if err == nil {
			c.checks = append(c.checks, zeroUnset)
		}
		return build.IgnoreCompileError(err)
	case source.CheckUnset:
		// With these, the GNU C library fills what malloc returns with the same bytes as the stack gets.
		c.checks = []string{spoilUnset}
		c.Recipe.Env = []string{"MALLOC_PERTURB_=1", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"}
	case source.Unchecked:
	}
	return nil
}

const emptyFile = source.OwnFolder + "/empty.c"

var plainTypes = []string{"int", "char", "bool", "_Bool", "short", "long", "unsigned", "size_t", "float", "double"}

// unsetIn lists the variables and allocations that start with no value, each with an edit that zeroes it.
func unsetIn(u *source.Unit) (found []source.Unset) {
	ts := u.Tokens
	// inClass has, for each brace that is open, whether it holds the members of a class.
	var inClass []bool
	for i, t := range ts {
		switch {
		case ts.At(i) == "{":
			inClass = append(inClass, opensClass(ts, i))
		case ts.At(i) == "}" && len(inClass) > 0:
			inClass = inClass[:len(inClass)-1]
		case ts.Are(i, "malloc", "("):
			found = append(found, source.Unset{Start: t.Start, End: ts[i+1].End(), Zeroed: "calloc(1, "})
		case ts.At(i) == "new" && ts.IsOneOf(i+1, plainTypes...) && ts.At(i+2) == "[":
			if end := afterBrackets(ts, i+2); ts.At(end) == ";" {
				found = append(found, source.Unset{Start: ts[end].Start, End: ts[end].Start, Zeroed: "()"})
			}
		case len(inClass) > 0 && ts.IsOneOf(i-1, ";", "{", "}", ":") && ts.IsOneOf(i, plainTypes...):
			isMember := inClass[len(inClass)-1]
			if !isMember || u.Language.Name == cppName {
				found = append(found, unsetInDeclaration(ts, i, isMember)...)
			}
		}
	}
	return found
}

// opensClass reports whether the brace at i follows "class Board" or "typedef struct".
func opensClass(ts source.Tokens, i int) bool {
	return ts.IsOneOf(i-1, "struct", "union") || ts.IsOneOf(i-2, "struct", "class", "union")
}

// afterBrackets returns the index after "[22][22]", or i if no bracket opens there.
func afterBrackets(ts source.Tokens, i int) int {
	for depth := 0; i < len(ts) && (depth > 0 || ts.At(i) == "["); i++ {
		depth += map[string]int{"[": 1, "]": -1}[ts.At(i)]
	}
	return i
}

// unsetInDeclaration reads "int board[22][22], count = 0, r;".
func unsetInDeclaration(ts source.Tokens, i int, isMember bool) (found []source.Unset) {
	for ts.IsOneOf(i, plainTypes...) {
		i++
	}
	depth := 0
	for at := i; at < min(len(ts), i+source.MaxBracketed) && depth >= 0; at++ {
		startsDeclarator := at == i || depth == 0 && ts.At(at-1) == ","
		if end := afterBrackets(ts, at+1); startsDeclarator && ts.Is(at, source.Word) && ts.IsOneOf(end, ",", ";") {
			name, after := ts[at].Text, ts[end].Start
			// An array whose size is a variable can have no initialiser, so a second variable's clears it.
			zeroed := ", *lifecheck_" + name + " = (__typeof__(lifecheck_" + name + "))" +
				"__builtin_memset(&" + name + ", 0, sizeof " + name + ")"
			if isMember {
				zeroed = "{}"
			}
			found = append(found, source.Unset{Name: name, Start: after, End: after, Zeroed: zeroed})
		}
		depth += map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}[ts.At(at)]
		if depth == 0 && ts.At(at) == ";" {
			return found
		}
	}
	return nil
}
