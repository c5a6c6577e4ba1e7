// Package rust is the language Rust. It builds one crate with rustc, and so has the standard
// library alone: a program that needs another crate is held.
package rust

import (
	"context"
	"path"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Language is Rust.
var Language = &build.Language{
	Language: &source.Language{
		Name:        "Rust",
		Extensions:  []string{".rs"},
		Syntax:      source.Syntax{RawPrefix: true, LongStrings: true, Labels: true},
		EntryPoint:  "a function main",
		FolderFiles: []string{"mod.rs"},
		Signs:       lazy.Regexp(`(?m)^fn main\(\)`),
		Scan:        scan,
	},
	Tools:  []build.Tool{{Name: "rustc", Manager: "rustup"}},
	Debian: "rustc",
	// Debian 12 has this release. What came later is among the doubts.
	Recent:      build.Release{1, 63},
	Sample:      `fn main() { println!("ready"); }`,
	Build:       buildProgram,
	Doubts:      doubts,
	CannotParse: cannotParse,
	Trace:       trace,
	Runtime:     build.Runtime{OutOfMemory: []string{`memory allocation of \d+ bytes failed`}},
}

func scan(u *source.Unit) {
	u.Defines = []string{u.Stem()}
	if u.Stem() == "mod" {
		u.Defines = []string{path.Base(u.Dir())}
	}
	ts := u.Tokens
	for i, t := range ts {
		if ts.At(i) == "mod" && ts.At(i+2) == ";" {
			u.Uses = append(u.Uses, ts.At(i+1))
		}
		// A brace that is never closed must end in the compiler's message, not in "no main".
		startsLine := t.Start == 0 || u.Text[t.Start-1] == '\n'
		if ts.Are(i, "fn", "main", "(") && (t.Depth == 0 || startsLine) {
			u.Mains = []source.Main{{}}
		}
	}
}

// compilation is the state of one program's build.
type compilation struct{ edition string }

// fixes are tried when a program does not compile. A lone file does not say which edition it is in.
var fixes = []build.Fix[*compilation]{
	{Says: lazy.Regexp(`2024`), Apply: edition("2024"), Alternative: true, Note: "compiled it as Rust 2024"},
	// rustc with no options takes the first edition.
	{Apply: edition("2015"), Alternative: true, Note: "compiled it as Rust 2015"},
}

func edition(year string) func(*compilation, string) ([]string, bool) {
	return func(c *compilation, _ string) ([]string, bool) {
		c.edition = year
		return nil, true
	}
}

func buildProgram(ctx context.Context, b *build.Builder, prog *source.Program) error {
	rustc, err := b.Tools.Find("rustc")
	if err != nil {
		return err
	}
	linker, err := b.Tools.Find("gcc")
	if err != nil {
		return err
	}
	// The file keeps a folder for the program, which rustc does not make.
	if err := b.Write(b.Project.Units, fileset.File{Path: build.NativeProgram}); err != nil {
		return err
	}
	c := &compilation{edition: "2021"}
	err = build.CompileWithFixes(b, c, fixes, func() error {
		// As under "cargo run", there is no optimisation, and an overflow is a panic.
		_, err := b.Command(ctx, sandbox.Command{ReadOnly: slices.Concat(rustc.Needs, linker.Needs), Argv: []string{
			rustc.Path, "--edition", c.edition, "--crate-name", "life", "--cap-lints", "allow", "--color", "never",
			"-C", "linker=" + linker.Path, "-C", "strip=symbols", "-C", "codegen-units=1",
			"-o", build.NativeProgram, build.Argument(prog.Entry.Path),
		}})
		return err
	})
	if err != nil {
		return err
	}
	return b.LaunchNative()
}
