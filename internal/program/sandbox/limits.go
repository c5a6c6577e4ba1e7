package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

// Limits bound one run. A zero field takes its default.
type Limits struct {
	// CPU is summed over all threads and processes; the default is 10 s.
	// Wall bounds the time in which the program only waits, and where the system
	// cannot tell, all its time. It defaults to five times CPU, and at least 10 s.
	CPU, Wall time.Duration
	// Memory is resident memory, summed over all processes; the default is
	// 512 MiB. Address space is not limited, so every runtime starts, and no
	// allocation is refused: the program is stopped when it uses too much.
	// Output bounds standard output and each file; the default is 64 MiB.
	Memory, Output int64
}

// Limits that every run has.
const (
	maxProcesses = 128
	maxThreads   = 1024
	maxFiles     = 10_000
	maxDepth     = 100
	// minDisk is the least that a run may add to its folders in all.
	minDisk = 256 << 20
	// minFree is the free space below which a disk counts as full. It is not
	// nothing, since a compiler removes what it could not finish writing.
	minFree = 16 << 20
	// maxStderr is how much of standard error is kept.
	maxStderr = 256 << 10
	// ceiling keeps sums and multiples of a limit from overflowing.
	ceiling = 1 << 58
)

func (l Limits) complete() (Limits, error) {
	if min(l.CPU, l.Wall) < 0 || min(l.Memory, l.Output) < 0 {
		return l, errors.New("a limit is negative")
	}
	l.CPU = min(cmp.Or(l.CPU, 10*time.Second), ceiling)
	l.Wall = min(cmp.Or(l.Wall, max(5*l.CPU, 10*time.Second)), ceiling)
	l.Memory = min(cmp.Or(l.Memory, 512<<20), ceiling)
	l.Output = min(cmp.Or(l.Output, 64<<20), ceiling)
	return l, nil
}

// giveUpAfter is the time on the clock after which a run that has passed no limit is
// given up. It lets a program use both its limits with a tenth of a core.
func (l Limits) giveUpAfter() time.Duration { return 10*(l.CPU+l.Wall) + time.Minute }

func (l Limits) disk() int64 { return max(4*l.Output, minDisk) }

// breach is a limit that a run passed. Where there are several, the greatest is
// told, so that the clock is blamed only when nothing else is.
type breach uint8

const (
	noBreach breach = iota
	overWall
	overCPU
	overProcesses
	overThreads
	overDepth
	overFiles
	overDisk
	overFileSize
	overStdout
	overMemory
)

func (b breach) describe(l Limits) (execution.Ending, string) {
	switch b {
	case overWall:
		return execution.WallLimit, fmt.Sprintf("the %v limit on wall time", l.Wall)
	case overCPU:
		return execution.CPULimit, fmt.Sprintf("the %v limit on CPU time", l.CPU)
	case overProcesses:
		return execution.Failed, fmt.Sprintf("the limit of %d processes", maxProcesses)
	case overThreads:
		return execution.Failed, fmt.Sprintf("the limit of %d threads", maxThreads)
	case overDepth:
		return execution.OutputLimit, fmt.Sprintf("the limit of %d folders within folders", maxDepth)
	case overFiles:
		return execution.OutputLimit, fmt.Sprintf("the limit of %d files", maxFiles)
	case overDisk:
		return execution.OutputLimit, fmt.Sprintf("the %s on all files", message.SizeLimit(l.disk()))
	case overFileSize:
		return execution.OutputLimit, fmt.Sprintf("the %s on a file", message.SizeLimit(l.Output))
	case overStdout:
		return execution.OutputLimit, fmt.Sprintf("the %s on output", message.SizeLimit(l.Output))
	default:
		return execution.MemoryLimit, fmt.Sprintf("the %s on memory", message.SizeLimit(l.Memory))
	}
}

// usage is what a process tree has used.
type usage struct {
	CPU                time.Duration
	Memory             int64
	Processes, Threads int
}

// raise keeps the greater CPU time and the greater memory.
func (u *usage) raise(to usage) {
	u.CPU, u.Memory = max(u.CPU, to.CPU), max(u.Memory, to.Memory)
}

func (u usage) breach(l Limits) breach {
	switch {
	case u.Processes > maxProcesses:
		return overProcesses
	case u.Threads > maxThreads:
		return overThreads
	case u.Memory > l.Memory:
		return overMemory
	case u.CPU > l.CPU:
		return overCPU
	}
	return noBreach
}
