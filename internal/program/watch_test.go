package program

import (
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/preload"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
)

func TestLibraryWorksUnderEveryLayer(t *testing.T) {
	t.Parallel()
	library, err := toolsFor(t, "gcc", "python3").runtimeLibrary(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	const program = `import os, time
time.sleep(1000)
print(open("/home/ada/life.txt").read(), file=open("/home/ada/out.txt", "w"))
os.path.exists(os.path.abspath("../../seed.txt"))
input("Again?")`
	for _, layer := range []sandbox.Layer{sandbox.Bubblewrap, sandbox.Landlock, sandbox.User, sandbox.None} {
		t.Run(string(layer), func(t *testing.T) {
			sb, err := sandbox.Open(t.Context(), layer, nil)
			if err != nil {
				t.Skip(err)
			}
			t.Cleanup(func() { _ = sb.Close() })
			tools := New(sb)
			_, _ = build.Once(tools.toolbox, preload.Library, func() (runtimeLibrary, error) { return library, nil })
			if err := tools.ProveLibrary(t.Context()); err != nil {
				t.Fatal(err)
			}
			built := mustBuild(t, tools,
				Source{Files: set("life.py", program), InputFile: "life.txt", WritesFile: true})
			r := run(t, tools, built, Input{File: "life.txt", Data: []byte("42"), Limits: patient})
			want := []execution.Obstacle{
				{Kind: execution.Question, Detail: "Again?"}, {Kind: execution.MissingFile, Detail: "/seed.txt"},
			}
			if string(r.Stdout) != "Again?" || !slices.Equal(r.Obstacles, want) {
				t.Errorf("printed %q and met %v; %s", r.Stdout, r.Obstacles, r.Stderr)
			}
			if len(r.Written) != 1 || string(r.Written[0].Data) != "42\n" {
				t.Errorf("wrote %v", r.Written)
			}
		})
	}
}

func TestRunWithoutTheLibraryIsHeld(t *testing.T) {
	tools := fakeTools(t, "python3", "")
	r := run(t, tools, mustBuild(t, tools, Source{Files: set("life.py", "print(1)")}), Input{Limits: patient})
	if len(r.Obstacles) != 1 || r.Obstacles[0].Kind != execution.Environment {
		t.Errorf("with no C compiler, the run met %v", r.Obstacles)
	}
	if err := tools.ProveLibrary(t.Context()); err == nil || !strings.Contains(err.Error(), "run-time library") {
		t.Errorf("got %v", err)
	}
}

func TestArgumentsThatTheScenarioDoesNotGiveAreAQuestion(t *testing.T) {
	tools := toolsFor(t, "gcc", "python3")
	built := mustBuild(t, tools, Source{Files: set("life.py", "import sys\nprint(sys.argv[1])")})
	for want, args := range map[int][]string{1: nil, 0: {"5"}} {
		if r := run(t, tools, built, Input{Args: args, Limits: patient}); len(r.Obstacles) != want {
			t.Errorf("with arguments %q the run met %v", args, r.Obstacles)
		}
	}
}

// dlopen searches the folders that its caller names, and so must not take the library for its caller.
func TestAProgramStillFindsItsOwnLibraries(t *testing.T) {
	t.Parallel()
	tools := toolsFor(t, "gcc")
	built := mustBuild(t, tools, Source{
		Files: set("part.c", "int answer = 42;", "main.c", `#include <dlfcn.h>
			#include <stdio.h>
			int main() { printf("%d", *(int *)dlsym(dlopen("libpart.so", RTLD_NOW), "answer")); }`),
		Build: `mkdir lib && gcc -shared -fPIC part.c -o lib/libpart.so && ` +
			`gcc main.c -ldl -Wl,--enable-new-dtags,-rpath,'$ORIGIN/lib'`,
		Run: "./a.out",
	})
	if r := run(t, tools, built, Input{Limits: patient}); string(r.Stdout) != "42" {
		t.Errorf("printed %q and %q", r.Stdout, r.Stderr)
	}
}
