package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// The shim's descriptors. Its standard input is the lifeline: it brings the
// request, and its end tells the shim to stop, also when lifecheck is killed. Its
// standard output carries the reply, and its standard error any error of
// its own or of bwrap, apart from whatever the program prints.
const (
	programStdin = 3 + iota
	programStdout
	programStderr
	shimExecutable
)

// shimGrace is how long a shim may overstay before it is taken to be stuck.
const shimGrace = 30 * time.Second

// shimRequest tells the shim what to run.
type shimRequest struct {
	Job   job
	Layer Layer
	// User is the id to run the program as; 0 is the shim's own.
	User int
	// OwnUser says that no other process has the program's user.
	OwnUser  bool
	Landlock *landlockRules
}

// shimReply is what the shim sends back.
type shimReply struct {
	Report report
	// Failure says why the program could not be run.
	Failure string
}

// launch runs the job under a shim. When ctx ends it stops the program, and
// still reports.
func (b *Box) launch(ctx context.Context, j job, readOnly []string, stdio [3]*os.File) (report, error) {
	for _, pipe := range stdio {
		// Opening /dev/stdin or /dev/stdout takes the owner's rights.
		if err := b.owner.take(pipe.Chown); err != nil {
			return report{}, err
		}
	}
	cmd, req := b.shimCommand(j, readOnly)
	cmd.ExtraFiles = append(stdio[:], b.sandbox.self)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return report{}, err
	}
	if err := cmd.Start(); err != nil {
		return report{}, err
	}
	// A shim that does not take its request gives no reply, which is told below.
	_ = gob.NewEncoder(lifeline).Encode(req)
	defer context.AfterFunc(ctx, func() { closeQuietly(lifeline) })()
	stuck := time.AfterFunc(j.Limits.giveUpAfter()+shimGrace, func() {
		closeQuietly(lifeline)
		_ = cmd.Process.Kill()
	})
	defer stuck.Stop()
	// The reply tells how it went.
	_ = cmd.Wait()

	var reply shimReply
	if gob.NewDecoder(strings.NewReader(stdout.String())).Decode(&reply) != nil {
		first, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		if first == "" {
			// Both bwrap and the shim say why they fail, unless they are killed.
			return report{}, fmt.Errorf("%w: the sandbox was killed: %v", execution.ErrDisturbed, cmd.ProcessState)
		}
		return report{}, fmt.Errorf("the sandbox failed: %s", explainBubblewrap(first))
	}
	if reply.Failure != "" {
		return report{}, errors.New(reply.Failure)
	}
	return reply.Report, nil
}

func (b *Box) shimCommand(j job, readOnly []string) (*exec.Cmd, shimRequest) {
	s := b.sandbox
	req := shimRequest{Job: j, Layer: s.layer}
	if b.owner != nil {
		req.User, req.OwnUser = b.owner.id, true
	}
	argv := []string{"/proc/self/fd/" + strconv.Itoa(shimExecutable), shimFlag}
	// A session of its own has no terminal to type into, and does not get Ctrl-C.
	attr := &syscall.SysProcAttr{Setsid: true}
	switch s.layer {
	case Bubblewrap:
		args := b.bubblewrapArgs(slices.Concat(s.view, s.newView(readOnly)))
		argv = append(append([]string{s.bwrap}, args...), argv...)
		// Root is dropped before bwrap, or it would be root outside the namespace.
		attr.Credential, req.User = credential(req.User), 0
	case Landlock:
		req.Landlock = b.landlockRules(slices.Concat(s.view, s.newView(readOnly)))
	}
	return &exec.Cmd{
		Path: argv[0], Args: argv, Dir: "/", SysProcAttr: attr, WaitDelay: shimGrace,
		// The second setting keeps a build with -race from pausing as it exits.
		Env: []string{"GOMAXPROCS=1", "GORACE=atexit_sleep_ms=0"},
	}, req
}

func credential(id int) *syscall.Credential {
	if id == 0 {
		return nil
	}
	return &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}
}
