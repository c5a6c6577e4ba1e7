package java

import (
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// maxClassName keeps a class's file within every file system's limit on names.
const maxClassName = 200

// renameFiles gives each file the name of its public class, as javac demands.
func renameFiles(_ *build.Builder, units []*source.Unit) {
	for _, u := range units {
		name, ok := publicType(u)
		isMisnamed := ok && name != u.Stem()
		if isMisnamed && len(name) < maxClassName && !isCompact(u) {
			to := path.Join(u.Dir(), name+".java")
			if !slices.ContainsFunc(units, func(other *source.Unit) bool { return other.Path == to }) {
				u.Path = to
			}
		}
	}
}

// joinPackage moves the course's files that have no package into the one that all the student's share.
func joinPackage(p *source.Project) {
	pkg, seen := "", false
	for _, u := range p.Units {
		if u.Language.Name != javaName || u.Support {
			continue
		}
		if seen && u.Package != pkg {
			return
		}
		pkg, seen = u.Package, true
	}
	for _, u := range p.Units {
		isCourses := u.Language.Name == javaName && u.Support
		if isCourses && u.Package == "" && pkg != "" {
			u.Package = pkg
			u.Insert(0, "package "+pkg+"; ")
		}
	}
}

// supplyConsole stands in for System.console, which is null without a terminal.
func supplyConsole(b *build.Builder, units []*source.Unit) {
	usesConsole := func(u *source.Unit) bool { return strings.Contains(u.Text, "System.console()") }
	if !slices.ContainsFunc(units, usesConsole) || len(b.Project.Providers["Console"]) > 0 {
		return
	}
	b.Supply("java/Keyboard.java", standIns, "Keyboard.java")
	b.Note("supplied a stand-in for System.console")
	for _, u := range units {
		for i, ts := 0, u.Tokens; i < len(ts); i++ {
			switch {
			case ts.Are(i, "System", ".", "console", "(", ")"):
				u.Replace(i, i+4, "new lifecheck.Keyboard()")
			case ts.Are(i, "java", ".", "io", ".", "Console"):
				u.Replace(i, i+4, "lifecheck.Keyboard")
			case ts.At(i) == "Console" && ts.At(i-1) != "." && ts.Is(i+1, source.Word):
				u.Replace(i, i, "lifecheck.Keyboard")
			}
		}
	}
}
