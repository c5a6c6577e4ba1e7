package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

var (
	pickedUp = lazy.Regexp(`(?m)^Picked up JAVA_TOOL_OPTIONS: .*\n`)
	noJVM    = lazy.Regexp(`\A(?:.*\n)?(?:Error occurred during initialization of|` +
		`Error: Could not create the Java Virtual|#\n# There is insufficient memory)`)
)

// Run runs a program in a fresh folder.
//
// A signal that ends it may be its own or come from outside, and the system does not
// say which. So it is run again, and the signal is taken for its own if it comes
// at the same point of the output. That is no proof, so the run has an obstacle.
func (t *Tools) Run(ctx context.Context, b Build, in Input) (execution.Run, error) {
	first, err := t.tryRun(ctx, b, in)
	if !errors.Is(err, sandbox.ErrSignalled) {
		return first, err
	}
	second, err := t.tryRun(ctx, b, in)
	if !errors.Is(err, sandbox.ErrSignalled) {
		return second, err
	}
	if first.Exit != second.Exit || !bytes.Equal(first.Stdout, second.Stdout) {
		return execution.Run{}, err
	}
	second.Obstacles = append(second.Obstacles, execution.Obstacle{
		Kind: execution.Environment, Detail: "a signal, its own or from outside, ended it twice with " + second.Status,
	})
	return second, nil
}

// childKilled matches a build tool's report that a signal from outside ended its child:
// "gcc: fatal error: Killed signal terminated program cc1", "ld terminated with signal 9",
// Go's "compile: signal: killed", and "make: *** [Makefile:2: life] Terminated".
var childKilled = lazy.Regexp(`(?im)(?:killed|terminated|hangup) signal terminated program|` +
	`terminated with signal (?:1|9|15)\b|(?:signal:|command:|\]) (?:killed|terminated|hangup)(?:: \d+)?$`)

// buildDisturbance returns an error if a step of a build may have failed through no fault of the source.
func buildDisturbance(o sandbox.Outcome) error {
	switch {
	case o.Ending == execution.Failed && childKilled().MatchString(o.LastWords()):
		return fmt.Errorf("%w: a signal ended the compiler", execution.ErrDisturbed)
	case o.Ending == execution.WallLimit && len(o.Obstacles) > 0:
		return fmt.Errorf("%w: the build was stopped by %s", execution.ErrDisturbed, o.Status)
	}
	return nil
}

// windowLibraries gives, for each of Python's, the end of its Debian package's name.
// A program may import one and open no window, and only a run with it can show that.
var windowLibraries = map[string]string{
	"tkinter": "tk", "_tkinter": "tk", "turtle": "tk", "pygame": "pygame", "pyglet": "pyglet", "kivy": "kivy",
	"PyQt5": "pyqt5", "PyQt6": "pyqt6", "wx": "wxgtk4.0",
}

// expectedLibrary returns a missing module's name, and the end of its Debian package's, if it
// is one that the machine should have. Otherwise both are empty.
func expectedLibrary(b Build, module string) (name, debian string) {
	switch {
	case slices.Contains(b.Recipe.Libraries, module):
		return module, module
	case b.Language == pythonName && windowLibraries[module] != "":
		return strings.TrimPrefix(module, "_"), windowLibraries[module]
	}
	return "", ""
}

// machineFault returns an error if a run failed for want of something that the
// machine should have. A program can print anything, so each report is checked.
func (t *Tools) machineFault(
	ctx context.Context, box *sandbox.Box, c sandbox.Command, b Build, o sandbox.Outcome,
) error {
	if o.Ending != execution.Failed {
		return nil
	}
	fails := func(name string, args ...string) (bool, error) {
		found, err := t.find(name)
		if err != nil {
			return false, err
		}
		argv := append([]string{found.path}, args...)
		trial, err := box.Run(ctx, sandbox.Command{Argv: argv, ReadOnly: found.needs, Limits: c.Limits})
		return trial.Ending == execution.Failed, err
	}
	if b.Language == javaName && (noJVM().Match(o.Stdout) || noJVM().Match(o.Stderr)) {
		failed, err := fails("java", append(javaHeap(c.Limits.Memory), "-version")...)
		if err == nil && failed {
			err = fmt.Errorf("java cannot start (on Debian and Ubuntu, reinstall %s): %s",
				packageOf("java"), capped(string(slices.Concat(o.Stdout, o.Stderr))))
		}
		return err
	}
	library, debian := expectedLibrary(b, missingCode(o.LastWords()))
	if library != "" {
		failed, err := fails("python3", "-I", "-c", "import "+library)
		if err == nil && failed {
			err = fmt.Errorf("the program needs the Python library %s; install it (on Debian and Ubuntu: "+
				"apt install python3-%s), or mark this student yourself if the course forbids it", library, debian)
		}
		return err
	}
	return t.missingCommand(b.Recipe.Shell, languageNamed(b.Language), string(o.Stderr))
}

var (
	outOfMemory = lazy.Regexp(`java\.lang\.OutOfMemoryError|std::bad_alloc|(?m:^[\w.]*MemoryError\b)|` +
		`JavaScript heap out of memory|Array buffer allocation failed|` +
		`fatal error: (?:runtime: )?out of memory|AddressSanitizer: (?:out-of-memory|out of memory)`)
	noDisplay = lazy.Regexp(`java\.awt\.HeadlessException|UnsatisfiedLinkError.*(?:awt|fontmanager|freetype)|` +
		`JavaFX runtime components are missing|Unable to open DISPLAY|` +
		`TclError: (?:no display|couldn't connect to display)|` +
		`No available video device|NoSuchDisplayException|could not connect to display|` +
		`(?i:can(?:not|'t) open display)|ReferenceError: (?:document|window|alert) is not defined`)
)

// explain puts a runtime's own account of a failure in the place of its exit status.
func explain(run *execution.Run, memory int64) {
	failed := run.Ending == execution.Failed
	switch {
	case run.Ending == execution.MemoryLimit, failed && outOfMemory().Match(run.Stderr):
		run.Ending, run.Status = execution.MemoryLimit, fmt.Sprintf("the %s limit on memory", message.Size(memory))
	// Java opens windows on a thread of their own, whose failure leaves the exit status 0.
	case (failed || run.Ending == execution.Finished) && noDisplay().Match(run.Stderr):
		run.Ending, run.Status = execution.NeedsDisplay, "an attempt to open a window"
	}
}
