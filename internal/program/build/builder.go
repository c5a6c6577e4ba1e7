package build

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

// Limits hold for each run of a compiler or a build line. They are generous,
// since a build that a busy machine fails is a wrong grade.
var Limits = sandbox.Limits{CPU: 60 * time.Second, Wall: 5 * time.Minute, Memory: 2 << 30, Output: 256 << 20}

// maxBuiltBytes is far more than a program and its runtime's library take.
const maxBuiltBytes = 256 << 20

// CompileError is a build's failure that may be the submission's own fault.
type CompileError struct {
	Message string
	// Stopped is set where a limit ended the compiler, so that trying again is pointless.
	Stopped bool
}

func (r *CompileError) Error() string { return r.Message }

// CompilerSaid returns what the compiler said, if err is its verdict on the source.
func CompilerSaid(err error) (string, bool) {
	r, ok := errors.AsType[*CompileError](err)
	if !ok || r.Stopped {
		return "", false
	}
	return r.Message, true
}

// IgnoreCompileError returns err only if it is the machine's.
func IgnoreCompileError(err error) error {
	if errors.As(err, new(*CompileError)) {
		return nil
	}
	return err
}

// Builder makes one program in one box.
type Builder struct {
	Tools      *Toolbox
	Submission source.Submission
	Project    *source.Project
	Box        *sandbox.Box
	// Driven says that the entry point is the course's.
	Driven bool
	// Added holds the stand-ins, which both the build and the run may need.
	Added     fileset.Set
	Recipe    Recipe
	Notes     []string
	Obstacles source.Obstacles

	missingStandIn error
}

// Note records something that lifecheck did to make the program work.
func (b *Builder) Note(format string, args ...any) {
	b.Notes = source.AddNote(b.Notes, format, args...)
}

// Write puts units and the stand-ins so far into the box.
func (b *Builder) Write(units []*source.Unit, more ...fileset.File) error {
	return b.Box.Write(fileset.Merge(more, source.FilesOf(units), b.Added))
}

// Run runs a tool by its name in the box.
func (b *Builder) Run(ctx context.Context, name string, args ...string) (stdout string, err error) {
	return b.RunSeeing(ctx, nil, name, args...)
}

// RunSeeing is Run for a tool that also reads some folders outside the box.
func (b *Builder) RunSeeing(ctx context.Context, folders []string, name string, args ...string) (string, error) {
	found, err := b.Tools.Find(name)
	if err != nil {
		return "", err
	}
	argv := append([]string{found.Path}, args...)
	return b.Command(ctx, sandbox.Command{Argv: argv, ReadOnly: slices.Concat(found.Needs, folders), Trusted: true})
}

// Command runs c in the box, and returns a CompileError if it does not finish.
func (b *Builder) Command(ctx context.Context, c sandbox.Command) (stdout string, err error) {
	c.Limits = Limits
	o, err := b.Box.Run(ctx, c)
	if err != nil {
		return "", err
	}
	said := strings.TrimSpace(string(WithoutTemporaryPaths(b.Box, slices.Concat(o.Stdout, o.Stderr))))
	if err := buildDisturbance(o); err != nil {
		return "", err
	}
	switch o.Ending {
	case execution.Finished:
		return string(o.Stdout), nil
	case execution.Failed:
		if said == "" {
			said = "The build ended with " + o.Status + "."
		}
		return "", &CompileError{Message: said}
	}
	// What it had said by then depends on timing, so it is left out.
	return "", &CompileError{Message: fmt.Sprintf("The build was stopped by %s.", o.Status), Stopped: true}
}

// Made returns the files in the box that keep says to.
func (b *Builder) Made(keep func(name string) bool) (fileset.Set, error) {
	files, err := b.Box.Read(maxBuiltBytes)
	if errors.Is(err, sandbox.ErrTooLarge) {
		return nil, &CompileError{
			Message: fmt.Sprintf("The build made more than the limit of %d MiB of files.", maxBuiltBytes>>20),
			Stopped: true,
		}
	}
	return slices.DeleteFunc(files, func(f fileset.File) bool { return !keep(f.Path) }), err
}

// Launch makes the recipe start a language's runtime.
func (b *Builder) Launch(name string, files fileset.Set, args ...string) error {
	found, err := b.Tools.Find(name)
	b.Recipe.Files = fileset.Merge(b.Project.Data, files)
	b.Recipe.Argv, b.Recipe.ReadOnly, b.Recipe.Managed = append([]string{found.Path}, args...), found.Needs, true
	return err
}

// NativeProgram is where a compiler puts a program. Windows needs the extension, and no other system minds it.
const NativeProgram = source.OwnFolder + "/program.exe"

// LaunchNative makes the recipe start what was linked to nativeProgram.
func (b *Builder) LaunchNative() error {
	files, err := b.Made(func(name string) bool { return name == NativeProgram })
	b.Recipe.Files, b.Recipe.Argv = fileset.Merge(b.Project.Data, files), []string{NativeProgram}
	return err
}

// Argument keeps a tool from taking a file's name for an option.
func Argument(name string) string {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
		return "./" + name
	}
	return name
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
