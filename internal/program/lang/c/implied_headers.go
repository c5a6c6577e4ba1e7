package c

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// impliedHeaders gives the names that beginners use of each standard header. Which
// headers come with <iostream> differs between Visual Studio, Xcode and each release of GCC.
var impliedHeaders = [][2]string{
	{"algorithm", "all_of any_of clamp copy copy_n count count_if equal fill fill_n find find_if for_each generate " +
		"max_element min_element none_of remove remove_if replace reverse shuffle sort transform unique"},
	{"array", "array"},
	{"cctype", "isalpha isdigit isspace tolower toupper"},
	{"chrono", "chrono"},
	{"climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX CHAR_BIT"},
	{"cmath", "ceil fabs floor fmod log10 pow round sqrt"},
	{"cstdint", "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t"},
	{"cstdio", "printf fprintf scanf fscanf fopen getchar putchar puts"},
	{"cstdlib", "atoi exit rand srand system EXIT_FAILURE EXIT_SUCCESS"},
	{"cstring", "memcmp memcpy memset strcat strchr strcmp strcpy strlen strncmp strncpy strstr strtok"},
	{"ctime", "time clock"},
	{"functional", "function"},
	{"iomanip", "setw setfill setprecision"},
	{"iterator", "istream_iterator ostream_iterator"},
	{"limits", "numeric_limits"},
	{"memory", "make_shared make_unique shared_ptr unique_ptr"},
	{"numeric", "accumulate iota"},
	{"optional", "optional"},
	{"sstream", "istringstream ostringstream stringstream"},
	{"stdexcept", "invalid_argument out_of_range runtime_error"},
	{"string", "string getline stoi to_string"},
	{"tuple", "tuple tie"},
	{"unordered_map", "unordered_map"},
	{"utility", "exchange pair"},
	{"vector", "vector"},
}

var (
	// error: ‘sort’ was not declared in this scope
	undeclared = lazy.Regexp(`error: (?:[‘'](?:std::)?(\w+)['’] (?:was not declared|is not a member of .std|` +
		`does not name a type|has not been declared|in namespace .std)|` +
		`(?:undeclared identifier|no (?:member|template) named) '(\w+))`)
	// error: variable ‘std::stringstream line’ has initializer but incomplete type
	incomplete = lazy.Regexp(`error: (?:(?:variable|aggregate) [‘'](?:const )?|` +
		`.*(?:incomplete type|undefined template) [‘'](?:\w+ )?)std::(?:basic_)?(\w+)`)
)

// missedHeaders lists those of impliedHeaders that the compiler found a program to need.
// One that includes no header of the system's compiles nowhere, and gets none.
func missedHeaders(units []*source.Unit, said string) (headers []string) {
	if !slices.ContainsFunc(units, includesSystemHeader) {
		return nil
	}
	var missed []string
	matches := undeclared().FindAllStringSubmatch(said, -1)
	for _, m := range append(matches, incomplete().FindAllStringSubmatch(said, -1)...) {
		missed = append(missed, strings.Join(m[1:], ""))
	}
	for _, h := range impliedHeaders {
		if source.ShareWord(missed, strings.Fields(h[1])) {
			headers = append(headers, h[0])
		}
	}
	return headers
}

func includesSystemHeader(u *source.Unit) bool {
	inBrackets := func(t source.Token) bool { return t.Kind == source.Included && u.Text[t.Start-1] == '<' }
	return u.Language.Name == cppName && slices.ContainsFunc(u.Tokens, inBrackets)
}
