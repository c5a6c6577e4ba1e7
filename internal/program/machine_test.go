package program

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func inUTF16(text string) string {
	var data []byte
	for _, u := range utf16.Encode([]rune("\ufeff" + text)) {
		data = append(data, byte(u), byte(u>>8))
	}
	return string(data)
}

func TestEncodings(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, tool string
		files      []string
		want       string
		notes      int
	}{
		{"Java in three encodings, under a name that is not ASCII", "javac", []string{
			"проект/Vidá.java", "\ufeffpublic class Vidá { public static void main(String[] a) { " +
				"System.out.print(\"█\" + Latin.s + Wide.s); } }",
			"проект/Latin.java", "class Latin { static String s = \"\xe9\"; }\r\n\x1a",
			"проект/Wide.java", inUTF16("class Wide { static String s = \"命\"; }"),
		}, "█é命", 3},
		{"a Latin-1 character constant in C stays one byte", "gcc", []string{
			"life.c", "#include <stdio.h>\r\nint main() { char c = '\xb7'; if (c == '\xb7') putchar(c); }",
		}, "\xb7", 0},
		{"Python that declares its encoding, and Python that does not", "python3", []string{
			"life.py", "# coding: cp1251\nimport other\nprint('\xe6' + other.s, end='')", "other.py", "s = '\xe9'",
		}, "жé", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			tools := toolsFor(t, c.tool)
			built := mustBuild(t, tools, Source{Files: set(c.files...)})
			r := run(t, tools, built, Input{Limits: patient})
			if string(r.Stdout) != c.want || len(built.Notes) != c.notes {
				t.Errorf("printed %q, want %q; notes %q; %s", r.Stdout, c.want, built.Notes, r.Stderr)
			}
		})
	}
}

func TestCompilerMessageIsShortValidText(t *testing.T) {
	t.Parallel()
	built := mustBuild(t, toolsFor(t, "gcc"),
		Source{Files: set("life.c", "int main() {\n"+strings.Repeat("\xff\xfe;\n", 500)+"}")})
	if built.Failure != BuildFailed || !utf8.ValidString(built.Message) || len(built.Message) > 12_000 ||
		!strings.Contains(built.Message, "rest of this message]") {
		t.Errorf("got %q with %q", built.Failure, built.Message)
	}
}

func TestNoTemporaryPathUnderAnyLayer(t *testing.T) {
	t.Parallel()
	for _, layer := range []sandbox.Layer{sandbox.Bubblewrap, sandbox.Landlock, sandbox.User, sandbox.None} {
		t.Run(string(layer), func(t *testing.T) {
			toolsFor(t, "python3", "gcc")
			sb, err := sandbox.Open(t.Context(), layer, nil)
			if err != nil {
				t.Skip(err)
			}
			defer func() { _ = sb.Close() }()
			tools := New(sb)
			prog := mustBuild(t, tools,
				Source{Files: set("life.py", "import os\nprint(os.getcwd())\nopen(os.path.abspath('absent'))")})
			r := run(t, tools, prog, Input{Limits: patient})
			if string(r.Stdout) != "/box\n" || !bytes.Contains(r.Stderr, []byte(`File "life.py"`)) ||
				!bytes.Contains(r.Stderr, []byte(`: 'absent'`)) {
				t.Errorf("printed %q and %q", r.Stdout, r.Stderr)
			}
			built, err := tools.toolbox.Build(t.Context(),
				Source{Files: set("life.c", "int step(); int main() { step(); }")})
			if err != nil || built.Failure != BuildFailed || strings.Contains(built.Message, "/tmp/") {
				t.Errorf("got %q, %v", built.Message, err)
			}
		})
	}
}

// fakeTools returns tools whose PATH holds only these shell scripts.
func fakeTools(t *testing.T, scripts ...string) *Tools {
	if runtime.GOOS == "windows" {
		testenv.Missing(t, "there is no sh")
	}
	dir := t.TempDir()
	for _, f := range set(scripts...) {
		if err := os.WriteFile(filepath.Join(dir, f.Path), append([]byte("#!/bin/sh\n"), f.Data...),
			0o700); err != nil {
			t.Fatal(err)
		}
	}
	sb, err := sandbox.Open(t.Context(), sandbox.None, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sb.Close() })
	t.Setenv("PATH", dir)
	return New(sb)
}

