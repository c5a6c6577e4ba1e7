//go:build !linux

package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// Only None exists outside Linux, and it needs neither a shim nor another user.
type (
	system struct{}
	owner  struct{}
)

// Init has work to do only on Linux, where there is a shim.
func Init() {}

func (s *Sandbox) prepare(context.Context) error {
	if s.layer != None {
		return errors.New("it needs Linux")
	}
	return nil
}

// CanRun reports whether a program may execute the host's file at path.
func (s *Sandbox) CanRun(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

func (*Box) refusals([]string, Outcome) []execution.Obstacle { return nil }

func (system) release() {}

func (system) newOwner(string) (*owner, error) { return nil, nil }

func (*owner) take(func(uid, gid int) error) error { return nil }

func (*owner) release() {}

func homeParent() string { return os.TempDir() }

// command returns the job's process, not yet started.
func (j job) command(stdio [3]*os.File) (*exec.Cmd, error) {
	path, err := j.program()
	cmd := &exec.Cmd{Path: path, Args: j.Argv, Env: j.Env, Dir: j.Dir}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdio[0], stdio[1], stdio[2]
	return cmd, err
}

// watch waits for a started process, measuring its tree at every poll. It
// calls kill once, as soon as the process exits, a limit is passed or ctx ends.
func watch(ctx context.Context, cmd *exec.Cmd, l Limits, measure func() usage, kill func()) (report, error) {
	var waitErr error
	running, exited := context.WithCancel(ctx)
	waited := make(chan struct{})
	go func() {
		waitErr = cmd.Wait()
		exited()
		close(waited)
	}()
	var r report
	wall := time.After(l.Wall)
	for running.Err() == nil && r.Breach == noBreach {
		select {
		case <-running.Done():
		case <-wall:
			r.Breach = overWall
		case <-time.After(pollInterval):
			now := measure()
			r.Used.raise(now)
			r.Breach = now.breach(l)
		}
	}
	kill()
	<-waited
	if cmd.ProcessState == nil {
		return r, waitErr
	}
	r.Exit.Code = cmd.ProcessState.ExitCode()
	r.Used.raise(usage{CPU: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()})
	return r, nil
}
