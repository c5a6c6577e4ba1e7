// Package execution is the plain record of one run of a program: what package
// program makes, the cache keeps and judge reads. It runs nothing itself.
package execution

import "github.com/lifecheck/lifecheck/internal/support/fileset"

// Ending says how a run ended.
type Ending uint8

// The endings.
const (
	// Finished is an exit with status 0.
	Finished Ending = iota
	// Failed is another exit status, or a signal that was not lifecheck's.
	Failed
	// CPULimit means that the program used up its CPU time.
	CPULimit
	// WallLimit means that the program was stopped by the clock, within its CPU
	// time: it waited. Where a busy machine may be the cause, the run has an
	// Environment obstacle.
	WallLimit
	// MemoryLimit includes a runtime's own report that it ran out.
	MemoryLimit
	// OutputLimit covers standard output and files.
	OutputLimit
	// NeedsDisplay means that the program failed on opening a window.
	NeedsDisplay
)

// Exit is how a program ended by itself. It is zero for a run that finished, or
// that lifecheck stopped.
type Exit struct {
	// Code is the exit status, and 0 where there is a Signal.
	Code int
	// Signal is the name of the signal that ended the program, such as "SIGSEGV".
	// On Windows it is an exception's code, such as "0XC0000005".
	Signal string
}

// Run is what a program did. It holds no temporary path and no timing.
type Run struct {
	Ending Ending
	Exit   Exit
	// Status says in a few words how a run that did not finish ended, such as
	// "exit status 1" or "the 2s limit on CPU time". It holds none of the
	// program's own text.
	Status string
	// Stdout and Stderr hold what was printed up to the end, however it came.
	Stdout, Stderr []byte
	// Written holds the regular files that this run made or changed.
	Written fileset.Set
	// Reply is what a driver wrote, in the protocol of package call.
	Reply []byte
	// Notes say what lifecheck did to make this run work.
	Notes []string
	// Obstacles matter only if the run loses marks.
	Obstacles []Obstacle
}
