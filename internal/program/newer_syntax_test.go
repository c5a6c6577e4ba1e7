package program

import (
	"testing"
)

// Which of these programs build depends on the compilers that are installed, but none may get a final 0.
func TestNewerCodeBuildsOrIsHeld(t *testing.T) {
	for name, c := range map[string]oneFile{
		"C23's enum":        {"gcc", "a.c", "enum cell : char { DEAD };\nint main() { return DEAD; }"},
		"C23's enum, split": {"gcc", "a.c", "enum cell : char\n{ DEAD };\nint main() { return DEAD; }"},
		"C23's constant":    {"gcc", "a.c", "#define M 1\nconstexpr int n = M;\nint main() { return n; }"},
		"C++23's this":      {"g++", "a.cpp", "struct B { int n(this B b) { return 0; } };\nint main() {}"},
		"C++23's vector": {
			"g++", "a.cpp", "#include <vector>\nint main() { std::vector<int> a, b; a.append_range(b); }",
		},
		"Java 21's pattern": javaMain("record P<T>(T x) {}\nObject o = 1;\nif (o instanceof P<?>(var x)) {}"),
		"Java 21's method":  javaMain("Character.isEmoji(1);"),
		"Python 3.14's except": {
			"python3", "a.py", "try:\n    print(1)\nexcept OSError, TypeError, KeyError:\n    pass\n",
		},
		"Python 3.15's lazy":  {"python3", "a.py", "lazy import os\nprint(os.sep)\n"},
		"Python 3.12's quote": {"python3", "a.py", `print(f"{"#" if 1 else "."}")`},
		"a decorator":         {"node", "a.js", "class A { accessor n = 1; }\nconsole.log(new A().n);"},
		"Go's generic method": {"go", "a.go", "package main\ntype B int\nfunc (B) F[T any]() {}\nfunc main() {}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if built := c.build(t); built.Failure != "" && len(built.Obstacles) == 0 {
				t.Errorf("it is not held:\n%s", built.Message)
			}
		})
	}
}

func TestASlipInEveryReleaseIsNotHeld(t *testing.T) {
	for name, c := range map[string]oneFile{
		"C's semicolon":      {"gcc", "a.c", "int main() {\n  int n = 1 // one\n\n  return n;\n}"},
		"C's brace":          {"gcc", "a.c", "int main() {\n  return 0;\n"},
		"Java's semicolon":   javaMain("int n = 1;\nn++\nn--;"),
		"Java's own method":  javaMain("step();"),
		"Java's type":        javaMain(`int n = "";`),
		"Python's colon":     {"python3", "a.py", "for n in range(2)\n    print(n)\n"},
		"Python's indention": {"python3", "a.py", "for n in range(2):\nprint(n)\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if built := c.build(t); built.Failure != BuildFailed || len(built.Obstacles) > 0 {
				t.Errorf("got %q and %v:\n%s", built.Failure, built.Obstacles, built.Message)
			}
		})
	}
}

type oneFile struct{ tool, name, text string }

func javaMain(body string) oneFile {
	return oneFile{"javac", "Life.java", "class Life {\npublic static void main(String[] a) {\n" + body + "\n}\n}"}
}

func (f oneFile) build(t *testing.T) Build {
	t.Helper()
	return mustBuild(t, toolsFor(t, f.tool), Source{Files: set(f.name, f.text)})
}
