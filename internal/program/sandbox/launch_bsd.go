//go:build unix && !linux

package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// pollInterval is long, since each poll starts ps.
const pollInterval = 200 * time.Millisecond

// launch runs the job as a process group. When ctx ends it stops the program,
// and still reports.
func (*Box) launch(ctx context.Context, j job, _ []string, stdio [3]*os.File) (report, error) {
	cmd, err := j.command(stdio)
	if err != nil {
		return report{}, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return report{}, err
	}
	group := cmd.Process.Pid
	r, err := watch(ctx, cmd, j.Limits,
		func() usage { return measureGroup(group) },
		func() { _ = syscall.Kill(-group, syscall.SIGKILL) })
	if err != nil {
		return r, err
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	// macOS counts it in bytes, and the others in KiB.
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	r.Used.raise(usage{Memory: peak})
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		r.signalled(status.Signal())
	}
	return r, nil
}

// measureGroup asks ps, since the system's own calls for this need cgo.
func measureGroup(group int) usage {
	ps := exec.Command("/bin/ps", "-ax", "-o", "pgid=", "-o", "rss=", "-o", "time=")
	ps.Env = []string{"LC_ALL=C"}
	table, _ := ps.Output()
	var u usage
	for line := range strings.Lines(string(table)) {
		var id int
		var kibibytes int64
		var clock string
		if _, err := fmt.Sscan(line, &id, &kibibytes, &clock); err != nil || id != group {
			continue
		}
		var seconds float64
		for part := range strings.SplitSeq(clock, ":") {
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		u.Processes++
		u.Memory += kibibytes << 10
		u.CPU += time.Duration(seconds * float64(time.Second))
	}
	return u
}
