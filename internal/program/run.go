package program

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/program/build"
	"github.com/lifecheck/lifecheck/internal/program/call"
	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/program/source"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Input is what one run is given.
type Input struct {
	// File is the name of the input file, or "" for none; Data is its contents.
	File string
	Data []byte
	Args []string
	// Stdin is followed by 1,000 newlines, which answer any "press Enter".
	Stdin  string
	Limits sandbox.Limits
	// Request is the text of a call.Request, for a program that was built with a driver.
	Request string
}

const (
	spareNewlines = 1000
	// watchRoom is ample for the run-time library and its report, which are not the program's output.
	watchRoom = 256 << 10
	// The limits that hold where Input has none.
	defaultMemory = 512 << 20
	defaultOutput = 64 << 20
)

// Run runs a program in a fresh folder.
//
// A signal that ends it may be its own or come from outside, and the system does not
// say which. So it is run again, and the signal is taken for its own if it comes
// at the same point of the output. That is no proof, so the run has an obstacle.
func (t *Tools) Run(ctx context.Context, b Build, in Input) (execution.Run, error) {
	first, err := t.runOnce(ctx, b, in)
	if !errors.Is(err, sandbox.ErrSignalled) {
		return first, err
	}
	second, err := t.runOnce(ctx, b, in)
	if !errors.Is(err, sandbox.ErrSignalled) {
		return second, err
	}
	if first.Exit != second.Exit || !bytes.Equal(first.Stdout, second.Stdout) {
		return execution.Run{}, err
	}
	second.Obstacles = append(second.Obstacles, execution.Obstacle{
		Kind: execution.Environment, Detail: "a signal, its own or from outside, ended it twice with " + second.Status,
	})
	return second, nil
}

// runOnce runs a program once, in a fresh folder. With sandbox.ErrSignalled it returns the run too.
func (t *Tools) runOnce(ctx context.Context, b Build, in Input) (_ execution.Run, err error) {
	r := b.Recipe
	switch {
	case r.Windowed:
		return execution.Run{Ending: execution.NeedsDisplay, Status: "a window library that needs a display"}, nil
	case b.Failure != "" || len(r.Argv) == 0:
		return execution.Run{}, errors.New("there is no built program to run")
	}
	box, err := t.toolbox.Sandbox.NewBox()
	if err != nil {
		return execution.Run{}, err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	files := startingFiles(r, in)
	if in.Request != "" {
		files = fileset.Merge(files, fileset.Set{{Path: call.RequestFile, Data: []byte(in.Request)}})
	}
	if err := box.Write(files); err != nil {
		return execution.Run{}, err
	}

	var notes []string
	var unanswered []execution.Obstacle
	if r.Shell == "" {
		unanswered = unansweredArguments(r.Prompts, in.Args)
		in, notes = answerPrompts(r.Prompts, in)
	}
	memory := cmp.Or(in.Limits.Memory, defaultMemory)
	c := commandFor(r, box, in)
	t.limitMemory(&c, b, memory, box)
	watcher, err := t.watch(ctx, box, &c, b, in)
	if err != nil {
		return execution.Run{}, err
	}
	o, err := box.Run(ctx, c)
	o.Stderr = reports().noise.ReplaceAll(o.Stderr, nil)
	if err != nil && !errors.Is(err, sandbox.ErrSignalled) {
		return execution.Run{}, err
	}
	signalled := err
	run := execution.Run{
		Ending: o.Ending, Exit: o.Exit, Status: o.Status, Notes: notes,
		Obstacles: slices.Concat(o.Obstacles, t.withheld(box, b, o), unanswered),
		Stdout:    build.WithSteadyPaths(box, o.Stdout), Stderr: build.WithoutTemporaryPaths(box, o.Stderr),
	}
	if err := t.machineFault(ctx, box, c, b, o); err != nil {
		return execution.Run{}, err
	}
	explainEnding(&run, memory)
	after, err := collect(&run, box, files, cmp.Or(in.Limits.Output, defaultOutput))
	watcher.record(&run, after)
	return run, cmp.Or(err, signalled)
}

// startingFiles returns the files that a run starts with.
func startingFiles(r build.Recipe, in Input) fileset.Set {
	if in.File == "" {
		return r.Files
	}
	var copies fileset.Set
	for _, name := range r.InputCopies {
		if filepath.IsLocal(name) {
			copies = append(copies, fileset.File{Path: name, Data: in.Data})
		}
	}
	return fileset.Merge(copies, r.Files, fileset.Set{{Path: path.Clean(in.File), Data: in.Data}})
}

func commandFor(r build.Recipe, box *sandbox.Box, in Input) sandbox.Command {
	env := r.Env
	if !slices.ContainsFunc(env, func(setting string) bool { return strings.HasPrefix(setting, "PATH=") }) {
		env = append(slices.Clone(env), build.SearchPath(build.StandInCommands))
	}
	if !r.Prebuilt {
		// A path from the home folder then leads to the run's input and output.
		env = append(slices.Clone(env), "HOME="+build.BoxMark)
	}
	return sandbox.Command{
		Argv: append(build.InBox(box, r.Argv), in.Args...), Env: build.InBox(box, env), ReadOnly: r.ReadOnly,
		Limits: in.Limits, Stdin: []byte(in.Stdin + strings.Repeat("\n", spareNewlines)),
	}
}

// collect records the files that the run made or changed, and returns all that the box holds.
func collect(run *execution.Run, box *sandbox.Box, before fileset.Set, limit int64) (fileset.Set, error) {
	room := limit + watchRoom
	was := map[string][]byte{}
	for _, f := range before {
		was[f.Path] = f.Data
		room += int64(len(f.Data))
	}
	after, err := box.Read(room)
	if errors.Is(err, sandbox.ErrTooLarge) {
		if run.Ending != execution.OutputLimit && run.Ending != execution.MemoryLimit {
			run.Ending = execution.OutputLimit
			run.Status = fmt.Sprintf("the %s on output", message.SizeLimit(limit))
		}
	} else if err != nil {
		return nil, err
	}
	for _, f := range after {
		if f.Path == call.ReplyFile {
			run.Reply = build.WithoutTemporaryPaths(box, f.Data)
		}
		old, existed := was[f.Path]
		changed := !existed || !bytes.Equal(old, f.Data)
		if changed && !strings.HasPrefix(f.Path, source.OwnFolder+"/") {
			f.Data = build.WithSteadyPaths(box, f.Data)
			run.Written = append(run.Written, f)
		}
	}
	return after, nil
}

// limitMemory holds a program's own data to a limit, whatever its runtime takes to start.
func (t *Tools) limitMemory(c *sandbox.Command, b Build, memory int64, box *sandbox.Box) {
	if l := t.toolbox.Language(b.Language); l != nil {
		c.Limits.Memory = memory + l.Runtime.Overhead
		if b.Recipe.Managed && l.Runtime.Heap != nil {
			c.Argv = slices.Insert(c.Argv, 1, l.Runtime.Heap(memory)...)
		}
	}
	if b.Recipe.Shell == "" && !b.Recipe.Prebuilt {
		return
	}
	// A quarter of the whole is left for a runtime that lifecheck does not start, and so cannot allow for.
	heap := min(memory, cmp.Or(c.Limits.Memory, memory)/4*3)
	for _, l := range languages {
		if l.Runtime.ShellEnv != nil {
			c.Env = append(c.Env, l.Runtime.ShellEnv(heap, box.TempPath())...)
		}
	}
}
