package program

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// dialect is one way of compiling a program.
type dialect struct {
	// cpp is the standard for C++ files; allCPP compiles C files by it too.
	cpp    string
	allCPP bool
	// c23 compiles C files as C23, not C17.
	c23 bool
	// when matches the first attempt's message if this one is worth a try.
	when   func() *regexp.Regexp
	remark string
}

// dialects are tried in order. Which standard a student's compiler assumed is not written in the source.
var dialects = []dialect{
	{cpp: "gnu++17"},
	{cpp: "gnu++2b", when: lazy.Regexp(`[cC]\+\+2|not a member of|no member named|not been declared|does not name a type`), remark: "compiled it as C++23"},
	{cpp: "gnu++11", when: oldDialect, remark: "compiled it as C++11"},
	{cpp: "gnu++98", when: oldDialect, remark: "compiled it as C++98"},
	{cpp: "gnu++17", c23: true, when: failureInC, remark: "compiled it as C23"},
	{cpp: "gnu++17", allCPP: true, when: failureInC, remark: "compiled the C files as C++"},
}

var (
	failureInC = lazy.Regexp(`\.[ch]:\d+:\d+: (?:fatal )?error|undefined reference|Undefined symbols`)
	// error: unknown type name ‘bool’
	c23Keyword = lazy.Regexp(`error: .*[‘'](?:bool|true|false|nullptr|constexpr)['’]`)
)

var oldDialect = lazy.Regexp(`ambiguous|redeclared as different|dynamic exception|.gets. was not|forbidden in|does not allow|narrowing|no match for .operator[=!]=|cannot convert .std::.*stream|before .(?:final|nullptr|constexpr)`)

// cAttempts tries one program in one way after another.
type cAttempts struct {
	*builder
	prog *program
	// spare units are offered to the linker, since functions can be found in ways that reading the source misses.
	spare []*unit
	// headers are included before each C++ file, and emptied are the absent ones that were stood in for.
	headers, emptied []string
}

func buildC(ctx context.Context, b *builder, prog *program) error {
	a := &cAttempts{builder: b, prog: prog}
	a.spare = slices.DeleteFunc(slices.Clone(b.project.units), func(u *unit) bool {
		return !u.language.akin(prog.entry.language) || slices.Contains(prog.units, u) || prog.isOtherProgram(u)
	})
	err := a.try(ctx, dialects[0])
	// shown is the message for the student, and said the latest one.
	shown, _ := complaint(err)
	// One missing header hides the next, and no program has been seen to need more rounds.
	const maxRepairs = 6
	for range maxRepairs {
		if said, rejected := complaint(err); !rejected || !a.repair(said) {
			break
		}
		err = a.try(ctx, dialects[0])
	}
	said, rejected := complaint(err)
	if rejected && len(a.emptied) == 0 {
		shown = said
	}
	for _, d := range dialects[1:] {
		if !rejected || !a.suits(d, said) {
			continue
		}
		var again string
		err = a.try(ctx, d)
		again, rejected = complaint(err)
		if err == nil {
			b.note("%s", d.remark)
		} else if d.c23 && c23Keyword().MatchString(shown) {
			shown = again
		}
	}
	switch {
	case rejected && slices.ContainsFunc(a.emptied, windowHeader().MatchString):
		b.recipe.Windowed = true
		return nil
	case rejected:
		return &rejection{message: unknownOption().ReplaceAllString(shown, "")}
	case len(a.emptied) > 0:
		b.note("ignored %s, which is not installed and which the program does not use", strings.Join(a.emptied, ", "))
	}
	if len(a.headers) > 0 {
		b.note("included <%s>, which other systems bring with other headers", strings.Join(a.headers, ">, <"))
	}
	return err
}

func (a *cAttempts) try(ctx context.Context, d dialect) error {
	return (&cBuild{builder: a.builder, dialect: d, headers: a.headers}).make(ctx, a.prog, &a.spare)
}

// repair makes up for what the compiler found to differ from the student's system, and reports whether it did.
func (a *cAttempts) repair(said string) bool {
	if name := a.supplyEmptyHeader(said); name != "" && !slices.Contains(a.emptied, name) {
		a.emptied = append(a.emptied, name)
		return true
	}
	known := len(a.headers)
	for _, header := range missedHeaders(a.prog.units, said) {
		if !slices.Contains(a.headers, header) {
			a.headers = append(a.headers, header)
		}
	}
	return len(a.headers) > known || renameClashes(a.prog.units, said)
}

