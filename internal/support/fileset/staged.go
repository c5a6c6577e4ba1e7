package fileset

import (
	"errors"
	"os"
)

// Staged calls do with a temporary folder that holds the files, and then removes it.
func (s Set) Staged(do func(dir string) error) (err error) {
	dir, err := os.MkdirTemp("", "lifecheck-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := s.Save(dir); err != nil {
		return err
	}
	return do(dir)
}
