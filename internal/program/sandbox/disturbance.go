package sandbox

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// ErrSignalled is wrapped by Run's error when the program was ended or stopped by a
// signal that may have come from outside. The system does not say who sent it, so
// Run returns the outcome as well, for a caller to compare with another try.
var ErrSignalled = fmt.Errorf("%w with a signal", execution.ErrDisturbed)

// outsideSignals are those with which people and systems end a process, with their
// numbers. A shell or a JVM reports one as an exit status of 128 plus the number.
var outsideSignals = map[string]int{"SIGHUP": 1, "SIGINT": 2, "SIGKILL": 9, "SIGTERM": 15, "SIGXCPU": 24}

// signalError returns an error if the run may have been ended from outside.
func (r report) signalError(o Outcome) error {
	if r.Suspended && r.Breach == overWall {
		return fmt.Errorf("%w: it was suspended", ErrSignalled)
	}
	for name, number := range outsideSignals {
		if o.Exit.Signal == name || o.Exit.Code == 128+number {
			return fmt.Errorf("%w: %s", ErrSignalled, o.Status)
		}
	}
	return nil
}

// machineError returns an error if the machine ran short of something during a run.
func (b *Box) machineError(r report, o Outcome) error {
	switch {
	// A program that has lost a child may wait for it until the wall limit.
	case r.OutOfMemory && r.Breach <= overWall:
		return fmt.Errorf("%w: it ran out of memory; run fewer programs at once, or lower the limit on memory",
			execution.ErrDisturbed)
	case r.Overdue && r.Breach == noBreach:
		return fmt.Errorf("%w: it is too busy; run fewer programs at once", execution.ErrDisturbed)
	case o.Ending != execution.OutputLimit && b.outOfSpace(o):
		return fmt.Errorf("the disk that holds %s is full, or its quota is; "+
			"free some space, or set TMPDIR to another disk",
			filepath.Dir(b.sandbox.home.dir))
	}
	return nil
}

// obstacles lists the reasons to think that another machine would not have stopped the run.
func (r report) obstacles() []execution.Obstacle {
	// A pool of workers has one or two for each core.
	manyCores := 2*runtime.NumCPU() >= maxProcesses
	stoppedByLifecheck := r.Breach != noBreach && r.Breach != overFileSize
	failed := r.Exit != (execution.Exit{}) && !stoppedByLifecheck
	switch {
	case r.Breach == overWall && !r.LoadKnown:
		return environment("this system cannot tell a program that waits from one that a busy machine holds up")
	// Two processes may be only a shell and the program.
	case r.Breach == overWall && r.Used.Processes > 2:
		return environment("it waited among worker processes, one of which may have been killed from outside")
	case failed && r.Inherited != "":
		return environment("lifecheck runs under a " + r.Inherited + " that may have failed the program")
	case manyCores && slices.Contains([]breach{overProcesses, overThreads}, r.Breach):
		return environment("a worker for each of this machine's cores passes the limit on processes")
	}
	return nil
}

func environment(detail string) []execution.Obstacle {
	return []execution.Obstacle{{Kind: execution.Environment, Detail: detail}}
}
