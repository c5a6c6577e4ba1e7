//go:build linux || darwin

package sandbox

import "golang.org/x/sys/unix"

// diskFull reports whether a write under dir may have failed for want of room.
func diskFull(dir string) bool {
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil {
		return false
	}
	return stat.Blocks > 0 && stat.Bavail*uint64(stat.Bsize) < minFree || stat.Files > 0 && stat.Ffree == 0
}
