package program

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

func buildJava(ctx context.Context, b *builder, prog *program) error {
	entry, units := prog.entry, prog.units
	if isCompact(entry) {
		wrapCompact(entry)
	}
	supplyJava25(b, units)
	supplyConsole(b, units)
	main := []string{strings.TrimPrefix(entry.pkg+"."+entry.starts[0].class, ".")}
	readers := countReaders(units)
	// A program that asks whether input is waiting was written for a file, and must find all of it there.
	polls := readers == 1 && anyHas(units, "ready", "available") && !slices.ContainsFunc(units, func(u *unit) bool { return scannerOfKeyboard().MatchString(u.text) })
	if entry.starts[0].irregular || readers > 0 && !polls {
		b.add("java/Launch.java", "java/Launch.java")
		main = append([]string{javaLauncher}, main...)
		if readers > 1 {
			b.note("passed standard input a line at a time, since the program opens it more than once")
		}
	}
	for _, u := range b.project.units {
		if u.language == entry.language && !u.support && len(u.starts) == 0 && !slices.Contains(units, u) {
			b.note("left out %s, which the program does not use", u.origin)
		}
	}

	libraries := javaLibraries(b.project.data)
	err := compileJava(ctx, b, units, libraries)
	if said, ok := complaint(err); ok && dropAbsentImports(units, said) {
		// If the imports were needed after all, the first message is the clearer one.
		if again := compileJava(ctx, b, units, libraries); again == nil {
			err = nil
		} else if _, ok := complaint(again); !ok {
			err = again
		} else if strings.Contains(said, "error: package javafx.") {
			b.recipe.Windowed, err = true, nil
		}
		if err == nil && !b.recipe.Windowed {
			b.note("ignored imports that the program does not use, of libraries that are not here")
		}
	}
	if err != nil || b.recipe.Windowed {
		return err
	}
	if entry.starts[0].irregular {
		b.note("called main in %s, although it is not declared public static void main(String[] args)", entry.origin)
	}
	classes, err := b.made(func(name string) bool { return strings.HasPrefix(name, javaClasses+"/") })
	if err != nil {
		return err
	}
	classPath := pathList(slices.Concat([]string{javaClasses}, libraries, []string{"."}))
	b.recipe.Env = append(b.recipe.Env, "CLASSPATH="+classPath)
	return b.launch("java", classes, slices.Concat(javaOptions, []string{"-Duser.home=.", javaTemp + tempMark}, main)...)
}

var scannerOfKeyboard = lazy.Regexp(`Scanner\s*\(\s*System\.in\b`)

func countReaders(units []*unit) (n int) {
	for _, u := range units {
		for i := range u.tokens {
			n += one(u.tokens.are(i, "System", ".", "in"))
		}
	}
	return n
}

// javaLibraries lists the jars, and the folders from which compiled classes may be found.
func javaLibraries(files fileset.Set) (classPath []string) {
	// The course's files come last in a project, and first here.
	for _, f := range slices.Backward(files) {
		switch extension := strings.ToLower(path.Ext(f.Path)); {
		case strings.ContainsAny(f.Path, ":;*"):
		case extension == ".jar" && strings.HasPrefix(string(f.Data[:min(len(f.Data), 2)]), "PK"):
			classPath = append(classPath, f.Path)
		case extension == ".class":
			if root, ok := strings.CutSuffix("./"+f.Path, "/"+className(f.Data)+".class"); ok && !slices.Contains(classPath, root) {
				classPath = append(classPath, root)
			}
		}
	}
	return classPath
}

func compileJava(ctx context.Context, b *builder, units []*unit, libraries []string) error {
	if err := b.write(units, append(slices.Clone(b.project.data), fileset.File{Path: javaClasses + "/.keep"})...); err != nil {
		return err
	}
	var sources []string
	for _, f := range slices.Concat(filesOf(units), b.added) {
		if path.Ext(f.Path) == ".java" {
			sources = append(sources, argument(f.Path))
		}
	}
	return b.runJavac(ctx, javacOptions(libraries), sources)
}

func javacOptions(libraries []string) []string {
	options := []string{"-J-XX:TieredStopAtLevel=1", "-J-Xmx1g", "-J-Xms64m", "-J-Xss16m"}
	for _, option := range javaOptions {
		options = append(options, "-J"+option)
	}
	// Joining strings the old way makes every run start sooner.
	return append(options, "-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "50", "-XDstringConcat=inline",
		"-d", javaClasses, "-sourcepath", javaClasses, "-cp", pathList(append([]string{javaClasses}, libraries...)))
}

var absentImport = lazy.Regexp(`(?m)^(?:\./)?(.+\.java):(\d+): error: (?:package (\S+) (?:does not exist|is not visible)|cannot find symbol)`)

// dropAbsentImports removes the imports that javac could not find, and reports whether there were any.
func dropAbsentImports(units []*unit, said string) (dropped bool) {
	for _, m := range absentImport().FindAllStringSubmatch(said, -1) {
		at := slices.IndexFunc(units, func(u *unit) bool { return u.path == m[1] })
		if at < 0 {
			continue
		}
		u := units[at]
		want, _ := strconv.Atoi(m[2])
		line, counted := 1, 0
		for i, t := range u.tokens {
			if u.tokens.at(i) != "import" {
				continue
			}
			line, counted = line+strings.Count(u.text[counted:t.start], "\n"), t.start
			name, end := dotted(u.tokens, i+1)
			// Several imports may share the line.
			absent := m[3] != "" && strings.Contains(name, m[3]+".") || m[3] == "" && strings.Contains(said, " "+u.tokens.at(end-1)+"\n")
			if line == want && u.tokens.at(end) == ";" && absent {
				u.replace(i, end, "")
				dropped = true
			}
		}
	}
	return dropped
}
