//go:build unix

package cache

import (
	"fmt"
	"os"
	"syscall"
)

// makePrivate refuses another user's folder: whoever can write entries can set grades.
func makePrivate(dir string) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid() {
		return fmt.Errorf("%s belongs to another user; remove it, or use --no-cache", dir)
	}
	if info.Mode().Perm() == 0o700 {
		return nil
	}
	return os.Chmod(dir, 0o700)
}