// suits reports whether a dialect is worth a try after the usual one's message.
func (a *cAttempts) suits(d dialect, said string) bool {
	wanted := cppName
	if d.allCPP || d.c23 {
		wanted = cName
	}
	if _, err := a.tools.find("g++"); err != nil && d.allCPP {
		return false
	}
	return d.when().MatchString(said) && slices.ContainsFunc(a.prog.units, func(u *unit) bool {
		return u.language.name == wanted && (wanted == cppName || !u.isHeader())
	})
}

// unknownOption is an older GCC's remark on an option of lifecheck's, which means nothing to a student.
var unknownOption = lazy.Regexp(`(?:\nAt top level:)?\ncc1\w*: note: unrecognized command-line option .*`)

var windowHeader = lazy.Regexp(`(?i)^(?:graphics\.h|winbgim\.h|SDL\d?[/.]|SFML/|GLU?T?/|GLFW/|raylib\.h|allegro)`)

// cBuild is one attempt at a program in C or C++.
type cBuild struct {
	*builder
	dialect
	cRuntime
	// headers are included before each C++ file.
	headers []string
	linker  string
}

// lenientC lets GCC 14 and later take what earlier releases took with a warning.
var lenientC = []string{
	"-fcommon", "-fgnu89-inline", "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
	"-Wno-incompatible-pointer-types", "-Wno-return-mismatch", "-Wno-declaration-missing-parameter-type",
}

const c23Header = standInHeaders + "/lifecheck-c23.h"

func (c *cBuild) compilerFor(u *unit) (name string, args []string) {
	// Without optimisation, undefined behaviour is what the student saw. The rest keeps
	// what older compilers took with a warning from being an error or a trap.
	args = []string{"-O0", "-w", "-pipe", "-pthread", "-fdiagnostics-color=never", "-fsigned-char", "-iquote", ".", "-idirafter", standInHeaders}
	if slices.ContainsFunc(c.added, func(f fileset.File) bool { return f.Path == extrasHeader }) {
		args = append(args, "-include", extrasHeader)
	}
	if u.language.name == cName && !c.allCPP {
		standard := []string{"-std=gnu17"}
		if c.c23 {
			standard = []string{"-std=gnu2x", "-include", c23Header}
		}
		return "gcc", slices.Concat(args, standard, lenientC, []string{"-x", "c"})
	}
	c.linker = "g++"
	for _, header := range c.headers {
		args = append(args, "-include", header)
	}
	return "g++", append(append(args, c.lenient...), "-std="+c.cpp, "-fpermissive", "-Wno-narrowing", "-x", "c++")
}

// make builds prog. If the linker misses something, spare units are added to prog.
func (c *cBuild) make(ctx context.Context, prog *program, spare *[]*unit) error {
	err := c.link(ctx, prog)
	if said, ok := complaint(err); ok && undefined().MatchString(said) && slices.ContainsFunc(*spare, func(u *unit) bool { return !u.isHeader() }) {
		c.adapt(*spare)
		prog.units, *spare = append(prog.units, *spare...), nil
		err = c.link(ctx, prog)
	}
	if err != nil {
		return err
	}
	return c.launchNative()
}

var undefined = lazy.Regexp(`undefined reference|Undefined symbols|undefined symbol`)

