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

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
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
}

const (
	spareNewlines = 1000
	// watchRoom is ample for the run-time library and its report, which are not the program's output.
	watchRoom = 256 << 10
	// The limits that hold where Input has none.
	defaultMemory = 512 << 20
	defaultOutput = 64 << 20
)

// tryRun runs a program once, in a fresh folder. With sandbox.ErrSignalled it returns the run too.
func (t *Tools) tryRun(ctx context.Context, b Build, in Input) (_ execution.Run, err error) {
	r := b.Recipe
	switch {
	case r.Windowed:
		return execution.Run{Ending: execution.NeedsDisplay, Status: "a window library that needs a display"}, nil
	case b.Failure != "" || len(r.Argv) == 0:
		return execution.Run{}, errors.New("there is no built program to run")
	}
	box, err := t.sandbox.NewBox()
	if err != nil {
		return execution.Run{}, err
	}
	defer func() { err = errors.Join(err, box.Close()) }()
	files := r.folder(in)
	if err := box.Write(files); err != nil {
		return execution.Run{}, err
	}

	var notes []string
	var unanswered []execution.Obstacle
	if r.Shell == "" {
		unanswered = r.Asked.obstacles(in.Args)
		in, notes = r.Asked.tell(in)
	}
	memory := cmp.Or(in.Limits.Memory, defaultMemory)
	c := r.command(box, in)
	if l := languageNamed(b.Language); l != nil {
		// The limit is on the program's own data, whatever its runtime takes to start.
		c.Limits.Memory = memory + l.overhead
		if r.Managed && l.heap != nil {
			c.Argv = slices.Insert(c.Argv, 1, l.heap(memory)...)
		}
	}
	if r.Shell != "" || r.Typed != nil {
		// Left to itself, a JVM keeps garbage up to a quarter of the machine's memory.
		c.Env = append(c.Env, "JAVA_TOOL_OPTIONS="+javaMaxHeap(min(memory, cmp.Or(c.Limits.Memory, memory)/4*3))+` "`+javaTemp+box.TempPath()+`"`)
	}
	watcher, err := t.watch(ctx, box, &c, b, in)
	if err != nil {
		return execution.Run{}, err
	}
	o, err := box.Run(ctx, c)
	o.Stderr = pickedUp().ReplaceAll(o.Stderr, nil)
	if err != nil && !errors.Is(err, sandbox.ErrSignalled) {
		return execution.Run{}, err
	}
	signalled := err
	run := execution.Run{
		Ending: o.Ending, Exit: o.Exit, Status: o.Status, Notes: notes,
		Obstacles: slices.Concat(o.Obstacles, t.withheld(box, b, o), unanswered),
		Stdout:    withSteadyPaths(box, o.Stdout), Stderr: withoutTemporaryPaths(box, o.Stderr),
	}
	if err := t.machineFault(ctx, box, c, b, o); err != nil {
		return execution.Run{}, err
	}
	explain(&run, memory)
	after, err := collect(&run, box, files, cmp.Or(in.Limits.Output, defaultOutput))
	watcher.record(&run, after)
	return run, cmp.Or(err, signalled)
}

// folder returns the files that a run starts with.
func (r recipe) folder(in Input) fileset.Set {
	if in.File == "" {
		return r.Files
	}
	var copies fileset.Set
	for _, name := range r.InputCopies {
		if filepath.IsLocal(name) {
			copies = append(copies, fileset.File{Path: name, Data: in.Data})
		}
	}
	return merge(copies, r.Files, fileset.Set{{Path: path.Clean(in.File), Data: in.Data}})
}

func (r recipe) command(box *sandbox.Box, in Input) sandbox.Command {
	argv := inBox(box, r.Argv)
	for i, typed := range r.Typed {
		// A file of the input's name where the command was typed is not the case's.
		if i > 0 && in.File != "" && path.Clean(filepath.ToSlash(typed)) == path.Clean(in.File) {
			argv[i] = typed
		}
	}
	env := r.Env
	if !slices.ContainsFunc(env, func(setting string) bool { return strings.HasPrefix(setting, "PATH=") }) {
		env = append(slices.Clone(env), searchPath(standInCommands))
	}
	if r.Typed == nil {
		// A path from the home folder then leads to the run's input and output.
		env = append(slices.Clone(env), "HOME="+boxMark)
	}
	return sandbox.Command{
		Argv: append(argv, in.Args...), Env: inBox(box, env), ReadOnly: r.ReadOnly, Limits: in.Limits,
		Stdin: []byte(in.Stdin + strings.Repeat("\n", spareNewlines)),
	}
}

const standInCommands = boxMark + "/" + ownFolder + "/bin"

func inBox(box *sandbox.Box, texts []string) []string {
	filled := make([]string, len(texts))
	for i, text := range texts {
		filled[i] = strings.ReplaceAll(strings.ReplaceAll(text, boxMark, box.Path()), tempMark, box.TempPath())
	}
	return filled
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
			run.Ending, run.Status = execution.OutputLimit, fmt.Sprintf("the %s limit on output", message.Size(limit))
		}
	} else if err != nil {
		return nil, err
	}
	for _, f := range after {
		if old, existed := was[f.Path]; (!existed || !bytes.Equal(old, f.Data)) && !strings.HasPrefix(f.Path, ownFolder+"/") {
			f.Data = withSteadyPaths(box, f.Data)
			run.Written = append(run.Written, f)
		}
	}
	return after, nil
}
