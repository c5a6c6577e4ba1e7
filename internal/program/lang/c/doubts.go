package c

import (
	"path"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const tooOld = "%s, which this compiler may be too old for"

var doubts = []build.Doubt{
	{Says: absentHeader, Kind: execution.MissingLibrary, Detail: "%s"},
	{Says: newerC, Kind: execution.OtherLanguage, Detail: tooOld},
	{Says: absentStandard, Kind: execution.OtherLanguage, Detail: tooOld},
	{Says: windowsName, Kind: execution.MissingLibrary, Detail: "%s, of Windows' C library"},
	{Says: absentSymbol, Kind: execution.NoMain, Detail: "the course's driver does not find %s", Names: ifDriven(true)},
	{Says: absentSymbol, Kind: execution.MissingLibrary, Detail: "the definition of %s", Names: ifDriven(false)},
	{Says: unknownName, Kind: execution.MissingLibrary, Detail: "%s", Names: partialHeaders},
}

var (
	// life.c:1:10: fatal error: cs50.h: No such file or directory
	absentHeader = lazy.Regexp(`:\d+: fatal error: (?:(.+): No such file|'(.+)' file not found)`)
	// life.c:(.text+0x5): undefined reference to `step'
	absentSymbol = lazy.Regexp("undefined reference to [`‘'](.+)['’]|undefined symbol: (.+)|" +
		"\"_(.+)\", referenced from")
	// error: expected identifier or ‘(’ before ‘:’ token
	cannotParse = lazy.Regexp(`error: (?:expected|invalid preprocessing|invalid suffix).*`)
	// error: ‘constexpr’ undeclared
	newerC = lazy.Regexp(`[‘'](constexpr|import|typeof_unqual|_BitInt)['’] (?:undeclared|does not name)|` +
		`unknown type name [‘'](constexpr)`)
	// error: ‘zip’ is not a member of ‘std::views’
	absentStandard = lazy.Regexp(`[‘'](\w+)['’] (?:is not a member of|in namespace) .std\b|` +
		`(?:class|struct) std::.* has no member named [‘'](\w+)`)
	// error: ‘strcat_s’ was not declared in this scope
	windowsName = lazy.Regexp(`[‘'](_\w+|\w+_s|[il]toa|str(?:rev|lwr|upr|n?icmp|cmpi))['’] ` +
		`(?:was not declared|undeclared|does not name)`)
	// error: ‘HWND’ was not declared in this scope
	unknownName = lazy.Regexp(`not (?:been )?declared|undeclared|unknown type name|` +
		`does not name a type|no member named`)
)

func ifDriven(driven bool) func(*build.Builder, string) []string {
	return func(b *build.Builder, name string) []string {
		if b.Driven != driven {
			return nil
		}
		return []string{name}
	}
}

// partialHeaders lists the stand-ins in use that have only the commonest names of their headers.
func partialHeaders(b *build.Builder, _ string) (names []string) {
	for _, f := range b.Added {
		if name := path.Base(f.Path); headerStandIns[name] == "windows.h" || headerStandIns[name] == "plain.h" {
			names = append(names, name)
		}
	}
	return names
}
