package build

import (
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Failure says why a submission gave nothing to run.
type Failure string

// The failures.
const (
	NoEntryPoint Failure = "no-entry-point"
	BuildFailed  Failure = "build-failed"
)

// Result is a program that is ready to run, or the reason why there is none. It
// is plain data, and holds no temporary path.
type Result struct {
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
	Recipe    Recipe
	Copies    []Copy
}

// Recipe is how to run a program.
type Recipe struct {
	Files               fileset.Set
	Argv, Env, ReadOnly []string
	// InputCopies are further paths at which the program may look for its input.
	InputCopies []string
	// Prompts holds the names of files that the program must be told.
	Prompts Prompts
	Watch   WatchPlan
	// Prebuilt marks a command that was given ready to run.
	Prebuilt bool
	// Shell is the scenario's run line, if that is what Argv runs.
	Shell string
	// Managed says that Argv starts the language's runtime, which takes a limit on memory.
	Managed bool
	// Libraries are those that the source imports, and that a student may take for granted.
	Libraries []string
	// Windowed marks a program whose window library is absent, so that it cannot even be built.
	Windowed bool
}

// In a Recipe's Argv and Env, BoxMark stands for the run's folder, and TempMark for its temporary one.
const (
	BoxMark  = "\x00box"
	TempMark = "\x00temp"
)

// InBox puts a box's folders in the place of the marks.
func InBox(box *sandbox.Box, texts []string) []string {
	filled := make([]string, len(texts))
	for i, text := range texts {
		filled[i] = strings.ReplaceAll(strings.ReplaceAll(text, BoxMark, box.Path()), TempMark, box.TempPath())
	}
	return filled
}

// WatchPlan is what a build knows that helps to watch its runs.
type WatchPlan struct {
	// WritesFile and OutputFile are the Submission's.
	WritesFile bool
	OutputFile string
	// Constants are the program's strings that may be paths.
	Constants []string
	Habits    Habits
}

// Habits is what a program's source says of things that cannot be seen as it runs.
type Habits struct {
	// Keyboard says that it reads standard input, and Waits that it has pauses that are not shortened.
	Keyboard, Waits bool
}

// Limits on the strings of a program that are kept as possible paths.
const (
	maxConstants    = 2000
	maxConstantSize = 260 // The longest path on Windows.
)

// keepConstants remembers the strings by which a program may name a file.
func (b *Builder) keepConstants(u *source.Unit) {
	kept := &b.Recipe.Watch.Constants
	for i, t := range u.Tokens {
		isPossible := t.Kind == source.Quoted && t.Text != "" && len(t.Text) <= maxConstantSize
		if !isPossible || u.Tokens.ImportsAt(i) || len(*kept) == maxConstants {
			continue
		}
		text := t.Text
		if !t.Raw {
			text = strings.ReplaceAll(text, `\\`, `\`)
		}
		if !slices.Contains(*kept, text) {
			*kept = append(*kept, text)
		}
	}
}
