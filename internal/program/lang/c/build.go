package c

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// compilation is the state of one program's build.
type compilation struct {
	*build.Builder
	dialect
	prog *source.Program
	// spare units are offered to the linker, since functions can be found in ways that reading the source misses.
	spare []*source.Unit
	// headers are included before each C++ file, and emptied are the absent ones that were stood in for.
	headers, emptied []string
	// checks are the options of a checked build.
	checks []string
	compilerSetup
	linker string
	// options are given for every file, and entryOptions for the entry point too.
	options, entryOptions []string
}

func newCompilation(b *build.Builder, prog *source.Program) *compilation {
	c := &compilation{Builder: b, prog: prog, dialect: dialect{cpp: usualCPP}}
	c.spare = slices.DeleteFunc(slices.Clone(b.Project.Units), func(u *source.Unit) bool {
		return !u.Language.LinksWith(prog.Entry.Language) || slices.Contains(prog.Units, u) || prog.IsOtherProgram(u)
	})
	return c
}

func buildProgram(ctx context.Context, b *build.Builder, prog *source.Program) error {
	c := newCompilation(b, prog)
	return c.finish(build.CompileWithFixes(b, c, fixes, func() error { return c.linkWithSpares(ctx) }))
}

// finish makes the recipe, given how the last compilation ended.
func (c *compilation) finish(err error) error {
	said, rejected := build.CompilerSaid(err)
	switch {
	case rejected && slices.ContainsFunc(c.emptied, windowHeader().MatchString):
		c.Recipe.Windowed = true
		return nil
	case rejected:
		return &build.CompileError{Message: unknownOption().ReplaceAllString(said, "")}
	case err != nil:
		return err
	}
	return c.LaunchNative()
}

// unknownOption is an older GCC's remark on an option of lifecheck's, which means nothing to a student.
var unknownOption = lazy.Regexp(`(?:\nAt top level:)?\ncc1\w*: note: unrecognized command-line option .*`)

var windowHeader = lazy.Regexp(`(?i)^(?:graphics\.h|winbgim\.h|SDL\d?[/.]|SFML/|GLU?T?/|GLFW/|` +
	`raylib\.h|allegro)`)

var undefined = lazy.Regexp(`undefined reference|Undefined symbols|undefined symbol`)

// linkWithSpares builds the program. If the linker misses something, the spare units join it.
func (c *compilation) linkWithSpares(ctx context.Context) error {
	err := c.link(ctx)
	said, _ := build.CompilerSaid(err)
	hasSpareSource := slices.ContainsFunc(c.spare, func(u *source.Unit) bool { return !u.IsHeader() })
	if !hasSpareSource || !undefined().MatchString(said) {
		return err
	}
	c.Adapt(c.spare)
	c.prog.Units, c.spare = append(c.prog.Units, c.spare...), nil
	return c.link(ctx)
}

const (
	consoleObject = source.OwnFolder + "/console.o"
	archive       = source.OwnFolder + "/parts.a"
	// maxObjects is how many files besides the one with main are compiled.
	maxObjects = 50
	// maxStem keeps the name of an object file within every file system's limit.
	maxStem = 40
)

// link compiles the entry point, and links it with what it needs of the rest.
// Those go into an archive, so that the linker leaves out an unused or second definition.
func (c *compilation) link(ctx context.Context) error {
	prog := c.prog
	c.linker = "gcc"
	if c.c23 {
		c.Supply("include/"+path.Base(c23Header), standIns, "c23.h")
	}
	compiler, _ := c.compilerFor(prog.Entry)
	var err error
	if c.compilerSetup, err = setUp(ctx, c.Tools, compiler); err != nil {
		return err
	}
	if err := c.setUpCheck(ctx, compiler); err != nil {
		return err
	}
	own := fileset.Set{{Path: consoleObject, Data: c.console}, {Path: archive, Data: []byte("!<arch>\n")}}
	if err := c.Write(prog.Units, slices.Concat(source.FilesOf(c.Project.Units), c.Project.Data, own)...); err != nil {
		return err
	}
	var objects, failures []string
	var failed []*source.Unit
	for _, u := range separateSources(prog) {
		stem := strings.ToValidUTF8(u.Stem()[:min(len(u.Stem()), maxStem)], "")
		object := fmt.Sprintf("%s/%d-%s.o", source.OwnFolder, len(objects), stem)
		err := c.compile(ctx, u, append([]string{"-c", "-o", object}, c.options...)...)
		if said, ok := build.CompilerSaid(err); ok {
			failures, failed = append(failures, said), append(failed, u)
		} else if err != nil {
			return err
		} else {
			objects = append(objects, object)
		}
	}
	libraries := []string{"-x", "none", consoleObject}
	if len(objects) > 0 {
		if _, err := c.Run(ctx, "ar", append([]string{"rcs", archive}, objects...)...); err != nil {
			return err
		}
		libraries = append(libraries, archive)
	}
	for _, f := range c.Submission.Support {
		if extension := path.Ext(f.Path); extension == ".o" || extension == ".a" {
			libraries = append(libraries, build.Argument(f.Path))
		}
	}
	libraries = append(libraries, "-lm")
	if usesCurses(prog.Units) {
		libraries = append(libraries, "-lncurses")
	}
	if compiler != c.linker {
		libraries = append(libraries, "-lstdc++")
	}
	// A compiler outside /usr has its own, newer libstdc++, which the program must find when it runs.
	installed, err := c.Tools.Find(compiler)
	if err != nil {
		return err
	}
	c.Recipe.ReadOnly = installed.Needs
	for _, dir := range installed.Needs {
		if name := path.Base(dir); name == "lib" || name == "lib64" {
			libraries = append(libraries, "-Wl,-rpath,"+dir)
		}
	}
	output := []string{"-o", build.NativeProgram}
	err = c.compile(ctx, prog.Entry, slices.Concat(c.options, c.entryOptions, libraries, output)...)
	if said, ok := build.CompilerSaid(err); ok && len(failures) > 0 {
		return &build.CompileError{Message: strings.Join(append(failures, said), "\n")}
	}
	for _, u := range failed {
		if err == nil {
			c.Note("left out %s, which does not compile and is not needed", u.Origin)
		}
	}
	return err
}

// separateSources lists the units that are compiled by themselves: not those that another includes.
func separateSources(prog *source.Program) []*source.Unit {
	sources := slices.DeleteFunc(slices.Clone(prog.Units), func(u *source.Unit) bool {
		includesIt := func(other *source.Unit) bool { return other != u && slices.Contains(other.Uses, u.Defines[0]) }
		isIncluded := u.IsHeader() || slices.ContainsFunc(prog.Units, includesIt)
		return u == prog.Entry || isIncluded || prog.IsOtherProgram(u)
	})
	return sources[:min(len(sources), maxObjects)]
}
