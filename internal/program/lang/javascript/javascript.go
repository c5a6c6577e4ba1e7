// Package javascript is the language JavaScript, as Node runs it. It finds the modules that a
// program means, and stands in for small packages from npm.
package javascript

import (
	"context"
	"embed"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

//go:embed standins
var standIns embed.FS

var extensions = []string{".js", ".mjs", ".cjs"}

// Language is JavaScript.
var Language = &build.Language{
	Language: &source.Language{
		Name:        "JavaScript",
		Extensions:  extensions,
		Syntax:      source.Syntax{Backquotes: true},
		EntryPoint:  "a statement outside its functions and classes that calls them",
		Script:      true,
		ImportGuard: "require.main",
		FolderFiles: []string{"index.js", "package.json"},
		Signs:       lazy.Regexp(`\bconsole\.log\(`),
		Scan:        scan,
	},
	Tools: []build.Tool{{
		Name: "node", Aliases: []string{"nodejs"}, LibraryFolders: []string{"lib/node", "lib/nodejs", "share/nodejs"},
	}},
	Debian:      "nodejs",
	Recent:      build.Release{18, 0},
	Sample:      `console.log("ready");`,
	Adapt:       adapt,
	Build:       buildProgram,
	Driver:      driver,
	Version:     version,
	CannotParse: cannotParse,
	Trace:       trace,
	Runtime: build.Runtime{
		Overhead:    128 << 20,
		Heap:        heap,
		MissingCode: []string{`Cannot find (?:module|package) NAME`, `does not provide an export named NAME`},
		OutOfMemory: []string{`JavaScript heap out of memory`, `Array buffer allocation failed`},
		NoDisplay:   []string{`ReferenceError: (?:document|window|alert) is not defined`},
	},
}

var cannotParse = lazy.Regexp(`(?m)^SyntaxError: .*`)

func heap(limit int64) []string {
	return []string{fmt.Sprintf("--max-old-space-size=%d", build.HeapMiB(limit))}
}

// version adds the name, since Node says only "v20.1.0".
func version(ctx context.Context, b *build.Builder) (string, error) {
	name, err := b.AskVersion(ctx, "node")
	if strings.HasPrefix(name, "v") {
		name = "node " + name
	}
	return name, err
}
