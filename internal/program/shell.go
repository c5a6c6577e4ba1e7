package program

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// buildByShell follows a scenario that has a build line, a run line or both.
func (t *Tools) buildByShell(ctx context.Context, s Source) (Build, error) {
	p := newProject(s)
	if len(s.Files) == 0 {
		_, message := p.whyNothingRuns(s)
		return Build{Failure: NoEntryPoint, Message: message}, nil
	}
	var entry *unit
	if programs := p.programs(s); len(programs) > 0 {
		entry = programs[0].entry
	}
	var made Build
	if s.Build == "" && entry != nil {
		// A line such as "java Life" needs the program compiled first.
		var err error
		if made, err = t.buildByLanguage(ctx, s); err != nil {
			return Build{}, err
		}
		native := entry.language.heap == nil && !entry.language.script
		needed := isNamedIn(s.Run, entry) || native && len(parseLine(s.Run).ownPrograms()) > 0
		if made.Recipe.Windowed || made.Failure != "" && needed {
			return made, nil
		}
	}
	language := ""
	if entry != nil {
		language = entry.language.name
	}
	built, err := t.attempt(s, p, language, func(b *builder) error {
		if len(made.Recipe.Argv) > 0 {
			b.recipe, b.notes, b.obstacles = made.Recipe, made.Notes, made.Obstacles
			b.recipe.Files = merge(filesOf(p.units), b.recipe.Files)
			b.nameNativeProgram()
		} else if err := b.followBuildLine(ctx, languageNamed(language)); err != nil {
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
	s.Build, s.Files = "", merge(built.Recipe.Files, s.Files)
	return t.buildByLanguage(ctx, s)
}

// doubtRunLine records a program or a source file that the run line names, and that is not there.
// Another name for it is no mistake in the student's code.
func (b *builder) doubtRunLine() {
	line := parseLine(b.source.Run)
	wanted := slices.DeleteFunc(slices.Concat(line.calls...), func(w string) bool {
		return !IsSource(w) || strings.ContainsAny(w, "*?[")
	})
	for _, name := range append(wanted, line.ownPrograms()...) {
		here := func(f fileset.File) bool { return path.Base(f.Path) == path.Base(name) }
		if !slices.ContainsFunc(b.recipe.Files, here) {
			b.obstacles.add(execution.NoMain, "the course's run line needs %s", name)
		}
	}
}

// nameNativeProgram offers a compiled program under the name that a run line such as "./life 5" has for it.
func (b *builder) nameNativeProgram() {
	at := slices.Index(paths(b.recipe.Files), nativeProgram)
	if at < 0 {
		return
	}
	f := b.recipe.Files[at]
	for _, name := range parseLine(b.source.Run).ownPrograms() {
		f.Path = path.Clean(name)
		isScript := slices.ContainsFunc(b.recipe.Files, func(old fileset.File) bool {
			return old.Path == f.Path && !isNative(old)
		})
		isCourses := slices.Contains(paths(b.source.Support), f.Path)
		if filepath.IsLocal(name) && !isScript && !isCourses {
			b.recipe.Files = merge(b.recipe.Files, fileset.Set{f})
		}
	}
}

func isNative(f fileset.File) bool {
	return slices.ContainsFunc([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "MZ\x90"}, func(magic string) bool { return bytes.HasPrefix(f.Data, []byte(magic)) })
}

// followBuildLine adapts every source file, runs the build line if there is one, and keeps the folder.
func (b *builder) followBuildLine(ctx context.Context, main *language) error {
	units := b.project.units
	for _, l := range languages {
		if group := slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return !u.language.akin(l) }); len(group) > 0 && l.name != cppName {
			b.adapt(group)
		}
	}
	b.noteUnits(units)
	var files fileset.Set
	for _, f := range merge(b.project.data, filesOf(units)) {
		// make would take a program from the student's computer for up to date.
		if b.source.Build != "" && isNative(f) && !slices.Contains(paths(b.source.Support), f.Path) {
			b.note("left out %s, which was built on another computer", f.Path)
			continue
		}
		if script := bytes.HasPrefix(f.Data, []byte("#!")); script || path.Ext(f.Path) == ".sh" || strings.EqualFold(path.Base(f.Path), "makefile") {
			// A zip from Windows keeps no modes, and its line ends break a script.
			f.Executable, f.Data = f.Executable || script, bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n"))
		}
		files = append(files, f)
	}
	if b.recipe.Files = files; b.source.Build == "" {
		return nil
	}
	if err := b.write(nil, files...); err != nil {
		return err
	}
	search, needs := b.tools.shellTools(b.source.Build)
	env := inBox(b.box, []string{search, "CPATH=" + boxMark + "/" + standInHeaders})
	if _, err := b.command(ctx, sandbox.Command{Argv: shell(b.source.Build), Env: env, ReadOnly: needs}); err != nil {
		if said, ok := complaint(err); ok {
			if missing := b.tools.missingCommand(b.source.Build, main, said); missing != nil {
				return missing
			}
		}
		return err
	}
	var err error
	if b.recipe.Files, err = b.made(func(name string) bool { return !strings.HasPrefix(name, ".cache/") }); err != nil {
		return err
	}
	if main != nil && main.syntax.preprocessor {
		b.recipe.Env = append(b.recipe.Env, lineBuffering()...)
	}
	for _, f := range b.recipe.Files {
		if b.source.Run == "" && b.recipe.Argv == nil && f.Executable && isNative(f) && path.Ext(f.Path) != ".so" &&
			!strings.Contains(f.Path, "CMakeFiles/") && !slices.Contains(paths(files), f.Path) {
			if b.recipe.Argv = []string{"./" + f.Path}; runtime.GOOS != "windows" {
				// Through a shell, a file that cannot be started is the program's failure, not the sandbox's.
				b.recipe.Argv = append(shell(`exec "$0" "$@"`), b.recipe.Argv...)
			}
			b.recipe.ReadOnly = needs
			b.note("ran %s, which the build made", f.Path)
		}
	}
	return nil
}

func shell(line string) []string {
	if runtime.GOOS == "windows" {
		return []string{"cmd", "/C", line}
	}
	return []string{"/bin/sh", "-c", line}
}

// launchShell makes the recipe run the scenario's line, with each case's arguments after it.
func (b *builder) launchShell() {
	line := strings.TrimSpace(b.source.Run)
	b.recipe.Shell, b.recipe.Managed = line, false
	if runtime.GOOS == "windows" {
		b.recipe.Argv = shell(line)
	} else {
		b.recipe.Argv = append(shell(forRun(line)), "sh")
	}
	search, needs := b.tools.shellTools(b.source.Run)
	b.recipe.Env, b.recipe.ReadOnly = append(b.recipe.Env, search), needs
}

// shellTools returns a PATH that has the languages' tools and those of a line, and what they need to be shown.
func (t *Tools) shellTools(line string) (search string, needs []string) {
	names := parseLine(line).commands()
	for _, l := range languages {
		names = append(names, l.tools...)
	}
	var dirs []string
	for _, name := range names {
		if found, err := t.find(name); err == nil {
			needs = append(needs, found.needs...)
			if dir := filepath.Dir(found.path); dir != "/usr/bin" && dir != "/bin" && !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return searchPath(append([]string{standInCommands}, dirs...)...), needs
}

var notFound = lazy.Regexp(`([\w+.-]+): (?:(?:[cC]ommand )?not found|No such file or directory)`)

// missingCommand returns an error if a line failed for want of a program that the
// line itself names, or of a compiler for l, the submission's language, which may
// be nil. Any other program that a student's Makefile calls is their mistake.
func (t *Tools) missingCommand(line string, l *language, said string) error {
	if line == "" {
		return nil
	}
	needed := parseLine(line).commands()
	for _, other := range languages {
		for _, name := range other.tools {
			if l.akin(other) {
				needed = append(append(needed, name), aliases[name]...)
			}
		}
	}
	for _, m := range notFound().FindAllStringSubmatch(said, -1) {
		if slices.Contains(needed, m[1]) {
			if _, err := t.find(m[1]); err != nil {
				return err
			}
		}
	}
	return nil
}
