package program

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

const (
	javaName    = "Java"
	javaClasses = ownFolder + "/classes"
	// javaLauncher is the class in standins/java/Launch.java.
	javaLauncher = "lifecheck.Launch"
	// javaTemp is needed since the JVM takes no notice of TMPDIR.
	javaTemp = "-Djava.io.tmpdir="
)

func java() *language {
	return &language{
		name: javaName, extensions: []string{".java"}, tools: []string{"javac", "java"}, debian: "default-jdk-headless",
		recent: release{17, 0},
		syntax: syntax{tripleQuotes: true}, entryPoint: "a method public static void main(String[] args)",
		signs: lazy.Regexp(`\bstatic void main ?\(`),
		scan:  scanJava, adapt: adaptJava, build: buildJava, excuse: excuseJava, heap: javaHeap, overhead: 128 << 20,
		sample: `public class Sample { public static void main(String[] a) { System.out.println("ready"); } }`,
	}
}

func javaHeap(limit int64) []string { return []string{"-Xms8m", javaMaxHeap(limit)} }

// javaMaxHeap never asks for a heap too small for the JVM to start in.
func javaMaxHeap(limit int64) string { return fmt.Sprintf("-Xmx%dm", min(max(limit>>20, 16), 1<<20)) }

// javaOptions make the JVM start quickly, and behave alike on every machine.
var javaOptions = []string{
	"-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto", "-Djava.awt.headless=true", "-Duser.language=en", "-Duser.country=US",
	"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
}

// typeAt returns the name of the type that is declared at i, or "".
func typeAt(ts tokens, i int) string {
	keyword := ts.at(i)
	if (keyword == "class" || keyword == "interface" || keyword == "enum" || keyword == "record" && (ts.at(i+2) == "(" || ts.at(i+2) == "<")) &&
		ts.at(i-1) != "." && ts.is(i+1, word) {
		return ts.at(i + 1)
	}
	return ""
}

// hasModifier looks back from the token at i to the start of its declaration.
func hasModifier(ts tokens, i int, modifier string) bool {
	for back := i - 1; ts.is(back, word) && back > i-8; back-- {
		if ts.at(back) == modifier {
			return true
		}
	}
	return false
}

// dotted returns the name from i up to its semicolon, and the semicolon's index.
func dotted(ts tokens, i int) (name string, end int) {
	for end = i; end < i+maxBracketed && (ts.is(end, word) || ts.at(end) == "." || ts.at(end) == "*"); end++ {
		name += ts.at(end)
	}
	return name, end
}

func scanJava(u *unit) {
	ts := u.tokens
	// enclosing holds the name of the type that each open brace began, or "".
	var enclosing []string
	pending, nested := "", map[string]bool{}
	for i, t := range ts {
		switch {
		case ts.at(i) == "package" && t.depth == 0:
			u.pkg, _ = dotted(ts, i+1)
		case typeAt(ts, i) != "":
			if pending = typeAt(ts, i); t.depth == 0 {
				u.defines = append(u.defines, pending)
			} else {
				nested[pending] = true
			}
		case ts.at(i) == "{":
			enclosing, pending = append(enclosing[:min(t.depth, len(enclosing))], pending), ""
		case ts.are(i, "void", "main", "("):
			end := ts.closing(i + 2)
			regular := ts.at(i+3) != ")" && hasModifier(ts, i, "static") && hasModifier(ts, i, "public") && t.depth > 0
			if end < 0 || ts.at(i+3) != ")" && !slices.ContainsFunc(ts[i+3:end], func(t token) bool { return t.text == "String" }) {
				continue
			}
			// A brace too many or too few must end in the compiler's message, not in "no main".
			names := slices.DeleteFunc(slices.Clone(enclosing[:min(t.depth, len(enclosing), 8)]), func(name string) bool { return name == "" })
			u.starts = append(u.starts, start{class: strings.Join(names, "$"), irregular: !regular})
		case ts.are(i, "extends", "Application") && u.words["javafx"], ts.are(i, "extends", "JApplet"), ts.are(i, "extends", "Applet"):
			u.starts = append(u.starts, start{class: pending, irregular: true})
		}
	}
	public, _ := publicType(u)
	slices.SortStableFunc(u.starts, func(a, b start) int {
		rank := func(s start) int { return 2*one(!s.irregular) + one(s.class == public || s.class == u.stem()) }
		return rank(b) - rank(a)
	})
	// A nested type hides any other of its name.
	u.uses = slices.DeleteFunc(slices.Sorted(maps.Keys(u.words)), func(name string) bool { return nested[name] })
}

func publicType(u *unit) (string, bool) {
	for i, t := range u.tokens {
		if name := typeAt(u.tokens, i); name != "" && t.depth == 0 && hasModifier(u.tokens, i, "public") {
			return name, true
		}
	}
	return "", false
}

func adaptJava(_ *builder, units []*unit) {
	for _, u := range units {
		if name, ok := publicType(u); ok && name != u.stem() && len(name) < 200 && !isCompact(u) {
			to := path.Join(u.dir(), name+".java")
			if !slices.ContainsFunc(units, func(other *unit) bool { return other.path == to }) {
				u.path = to
			}
		}
	}
}

// joinPackage moves the course's files that have no package into the one that all the student's share.
func joinPackage(p *project) {
	pkg, seen := "", false
	for _, u := range p.units {
		if u.language.name != javaName || u.support {
			continue
		}
		if seen && u.pkg != pkg {
			return
		}
		pkg, seen = u.pkg, true
	}
	for _, u := range p.units {
		if u.language.name == javaName && u.support && u.pkg == "" && pkg != "" {
			u.pkg = pkg
			u.insert(0, "package "+pkg+"; ")
		}
	}
}

// supplyConsole stands in for System.console, which is null without a terminal.
func supplyConsole(b *builder, units []*unit) {
	if !slices.ContainsFunc(units, func(u *unit) bool { return strings.Contains(u.text, "System.console()") }) || len(b.project.providers["Console"]) > 0 {
		return
	}
	b.add("java/Keyboard.java", "java/Keyboard.java")
	b.note("supplied a stand-in for System.console")
	for _, u := range units {
		for i, ts := 0, u.tokens; i < len(ts); i++ {
			switch {
			case ts.are(i, "System", ".", "console", "(", ")"):
				u.replace(i, i+4, "new lifecheck.Keyboard()")
			case ts.are(i, "java", ".", "io", ".", "Console"):
				u.replace(i, i+4, "lifecheck.Keyboard")
			case ts.at(i) == "Console" && ts.at(i-1) != "." && ts.is(i+1, word):
				u.replace(i, i, "lifecheck.Keyboard")
			}
		}
	}
}
