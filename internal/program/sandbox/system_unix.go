//go:build unix

package sandbox

import (
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/lifecheck/lifecheck/internal/program/execution"
)

// claimed is made in a home once its lock is held. A home that has it and is
// not locked was left by a lifecheck that was killed.
const claimed = "claimed"

func (h *home) claim() (err error) {
	if h.lock, err = lockFolder(h.dir); err != nil {
		return nil //nolint:nilerr // A file system without locks only keeps abandoned homes.
	}
	return os.WriteFile(filepath.Join(h.dir, claimed), nil, 0o600)
}

func lockFolder(dir string) (*os.File, error) {
	f, err := os.OpenFile(dir, os.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB); err != nil {
		closeQuietly(f)
		return nil, err
	}
	return f, nil
}

// removeAbandonedHomes removes the homes in parent that this user's dead lifechecks left.
func removeAbandonedHomes(parent string) {
	marks, _ := filepath.Glob(filepath.Join(parent, homePrefix+"*", claimed))
	for _, mark := range marks {
		dir := filepath.Dir(mark)
		lock, err := lockFolder(dir)
		if err != nil {
			continue
		}
		if info, err := lock.Stat(); err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() {
			_ = removeTree(dir)
		}
		closeQuietly(lock)
	}
}

func systemEnv(string) []string { return nil }

// signalled records that s ended the program.
func (r *report) signalled(s syscall.Signal) {
	r.Exit, r.Fault = execution.Exit{Signal: s.String()}, s.String()
	if name := unix.SignalName(s); name != "" {
		r.Exit.Signal, r.Fault = name, s.String()+" ("+name+")"
	}
}

// diskFull reports whether a write under dir may have failed for want of room.
func diskFull(dir string) bool {
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil {
		return false
	}
	free := float64(stat.Bavail) * float64(stat.Bsize)
	// A file system that keeps no count gives a total of 0.
	outOfBlocks := stat.Blocks > 0 && free < minFree
	outOfInodes := stat.Files > 0 && stat.Ffree == 0
	return outOfBlocks || outOfInodes
}
