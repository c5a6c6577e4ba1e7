package program

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// missingReport matches a runtime's report of code that it cannot find. Each alternative
// is the report itself, with NAME where it names the code. The last six are for run lines.
var missingReport = lazy.Regexp(strings.ReplaceAll(strings.Join([]string{
	`No module named NAME`,
	`cannot import name NAME`,
	`module '[\w.]+' has no attribute NAME`,
	`Cannot find (?:module|package) NAME`,
	`does not provide an export named NAME`,
	`(?m:(?:NoClassDefFoundError|ClassNotFoundException): NAME\r?$)`,
	`no NAME in java\.library\.path`,
	`NAME: cannot open shared object file`,
	`Library not loaded: NAME`,
	`undefined symbol: NAME`,
	`cannot load such file -- NAME`,
	`Can't locate NAME in @INC`,
	`module NAME not found`,
	`there is no package called NAME`,
	`Package NAME not found`,
	`Failed opening required NAME`,
}, "|"), "NAME", `['‘]?([\w./@+$-]{1,120})['’]?`))

// missingCode returns the name of the first import, class or shared library that a run says it lacks.
func missingCode(lastWords string) string {
	m := missingReport().FindStringSubmatch(lastWords)
	if m == nil {
		return ""
	}
	return cmp.Or(m[1:]...)
}

// pygameGreeting is printed on import. With no screen, pygame draws on nothing and waits for events.
var pygameGreeting = lazy.Regexp(`(?m)^pygame(?:-ce)? \d\S* \(SDL `)

// withheld lists what a run lacked, besides what the sandbox could tell.
func (t *Tools) withheld(box *sandbox.Box, b Build, o sandbox.Outcome) (list obstacles) {
	name := missingCode(string(withoutTemporaryPaths(box, []byte(o.LastWords()))))
	if name != "" {
		list.add(execution.MissingLibrary, "%s", name)
	}
	timedOut := o.Ending == execution.CPULimit || o.Ending == execution.WallLimit
	if timedOut && pygameGreeting().Match(o.Stdout) {
		list.add(execution.Environment, "there is no screen for a pygame window")
	}
	if bytes.Contains(o.Stderr, []byte("BrokenProcessPool")) {
		list.add(execution.Environment, "one of its worker processes may have been killed from outside")
	}
	if t.sandbox.Layer() == sandbox.Landlock && slices.ContainsFunc(b.Recipe.Files, usesSharedFolders) {
		list.add(execution.Environment, "the landlock sandbox lets no program write in /tmp or /dev/shm")
	}
	return list
}

// usesSharedFolders reports whether f is an executable that calls a function of the C library
// which writes in /tmp or /dev/shm whatever TMPDIR says. Such a call fails without a word.
func usesSharedFolders(f fileset.File) bool {
	calls := func(name string) bool { return bytes.Contains(f.Data, []byte("\x00"+name+"\x00")) }
	return isNative(f) && slices.ContainsFunc([]string{"tmpfile", "tmpfile64", "tmpnam", "shm_open", "sem_open"}, calls)
}