var anyJava = Source{Files: set("Life.java", "class Life { public static void main(String[] a) {} }")}

func TestMachineFaultsAreErrors(t *testing.T) {
	const noVM = "echo Error occurred during initialization of VM; exit 1"
	for _, c := range []struct {
		name    string
		scripts []string
		source  Source
		want    string
	}{
		{"no compiler", nil, anyJava, "apt install default-jdk-headless"},
		{
			"a compiler that fails on everything", []string{"javac", noVM, "java", noVM}, anyJava,
			"Java does not work on this machine",
		},
		{"a JVM that cannot start", []string{"javac", "", "java", noVM}, anyJava, "java cannot start"},
		{
			"a build line's program is missing", nil,
			Source{Files: anyJava.Files, Build: "absent-builder all", Run: "true"},
			"absent-builder is not installed",
		},
		{
			"a run line's program is missing", nil, Source{Files: set("life.rb", ""), Run: "absent-runner life.rb"},
			"absent-runner is not installed",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			tools := fakeTools(t, c.scripts...)
			built, err := tools.Build(t.Context(), c.source)
			if err == nil {
				_, err = tools.Run(t.Context(), built, Input{Limits: patient})
			}
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v and %+v, want an error with %q", err, built, c.want)
			}
		})
	}
}

func TestFingerprintFollowsTheToolsInUse(t *testing.T) {
	sb := fakeTools(t, "javac", "", "java", "", "node", "").toolbox.Sandbox
	fingerprint := func(upgraded string) string {
		if err := os.WriteFile(filepath.Join(os.Getenv("PATH"), upgraded), []byte("#!/bin/sh\n# newer\n"),
			0o700); err != nil {
			t.Fatal(err)
		}
		id, err := New(sb).Fingerprint(t.Context(), anyJava)
		if err != nil {
			t.Fatal(err)
		}
		return string(id)
	}
	first, second, third := fingerprint("other"), fingerprint("node"), fingerprint("javac")
	if first != second || second == third {
		t.Errorf("a Java program's fingerprint must change with javac alone:\n%s\n%s\n%s", first, second, third)
	}
}

func TestSurvey(t *testing.T) {
	for _, status := range fakeTools(t, "python3", `case "$1" in -I) ;; *) echo ready ;; esac`).Survey(t.Context()) {
		if works := status.Language == "Python"; (status.Err == nil) != works || (status.Tool != "") != works {
			t.Errorf("got %+v", status)
		}
	}
}

// FuzzSource holds that no source file makes the reading or the adapting of it panic.
func FuzzSource(f *testing.F) {
	for _, name := range samples(f) {
		data, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, l := range languages {
			s := Source{Files: set("a/life"+l.Extensions[0], text), InputFile: "life.txt", WritesFile: true}
			p := source.NewProject(s, readers)
			b := &build.Builder{Tools: New(nil).toolbox, Submission: s, Project: p}
			p.Programs()
			for _, u := range p.Units {
				b.Adapt([]*source.Unit{u})
				if got, want := bytes.Count(u.File().Data, []byte("\n")), strings.Count(u.Text, "\n"); got != want {
					t.Errorf("%s: the copy has %d lines, not %d", l.Name, got, want)
				}
			}
		}
	})
}

// TestChattyProgramLosesNothing prints for long enough that the buffer changes on the way.
func TestChattyProgramLosesNothing(t *testing.T) {
	t.Parallel()
	for tool, files := range map[string][]string{
		"gcc": {"life.c", "#include <stdio.h>\n#include <stdlib.h>\n" +
			"int main() { for (int i = 0; i < 500000; i++) { putchar('*'); puts(\".\"); } abort(); }"},
		"python3": {"life.py", "for i in range(500000):\n    print('*', end='')\n    print('.')\n1 / 0"},
	} {
		t.Run(tool, func(t *testing.T) {
			tools := toolsFor(t, tool)
			r := run(t, tools, mustBuild(t, tools, Source{Files: set(files...)}), Input{Limits: patient})
			if r.Ending != execution.Failed || string(r.Stdout) != strings.Repeat("*.\n", 500000) {
				t.Errorf("ended with %s after %d bytes: %s", r.Status, len(r.Stdout), r.Stderr)
			}
		})
	}
}
