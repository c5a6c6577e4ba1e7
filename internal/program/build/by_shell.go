package build

import (
	"context"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/shell"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// buildByShell follows a scenario that has a build line, a run line or both.
func (t *Toolbox) buildByShell(ctx context.Context, s source.Submission) (Result, error) {
	p := t.read(s)
	if len(s.Files) == 0 {
		_, message := p.WhyNothingRuns()
		return Result{Failure: NoEntryPoint, Message: message}, nil
	}
	var entry *source.Unit
	var l *Language
	if programs := p.Programs(); len(programs) > 0 {
		entry = programs[0].Entry
		l = t.Language(entry.Language.Name)
	}
	var made Result
	if s.Build == "" && entry != nil {
		// A line such as "java Life" needs the program compiled first.
		var err error
		if made, err = t.buildByLanguage(ctx, s); err != nil {
			return Result{}, err
		}
		native := l.Runtime.Heap == nil && !entry.Language.Script
		needed := p.RunLineNames(entry) || native && len(shell.Parse(s.Run).OwnPrograms()) > 0
		if made.Recipe.Windowed || made.Failure != "" && needed {
			return made, nil
		}
	}
	built, err := t.attempt(p, l, func(b *Builder) error {
		if len(made.Recipe.Argv) > 0 {
			b.Recipe, b.Notes, b.Obstacles = made.Recipe, made.Notes, made.Obstacles
			b.Recipe.Files = fileset.Merge(source.FilesOf(p.Units), b.Recipe.Files)
			b.nameNativeProgram()
		} else if err := b.followBuildLine(ctx, l); err != nil {
			return err
		}
		if s.Run != "" {
			b.launchShell()
			b.doubtRunLine()
		}
		return nil
	})
	if err != nil || built.Failure != "" || len(built.Recipe.Argv) > 0 {
		return built, err
	}
	// The build line made no program of its own, as javac does not: find the entry point as usual.
	s.Build, s.Files = "", fileset.Merge(built.Recipe.Files, s.Files)
	return t.buildByLanguage(ctx, s)
}

// doubtRunLine records a program or a source file that the run line names, and that is not there.
// Another name for it is no mistake in the student's code.
func (b *Builder) doubtRunLine() {
	line := shell.Parse(b.Submission.Run)
	wanted := slices.DeleteFunc(slices.Concat(line.Calls...), func(w string) bool {
		return !Readers(b.Tools.Languages).IsSource(w) || strings.ContainsAny(w, "*?[")
	})
	for _, name := range append(wanted, line.OwnPrograms()...) {
		here := func(f fileset.File) bool { return path.Base(f.Path) == path.Base(name) }
		if !slices.ContainsFunc(b.Recipe.Files, here) {
			b.Obstacles.Add(execution.NoMain, "the course's run line needs %s", name)
		}
	}
}

// nameNativeProgram offers a compiled program under the name that a run line such as "./life 5" has for it.
func (b *Builder) nameNativeProgram() {
	at := slices.Index(fileset.Paths(b.Recipe.Files), NativeProgram)
	if at < 0 {
		return
	}
	f := b.Recipe.Files[at]
	for _, name := range shell.Parse(b.Submission.Run).OwnPrograms() {
		f.Path = path.Clean(name)
		isScript := slices.ContainsFunc(b.Recipe.Files, func(old fileset.File) bool {
			return old.Path == f.Path && !IsNative(old)
		})
		isCourses := slices.Contains(fileset.Paths(b.Submission.Support), f.Path)
		if filepath.IsLocal(name) && !isScript && !isCourses {
			b.Recipe.Files = fileset.Merge(b.Recipe.Files, fileset.Set{f})
		}
	}
}

// launchShell makes the recipe run the scenario's line, with each case's arguments after it.
func (b *Builder) launchShell() {
	line := strings.TrimSpace(b.Submission.Run)
	b.Recipe.Shell, b.Recipe.Managed = line, false
	if runtime.GOOS == "windows" {
		b.Recipe.Argv = shell.Argv(line)
	} else {
		b.Recipe.Argv = append(shell.Argv(shell.ForRun(line)), "sh")
	}
	search, needs := b.Tools.ShellTools(b.Submission.Run)
	b.Recipe.Env, b.Recipe.ReadOnly = append(b.Recipe.Env, search), needs
}

// ShellTools returns a PATH that has the languages' tools and those of a line, and what they need to be shown.
func (t *Toolbox) ShellTools(line string) (search string, needs []string) {
	names := shell.Parse(line).Commands()
	for _, l := range t.Languages {
		names = append(names, l.toolNames()...)
	}
	var dirs []string
	for _, name := range names {
		if found, err := t.Find(name); err == nil {
			needs = append(needs, found.Needs...)
			dir := filepath.Dir(found.Path)
			isSystems := dir == "/usr/bin" || dir == "/bin"
			if !isSystems && !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return SearchPath(append([]string{StandInCommands}, dirs...)...), needs
}

// sh: 1: make: not found
var notFound = lazy.Regexp(`([\w+.-]+): (?:(?:[cC]ommand )?not found|No such file or directory)`)

// MissingCommand returns an error if a line failed for want of a program that the
// line itself names, or of a compiler for l, the submission's language, which may
// be nil. Any other program that a student's Makefile calls is their mistake.
func (t *Toolbox) MissingCommand(line string, l *Language, said string) error {
	if line == "" {
		return nil
	}
	needed := shell.Parse(line).Commands()
	for _, other := range t.Languages {
		for _, tool := range other.Tools {
			if l != nil && l.LinksWith(other.Language) {
				needed = append(append(needed, tool.Name), tool.Aliases...)
			}
		}
	}
	for _, m := range notFound().FindAllStringSubmatch(said, -1) {
		if slices.Contains(needed, m[1]) {
			if _, err := t.Find(m[1]); err != nil {
				return err
			}
		}
	}
	return nil
}
