//go:build !linux

package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// Only None exists outside Linux, and it needs neither a shim nor another user.
type (
	system struct{}
	owner  struct{}
)

// Init must come first in main and in TestMain. It has work to do only on Linux.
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

func (system) release() {}

func (system) newOwner(string) (*owner, error) { return nil, nil }

func (*owner) take(func(uid, gid int) error) error { return nil }

func (*owner) release() {}

func homeParent() string { return os.TempDir() }
