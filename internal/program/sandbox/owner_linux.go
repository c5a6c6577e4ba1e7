package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// owner is a user and group id that one box has to itself. A nil owner is
// lifecheck's own user.
type owner struct {
	id int
	// claim is a socket bound to an abstract name that holds the id. The name
	// keeps every other lifecheck off the id, and goes when this one dies.
	claim *os.File
}

// idRange is a run of ids that neither distributions nor systemd hand out.
type idRange struct{ first, count int }

// ownerIDs is empty in a user namespace that has root alone, who is then an
// ordinary user under another name.
var ownerIDs = sync.OnceValue(func() idRange {
	// The second range is a gap in systemd's plan, for containers with only 16-bit ids.
	for _, ids := range []idRange{{2_100_000_000, 1 << 16}, {60578, 606}} {
		if ids.mapped("/proc/self/uid_map") && ids.mapped("/proc/self/gid_map") {
			return ids
		}
	}
	return idRange{}
})

// mapped reports whether the ids exist here: a container may have only 65,536.
func (r idRange) mapped(table string) bool {
	data, err := os.ReadFile(table)
	if err != nil {
		return true // A kernel without user namespaces has every id.
	}
	for line := range strings.Lines(string(data)) {
		var inside, outside, count int64
		if _, err := fmt.Sscan(line, &inside, &outside, &count); err == nil &&
			inside <= int64(r.first) && int64(r.first+r.count) <= inside+count {
			return true
		}
	}
	return false
}

// newOwner lets the new owner, and no other user, pass through outer.
func (s *Sandbox) newOwner(outer string) (*owner, error) {
	if !s.dropsRoot() {
		return nil, nil
	}
	o, err := claimID(ownerIDs())
	if err != nil {
		return nil, err
	}
	return o, errors.Join(os.Chown(outer, 0, o.id), os.Chmod(outer, 0o710))
}

func claimID(ids idRange) (*owner, error) {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("cannot claim a user id: %w", err)
	}
	claim := os.NewFile(uintptr(fd), "claim")
	start := rand.IntN(ids.count)
	for i := range ids.count {
		id := ids.first + (start+i)%ids.count
		if _, err := user.LookupId(strconv.Itoa(id)); err == nil {
			continue
		}
		if unix.Bind(fd, &unix.SockaddrUnix{Name: "@lifecheck-user-" + strconv.Itoa(id)}) == nil {
			return &owner{id, claim}, nil
		}
	}
	closeQuietly(claim)
	return nil, fmt.Errorf("all %d user ids from %d are in use", ids.count, ids.first)
}

// take makes the owner own a file, by calling its chown.
func (o *owner) take(chown func(uid, gid int) error) error {
	if o == nil {
		return nil
	}
	return chown(o.id, o.id)
}

func (o *owner) release() {
	if o != nil {
		closeQuietly(o.claim)
	}
}

// prepareUser checks what this layer rests on: that file modes hide the secrets.
func (s *Sandbox) prepareUser() error {
	if !s.dropsRoot() {
		return errors.New("only root can run a program as another user")
	}
	for _, secret := range s.secrets {
		if !s.reaches(secret) {
			continue
		}
		open, err := readableByOthers(secret)
		if err != nil {
			return err
		}
		if open == "" {
			continue
		}
		hint := "run: chmod o= '" + strings.ReplaceAll(secret, "'", `'\''`) + "'"
		if within(s.home.dir, secret) {
			hint = "move your files from " + secret + " into a folder of their own, and chmod o= that"
		}
		return fmt.Errorf("a submission could read %s; %s", open, hint)
	}
	return nil
}

// readableByOthers returns a file at or under secret that any user can read.
func readableByOthers(secret string) (found string, err error) {
	err = filepath.WalkDir(secret, func(path string, d fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = d.Info()
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.IsDir() && info.Mode()&othersExecute == 0:
			return fs.SkipDir
		case info.Mode().IsRegular() && info.Mode()&othersRead != 0:
			found = path
			return fs.SkipAll
		}
		return nil
	})
	return found, err
}
