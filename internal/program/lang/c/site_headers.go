package c

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Sites such as LeetCode include the standard headers for a solution, and use namespace std for it.
// Only the headers whose names it has are included here, since each takes time.
var (
	siteHeadersOfC = [][2]string{
		{"stdint.h", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"},
		{"stdio.h", "FILE printf fprintf puts putchar"},
		{"stdlib.h", "NULL size_t abs calloc free malloc realloc"},
		{"string.h", "memcmp memcpy memset"},
		{"math.h", "fmax fmin"},
	}
	siteHeadersOfCPlusPlus = slices.Concat(impliedHeaders, [][2]string{
		{"algorithm", "max min swap"}, {"bitset", "bitset"}, {"deque", "deque"}, {"fstream", "ifstream"},
		{"iostream", "cin cout cerr ios ios_base"}, {"list", "list"}, {"map", "map"}, {"queue", "queue"},
		{"set", "set"}, {"stack", "stack"}, {"unordered_set", "unordered_set"},
	})
	// error: ‘vector’ has not been declared
	missesName = lazy.Regexp(`not (?:been )?declared|undeclared|unknown type name|` +
		`does not name a type|no template named`)
)

// needsImpliedHeaders tells, without a compiler's help, the code that was written for such a site.
func needsImpliedHeaders(units []*source.Unit) bool {
	includesAny := slices.ContainsFunc(units, func(u *source.Unit) bool {
		inBrackets := func(t source.Token) bool { return t.Kind == source.Included && u.Text[t.Start-1] == '<' }
		return slices.ContainsFunc(u.Tokens, inBrackets)
	})
	return !includesAny && (units[0].Language.Name == cName || source.AnyHas(units, "vector", "string"))
}

func impliedHeader(units []*source.Unit) (text []byte) {
	include := func(headers [][2]string) {
		for _, h := range headers {
			if source.AnyHas(units, strings.Fields(h[1])...) {
				text = fmt.Appendf(text, "#include <%s>\n", h[0])
			}
		}
	}
	include(siteHeadersOfC)
	// typedef enum { false, true } bool;
	mayDefineBool := source.AnyHas(units, "typedef", "enum")
	if !mayDefineBool {
		include([][2]string{{"stdbool.h", "bool true false"}})
	}
	text = append(text, "#ifdef __cplusplus\n"...)
	include(siteHeadersOfCPlusPlus)
	return append(text, "namespace std {}\nusing namespace std;\n#endif\n"...)
}
