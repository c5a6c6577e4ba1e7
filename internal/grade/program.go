package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lifecheck/lifecheck/engine"
	"github.com/lifecheck/lifecheck/internal/grade/cache"
	"github.com/lifecheck/lifecheck/internal/output/layout"
	"github.com/lifecheck/lifecheck/internal/program"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// recipe is what a case adds to the student's files to make a program. Cases
// with the same recipe share a build.
type recipe struct {
	build, run, support   string
	inputFile, outputFile string
	writesFile            bool
	calls                 string
}

// builtProgram is a build, with the key that it is cached under.
type builtProgram struct {
	program.Build
	key    cache.Key
	source program.Source
}

// runRecord is a run, with the key that it is cached under.
type runRecord struct {
	execution.Run
	key cache.Key
}

func (j *job) programFor(ctx context.Context, c *scenario.Case) (*builtProgram, error) {
	if j.command != nil {
		return &builtProgram{Build: *j.command}, nil
	}
	call, err := c.Invocation(j.student.ID, j.student.Name)
	if err != nil {
		return nil, err
	}
	r := recipe{
		call.Build, call.Run, supportKey(c), call.InputFile, c.Program.OutputFile, c.Program.WritesFile,
		c.Program.Plan.String(),
	}
	if p := j.programs[r]; p != nil {
		return p, nil
	}
	source := program.Source{
		Files: j.files, Support: j.support[r.support], Build: r.build, Run: r.run,
		InputFile: r.inputFile, WritesFile: r.writesFile, OutputFile: r.outputFile, Calls: c.Program.Plan,
	}
	if r.writesFile {
		source.Files = j.withoutOutputs()
	}
	source.Files = program.PreferLanguages(source.Files, c.Program.LanguageWords())
	p, err := j.build(ctx, source)
	if err != nil {
		return nil, err
	}
	j.note(p.Notes...)
	j.programs[r] = p
	return p, nil
}

// withoutOutputs leaves out the handed-in files that hold boards, so that none
// can pass for what the run wrote.
func (j *job) withoutOutputs() fileset.Set {
	var sizes []engine.Grid
	for _, key := range j.keys {
		if pictures := key.Final.Pictures; len(pictures) > 0 && !slices.Contains(sizes, pictures[0].Grid()) {
			sizes = append(sizes, pictures[0].Grid())
		}
	}
	return slices.DeleteFunc(slices.Clone(j.files), func(f fileset.File) bool {
		holds := !program.IsSource(f.Path) && slices.ContainsFunc(sizes, func(g engine.Grid) bool {
			return layout.HoldsBoards(f.Data, g.Rows, g.Columns)
		})
		if holds {
			j.note(fmt.Sprintf("left out %s, which holds boards: only what the program writes is graded", f.Path))
		}
		return holds
	})
}

func (j *job) build(ctx context.Context, source program.Source) (*builtProgram, error) {
	source.Check = j.check
	p := &builtProgram{source: source}
	if j.store.cache != nil {
		tools, err := j.tools.Fingerprint(ctx, source)
		if err != nil {
			return nil, err
		}
		settings := source
		settings.Files, settings.Support = nil, nil
		parts := [][]byte{
			[]byte("build"), j.store.self, []byte(j.layer), tools,
			fmt.Appendf(nil, "%#v", settings), keyOf(source.Files), keyOf(source.Support),
		}
		p.key = cache.NewKey(parts...)
	}
	if kept, hit := cache.Get[program.Build](j.store.cache, p.key); hit {
		p.Build = kept
		return p, nil
	}
	var err error
	p.Build, err = undisturbed(func() (program.Build, error) { return j.tools.Build(ctx, source) })
	if err != nil {
		return nil, err
	}
	if isLasting(p.Obstacles) {
		keep(j.store, p.key, p.Build)
	}
	return p, nil
}

// runNumber tells the runs of one case apart in the cache.
type runNumber byte

const (
	firstRun runNumber = iota
	secondRun
)

// run runs the student's program on a case, or finds that run in the cache. A driver makes the given calls.
func (j *job) run(ctx context.Context, c *scenario.Case, number runNumber, calls ...scenario.Call) (runRecord, error) {
	p, err := j.programFor(ctx, c)
	if err != nil {
		return runRecord{}, err
	}
	call, err := c.Invocation(j.student.ID, j.student.Name)
	if err != nil {
		return runRecord{}, err
	}
	input := program.Input{
		File: call.InputFile, Args: call.Args, Stdin: call.Stdin, Limits: sandbox.Limits(c.Program.Limits),
	}
	if len(calls) > 0 {
		input.Request = c.Request(calls, call.InputFile).Text()
	}
	key := cache.NewKey([]byte("run"), p.key[:], fmt.Appendf(nil, "%d %#v", number, input), call.Input)
	input.Data = call.Input
	if run, hit := cache.Get[execution.Run](j.store.cache, key); hit {
		return runRecord{run, key}, nil
	}
	run, err := undisturbed(func() (execution.Run, error) { return j.tools.Run(ctx, p.Build, input) })
	switch {
	case err != nil && j.usedUpBudget(ctx):
		const limit = "the time budget, which its earlier cases had used up"
		run = execution.Run{Ending: execution.CPULimit, Status: limit}
	case err != nil:
		return runRecord{}, err
	case isLasting(run.Obstacles):
		keep(j.store, key, run)
	default:
		j.uncacheable = true
	}
	return runRecord{run, key}, nil
}

// undisturbed tries a build or a run again if something outside it cut it short.
func undisturbed[T any](try func() (T, error)) (T, error) {
	// What disturbs three tries in a row is no accident, and is left to the instructor.
	const maxTries = 3
	value, err := try()
	for tries := 1; tries < maxTries && errors.Is(err, execution.ErrDisturbed); tries++ {
		value, err = try()
	}
	return value, err
}

// isLasting reports whether a build or a run would go the same way after the instructor
// has fixed the machine. Only then may it be cached.
func isLasting(obstacles []execution.Obstacle) bool {
	return !slices.ContainsFunc(obstacles, func(o execution.Obstacle) bool {
		return o.Kind == execution.Environment || o.Kind == execution.MissingLibrary
	})
}
