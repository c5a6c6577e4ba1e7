package build

import (
	"context"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Driver is how a language has its functions called. Package call has the protocol.
type Driver struct {
	// Declares lists the functions, classes and methods that a unit defines. It serves only to rank the units.
	Declares func(*source.Unit) []string
	// Build makes a program that follows the protocol for b.Submission.Calls, and fills in the Recipe. The
	// program's Entry is the unit that declares most of the names, and its Units are all that link with
	// it, the likeliest first: backups and tests are among them. Build calls b.Adapt on those that it takes.
	Build func(context.Context, *Builder, *source.Program) error
	// Starter returns a file with an empty body for all that a student must write. It compiles as it is.
	Starter func(call.Outline) fileset.File
}

// buildByDriver makes a program that calls the student's functions.
func (t *Toolbox) buildByDriver(ctx context.Context, s source.Submission) (Result, error) {
	p := t.read(s)
	prog, rivals := p.Callable(t.declared)
	if prog == nil {
		language, message := p.WhyNothingRuns()
		return Result{
			Language: language, Failure: NoEntryPoint, Message: Capped(message),
			Notes: p.Notes, Obstacles: p.NowhereToStart(),
		}, nil
	}
	l := t.Language(prog.Entry.Language.Name)
	if l.Driver == nil {
		return Result{
			Language: l.Name, Failure: NoEntryPoint, Notes: p.Notes,
			Message:   fmt.Sprintf("lifecheck cannot call functions that are written in %s.", l.Name),
			Obstacles: []execution.Obstacle{{Kind: execution.OtherLanguage, Detail: l.Name}},
		}, nil
	}
	return t.attempt(p, l, func(b *Builder) error {
		b.Driven = true
		for _, rival := range rivals {
			b.Obstacles.Add(execution.NoMain, "called the code in %s, but the work may be in %s",
				prog.Entry.Origin, rival.Origin)
		}
		defer func() { b.noteUnits(prog.Units) }()
		return l.Driver.Build(ctx, b, prog)
	})
}

// declared returns those of the sought names that a unit declares, folded.
func (t *Toolbox) declared(u *source.Unit, sought []string) (names []string) {
	driver := t.Language(u.Language.Name).Driver
	if driver == nil {
		return nil
	}
	own := driver.Declares(u)
	for _, name := range sought {
		if slices.ContainsFunc(own, func(other string) bool { return call.Fold(other) == call.Fold(name) }) {
			names = append(names, call.Fold(name))
		}
	}
	return names
}
