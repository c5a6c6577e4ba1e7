package program

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// inFolder makes a folder of these files the current one. All are executable, as on a disk from Windows.
func inFolder(t *testing.T, texts ...string) {
	t.Chdir(t.TempDir())
	files := set(texts...)
	for i := range files {
		files[i].Executable = true
	}
	if err := files.Save("."); err != nil {
		t.Fatal(err)
	}
}

func TestCommand(t *testing.T) {
	tools := toolsFor(t, "python3", "sh")
	inFolder(t,
		"app/life.py", "import sys, rules, grid\nprint(rules.n + grid.n, open(sys.argv[1]).read(), sys.argv[2:])",
		"app/rules.py", "n = 2", "app/grid/__init__.py", "n = 3", "life.txt", "stale",
		"app/start", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/life.py\" \"$@\"")
	absolute, err := filepath.Abs("app/life.py")
	if err != nil {
		t.Fatal(err)
	}
	for _, argv := range [][]string{
		{"python3", "app/life.py"},
		{"python3", absolute},
		{"./app/start"},
		{"sh", "-c", `python3 app/life.py "$@"`, "sh"},
	} {
		built, err := tools.Command(append(argv, "life.txt", "/"))
		if err != nil {
			t.Fatal(err)
		}
		r := run(t, tools, built, Input{File: "life.txt", Data: []byte("42"), Args: []string{"x"}, Limits: patient})
		if string(r.Stdout) != "5 42 ['/', 'x']\n" || len(r.Written) > 0 {
			t.Errorf("%q printed %q and %q, and wrote %d files", argv, r.Stdout, r.Stderr, len(r.Written))
		}
	}
	if _, err := tools.Command([]string{"life.txt"}); err == nil || !strings.Contains(err.Error(), "./life.txt") {
		t.Errorf("a name that is not on PATH gave %v", err)
	}
}

func TestACommandGetsCodeAndWhatItNames(t *testing.T) {
	tools := toolsFor(t, "sh")
	inFolder(t, "life", "\x7fELF", "lab.yaml", "", "lab.golden", "", "seed.dat", "", "lib/a.jar", "",
		"build/game/Life.class", "", "build/notes.txt", "", "week3/ada/life.py", "", "submissions/bo/life.py", "")
	for command, want := range map[string]string{
		"./life":                       "life",
		"./life --seed=seed.dat":       "life seed.dat",
		"sh -cp build:lib/* game.Life": "build/game/Life.class lib/a.jar life",
		"sh -cp . game.Life":           "build/game/Life.class lib/a.jar life",
	} {
		built, err := tools.Command(strings.Fields(command))
		if got := strings.Join(fileset.Paths(built.Recipe.Files), " "); err != nil || got != want {
			t.Errorf("%s gets %q, want %q (%v)", command, got, want, err)
		}
	}
}
