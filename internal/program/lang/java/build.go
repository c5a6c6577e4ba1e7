package java

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const (
	classFolder = source.OwnFolder + "/classes"
	// launcher is the class in standins/Launch.java.
	launcher = "lifecheck.Launch"
)

// compilation is the state of one program's build.
type compilation struct {
	units []*source.Unit
	// wantsJavaFX says that javac missed that window library.
	wantsJavaFX bool
}

func buildProgram(ctx context.Context, b *build.Builder, prog *source.Program) error {
	entry, units := prog.Entry, prog.Units
	if isCompact(entry) {
		wrapCompact(entry)
	}
	supplyJava25(b, units)
	supplyConsole(b, units)
	main := mainClass(b, prog)
	for _, u := range b.Project.Units {
		isOwnClass := u.Language == entry.Language && !u.Support && len(u.Mains) == 0
		if isOwnClass && !slices.Contains(units, u) {
			b.Note("left out %s, which the program does not use", u.Origin)
		}
	}

	classPath := append([]string{classFolder}, libraries(b.Project.Data)...)
	c := &compilation{units: units}
	err := build.CompileWithFixes(b, c, fixes, func() error { return compile(ctx, b, units, classPath) })
	if _, rejected := build.CompilerSaid(err); rejected && c.wantsJavaFX {
		b.Recipe.Windowed = true
		return nil
	}
	if err != nil {
		return err
	}
	if entry.Mains[0].Irregular {
		b.Note("called main in %s, although it is not declared public static void main(String[] args)", entry.Origin)
	}
	classes, err := madeClasses(b)
	if err != nil {
		return err
	}
	return launch(b, classes, classPath, main)
}

func madeClasses(b *build.Builder) (fileset.Set, error) {
	return b.Made(func(name string) bool { return strings.HasPrefix(name, classFolder+"/") })
}

// launch makes the recipe start main, which is a class and its arguments.
func launch(b *build.Builder, classes fileset.Set, classPath, main []string) error {
	b.Recipe.Env = append(b.Recipe.Env, "CLASSPATH="+build.PathList(append(classPath, ".")))
	folders := []string{"-Duser.home=.", tempOption + build.TempMark}
	return b.Launch("java", classes, slices.Concat(jvmOptions, lateJIT, folders, main)...)
}

// mainClass returns the class to start, behind the launcher if the program needs that.
func mainClass(b *build.Builder, prog *source.Program) []string {
	main := prog.Entry.Mains[0]
	class := strings.TrimPrefix(prog.Entry.Package+"."+main.Class, ".")
	readers := countReaders(prog.Units)
	scans := func(u *source.Unit) bool { return scannerOfKeyboard().MatchString(u.Text) }
	// A program that asks whether input is waiting was written for a file, and must find all of it there.
	polls := readers == 1 && source.AnyHas(prog.Units, "ready", "available") && !slices.ContainsFunc(prog.Units, scans)
	if !main.Irregular && (readers == 0 || polls) {
		return []string{class}
	}
	b.Supply("java/Launch.java", standIns, "Launch.java")
	if readers > 1 {
		b.Note("passed standard input a line at a time, since the program opens it more than once")
	}
	return []string{launcher, class}
}

var scannerOfKeyboard = lazy.Regexp(`Scanner\s*\(\s*System\.in\b`)

func countReaders(units []*source.Unit) (n int) {
	for _, u := range units {
		for i := range u.Tokens {
			n += source.OneIf(u.Tokens.Are(i, "System", ".", "in"))
		}
	}
	return n
}

// keepFolder makes the folder for the classes, which an old javac does not.
var keepFolder = fileset.File{Path: classFolder + "/.keep"}

func compile(ctx context.Context, b *build.Builder, units []*source.Unit, classPath []string) error {
	if err := b.Write(units, append(slices.Clone(b.Project.Data), keepFolder)...); err != nil {
		return err
	}
	var sources []string
	for _, f := range slices.Concat(source.FilesOf(units), b.Added) {
		if path.Ext(f.Path) == ".java" {
			sources = append(sources, build.Argument(f.Path))
		}
	}
	return runJavac(ctx, b, classPath, sources)
}
