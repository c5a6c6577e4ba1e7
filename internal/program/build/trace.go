package build

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Trace is how a language's programs report a crash on standard error.
type Trace struct {
	// Start matches the line that opens a report. Of several reports, the last is read.
	Start func() *regexp.Regexp
	// Frame matches a place in a report. Its two groups are the file and the line.
	Frame func() *regexp.Regexp
	// InnermostLast is set where the frame that failed comes after its callers.
	InnermostLast bool
	// Causes are tried in order.
	Causes []Cause
}

// Cause is one kind of crash. Its text quotes nothing of the report, which may hold a case's data.
type Cause struct {
	Says func() *regexp.Regexp
	Text string
}

// The causes that languages share.
const (
	OutOfRange = "It used an index that is outside an array or a list. " +
		"Check the array's size, and the first and last values of the index."
	NoObject = "It used a variable or an element that refers to nothing. " +
		"Make the array or object, and each of its rows, before you use it."
	DividedByZero    = "It divided by zero, or took a remainder by zero."
	EndlessRecursion = "A function called itself until the stack was full. Give it a case in which it stops."
	NotANumber       = "It read something as a number that is not one. Check what each line of the input holds."
	InputEnded       = "It tried to read past the end of its input. Check how many values it reads."
	NoFile           = "It tried to open a file that is not there. Check the file's name."
	UnknownName      = "It used a name that is not defined at that point. Check its spelling."
	WrongType        = "It used a value in a way that its type does not allow."
	unknownCause     = "It stopped here with an error that it did not handle."
	compileCause     = "This is the first line that the compiler rejected."
)

// Fault is a line of the student's own code at which something went wrong.
type Fault struct {
	// Origin is that of a source.Unit.
	Origin string
	Line   int
	Cause  string
}

// Copy is one of the student's source files, by the path that compilers and traces know it by.
type Copy struct{ Path, Origin string }

func (b *Builder) copies() (copies []Copy) {
	for _, u := range b.Project.Units {
		if !u.Support {
			copies = append(copies, Copy{u.Path, u.Origin})
		}
	}
	return copies
}

// Fault returns the innermost of the student's own frames in a run's standard error, or nil.
func (t Trace) Fault(stderr string, copies []Copy) *Fault {
	if t.Start == nil {
		return nil
	}
	starts := t.Start().FindAllStringIndex(stderr, -1)
	// A cause that lies in a library may have none of the student's frames, which the report before it has.
	for _, start := range slices.Backward(starts) {
		report := stderr[start[0]:]
		frames := t.Frame().FindAllStringSubmatch(report, -1)
		if t.InnermostLast {
			slices.Reverse(frames)
		}
		if fault := firstOwn(frames, copies); fault != nil {
			fault.Cause = t.causeOf(report)
			return fault
		}
	}
	return nil
}

// raisedAt matches the place that ends a driver's account of an exception: "(life.py:37, in step)".
var raisedAt = lazy.Regexp(`\(([^()]+):(\d+)(?:, in [^()]*)?\)$`)

// Raised returns the student's line in a driver's account of an exception, or nil.
func (t Trace) Raised(account string, copies []Copy) *Fault {
	fault := firstOwn(raisedAt().FindAllStringSubmatch(account, 1), copies)
	if fault != nil {
		fault.Cause = t.causeOf(account)
	}
	return fault
}

func (t Trace) causeOf(report string) string {
	for _, c := range t.Causes {
		if c.Says().MatchString(report) {
			return c.Text
		}
	}
	return unknownCause
}

var (
	// errorPlace matches `life.c:12:5: error`, ` --> life.rs:12:5`, `life.js:12` and `File "life.py", line 12`.
	errorPlace = lazy.Regexp(`(?m)^ *(?:--> |File ")?(?:file://)?([^:"\n]+)(?::|", line )(\d+)`)
	// noError matches a line that has a place and is no error.
	noError = lazy.Regexp(`(?m)^.*(?:: (?:warning|note): |In file included from |^ +from ).*$|^warning.*\n *--> .*`)
)

// CompileFault returns the first of the student's lines that a failed build points at, or nil.
func (r Result) CompileFault() *Fault {
	fault := firstOwn(errorPlace().FindAllStringSubmatch(noError().ReplaceAllString(r.Message, ""), -1), r.Copies)
	if fault != nil {
		fault.Cause = compileCause
	}
	return fault
}

func firstOwn(frames [][]string, copies []Copy) *Fault {
	for _, frame := range frames {
		line, err := strconv.Atoi(frame[2])
		if origin := originOf(frame[1], copies); origin != "" && err == nil {
			return &Fault{Origin: origin, Line: line}
		}
	}
	return nil
}

// originOf returns "" for a file that is not the student's, or that could be either of two.
func originOf(file string, copies []Copy) string {
	file = path.Clean(strings.ReplaceAll(file, `\`, "/"))
	var named []string
	for _, c := range copies {
		if c.Path == file {
			return c.Origin
		}
		// A Java trace has no folders.
		if path.Base(c.Path) == file {
			named = append(named, c.Origin)
		}
	}
	if len(named) > 1 {
		return ""
	}
	return cmp.Or(named...)
}
