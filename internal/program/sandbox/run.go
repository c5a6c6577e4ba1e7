package sandbox

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// Command is a program to run in a box.
type Command struct {
	// Argv[0] is a path, or a name that is sought in the program's own PATH.
	// Env holds NAME=value entries, which add to or replace a clean environment:
	// PATH, LANG=C.UTF-8, TZ=UTC, and HOME and TMPDIR at a folder that is
	// private to the run.
	Argv, Env []string
	Stdin     []byte
	// ReadOnly lists host files and folders that the program needs besides the
	// system's, and sees at the same paths. Secrets within them stay hidden.
	ReadOnly []string
	Limits   Limits
	// Trusted marks a compiler or another tool that runs no code of a submission's. It is
	// measured less often, since measuring takes time too.
	Trusted bool

	conversation *conversation
}

// Outcome is what a program did.
type Outcome struct {
	Ending execution.Ending
	Exit   execution.Exit
	// Status is empty for a run that finished; see execution.Run.
	Status         string
	Stdout, Stderr []byte
	// Obstacles say what the sandbox or the machine may have withheld.
	Obstacles []execution.Obstacle

	used     usage
	filtered bool
}

// LastWords returns the end of standard error and that of standard output, which is
// where a program says why it gave up.
func (o Outcome) LastWords() string {
	// This holds a long stack trace, and spares a search through megabytes of boards.
	const most = 8 << 10
	end := func(text []byte) string { return string(text[max(len(text)-most, 0):]) }
	return end(o.Stderr) + "\n" + end(o.Stdout)
}

// job is a Command made whole, with paths as the program sees them.
type job struct {
	Argv, Env []string
	Dir       string
	Limits    Limits
	Trusted   bool
}

// interval returns the time between two measures of the job, given that for a submission's program.
func (j job) interval(usual time.Duration) time.Duration {
	if j.Trusted {
		return 8 * usual
	}
	return usual
}

// report is what the system tells of a run.
type report struct {
	Breach breach
	Exit   execution.Exit
	// Fault words Exit.Signal as a student would know it.
	Fault string
	// OutOfMemory says that the program failed while the machine was killing
	// processes for want of memory.
	OutOfMemory bool
	// Inherited names a limit of lifecheck's own shell that is tighter than the program's, if any.
	Inherited string
	// Overdue says that the run was given up, having passed no limit in all of Limits.giveUpAfter.
	Overdue bool
	// With overWall, LoadKnown says that only the program's own waiting was
	// counted, and Suspended that a signal had stopped one of its processes.
	LoadKnown, Suspended bool
	// Filtered says that seccomp filtered the program's system calls.
	Filtered bool
	// Used holds the total CPU time, the peak of memory and, with overWall, the processes left.
	Used usage
}

// Run runs a command to its end, and leaves none of its processes. An error
// means that the sandbox or the machine failed, or that ctx ended: it is never
// shown to be the program's fault. One that wraps execution.ErrDisturbed may not
// come again.
func (b *Box) Run(ctx context.Context, c Command) (_ Outcome, err error) {
	j, err := b.job(c)
	if err != nil {
		return Outcome{}, err
	}
	if err := ctx.Err(); err != nil {
		return Outcome{}, err
	}
	if err := b.makeFolder(b.temp()); err != nil {
		return Outcome{}, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	defer func() { err = errors.Join(err, removeTree(b.temp())) }()

	running, stop := context.WithCancel(ctx)
	defer stop()
	s, err := newStreams(c, j.Limits.Output, stop)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot run %s: %w", c.Argv[0], err)
	}
	before := b.measure(j.Limits, math.MaxInt)
	disk := make(chan breach, 1)
	go func() {
		disk <- b.watchDisk(running, before, j)
		stop()
	}()
	r, err := b.launch(running, j, c.ReadOnly, s.theirs)
	stop()
	s.finish()
	r.Breach = max(r.Breach, <-disk)
	if ctx.Err() != nil {
		return Outcome{}, ctx.Err()
	}
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot run %s: %w", c.Argv[0], err)
	}

	// A program that passed a limit between two polls is treated as one that was
	// caught, so that the outcome does not depend on timing.
	r.Breach = max(r.Breach, r.Used.breach(j.Limits), b.diskBreach(before, j.Limits))
	if s.stdout.over {
		r.Breach = max(r.Breach, overStdout)
	}
	o := r.outcome(j.Limits)
	o.Stdout, o.Stderr = s.stdout.data, s.stderr.bytes()
	if err := b.machineError(r, o); err != nil {
		return Outcome{}, err
	}
	o.Obstacles = append(r.obstacles(), b.refusals(c.ReadOnly, o)...)
	return o, r.signalError(o)
}

func (r report) outcome(l Limits) Outcome {
	o := Outcome{used: r.Used, filtered: r.Filtered}
	switch {
	case r.Breach != noBreach:
		o.Ending, o.Status = r.Breach.describe(l)
	case r.Fault != "":
		o.Ending, o.Status, o.Exit = execution.Failed, r.Fault, r.Exit
	case r.Exit.Code != 0:
		o.Ending, o.Status, o.Exit = execution.Failed, fmt.Sprintf("exit status %d", r.Exit.Code), r.Exit
	}
	return o
}

func (b *Box) job(c Command) (job, error) {
	if len(c.Argv) == 0 || c.Argv[0] == "" {
		return job{}, errors.New("there is no program to run")
	}
	limits, err := c.Limits.complete()
	if err != nil {
		return job{}, err
	}
	search := "/usr/local/bin:/usr/bin:/bin"
	if b.sandbox.layer == None {
		search = os.Getenv("PATH")
	}
	temp := b.TempPath()
	env := append(systemEnv(temp), "PATH="+search, "LANG=C.UTF-8", "TZ=UTC", "HOME="+temp, "TMPDIR="+temp)
	for _, setting := range c.Env {
		name, _, _ := strings.Cut(setting, "=")
		env = slices.DeleteFunc(env, func(old string) bool { return strings.HasPrefix(old, name+"=") })
		env = append(env, setting)
	}
	return job{Argv: c.Argv, Env: env, Dir: b.Path(), Limits: limits, Trusted: c.Trusted}, nil
}
