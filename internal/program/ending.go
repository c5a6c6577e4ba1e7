package program

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// runtimeReports match what runtimes say of themselves. Each joins the patterns of every
// language, since a shell line or a command may start any of them.
type runtimeReports struct{ noise, missingCode, outOfMemory, noDisplay *regexp.Regexp }

// otherMissingCode is for the languages that only a run line can start: Ruby, Perl, Lua, R, Julia and PHP.
var otherMissingCode = []string{
	`cannot load such file -- NAME`,
	`Can't locate NAME in @INC`,
	`module NAME not found`,
	`there is no package called NAME`,
	`Package NAME not found`,
	`Failed opening required NAME`,
}

var reports = sync.OnceValue(func() runtimeReports {
	var noise, missing, memory, display []string
	for _, l := range languages {
		if l.Runtime.Noise != "" {
			noise = append(noise, l.Runtime.Noise)
		}
		missing = append(missing, l.Runtime.MissingCode...)
		memory = append(memory, l.Runtime.OutOfMemory...)
		display = append(display, l.Runtime.NoDisplay...)
	}
	anyOf := func(patterns []string) *regexp.Regexp {
		const name = `['‘]?([\w./@+$-]{1,120})['’]?`
		return regexp.MustCompile(strings.ReplaceAll(strings.Join(patterns, "|"), "NAME", name))
	}
	return runtimeReports{anyOf(noise), anyOf(append(missing, otherMissingCode...)), anyOf(memory), anyOf(display)}
})

// missingCode returns the name of the first import, class or shared library that a run says it lacks.
func missingCode(lastWords string) string {
	m := reports().missingCode.FindStringSubmatch(lastWords)
	if m == nil {
		return ""
	}
	return cmp.Or(m[1:]...)
}

// withheld lists what a run lacked, besides what the sandbox could tell.
func (t *Tools) withheld(box *sandbox.Box, b Build, o sandbox.Outcome) (list source.Obstacles) {
	name := missingCode(string(build.WithoutTemporaryPaths(box, []byte(o.LastWords()))))
	if name != "" {
		list.Add(execution.MissingLibrary, "%s", name)
	}
	for _, l := range languages {
		if l.Runtime.Withheld == nil {
			continue
		}
		for _, reason := range l.Runtime.Withheld(o) {
			list.Add(execution.Environment, "%s", reason)
		}
	}
	if t.toolbox.Sandbox.Layer() == sandbox.Landlock && slices.ContainsFunc(b.Recipe.Files, usesSharedFolders) {
		list.Add(execution.Environment, "the landlock sandbox lets no program write in /tmp or /dev/shm")
	}
	return list
}

// usesSharedFolders reports whether f is an executable that calls a function of the C library
// which writes in /tmp or /dev/shm whatever TMPDIR says. Such a call fails without a word.
func usesSharedFolders(f fileset.File) bool {
	calls := func(name string) bool { return bytes.Contains(f.Data, []byte("\x00"+name+"\x00")) }
	functions := []string{"tmpfile", "tmpfile64", "tmpnam", "shm_open", "sem_open"}
	return build.IsNative(f) && slices.ContainsFunc(functions, calls)
}

// machineFault returns an error if a run failed for want of something that the
// machine should have.
func (t *Tools) machineFault(
	ctx context.Context, box *sandbox.Box, c sandbox.Command, b Build, o sandbox.Outcome,
) error {
	if o.Ending != execution.Failed {
		return nil
	}
	fails := func(name string, args ...string) (bool, error) {
		found, err := t.toolbox.Find(name)
		if err != nil {
			return false, err
		}
		argv := append([]string{found.Path}, args...)
		check, err := box.Run(ctx, sandbox.Command{Argv: argv, ReadOnly: found.Needs, Limits: c.Limits})
		return check.Ending == execution.Failed, err
	}
	l := t.toolbox.Language(b.Language)
	if l != nil && l.Runtime.Fault != nil {
		err := l.Runtime.Fault(build.FailedRun{
			Outcome: o, Recipe: b.Recipe, Memory: c.Limits.Memory,
			MissingCode: missingCode(o.LastWords()), Fails: fails,
		})
		if err != nil {
			return err
		}
	}
	return t.toolbox.MissingCommand(b.Recipe.Shell, l, string(o.Stderr))
}

// explainEnding puts a runtime's own account of a failure in the place of its exit status.
func explainEnding(run *execution.Run, memory int64) {
	failed := run.Ending == execution.Failed
	switch {
	case run.Ending == execution.MemoryLimit, failed && reports().outOfMemory.Match(run.Stderr):
		run.Ending, run.Status = execution.MemoryLimit, fmt.Sprintf("the %s on memory", message.SizeLimit(memory))
	// Java opens windows on a thread of their own, whose failure leaves the exit status 0.
	case (failed || run.Ending == execution.Finished) && reports().noDisplay.Match(run.Stderr):
		run.Ending, run.Status = execution.NeedsDisplay, "an attempt to open a window"
	}
}
