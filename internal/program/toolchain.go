// Package program turns the files that a student handed in into something to
// run, and runs it. It finds the entry point, makes up for the computer that
// the program was written on, and notes each thing that it did. It works on
// copies, confines compilers as well as programs, and knows nothing of automata.
//
// A submission that cannot be built is a result. An error is always the
// grader's or the machine's fault.
package program

import (
	"context"
	"fmt"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Source is what a program is made from.
type Source struct {
	// Files are the student's, and Support the course's.
	Files, Support fileset.Set
	// Build and Run are shell lines. Where one is empty, lifecheck does that step itself.
	Build, Run string
	// InputFile is the name of the file that each run is given, if any.
	InputFile string
	// WritesFile says that the output is a file, and OutputFile its name if that is fixed.
	WritesFile bool
	OutputFile string
}

// Failure says why a submission gave nothing to run.
type Failure string

// The failures.
const (
	NoEntryPoint Failure = "no-entry-point"
	BuildFailed  Failure = "build-failed"
)

// Build is a program that is ready to run, or the reason why there is none. It
// is plain data, and holds no temporary path.
type Build struct {
	// Language is empty where none was recognised.
	Language string
	// Notes say what lifecheck did to make the program work.
	Notes   []string
	Failure Failure
	// Message explains a Failure to the student.
	Message string
	// Obstacles are the reasons to think that a Failure, or a mark that a run of the
	// program loses, is not the fault of the student's code.
	Obstacles []execution.Obstacle
	// Recipe is for Run alone. It is exported so that a Build can be stored.
	Recipe recipe
}

// recipe is how to run a program. In Argv and Env, boxMark stands for the run's
// folder, and tempMark for its temporary one.
type recipe struct {
	Files               fileset.Set
	Argv, Env, ReadOnly []string
	// InputCopies are further paths at which the program may look for its input.
	InputCopies []string
	// Asked holds the names of files that the program must be told.
	Asked asked
	Watch watchPlan
	// Typed is a ready-built command's Argv as it was given.
	Typed []string
	// Shell is the scenario's run line, if that is what Argv runs.
	Shell string
	// Managed says that Argv starts Language's runtime, which takes a limit on memory.
	Managed bool
	// Libraries are those of pythonLibraries that the source imports.
	Libraries []string
	// Windowed marks a program whose window library is absent, so that it cannot even be built.
	Windowed bool
}

const (
	// ownFolder holds what lifecheck adds to a student's files.
	ownFolder = ".lifecheck"
	boxMark   = "\x00box"
	tempMark  = "\x00temp"
)

// Tools builds and runs programs in one sandbox. It is safe for concurrent use.
type Tools struct {
	sandbox *sandbox.Sandbox

	found     memo[string, tool]
	proven    memo[string, struct{}]
	cRuntimes memo[string, cRuntime]
	library   memo[struct{}, runtimeLibrary]
	goRoot    memo[string, goInstall]
	shortcuts memo[string, *shortcut]
	folders   memo[string, string]
	versions  memo[string, string]
	goLists   memo[string, map[string]string]
}

// New returns tools that work in sb.
func New(sb *sandbox.Sandbox) *Tools { return &Tools{sandbox: sb} }

// Build makes a program from s.
func (t *Tools) Build(ctx context.Context, s Source) (Build, error) {
	built, err := t.build(ctx, s)
	if err != nil {
		return Build{}, err
	}
	// A compiler that rejects everything must not cost a student their marks.
	if l := languageNamed(built.Language); l != nil && built.Failure == BuildFailed && s.Build == "" {
		if err := t.prove(ctx, l); err != nil {
			return Build{}, err
		}
	}
	if l := languageNamed(built.Language); l != nil && built.Failure == BuildFailed {
		if name := t.version(ctx, l); name != "" {
			built.Message = fmt.Sprintf("%s\n[The grader has %s.]", strings.TrimRight(built.Message, "\n"), name)
		}
	}
	if l := languageNamed(built.Language); l != nil {
		t.doubtOutdated(ctx, l, &built)
	}
	return built, ctx.Err()
}
