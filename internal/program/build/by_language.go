package build

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// maxPrograms is how many equally likely entry points are tried for one that compiles.
const maxPrograms = 3

// Build makes a program from s. A submission that cannot be built is a Result, and no error.
func (t *Toolbox) Build(ctx context.Context, s source.Submission) (Result, error) {
	if len(s.Calls.Calls) > 0 {
		return t.buildByDriver(ctx, s)
	}
	if s.HasShellLine() {
		return t.buildByShell(ctx, s)
	}
	return t.buildByLanguage(ctx, s)
}

func (t *Toolbox) read(s source.Submission) *source.Project {
	return source.NewProject(s, Readers(t.Languages))
}

func (t *Toolbox) buildByLanguage(ctx context.Context, s source.Submission) (Result, error) {
	p := t.read(s)
	programs := p.Programs()
	if len(programs) == 0 {
		programs = p.LoneScript()
	}
	if len(programs) == 0 {
		language, message := p.WhyNothingRuns()
		return Result{
			Language: language, Failure: NoEntryPoint, Message: Capped(message),
			Notes: p.Notes, Obstacles: p.NowhereToStart(),
		}, nil
	}
	var first Result
	for i, prog := range programs[:min(len(programs), maxPrograms)] {
		// A lesser program must not stand in for the real one that fails to compile.
		if prog.Likelihood < programs[0].Likelihood || prog.Preference < programs[0].Preference {
			break
		}
		if i > 0 {
			// The attempt before this one left its edits on the units.
			p = t.read(s)
			prog = p.Programs()[i]
		}
		l := t.Language(prog.Entry.Language.Name)
		built, err := t.attempt(p, l, func(b *Builder) error {
			b.Driven = prog.Entry.Support
			b.noteChoice(prog, programs, i)
			p.DoubtChoice(&b.Obstacles, prog, programs)
			defer func() { b.noteUnits(prog.Units) }()
			b.Adapt(prog.Units)
			b.Recipe.Prompts = findPrompts(s, prog.Units)
			return l.Build(ctx, b, prog)
		})
		if err != nil || built.Failure == "" {
			return built, err
		}
		if i == 0 {
			first = built
		}
	}
	return first, nil
}

func (b *Builder) noteChoice(chosen *source.Program, all []*source.Program, tried int) {
	var others []string
	for i, prog := range all {
		if i < tried {
			b.Note("left out %s, which does not compile", prog.Entry.Origin)
		} else if i > tried && !prog.Entry.Support {
			others = append(others, prog.Entry.Origin)
		}
	}
	if chosen.Entry.Support {
		b.Note("started the program with the course's %s", chosen.Entry.Origin)
	} else if len(others) > 0 {
		b.Note("started the program at %s, not at %s", chosen.Entry.Origin, strings.Join(others, " or "))
	}
}

func (b *Builder) noteUnits(units []*source.Unit) {
	for _, u := range units {
		if u.Support {
			continue
		}
		if u.Path != u.Origin {
			b.Note("renamed %s to %s", u.Origin, u.Path)
		}
		for _, note := range u.Notes {
			b.Note("%s", note)
		}
	}
}

// attempt gives work a builder, and turns the outcome into a Result. l is nil if no language was recognised.
func (t *Toolbox) attempt(p *source.Project, l *Language, work func(*Builder) error) (built Result, err error) {
	if l != nil {
		built.Language = l.Name
	}
	err = t.withBuilder(p, func(b *Builder) error {
		b.Notes, b.Obstacles = slices.Concat(p.Notes, p.Unreadable), p.Unopened()
		b.Recipe.InputCopies = slices.Clone(p.InputCopies)
		err := work(b)
		if failure, failed := errors.AsType[*CompileError](err); failed {
			b.blame(failure, l)
			built.Failure, built.Message = BuildFailed, Capped(failure.Message)
		} else {
			built.Recipe = b.finishRecipe()
		}
		b.doubtOverlaps()
		built.Notes, built.Obstacles, built.Copies = b.Notes, b.Obstacles, b.copies()
		return IgnoreCompileError(err)
	})
	if err != nil {
		return Result{}, err
	}
	return built, nil
}

func (b *Builder) finishRecipe() Recipe {
	r := b.Recipe
	r.Files = fileset.Merge(r.Files, b.Added)
	r.Watch.WritesFile, r.Watch.OutputFile = b.Submission.WritesFile, b.Submission.OutputFile
	r.InputCopies = slices.Compact(slices.Sorted(slices.Values(r.InputCopies)))
	return r
}

// doubtOverlaps holds the marks of a program that did not get every edit that it needed.
func (b *Builder) doubtOverlaps() {
	for _, u := range b.Project.Units {
		for _, line := range u.Overlaps() {
			b.Obstacles.Add(execution.Environment, "two of lifecheck's own edits overlap at %s:%d", u.Origin, line)
		}
	}
}
