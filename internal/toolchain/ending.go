package toolchain

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/execution"
	"github.com/lifecheck/lifecheck/internal/lazy"
	"github.com/lifecheck/lifecheck/internal/sandbox"
)

var (
	pickedUp       = lazy.Regexp(`(?m)^Picked up JAVA_TOOL_OPTIONS: .*\n`)
	noJVM          = lazy.Regexp(`\A(?:.*\n)?(?:Error occurred during initialization of|Error: Could not create the Java Virtual|#\n# There is insufficient memory)`)
	missingLibrary = lazy.Regexp(`(?m)^ModuleNotFoundError: No module named '(\w+)'\s*\z`)
)

// machineFault returns an error if a run failed for want of something that the
// machine should have. A program can print anything, so each report is checked.
func (t *Tools) machineFault(ctx context.Context, box *sandbox.Box, c sandbox.Command, b Build, o sandbox.Outcome) error {
	if o.Ending != execution.Failed {
		return nil
	}
	fails := func(name string, args ...string) (bool, error) {
		found, err := t.find(name)
		if err != nil {
			return false, err
		}
		trial, err := box.Run(ctx, sandbox.Command{Argv: append([]string{found.path}, args...), ReadOnly: found.needs, Limits: c.Limits})
		return trial.Ending == execution.Failed, err
	}
	if b.Language == javaName && (noJVM().Match(o.Stdout) || noJVM().Match(o.Stderr)) {
		failed, err := fails("java", append(javaHeap(c.Limits.Memory), "-version")...)
		if err == nil && failed {
			err = fmt.Errorf("java cannot start (on Debian and Ubuntu, reinstall %s): %s", packageOf("java"), capped(string(slices.Concat(o.Stdout, o.Stderr))))
		}
		return err
	}
	if m := missingLibrary().FindSubmatch(o.Stderr); m != nil && slices.Contains(b.Recipe.Libraries, string(m[1])) {
		failed, err := fails("python3", "-I", "-c", "import "+string(m[1]))
		if err == nil && failed {
			err = fmt.Errorf("the program needs the Python library %s; install it (on Debian and Ubuntu: apt install python3-%[1]s), or mark this student yourself if the course forbids it", m[1])
		}
		return err
	}
	return t.missingCommand(b.Recipe.Shell, languageNamed(b.Language), string(o.Stderr))
}

var (
	outOfMemory = lazy.Regexp(`java\.lang\.OutOfMemoryError|std::bad_alloc|(?m:^[\w.]*MemoryError\b)|JavaScript heap out of memory|` +
		`Array buffer allocation failed|fatal error: (?:runtime: )?out of memory|AddressSanitizer: (?:out-of-memory|out of memory)`)
	noDisplay = lazy.Regexp(`java\.awt\.HeadlessException|UnsatisfiedLinkError.*(?:awt|fontmanager|freetype)|JavaFX runtime components are missing|Unable to open DISPLAY|` +
		`TclError: (?:no display|couldn't connect to display)|No module named '(?:_?tkinter|Tkinter|turtle|pygame|pyglet|PyQt\d|PySide\d|wx|kivy|arcade)\b|` +
		`please install the python3?-tk|No available video device|(?i:can(?:not|'t) open display)|ReferenceError: (?:document|window|alert) is not defined`)
)

// explain puts a runtime's own account of a failure in the place of its exit status.
func explain(run *execution.Run, memory int64) {
	failed := run.Ending == execution.Failed
	switch {
	case run.Ending == execution.MemoryLimit, failed && outOfMemory().Match(run.Stderr):
		run.Ending, run.Status = execution.MemoryLimit, fmt.Sprintf("the %s limit on memory", sandbox.SizeText(memory))
	// Java opens windows on a thread of their own, whose failure leaves the exit status 0.
	case (failed || run.Ending == execution.Finished) && noDisplay().Match(run.Stderr):
		run.Ending, run.Status = execution.NeedsDisplay, "an attempt to open a window"
	}
}
