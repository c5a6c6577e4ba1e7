package python

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// expectedLibraries come with the Pythons that courses recommend, so a student may
// take them for granted. The want of any other module is the student's mistake.
var expectedLibraries = []string{"numpy", "scipy", "pandas", "matplotlib"}

// drawingLibraries do not fail where there is no screen, and draw unseen.
var drawingLibraries = []string{"matplotlib", "pygame"}

// windowLibraries gives, for each of Python's, the end of its Debian package's name.
// A program may import one and open no window, and only a run with it can show that.
var windowLibraries = map[string]string{
	"tkinter": "tk", "_tkinter": "tk", "turtle": "tk", "pygame": "pygame", "pyglet": "pyglet", "kivy": "kivy",
	"PyQt5": "pyqt5", "PyQt6": "pyqt6", "wx": "wxgtk4.0",
}

// missingLibrary returns an error if a run failed for want of a library that the machine should have.
func missingLibrary(run build.FailedRun) error {
	module := run.MissingCode
	debian := windowLibraries[module]
	if slices.Contains(run.Recipe.Libraries, module) {
		debian = module
	}
	if debian == "" {
		return nil
	}
	library := strings.TrimPrefix(module, "_")
	failed, err := run.Fails("python3", "-I", "-c", "import "+library)
	if err != nil || !failed {
		return err
	}
	return fmt.Errorf("the program needs the Python library %s; install it (on Debian and Ubuntu: "+
		"apt install python3-%s), or mark this student yourself if the course forbids it", library, debian)
}

// pygameGreeting is printed on import. With no screen, pygame draws on nothing and waits for events.
var pygameGreeting = lazy.Regexp(`(?m)^pygame(?:-ce)? \d\S* \(SDL `)

func withheld(o sandbox.Outcome) (reasons []string) {
	timedOut := o.Ending == execution.CPULimit || o.Ending == execution.WallLimit
	if timedOut && pygameGreeting().Match(o.Stdout) {
		reasons = append(reasons, "there is no screen for a pygame window")
	}
	if bytes.Contains(o.Stderr, []byte("BrokenProcessPool")) {
		reasons = append(reasons, "one of its worker processes may have been killed from outside")
	}
	return reasons
}
