package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// Share puts files, whose paths have no folder, where a command can read them by naming the
// returned folder in its ReadOnly. They must hold no secret, and last until the sandbox is closed.
func (s *Sandbox) Share(files fileset.Set) (folder string, err error) {
	if folder, err = os.MkdirTemp(s.home.dir, "shared"); err != nil {
		return "", fmt.Errorf("cannot make a folder to share: %w", err)
	}
	// The modes are set afterwards, so that the grader's umask has no say.
	err = os.Chmod(folder, 0o755)
	for _, f := range files {
		at := filepath.Join(folder, filepath.Base(f.Path))
		err = errors.Join(err, os.WriteFile(at, f.Data, 0o600), os.Chmod(at, 0o644))
	}
	if err != nil {
		return "", fmt.Errorf("cannot share files: %w", err)
	}
	return folder, nil
}
