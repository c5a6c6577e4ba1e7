package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// The bits of a file's mode for users other than its owner and group.
const (
	othersRead    = 0o004
	othersExecute = 0o001
)

// system is what a sandbox needs on Linux.
type system struct {
	// self is lifecheck's own executable. The shim is started through this
	// descriptor, so its folder need be neither reachable nor still there.
	self  *os.File
	bwrap string
	// view is what every program sees of the host.
	view view
}

const noSeccompWarning = "seccomp is not available here, so a submission may reach the network or get round " +
	"the limits on memory and disk; grade on an amd64 or arm64 kernel that has seccomp filters"

// dropsRoot reports whether each box has a user id of its own.
func (s *Sandbox) dropsRoot() bool {
	return s.layer != None && os.Geteuid() == 0 && ownerIDs().count > 0
}

func (s *Sandbox) prepare(ctx context.Context) (err error) {
	if s.self, err = os.Open("/proc/self/exe"); err != nil {
		return fmt.Errorf("lifecheck cannot read its own executable: %w", err)
	}
	if s.layer == None {
		return nil
	}
	if s.dropsRoot() {
		if err := os.Chmod(s.home.dir, 0o711); err != nil {
			return err
		}
	}
	s.view = s.newView(systemPaths())
	switch s.layer {
	case Bubblewrap:
		err = s.prepareBubblewrap()
	case Landlock:
		_, err = landlockVersion()
	case User:
		err = s.prepareUser()
	}
	if err != nil {
		return err
	}
	return s.testLaunch(ctx)
}

func (s *Sandbox) release() { closeQuietly(s.self) }

// testLaunch launches a program that every system has, and learns from it whether seccomp works.
func (s *Sandbox) testLaunch(ctx context.Context) (err error) {
	b, err := s.NewBox()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	o, err := b.Run(ctx, Command{Argv: []string{"/bin/sh", "-c", ": >test"}, Limits: Limits{Wall: time.Minute}})
	if err == nil && o.Ending != execution.Finished {
		err = fmt.Errorf("a test program ended with %s: %s", o.Status, strings.TrimSpace(string(o.Stderr)))
	}
	if err == nil && !o.filtered {
		s.warning = noSeccompWarning
	}
	return err
}

// shareSelf makes sure that another user may execute s.self.
func (s *Sandbox) shareSelf() error {
	info, err := s.self.Stat()
	if err != nil || info.Mode()&(othersRead|othersExecute) == othersRead|othersExecute {
		return err
	}
	path := filepath.Join(s.home.dir, "shim")
	// See Box.write.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	shared, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(shared, s.self)
	if err := errors.Join(err, shared.Chmod(0o755), shared.Close(), s.self.Close()); err != nil {
		return err
	}
	s.self, err = os.Open(path)
	return err
}

// CanRun reports whether a confined program may execute the host's file at
// path, given that Command.ReadOnly names it or a folder above it.
func (s *Sandbox) CanRun(path string) bool {
	path, err := filepath.Abs(path)
	if err != nil {
		return false
	}
	if _, err := exec.LookPath(path); err != nil {
		return false
	}
	if s.layer == None {
		return true
	}
	target, err := resolve(path)
	if err != nil || slices.Contains(s.secrets, target) {
		return false
	}
	return !s.dropsRoot() || othersMay(othersExecute, path) && othersMay(othersExecute, target)
}

// reaches reports whether file modes let a box's user get as far as path.
func (s *Sandbox) reaches(path string) bool { return !s.dropsRoot() || othersMay(0, path) }

// othersMay reports whether a user who owns nothing can reach path and has the
// given rights to it.
func othersMay(rights fs.FileMode, path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Mode()&rights != rights {
		return false
	}
	return path == "/" || othersMay(othersExecute, filepath.Dir(path))
}

// homeParent returns the first temporary folder in which a box's user could run
// a program.
func homeParent() string {
	for _, candidate := range []string{os.TempDir(), "/tmp", "/var/tmp"} {
		dir, err := resolve(candidate)
		var stat unix.Statfs_t
		if err != nil || unix.Statfs(dir, &stat) != nil {
			continue
		}
		holdsPrograms := stat.Flags&(unix.ST_NOEXEC|unix.ST_RDONLY) == 0
		reachable := os.Geteuid() != 0 || othersMay(othersExecute, dir)
		if holdsPrograms && reachable {
			return dir
		}
	}
	return os.TempDir()
}
