// Package golang is the language Go. It drives the compiler and the linker itself, and edits a
// program so that its files and pauses go through a stand-in.
package golang

import (
	"context"
	"embed"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

//go:embed standins
var standIns embed.FS

// Language is Go.
var Language = &build.Language{
	Language: &source.Language{
		Name:       "Go",
		Extensions: []string{".go"},
		Syntax:     source.Syntax{Backquotes: true},
		EntryPoint: "a func main in package main",
		Signs:      lazy.Regexp(`(?m)^func main\(\)`),
		Scan:       scan,
	},
	Tools:   []build.Tool{{Name: "go"}},
	Debian:  "golang-go",
	Recent:  build.Release{1, 19},
	Sample:  "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Println(\"ready\") }\n",
	Adapt:   adapt,
	Build:   buildProgram,
	Version: version,
	Driver:  &build.Driver{Declares: declares, Build: buildDriver, Starter: starter},
	Doubts: []build.Doubt{
		{Says: absentGoPackage, Kind: execution.MissingLibrary, Detail: "%s"},
		{Says: newerGo, Kind: execution.OtherLanguage, Detail: "a newer Go than is installed (%s)"},
	},
	CannotParse: cannotParse,
	Trace:       trace,
	Runtime: build.Runtime{
		Overhead:     16 << 20,
		BypassesLibc: true,
		OutOfMemory:  []string{`fatal error: (?:runtime: )?out of memory`},
	},
}

var (
	// life.go:3:8: could not import github.com/fatih/color (file not found)
	absentGoPackage = lazy.Regexp(`could not import (\S+)|can't find import: "(.+)"`)
	// life.go:9:17: cannot range over 5: requires go1.22 or later
	newerGo = lazy.Regexp(`requires (go1\.\d+)|(cannot range over) .*int|` +
		`undefined: (min|max|clear|\w+\.\w+)\b`)
	cannotParse = lazy.Regexp(`syntax error: .*`)
)

func version(ctx context.Context, b *build.Builder) (string, error) {
	install, err := findInstallation(ctx, b.Tools)
	return install.version, err
}
