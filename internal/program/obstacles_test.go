package program

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

func TestObstacles(t *testing.T) {
	const none = execution.ObstacleKind(255)
	const life = "for r in open('life.txt'):\n  for c in r: print(c == 3)\n"
	java := func(body string) string { return "class Life { public static void main(String[] a) { " + body + " } }" }
	for _, c := range []struct {
		why, needs     string
		kind           execution.ObstacleKind
		detail         string
		files, support []string
	}{
		{"nothing", "", none, "", nil, nil},
		{
			"a picture, data and an empty file", "", none, "",
			[]string{"a.png", "\x89PNG", "b.dat", "2\n1 2\n", "c.java", ""}, nil,
		},
		{"a document", "", execution.Unopened, "lab.pdf", []string{"lab.pdf", "%PDF-"}, nil},
		{"pasted code", "", execution.Unopened, "lab.txt", []string{"lab.txt", "print(board)"}, nil},
		{"compiled code", "", execution.Unopened, "Life.class", []string{"Life.class", "\xca\xfe"}, nil},
		{
			"an unknown kind of file", "", execution.Unopened, "life.zig",
			[]string{"life.zig", "pub fn main() void {}"}, nil,
		},
		{"a damaged notebook", "", execution.Unopened, "a.ipynb", []string{"a.ipynb", `{"cells": [`}, nil},
		{"another language", "", execution.OtherLanguage, "C#", []string{"Life.cs", "class Life {}"}, nil},
		{"a class with no main", "", execution.NoMain, "main", []string{"Life.java", "class Life {}"}, nil},
		{
			"work in the course's file", "", execution.Unopened, "In.java", []string{"In.java", "class In { int n; }"},
			[]string{"In.java", "class In {}"},
		},

		{"a write-up beside source", "python3", none, "", []string{"life.py", life, "lab.pdf", "%PDF-"}, nil},
		{
			"a document beside a greeting", "python3", execution.Unopened, "lab.pdf",
			[]string{"a.py", "print(1)", "lab.pdf", "%PDF-"}, nil,
		},
		{
			"an archive beside source", "python3", execution.Unopened, "new.rar",
			[]string{"life.py", life, "new.rar", "Rar!"}, nil,
		},
		{"a plot", "python3", execution.Window, "matplotlib", []string{"life.py", "import matplotlib\n" + life}, nil},
		{"two programs", "python3", execution.NoMain, "b.py", []string{"a.py", life + "print()", "b.py", life}, nil},
		{"one program twice", "python3", none, "", []string{"a.py", life, "b.py", life}, nil},
		{"a greeting beside the program", "python3", none, "", []string{"a.py", life, "b.py", "print('hello')"}, nil},
		{
			"functions that nothing calls", "python3", execution.NoMain, "a.py", []string{"a.py", "def step(b): pass"},
			nil,
		},
		{"cells run out of order", "python3", execution.NoMain, "top to bottom", []string{"a.ipynb", `{"cells": [
			{"cell_type": "code", "execution_count": 2, "source": "print(n)"},
			{"cell_type": "code", "execution_count": 1, "source": "n = 1"}]}`}, nil},
		{"a slip in Python", "python3", none, "", []string{"a.py", "print(1\n"}, nil},
		{"Python 2's print", "python3", execution.OtherLanguage, "Python 2", []string{"a.py", "print 'a'\n"}, nil},
		{"Python 2's names", "python3", execution.OtherLanguage, "xrange", []string{"a.py", "print(xrange(1))\n"}, nil},
		{
			"a module", "python3", execution.MissingLibrary, "cs1lib", []string{"a.py", "import cs1lib\ncs1lib.go()"},
			nil,
		},

		{"a slip in C", "gcc", none, "", []string{"a.c", "int main() { return 0 }"}, nil},
		{
			"a header", "gcc", execution.MissingLibrary, "cs50.h",
			[]string{"a.c", "#include <cs50.h>\nint main() { get_int(); }"}, nil,
		},
		{
			"a function that the driver wants", "gcc", execution.NoMain, "step", []string{"a.c", "void next() {}"},
			[]string{"driver.c", "int main() { step(); }"},
		},
		{
			"a function of Visual Studio's", "g++", execution.MissingLibrary, "_getwch",
			[]string{"a.cpp", "int main() { _getwch(); }"}, nil,
		},
		{"a slip in JavaScript", "node", none, "", []string{"a.js", "console.log(1;"}, nil},
		{"a slip in Go", "go", none, "", []string{"a.go", "package main\nfunc main() { n = 1 }"}, nil},
		{"a slip in Java", "javac", none, "", []string{"Life.java", java("Scanner s; int n = m;")}, nil},
		{
			"a course's class", "javac", execution.MissingLibrary, "StdDraw",
			[]string{"Life.java", java("StdDraw.show();")}, nil,
		},
		{
			"a package from npm", "node", execution.MissingLibrary, "lodash",
			[]string{"a.js", "console.log(require('lodash').sum([]));"}, nil,
		},
		{
			"a Go module", "go", execution.MissingLibrary, "example.org/grid",
			[]string{"a.go", "package main\nimport \"example.org/grid\"\nfunc main() { grid.Go() }"}, nil,
		},
	} {
		t.Run(c.why, func(t *testing.T) {
			t.Parallel()
			s := Source{Files: set(c.files...), Support: set(c.support...), InputFile: "life.txt"}
			built := mustBuild(t, toolsFor(t, strings.Fields(c.needs)...), s)
			found := slices.ContainsFunc(built.Obstacles, func(o execution.Obstacle) bool {
				return o.Kind == c.kind && strings.Contains(o.Detail, c.detail)
			})
			if c.kind == none && len(built.Obstacles) > 0 || c.kind != none && !found {
				t.Errorf("got %v, want kind %d with %q\n%s", built.Obstacles, c.kind, c.detail, built.Message)
			}
		})
	}
}

func TestAFailedBuildNamesTheCompiler(t *testing.T) {
	t.Parallel()
	tools := toolsFor(t, "gcc")
	gcc, _ := tools.toolbox.Find("gcc")
	number, err := exec.Command(gcc.Path, "-dumpversion").Output()
	if err != nil {
		t.Fatal(err)
	}
	message := mustBuild(t, tools, Source{Files: set("a.c", "int main() { return }")}).Message
	last := message[strings.LastIndex(message, "\n")+1:]
	if !strings.Contains(last, " "+strings.TrimSpace(string(number))) {
		t.Errorf("the message does not end with version %s:\n%s", number, message)
	}
}

func TestADamagedNotebookBesideSourceIsNamed(t *testing.T) {
	t.Parallel()
	built := mustBuild(t, toolsFor(t, "python3"),
		Source{Files: set("life.py", "print(1)", "work.ipynb", `{"cells": [`)})
	if notes := strings.Join(built.Notes, "\n"); !strings.Contains(notes, "work.ipynb cannot be read: it is damaged") {
		t.Errorf("the notes are %q", notes)
	}
}
