package java

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// This file lets any javac take what Java 25 brought for beginners.

// baseImports stands for "import module java.base", as far as every Java since 8 has its packages.
var baseImports = "import java." + strings.Join(strings.Fields(`io lang.reflect math net nio nio.channels nio.charset
	nio.file nio.file.attribute security text time time.format time.temporal util util.concurrent util.concurrent.atomic
	util.concurrent.locks util.function util.regex util.stream`), ".*; import java.") + ".*;"

// isCompact reports whether a file has its methods outside any class.
func isCompact(u *source.Unit) bool {
	if len(u.Mains) == 0 || u.Mains[0].Class != "" {
		return false
	}
	for i := range u.Tokens {
		if u.Tokens.Are(i, "void", "main") {
			return !hasModifier(u.Tokens, i, "public") || len(u.Defines) == 0
		}
	}
	return false
}

// wrapCompact puts a class around such a file.
func wrapCompact(u *source.Unit) {
	at := 0
	for i := 0; u.Tokens.At(i) == "import"; {
		_, end := dotted(u.Tokens, i+1)
		if u.Tokens.At(end) != ";" {
			break
		}
		at, i = u.Tokens[end].End(), end+1
	}
	u.Mains[0].Class = "CompactMain"
	u.Insert(at, baseImports+" class CompactMain { ")
	u.Insert(len(u.Text), "\n}\n")
	u.Note("put a class around the methods of %s", u.Origin)
}

// supplyJava25 stands in for the class IO and for "import module java.base".
func supplyJava25(b *build.Builder, units []*source.Unit) {
	for _, u := range units {
		ts := u.Tokens
		// The student's own IO, or one that is imported from a library, is left alone.
		otherIO := len(b.Project.Providers["IO"]) > 0 || hasClassFile(b.Project, "IO")
		for i := range ts {
			importsIO := ts.Are(i, ".", "IO", ";") && ts.At(i-1) != "lang"
			otherIO = otherIO || typeAt(ts, i) == "IO" || importsIO
		}
		for i := range ts {
			switch {
			case ts.Are(i, "import", "module", "java", ".", "base", ";"):
				u.Replace(i, i+5, baseImports)
			case ts.Are(i, "java", ".", "lang", ".", "IO"):
				u.Replace(i, i+4, "lifecheck.IO")
				b.Supply("java/IO.java", standIns, "IO.java")
			case !otherIO && ts.At(i-1) != "." && callsIO(ts, i):
				u.Replace(i, i, "lifecheck.IO")
				b.Supply("java/IO.java", standIns, "IO.java")
			}
		}
	}
}

// callsIO matches IO.println and IO::println.
func callsIO(ts source.Tokens, i int) bool {
	method := ts.At(i + 2)
	if ts.Are(i+1, ":", ":") {
		method = ts.At(i + 3)
	}
	return ts.At(i) == "IO" && slices.Contains([]string{"print", "println", "readln"}, method)
}

// hasClassFile reports whether a class of this name, with no package, is here as a class file or in a jar.
func hasClassFile(p *source.Project, name string) bool {
	for _, f := range p.Data {
		// A zip has each name as plain text after two bytes of length.
		inJar := strings.HasSuffix(f.Path, ".jar") && strings.Contains(string(f.Data), "\x00"+name+".class")
		if inJar || strings.HasSuffix("/"+f.Path, "/"+name+".class") {
			return true
		}
	}
	return false
}
