// Package build turns a submission into a Recipe: the files and the command that run it. It holds what
// all languages share: finding their tools, running compilers in the sandbox, the loop that tries fixes,
// and deciding whether a failure is the student's. It knows a language only as a Language, and it
// does not run the programs that it builds.
package build

import (
	"context"
	"regexp"

	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
)

// Language is all that lifecheck knows of one language. Each package under lang declares one.
type Language struct {
	*source.Language
	// Tools are the programs that it needs, its compiler or interpreter first. Debian is the package that has them.
	Tools  []Tool
	Debian string
	// Recent is the oldest release of its first tool that takes what students write today.
	Recent Release
	// Sample is a program that prints SampleOutput.
	Sample string
	// Build compiles a program, and fills in the builder's Recipe.
	Build func(context.Context, *Builder, *source.Program) error

	// The rest may be left out.

	// Driver calls the functions of a student who hands in no whole program.
	Driver *Driver
	// Adapt makes up for the student's own computer, in the units of one program, before they are compiled.
	Adapt func(*Builder, []*source.Unit)
	// Doubts are the errors that lie on a student's lines and may yet be no mistakes.
	Doubts []Doubt
	// CannotParse matches the line in which its compiler refuses the syntax, which a later release may accept.
	CannotParse func() *regexp.Regexp
	// Version returns how the first tool names itself, where the first line of --version does not.
	Version func(context.Context, *Builder) (string, error)
	// CompiledFiles are the extensions of its compiled code.
	CompiledFiles []string
	Runtime       Runtime
	Trace         Trace
}

// SampleOutput is what each language's Sample prints.
const SampleOutput = "ready"

// Tool is a program that a language needs.
type Tool struct {
	Name string
	// Aliases are tried when Name is not found.
	Aliases []string
	// Beside names a tool whose folder is searched first, since the two must be of one release.
	Beside string
	// Manager names a version manager. What lies in its folder is a proxy that needs its owner's home.
	Manager string
	// LibraryFolders are patterns for the folders of its tree that change when a library is installed.
	LibraryFolders []string
}

// Runtime describes a language's programs as they run. Any of it may be left out.
type Runtime struct {
	// Overhead is the memory that the runtime takes besides the program's own data.
	Overhead int64
	// Heap gives the options that hold the runtime to a limit on memory.
	Heap func(limit int64) []string
	// BuffersOutput is set where a program that another tool built loses its last lines in a crash.
	BuffersOutput bool
	// BypassesLibc is set where the run-time library cannot see what a program does. Adapt then fills in Habits.
	BypassesLibc bool
	// ResourceFolder is where the runtime seeks the files that a program names, besides the run's folder.
	ResourceFolder string
	// Fault returns an error if a run failed because the machine lacks something. A program can print
	// anything, so it must check each report.
	Fault func(FailedRun) error

	// The rest applies to every run, since a shell line or a command may start any language.

	// ShellEnv returns the settings for a run in which lifecheck does not start the runtime itself.
	ShellEnv func(heapLimit int64, tempFolder string) []string
	// CommandEnv holds further settings for a command that is already built.
	CommandEnv []string
	// Noise is a pattern for lines of standard error that those settings cause.
	Noise string
	// MissingCode holds patterns for the report of absent code, with NAME where they name it.
	MissingCode []string
	// OutOfMemory and NoDisplay hold patterns for the runtime's own account of those failures.
	OutOfMemory, NoDisplay []string
	// Withheld says what else the output shows that the machine may have kept from the program.
	Withheld func(sandbox.Outcome) []string
}

// FailedRun is what a Runtime's Fault is told.
type FailedRun struct {
	sandbox.Outcome
	Recipe Recipe
	// Memory is the limit that the run had.
	Memory int64
	// MissingCode is the name of the code that the run says it lacks, or "".
	MissingCode string
	// Fails reports whether a tool fails too, in the run's box and under its limits.
	Fails func(tool string, args ...string) (bool, error)
}

// HeapMiB returns a limit in MiB, within what runtimes can start with: from 16 MiB to 1 TiB.
func HeapMiB(limit int64) int64 { return min(max(limit>>20, 16), 1<<20) }
