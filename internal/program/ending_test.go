package program

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestMissingCodeIsNamed(t *testing.T) {
	for said, want := range map[string]string{
		"ModuleNotFoundError: No module named 'rich.table'":                                              "rich.table",
		"ImportError: No module named '_tkinter', please install the python3-tk package":                 "_tkinter",
		"ImportError: cannot import name 'step' from 'life' (life.py)":                                   "step",
		"Error: Cannot find module 'prompt-sync'\nRequire stack:":                                        "prompt-sync",
		"Exception in thread \"main\" java.lang.NoClassDefFoundError: acm/Program\n\tat ":                "acm/Program",
		"./a: error while loading shared libraries: libgd.so.3: cannot open shared object file: No such": "libgd.so.3",
		"life.rb:1:in `require': cannot load such file -- matrix (LoadError)":                            "matrix",
		"java.lang.NoClassDefFoundError: Could not initialize class Board":                               "",
		"AttributeError: 'list' object has no attribute 'step'":                                          "",
		"IndexError: list index out of range":                                                            "",
	} {
		if got := missingCode(said); got != want {
			t.Errorf("%q names %q, want %q", said, got, want)
		}
	}
}

func hasObstacle(r execution.Run, kind execution.ObstacleKind) bool {
	return slices.ContainsFunc(r.Obstacles, func(o execution.Obstacle) bool { return o.Kind == kind })
}

func TestADriverThatMissesItsModuleIsAnObstacle(t *testing.T) {
	t.Parallel()
	tools := toolsFor(t, "python3")
	built := mustBuild(t, tools, Source{
		Files:   set("week9.py", "def step():\n    return 1\n"),
		Support: set("driver.py", "from life import step\nprint(step())\n"),
	})
	want := execution.Obstacle{Kind: execution.MissingLibrary, Detail: "life"}
	if r := run(t, tools, built, Input{Limits: patient}); !slices.Contains(r.Obstacles, want) {
		t.Errorf("got %v after %s", r.Obstacles, r.Stderr)
	}
}

func TestAWindowLibraryThatIsNotInstalledIsAnError(t *testing.T) {
	tools := fakeTools(t, "python3",
		`case "$2" in -B) ;; *) echo "ModuleNotFoundError: No module named 'pygame'" >&2; exit 1 ;; esac`)
	built := mustBuild(t, tools, Source{Files: set("life.py", "import pygame\nprint(pygame)")})
	_, err := tools.Run(t.Context(), built, Input{Limits: patient})
	if err == nil || !strings.Contains(err.Error(), "apt install python3-pygame") {
		t.Errorf("got %v", err)
	}
}

func TestASignalIsTheProgramsOnlyIfItComesAgain(t *testing.T) {
	// The file $1 outlasts a try, so that the second can differ from the first.
	runScript := func(script string) (execution.Run, error) {
		tools := fakeTools(t)
		argv := []string{"/bin/sh", "-c", script, "sh", filepath.Join(t.TempDir(), "tried")}
		built := Build{Recipe: build.Recipe{Argv: argv, Prebuilt: true}}
		return tools.Run(t.Context(), built, Input{Limits: patient})
	}
	r, err := runScript(`[ -e "$1" ] || { : >"$1"; kill -KILL $$; }; echo done`)
	if err != nil || r.Ending != execution.Finished || len(r.Obstacles) > 0 {
		t.Errorf("killed once: %+v, %v", r, err)
	}
	r, err = runScript(`echo done; kill -KILL $$`)
	if err != nil || r.Exit.Signal != "SIGKILL" || !hasObstacle(r, execution.Environment) {
		t.Errorf("killed twice at one point: %+v, %v", r, err)
	}
	r, err = runScript(`[ -e "$1" ] && echo more; : >"$1"; kill -KILL $$`)
	if !errors.Is(err, execution.ErrDisturbed) {
		t.Errorf("killed at two points: %+v, %v", r, err)
	}
}

func TestWhatLandlockRefusesIsAnObstacle(t *testing.T) {
	t.Parallel()
	toolsFor(t, "python3", "gcc")
	sb, err := sandbox.Open(t.Context(), sandbox.Landlock, nil)
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	defer func() { _ = sb.Close() }()
	tools := New(sb)
	for _, c := range []struct {
		name, text string
		refused    bool
	}{
		{"pool.py", "import multiprocessing\nwith multiprocessing.Pool(2) as p:\n    p.map(abs, [1])\n", true},
		{"temporary.c", "#include <stdio.h>\nint main() { return fputc('*', tmpfile()) < 0; }", true},
		{"wrong.py", "print([][0])", false},
		{"wrong.c", "#include <stdlib.h>\nint main() { abort(); }", false},
	} {
		r := run(t, tools, mustBuild(t, tools, Source{Files: set(c.name, c.text)}), Input{Limits: patient})
		if r.Ending != execution.Failed || hasObstacle(r, execution.Environment) != c.refused {
			t.Errorf("%s ended with %q and %v: %s", c.name, r.Status, r.Obstacles, r.Stderr)
		}
	}
}

func TestOnlyOpeningAWindowNeedsADisplay(t *testing.T) {
	t.Parallel()
	tools := toolsFor(t, "python3")
	for text, want := range map[string]execution.Ending{
		"import tkinter\ntkinter.Tk()":        execution.NeedsDisplay,
		"import tkinter\nprint(tkinter.LEFT)": execution.Finished,
	} {
		prog := mustBuild(t, tools, Source{Files: set("life.py", text)})
		r, err := tools.Run(t.Context(), prog, Input{Limits: patient})
		if err != nil && strings.Contains(err.Error(), "python3-tk") {
			testenv.Missing(t, err.Error())
		}
		if err != nil || r.Ending != want {
			t.Errorf("%q ended with %q and %v: %s", text, r.Status, err, r.Stderr)
		}
	}
}

func TestACompilerThatIsKilledFailsNoBuild(t *testing.T) {
	for _, compiler := range []string{
		"kill -KILL $$",
		"exit 143",
		"echo 'Life.java:1: warning'; echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
		"echo 'make: *** [Makefile:2: life] Terminated' >&2; exit 2",
	} {
		built, err := fakeTools(t, "javac", compiler, "java", "").Build(t.Context(), anyJava)
		if !errors.Is(err, execution.ErrDisturbed) {
			t.Errorf("%s: got %v and %+v", compiler, err, built)
		}
	}
}

func TestACompilerThatHangsOnEverythingIsTheMachinesFault(t *testing.T) {
	tools := fakeTools(t, "javac", "exec /bin/sleep 600")
	usual := build.Limits
	defer func() { build.Limits = usual }()
	build.Limits.Wall = 100 * time.Millisecond
	if built, err := tools.Build(t.Context(), anyJava); err == nil || !strings.Contains(err.Error(), "wall time") {
		t.Errorf("got %v and %+v", err, built)
	}
}
