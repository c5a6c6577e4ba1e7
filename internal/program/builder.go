package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// buildLimits hold for each run of a compiler or a build line. They are generous,
// since a build that a busy machine fails is a wrong grade.
var buildLimits = sandbox.Limits{CPU: 60 * time.Second, Wall: 5 * time.Minute, Memory: 2 << 30, Output: 256 << 20}

const (
	maxBuiltBytes = 256 << 20
	// maxPrograms is how many equally likely entry points are tried for one that compiles.
	maxPrograms = 3
)

// rejection is a build's failure through the submission's own fault.
type rejection struct {
	message string
	// stopped is set where a limit ended the compiler, so that trying again is pointless.
	stopped bool
}

func (r *rejection) Error() string { return r.message }

// complaint returns what the compiler said, if err is its verdict on the source.
func complaint(err error) (string, bool) {
	r, ok := errors.AsType[*rejection](err)
	if !ok || r.stopped {
		return "", false
	}
	return r.message, true
}

// builder makes one program in one box.
type builder struct {
	tools   *Tools
	source  Source
	project *project
	box     *sandbox.Box
	// added holds the stand-ins, which both the build and the run may need.
	added     fileset.Set
	recipe    recipe
	notes     []string
	obstacles obstacles
	// driven says that the entry point is the course's.
	driven bool
}

func (t *Tools) build(ctx context.Context, s Source) (Build, error) {
	if s.Build != "" || s.Run != "" {
		return t.buildByShell(ctx, s)
	}
	return t.buildByLanguage(ctx, s)
}

func (t *Tools) buildByLanguage(ctx context.Context, s Source) (Build, error) {
	p := newProject(s)
	programs := p.programs(s)
	if len(programs) == 0 {
		programs = p.loneScript()
	}
	if len(programs) == 0 {
		language, message := p.whyNothingRuns(s)
		return Build{
			Language: language, Failure: NoEntryPoint, Message: capped(message),
			Notes: p.notes, Obstacles: p.nowhereToStart(s),
		}, nil
	}
	var first Build
	for i, prog := range programs[:min(len(programs), maxPrograms)] {
		// A lesser program must not stand in for the real one that fails to compile.
		if prog.likelihood < programs[0].likelihood || prog.preference < programs[0].preference {
			break
		}
		if i > 0 {
			// The attempt before this one left its edits on the units.
			p = newProject(s)
			prog = p.programs(s)[i]
		}
		built, err := t.attempt(s, p, prog.entry.language.name, func(b *builder) error {
			b.driven = prog.entry.support
			b.noteChoice(prog, programs, i)
			b.doubtChoice(prog, programs)
			defer func() { b.noteUnits(prog.units) }()
			b.adapt(prog.units)
			b.recipe.Asked = namesAsked(s, prog.units)
			return prog.entry.language.build(ctx, b, prog)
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

// attempt gives work a builder with a box, and turns the outcome into a Build.
func (t *Tools) attempt(s Source, p *project, language string, work func(*builder) error) (_ Build, err error) {
	box, err := t.sandbox.NewBox()
	if err != nil {
		return Build{}, err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	b := &builder{tools: t, source: s, project: p, box: box, notes: slices.Clone(p.notes), obstacles: p.unopened(s)}
	b.recipe.InputCopies = slices.Clone(p.inputCopies)
	err = work(b)
	if r, ok := errors.AsType[*rejection](err); ok {
		b.blame(r, languageNamed(language))
		return Build{
			Language: language, Notes: b.notes, Obstacles: b.obstacles,
			Failure: BuildFailed, Message: capped(r.message),
		}, nil
	} else if err != nil {
		return Build{}, err
	}
	b.recipe.Files = merge(b.recipe.Files, b.added)
	b.recipe.Watch.WritesFile, b.recipe.Watch.OutputFile = s.WritesFile, s.OutputFile
	slices.Sort(b.recipe.InputCopies)
	b.recipe.InputCopies = slices.Compact(b.recipe.InputCopies)
	return Build{Language: language, Notes: b.notes, Obstacles: b.obstacles, Recipe: b.recipe}, nil
}

func (b *builder) note(format string, args ...any) { b.notes = addNote(b.notes, format, args...) }

func (b *builder) noteChoice(chosen *program, all []*program, tried int) {
	var others []string
	for i, prog := range all {
		if i < tried {
			b.note("left out %s, which does not compile", prog.entry.origin)
		} else if i > tried && !prog.entry.support {
			others = append(others, prog.entry.origin)
		}
	}
	if chosen.entry.support {
		b.note("started the program with the course's %s", chosen.entry.origin)
	} else if len(others) > 0 {
		b.note("started the program at %s, not at %s", chosen.entry.origin, strings.Join(others, " or "))
	}
}

func (b *builder) noteUnits(units []*unit) {
	for _, u := range units {
		if u.support {
			continue
		}
		if u.path != u.origin {
			b.note("renamed %s to %s", u.origin, u.path)
		}
		for _, note := range u.notes {
			b.note("%s", note)
		}
	}
}

// write puts units and the stand-ins so far into the box.
func (b *builder) write(units []*unit, more ...fileset.File) error {
	return b.box.Write(merge(more, filesOf(units), b.added))
}

// run runs a tool by its name in the box.
func (b *builder) run(ctx context.Context, name string, args ...string) (stdout string, err error) {
	found, err := b.tools.find(name)
	if err != nil {
		return "", err
	}
	return b.command(ctx, sandbox.Command{Argv: append([]string{found.path}, args...), ReadOnly: found.needs})
}

// command returns a rejection if c does not finish.
func (b *builder) command(ctx context.Context, c sandbox.Command) (stdout string, err error) {
	c.Limits = buildLimits
	o, err := b.box.Run(ctx, c)
	if err != nil {
		return "", err
	}
	said := strings.TrimSpace(string(withoutTemporaryPaths(b.box, slices.Concat(o.Stdout, o.Stderr))))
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
		return "", &rejection{message: said}
	}
	// What it had said by then depends on timing, so it is left out.
	return "", &rejection{message: fmt.Sprintf("The build was stopped by %s.", o.Status), stopped: true}
}

// made returns the files in the box that keep says to.
func (b *builder) made(keep func(name string) bool) (fileset.Set, error) {
	files, err := b.box.Read(maxBuiltBytes)
	if errors.Is(err, sandbox.ErrTooLarge) {
		return nil, &rejection{message: fmt.Sprintf("The build made more than the limit of %d MiB of files.", maxBuiltBytes>>20), stopped: true}
	}
	return slices.DeleteFunc(files, func(f fileset.File) bool { return !keep(f.Path) }), err
}

// launch makes the recipe start a language's runtime.
func (b *builder) launch(name string, files fileset.Set, args ...string) error {
	found, err := b.tools.find(name)
	b.recipe.Files = merge(b.project.data, files)
	b.recipe.Argv, b.recipe.ReadOnly, b.recipe.Managed = append([]string{found.path}, args...), found.needs, true
	return err
}

// nativeProgram is where a compiler puts a program. Windows needs the extension, and no other system minds it.
const nativeProgram = ownFolder + "/program.exe"

// launchNative makes the recipe start what was linked to nativeProgram.
func (b *builder) launchNative() error {
	files, err := b.made(func(name string) bool { return name == nativeProgram })
	b.recipe.Files, b.recipe.Argv = merge(b.project.data, files), []string{nativeProgram}
	return err
}
