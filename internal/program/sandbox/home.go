package sandbox

import (
	"errors"
	"fmt"
	"os"
)

const homePrefix = "lifecheck-boxes-"

// home is the folder that holds a sandbox's boxes.
type home struct {
	dir string
	// lock is held while the home is in use, where the system has such locks.
	lock *os.File
}

func newHome() (*home, error) {
	parent, err := resolve(homeParent())
	if err != nil {
		return nil, fmt.Errorf("cannot use the temporary folder: %w; set TMPDIR to another", err)
	}
	removeAbandonedHomes(parent)
	dir, err := os.MkdirTemp(parent, homePrefix)
	if err != nil {
		return nil, fmt.Errorf("cannot use the temporary folder: %w; set TMPDIR to another", err)
	}
	h := &home{dir: dir}
	if err := h.claim(); err != nil {
		return nil, errors.Join(err, h.remove())
	}
	return h, nil
}

func (h *home) remove() error {
	defer closeQuietly(h.lock)
	return removeTree(h.dir)
}
