package sandbox

import (
	"errors"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// pollInterval is how often the shim measures a running program.
const pollInterval = 20 * time.Millisecond

// processTree is the program and its descendants, as the shim sees them. Only one
// goroutine reaps, so the id of a child stays that child's until it is reaped.
type processTree struct {
	program int
	// status is the program's, once it has exited.
	status unix.WaitStatus
	exited bool
	// reaped is the total CPU time and greatest memory of the children reaped.
	reaped usage
	table  processTable
}

func newProcessTree(program int) *processTree {
	return &processTree{program: program, table: processTable{root: os.Getpid()}}
}

// reap collects the children that have ended, and reports whether any are left.
func (tree *processTree) reap() bool {
	for {
		var status unix.WaitStatus
		var used unix.Rusage
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG|unix.WALL, &used)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil || pid == 0 {
			return err == nil
		}
		tree.reaped.CPU += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		peakKiB := int64(used.Maxrss) //nolint:unconvert // It is narrower on 32-bit systems.
		tree.reaped.Memory = max(tree.reaped.Memory, peakKiB<<10)
		if pid == tree.program && !tree.exited {
			tree.status, tree.exited = status, true
		}
	}
}

// watch returns when the program exits, passes a limit or is overdue, or the lifeline is cut.
func (tree *processTree) watch(j job, children <-chan os.Signal, cut <-chan struct{}) report {
	l := j.Limits
	var r report
	var last usage
	clock := newWaitClock(time.Now())
	overdue := time.After(l.giveUpAfter())
	poll := time.NewTicker(j.interval(pollInterval))
	defer poll.Stop()
	for tree.reap(); !tree.exited && r.Breach == noBreach; tree.reap() {
		select {
		case <-children:
		case <-cut:
			return r
		case <-overdue:
			r.Overdue = true
			return r
		case <-poll.C:
			members := tree.table.descendants()
			now := tree.measure(members, l)
			// One poll can count a process twice, as it is started or reaped, so
			// only what two polls in a row agree on is held against the program.
			sure := usage{min(now.CPU, last.CPU), min(now.Memory, last.Memory), now.Processes, now.Threads}
			last = now
			r.Used.raise(sure)
			r.Breach = sure.breach(l)
			clock.poll(time.Now(), readActivity(members))
			tree.reap()
			if clock.waited > l.Wall && !tree.exited {
				r.Breach = max(r.Breach, overWall)
				r.Used.Processes = now.Processes
				r.LoadKnown = readBusyTime("/proc/self") > 0
				r.Suspended = slices.ContainsFunc(members, process.suspended)
			}
		}
	}
	return r
}

func (tree *processTree) measure(members []process, l Limits) usage {
	u := usage{CPU: tree.reaped.CPU}
	for _, p := range members {
		u.CPU += p.cpu
		u.Memory += p.resident
		u.Threads += p.threads
		if p.resident > 0 {
			u.Processes++
		}
	}
	// Pages that processes share were counted once for each. The true figure is
	// slow to get, so it is taken only when it matters.
	if u.Memory > l.Memory && len(members) > 1 && u.Processes <= maxProcesses {
		u.Memory = 0
		for _, p := range members {
			u.Memory += p.proportionalMemory()
		}
	}
	return u
}

// end kills the whole tree, and returns when the last has been reaped.
func (tree *processTree) end(children <-chan os.Signal) {
	if !tree.exited {
		_ = unix.Kill(-tree.program, unix.SIGKILL)
	}
	for tree.reap() {
		tree.table.forget()
		for _, p := range tree.table.descendants() {
			p.kill(tree.table.root)
		}
		select {
		case <-children:
		case <-time.After(pollInterval):
		}
	}
}
