package program

import "strings"

// This file lets any javac take what Java 25 brought for beginners.

// baseImports stands for "import module java.base", as far as every Java since 8 has its packages.
var baseImports = "import java." + strings.Join(strings.Fields(`io lang.reflect math net nio nio.channels nio.charset
	nio.file nio.file.attribute security text time time.format time.temporal util util.concurrent util.concurrent.atomic
	util.concurrent.locks util.function util.regex util.stream`), ".*; import java.") + ".*;"

// isCompact reports whether a file has its methods outside any class.
func isCompact(u *unit) bool {
	if len(u.starts) == 0 || u.starts[0].class != "" {
		return false
	}
	for i := range u.tokens {
		if u.tokens.are(i, "void", "main") {
			return !hasModifier(u.tokens, i, "public") || len(u.defines) == 0
		}
	}
	return false
}

// wrapCompact puts a class around such a file.
func wrapCompact(u *unit) {
	at := 0
	for i := 0; u.tokens.at(i) == "import"; {
		_, end := dotted(u.tokens, i+1)
		if u.tokens.at(end) != ";" {
			break
		}
		at, i = u.tokens[end].end(), end+1
	}
	u.starts[0].class = "CompactMain"
	u.insert(at, baseImports+" class CompactMain { ")
	u.insert(len(u.text), "\n}\n")
	u.note("put a class around the methods of %s", u.origin)
}

// supplyJava25 stands in for the class IO and for "import module java.base".
func supplyJava25(b *builder, units []*unit) {
	for _, u := range units {
		ts := u.tokens
		// The student's own IO, or one that is imported from a library, is left alone.
		otherIO := len(b.project.providers["IO"]) > 0 || hasClassFile(b.project, "IO")
		for i := range ts {
			otherIO = otherIO || typeAt(ts, i) == "IO" || ts.are(i, ".", "IO", ";") && ts.at(i-1) != "lang"
		}
		for i := range ts {
			switch {
			case ts.are(i, "import", "module", "java", ".", "base", ";"):
				u.replace(i, i+5, baseImports)
			case ts.are(i, "java", ".", "lang", ".", "IO"):
				u.replace(i, i+4, "lifecheck.IO")
				b.add("java/IO.java", "java/IO.java")
			case !otherIO && ts.at(i-1) != "." && callsIO(ts, i):
				u.replace(i, i, "lifecheck.IO")
				b.add("java/IO.java", "java/IO.java")
			}
		}
	}
}

// callsIO matches IO.println and IO::println.
func callsIO(ts tokens, i int) bool {
	method := ts.at(i + 2)
	if ts.are(i+1, ":", ":") {
		method = ts.at(i + 3)
	}
	return ts.at(i) == "IO" && (method == "print" || method == "println" || method == "readln")
}

// hasClassFile reports whether a class of this name, with no package, is here as a class file or in a jar.
func hasClassFile(p *project, name string) bool {
	for _, f := range p.data {
		// A zip has each name as plain text after two bytes of length.
		inJar := strings.HasSuffix(f.Path, ".jar") && strings.Contains(string(f.Data), "\x00"+name+".class")
		if inJar || strings.HasSuffix("/"+f.Path, "/"+name+".class") {
			return true
		}
	}
	return false
}
