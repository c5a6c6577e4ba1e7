package program

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Command prepares a program that is already built. Paths in argv are from the current folder.
// Each run gets copies of the files that commandFiles describes, and sees nothing else of the folder.
func (t *Tools) Command(argv []string) (Build, error) {
	if len(argv) == 0 || argv[0] == "" {
		return Build{}, errors.New("there is no command after --")
	}
	installed, isInstalled, err := t.findCommand(argv[0])
	if err != nil {
		return Build{}, err
	}
	files, err := newCommandFiles()
	if err != nil {
		return Build{}, err
	}
	search, needs := t.toolbox.ShellTools("")
	r := build.Recipe{
		Prebuilt: true, Argv: []string{installed.Path}, ReadOnly: append(needs, installed.Needs...),
		Env: append(build.LineBuffering(), search),
	}
	for _, l := range languages {
		r.Env = append(r.Env, l.Runtime.CommandEnv...)
	}
	if !isInstalled {
		r.Argv[0] = files.take(installed.Path)
	}
	for _, arg := range argv[1:] {
		r.Argv = append(r.Argv, files.takeWords(arg))
	}
	r.Files = fileset.Merge(files.copies)
	return Build{Recipe: r}, files.err
}

// findCommand finds a command's program, and reports whether the sandbox can run it where it is.
func (t *Tools) findCommand(name string) (_ build.Installed, isInstalled bool, _ error) {
	isBare := filepath.Base(name) == name
	at, err := exec.LookPath(name)
	if err != nil {
		if _, absent := os.Stat(name); absent == nil && isBare {
			return build.Installed{}, false, fmt.Errorf("%s is not on PATH; write ./%[1]s for a program in "+
				"this folder, or use --program for source code", name)
		}
		return build.Installed{}, false, fmt.Errorf("cannot run %s: %w", name, errors.Unwrap(err))
	}
	isInstalled = filepath.IsAbs(at) && filepath.Base(filepath.Dir(at)) == "bin" && t.toolbox.Sandbox.CanRun(at)
	if found, err := t.toolbox.Find(name); err == nil && isBare {
		if isInstalled || build.IsWrapper(at) || len(found.Needs) == 0 {
			return found, true, nil
		}
	}
	if isInstalled {
		return build.Describe(at), true, nil
	}
	return build.Installed{Path: at}, false, nil
}
