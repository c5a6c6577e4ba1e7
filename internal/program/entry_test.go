package program

import (
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/source"
)

func TestChoiceOfEntryPoint(t *testing.T) {
	class := func(name, body string) string {
		return "public class " + name + " { public static void main(String[] a) { " + body + " } }"
	}
	const whole = `open("life.txt"); for (;;) for (;;) if (n == 3) println();`
	const python = "def go():\n  for r in open('life.txt'):\n    for c in r: print(c)\n"
	for _, c := range []struct {
		why, want      string
		files, support []string
	}{
		{
			"the one that names the input", "Z.java",
			[]string{"Main.java", class("Main", "for (;;) for (;;) println();"), "Z.java", class("Z", whole)}, nil,
		},
		{
			"not a backup, though it is longer", "Life.java",
			[]string{"Life.java", class("Life", whole), "LifeOld.java", class("LifeOld", whole+whole)}, nil,
		},
		{
			"not one in a backup folder", "z/Life.java",
			[]string{"backup/Life.java", class("Life", whole), "z/Life.java", class("Life", whole)}, nil,
		},
		{
			"the later of two versions", "Life (2).java",
			[]string{"Life.java", class("Life", whole), "Life (2).java", class("Life", whole)}, nil,
		},
		{
			"a runner before the class that it uses", "Runner.java",
			[]string{"Life.java", class("Life", whole), "Runner.java", class("Runner", "new Life();")}, nil,
		},
		{
			"the class before its test", "Life.java",
			[]string{"Life.java", class("Life", whole), "LifeTest.java", class("LifeTest", "new Life();")}, nil,
		},
		{
			"the console before the window", "Text.java",
			[]string{"Main.java", class("Main", whole+"new JFrame();"), "Text.java", class("Text", whole)}, nil,
		},
		{
			"the course's driver before the student's main", "Driver.java",
			[]string{"Life.java", class("Life", whole)},
			[]string{"Driver.java", class("Driver", `new Life("life.txt");`)},
		},
		{
			"the driver before a main that only tries things out", "Driver.java",
			[]string{"Life.java", class("Life", "for (;;) for (;;) println();")},
			[]string{"Driver.java", class("Driver", `new Life("life.txt");`)},
		},
		{
			"never a library's main", "", []string{"Life.java", "class Life { In in; }"},
			[]string{"In.java", class("In", whole)},
		},
		{
			"the program before the script of its web page", "life.py",
			[]string{"life.py", python + "go()", "page/script.js", "document.write(1);"}, nil,
		},
		{"a call whose result is kept starts a script", "life.py", []string{"life.py", python + "result = go()"}, nil},
		{"so does a decorator of its own", "life.py", []string{"life.py", "def run(f): f()\n@run\n" + python}, nil},
		{"an import does not", "", []string{"life.py", "import os\n" + python}, nil},
		{
			"a main in a comment is none", "b.c",
			[]string{"a.c", "/* int main() {} */ int main();", "b.c", "main() {}"}, nil,
		},
		{"source that Notepad renamed", "Life.java.txt", []string{"Life.java.txt", class("Life", whole)}, nil},
	} {
		s := Source{Files: set(c.files...), Support: set(c.support...), InputFile: "life.txt"}
		got := ""
		if programs := source.NewProject(s, readers).Programs(); len(programs) > 0 {
			got = programs[0].Entry.Origin
		}
		if got != c.want {
			t.Errorf("%s: chose %q, want %q", c.why, got, c.want)
		}
	}
}
