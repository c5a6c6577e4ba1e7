package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
)

// Command prepares a program that is already built. Paths in argv are from the
// current folder. Each run gets a copy of the files that they name, and of the
// code that lies beside a script or that a shell script names; it sees nothing
// else of their folders.
func (t *Tools) Command(argv []string) (Build, error) {
	if len(argv) == 0 || argv[0] == "" {
		return Build{}, errors.New("there is no command after --")
	}
	g := &gatherer{inPlace: t.sandbox.Layer() == sandbox.None, room: maxCommandBytes, seen: map[string]bool{}}
	r := recipe{Argv: slices.Clone(argv), Typed: slices.Clone(argv), Env: []string{"PYTHONUNBUFFERED=1", "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONHASHSEED=0"}}
	search, needs := t.shellTools("")
	r.Env, r.ReadOnly = slices.Concat(r.Env, []string{search}, lineBuffering()), needs

	at, err := exec.LookPath(argv[0])
	if err != nil {
		if _, exists := os.Stat(argv[0]); exists == nil && filepath.Base(argv[0]) == argv[0] {
			return Build{}, fmt.Errorf("%s is not on PATH; write ./%[1]s for a program in this folder, or use --program for source code", argv[0])
		}
		return Build{}, fmt.Errorf("cannot run %s: %w", argv[0], errors.Unwrap(err))
	}
	installed := filepath.IsAbs(at) && filepath.Base(filepath.Dir(at)) == "bin" && t.sandbox.CanRun(at)
	if found, err := t.find(argv[0]); err == nil && filepath.Base(argv[0]) == argv[0] && (installed || isWrapper(at) || len(found.needs) == 0) {
		r.Argv[0], r.ReadOnly = found.path, append(r.ReadOnly, found.needs...)
	} else if installed {
		r.Argv[0], r.ReadOnly = at, append(r.ReadOnly, describe(at).needs...)
	} else {
		r.Argv[0] = g.take(at)
	}

	name := stemOf(filepath.ToSlash(argv[0]))
	for i := 1; i < len(argv); i++ {
		option, value, joined := strings.Cut(argv[i], "=")
		switch {
		case isShell(name) && argv[i-1] == "-c":
			g.takeMentioned(argv[i])
		case isShell(name) && i == 1 && !strings.HasPrefix(argv[i], "-"):
			r.Argv[i] = g.takeAs(argv[i], true)
		case slices.Contains([]string{"-cp", "-classpath", "--class-path"}, argv[i-1]):
			r.Argv[i] = g.takeList(argv[i])
		case joined && strings.HasPrefix(option, "-"):
			r.Argv[i] = option + "=" + g.take(value)
		case argv[i-1] == "-m" || name == "java" && path.Ext(argv[i]) == "":
			// The name of a module or a class, even if a folder has it too.
		case strings.Trim(argv[i], "./") != "" || argv[i-1] == "run" || name == "node":
			// A lone "." or "/" is more likely a cell's glyph than a folder.
			r.Argv[i] = g.take(argv[i])
		}
	}
	if name == "java" && !shareWord(argv, []string{"-cp", "-classpath", "--class-path", "-jar"}) {
		r.Env = append(r.Env, "CLASSPATH="+g.take("."))
	}
	if strings.HasPrefix(name, "python") && slices.Contains(argv, "-m") {
		r.Env = append(r.Env, "PYTHONPATH="+g.take("."))
	}
	r.Files = merge(g.files)
	return Build{Recipe: r}, g.err
}
