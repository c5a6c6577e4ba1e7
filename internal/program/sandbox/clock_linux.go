package sandbox

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// longestPoll is the most waiting that one poll can show. After a longer gap the
// shim was itself starved, stopped or frozen, and cannot say what the program did.
const longestPoll = 10 * pollInterval

// waitClock measures the time that a program spends waiting by its own choice,
// which is the same on a busy machine as on an idle one.
//
// It has two measures, each with a blind spot, and takes the smaller. Thread states
// show who wants a core at the moment of a poll, whatever withholds it: load, a
// cgroup's quota or a hypervisor. But on a busy core the shim tends to get its poll
// just as the program sleeps. The scheduler's counters cover the time between polls,
// but are lost when a thread exits, and are up to date only for one that sleeps.
type waitClock struct {
	waited time.Duration
	// lastPoll is the time of the last poll, and lastIdle of the last that found the program idle.
	lastPoll, lastIdle time.Time
	// busy holds each thread's counter as it was at lastIdle.
	busy map[int]time.Duration
}

func newWaitClock(start time.Time) *waitClock { return &waitClock{lastPoll: start, lastIdle: start} }

// activity is what one poll finds a process tree doing.
type activity struct {
	// idle says that every thread waits for something that no machine would bring sooner.
	idle bool
	// busy is the time that each thread has spent on a core or in the queue for one, by its id.
	busy map[int]time.Duration
}

func (c *waitClock) poll(now time.Time, a activity) {
	byStates := min(now.Sub(c.lastPoll), longestPoll)
	c.lastPoll = now
	if !a.idle {
		return
	}
	byCounters := now.Sub(c.lastIdle)
	for thread, busy := range a.busy {
		byCounters -= max(busy-c.busy[thread], 0)
	}
	c.waited += max(min(byStates, byCounters), 0)
	c.lastIdle, c.busy = now, a.busy
}

// readActivity gives up at the first thread that is not idle.
func readActivity(members []process) activity {
	if waitsForLifecheck() {
		return activity{}
	}
	busy := map[int]time.Duration{}
	for _, p := range members {
		if p.working() {
			return activity{}
		}
		for _, thread := range p.threadIDs() {
			dir := fmt.Sprintf("/proc/%d/task/%d", p.id, thread)
			now, _ := readStat(dir)
			if now.working() {
				return activity{}
			}
			busy[thread] = readBusyTime(dir)
		}
	}
	return activity{idle: true, busy: busy}
}

// readBusyTime returns 0 where the kernel keeps no scheduler statistics.
func readBusyTime(dir string) time.Duration {
	data, _ := os.ReadFile(dir + "/schedstat")
	var running, queued time.Duration
	_, _ = fmt.Sscan(string(data), &running, &queued)
	return running + queued
}

// waitsForLifecheck reports whether lifecheck, being starved or stopped, is behind
// with the program's pipes: it has input yet to write, or has let an output fill up.
// The shim holds the same ends as the program.
func waitsForLifecheck() bool {
	pipes := []unix.PollFd{
		{Fd: programStdin, Events: unix.POLLIN},
		{Fd: programStdout, Events: unix.POLLOUT},
		{Fd: programStderr, Events: unix.POLLOUT},
	}
	ready, _ := unix.Poll(pipes, 0)
	return ready < len(pipes)
}
