package build

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/shell"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// followBuildLine adapts every source file, runs the build line if there is one, and keeps the folder.
// l is the entry point's language, or nil.
func (b *Builder) followBuildLine(ctx context.Context, l *Language) error {
	b.adaptAll()
	before, line := b.filesForShell(), b.Submission.Build
	b.Recipe.Files = before
	if line == "" {
		return nil
	}
	if err := b.Write(nil, before...); err != nil {
		return err
	}
	search, needs := b.Tools.ShellTools(line)
	env := InBox(b.Box, []string{search, "CPATH=" + BoxMark + "/" + StandInHeaders})
	_, err := b.Command(ctx, sandbox.Command{Argv: shell.Argv(line), Env: env, ReadOnly: needs})
	if err != nil {
		said, _ := CompilerSaid(err)
		return cmp.Or(b.Tools.MissingCommand(line, l, said), err)
	}
	b.Recipe.Files, err = b.Made(func(name string) bool { return !strings.HasPrefix(name, ".cache/") })
	if err != nil {
		return err
	}
	if l != nil && l.Runtime.BuffersOutput {
		b.Recipe.Env = append(b.Recipe.Env, LineBuffering()...)
	}
	if b.Submission.Run == "" {
		b.launchNewProgram(before, needs)
	}
	return nil
}

// adaptAll adapts each group of units that link with each other.
func (b *Builder) adaptAll() {
	rest := slices.Clone(b.Project.Units)
	for _, l := range b.Tools.Languages {
		belongs := func(u *source.Unit) bool { return u.Language.LinksWith(l.Language) }
		group := slices.DeleteFunc(slices.Clone(rest), func(u *source.Unit) bool { return !belongs(u) })
		if len(group) > 0 {
			b.Adapt(group)
		}
		rest = slices.DeleteFunc(rest, belongs)
	}
	b.noteUnits(b.Project.Units)
}

// filesForShell returns the project's files as a line of the scenario's should find them.
func (b *Builder) filesForShell() (files fileset.Set) {
	for _, f := range fileset.Merge(b.Project.Data, source.FilesOf(b.Project.Units)) {
		// make would take a program from the student's computer for up to date.
		if b.Submission.Build != "" && IsNative(f) && !slices.Contains(fileset.Paths(b.Submission.Support), f.Path) {
			b.Note("left out %s, which was built on another computer", f.Path)
			continue
		}
		isScript := bytes.HasPrefix(f.Data, []byte("#!"))
		if isScript || path.Ext(f.Path) == ".sh" || strings.EqualFold(path.Base(f.Path), "makefile") {
			// A zip from Windows keeps no modes, and its line ends break a script.
			f.Executable, f.Data = f.Executable || isScript, bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n"))
		}
		files = append(files, f)
	}
	return files
}

// launchNewProgram makes the recipe start the first program that the build line made, if it made one.
func (b *Builder) launchNewProgram(before fileset.Set, needs []string) {
	for _, f := range b.Recipe.Files {
		isProgram := f.Executable && IsNative(f) && path.Ext(f.Path) != ".so"
		if !isProgram || strings.Contains(f.Path, "CMakeFiles/") || slices.Contains(fileset.Paths(before), f.Path) {
			continue
		}
		b.Recipe.Argv, b.Recipe.ReadOnly = []string{"./" + f.Path}, needs
		if runtime.GOOS != "windows" {
			// Through a shell, a file that cannot be started is the program's failure, not the sandbox's.
			b.Recipe.Argv = append(shell.Argv(`exec "$0" "$@"`), b.Recipe.Argv...)
		}
		b.Note("ran %s, which the build made", f.Path)
		return
	}
}

// IsNative reports whether a file is machine code for Linux, macOS or Windows.
func IsNative(f fileset.File) bool {
	startsWith := func(magic string) bool { return bytes.HasPrefix(f.Data, []byte(magic)) }
	return slices.ContainsFunc([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "MZ\x90"}, startsWith)
}