// link compiles the entry point, and links it with what it needs of the rest.
// Those go into an archive, so that the linker leaves out an unused or second definition.
func (c *cBuild) link(ctx context.Context, prog *program) error {
	c.linker = "gcc"
	if c.c23 {
		c.add("include/"+path.Base(c23Header), "c/c23.h")
	}
	compiler, _ := c.compilerFor(prog.entry)
	var err error
	if c.cRuntime, err = c.tools.cRuntime(ctx, compiler); err != nil {
		return err
	}
	const consolePath, archive = ownFolder + "/console.o", ownFolder + "/parts.a"
	if err := c.write(prog.units, slices.Concat(filesOf(c.project.units), c.project.data, fileset.Set{{Path: consolePath, Data: c.console}, {Path: archive, Data: []byte("!<arch>\n")}})...); err != nil {
		return err
	}
	var objects, failures []string
	var failed []*unit
	for _, u := range separateSources(prog) {
		object := fmt.Sprintf("%s/%d-%s.o", ownFolder, len(objects), strings.ToValidUTF8(u.stem()[:min(len(u.stem()), 40)], ""))
		err := c.compile(ctx, u, "-c", "-o", object)
		if said, ok := complaint(err); ok {
			failures, failed = append(failures, said), append(failed, u)
		} else if err != nil {
			return err
		} else {
			objects = append(objects, object)
		}
	}
	libraries := []string{"-x", "none", consolePath}
	if len(objects) > 0 {
		if _, err := c.run(ctx, "ar", append([]string{"rcs", archive}, objects...)...); err != nil {
			return err
		}
		libraries = append(libraries, archive)
	}
	for _, f := range c.source.Support {
		if extension := path.Ext(f.Path); extension == ".o" || extension == ".a" {
			libraries = append(libraries, argument(f.Path))
		}
	}
	if libraries = append(libraries, "-lm"); usesCurses(prog.units) {
		libraries = append(libraries, "-lncurses")
	}
	if compiler != c.linker {
		libraries = append(libraries, "-lstdc++")
	}
	// A compiler outside /usr has its own, newer libstdc++, which the program must find when it runs.
	installed, _ := c.tools.find(compiler)
	c.recipe.ReadOnly = installed.needs
	for _, dir := range installed.needs {
		if name := path.Base(dir); name == "lib" || name == "lib64" {
			libraries = append(libraries, "-Wl,-rpath,"+dir)
		}
	}
	err = c.compile(ctx, prog.entry, append(libraries, "-o", nativeProgram)...)
	if said, ok := complaint(err); ok && len(failures) > 0 {
		return &rejection{message: strings.Join(append(failures, said), "\n")}
	}
	for _, u := range failed {
		if err == nil {
			c.note("left out %s, which does not compile and is not needed", u.origin)
		}
	}
	return err
}

// separateSources lists the units that are compiled by themselves: not those that another includes.
func separateSources(prog *program) []*unit {
	sources := slices.DeleteFunc(slices.Clone(prog.units), func(u *unit) bool {
		return u == prog.entry || u.isHeader() || prog.isOtherProgram(u) ||
			slices.ContainsFunc(prog.units, func(other *unit) bool { return other != u && slices.Contains(other.uses, u.defines[0]) })
	})
	return sources[:min(len(sources), maxObjects)]
}

// isOtherProgram reports whether u has a main that does not give way to the course's driver.
func (prog *program) isOtherProgram(u *unit) bool {
	return len(u.starts) > 0 && (u.support || !prog.entry.support)
}

// cRuntime is what every program needs of one compiler.
type cRuntime struct {
	// console is standins/c/console.c, compiled.
	console []byte
	// lenient holds the option, if the compiler has one, that lets a C++ function
	// end without its return value. GCC 13 and Clang would make that a crash.
	lenient []string
}

// cRuntime works once for each compiler, in a box that no submission has touched.
func (t *Tools) cRuntime(ctx context.Context, compiler string) (cRuntime, error) {
	return t.cRuntimes.get(compiler, func() (r cRuntime, _ error) {
		built, err := t.attempt(Source{}, &project{}, cName, func(b *builder) error {
			source := b.add("console.c", "c/console.c")
			if err := b.write(nil, fileset.File{Path: "empty.c"}); err != nil {
				return err
			}
			for _, option := range []string{"-fno-unreachable-traps", "-fno-strict-return"} {
				_, err := b.run(ctx, compiler, option, "-E", "empty.c")
				if err == nil {
					r.lenient = []string{option}
					break
				} else if _, rejected := complaint(err); !rejected {
					return err
				}
			}
			if _, err := b.run(ctx, compiler, "-w", "-pipe", "-fPIC", "-x", "c", "-c", source, "-o", "console.o"); err != nil {
				return err
			}
			object, err := b.made(func(name string) bool { return name == "console.o" })
			if len(object) > 0 {
				r.console = object[0].Data
			}
			return err
		})
		if err == nil && r.console == nil {
			err = fmt.Errorf("%s does not work (on Debian and Ubuntu: apt install %s): %s", compiler, packageOf(compiler), built.Message)
		}
		return r, err
	})
}
