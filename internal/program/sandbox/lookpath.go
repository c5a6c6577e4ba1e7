package sandbox

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
)

// program finds the file that the job runs, as a shell in its place would.
func (j job) program() (string, error) {
	name := j.Argv[0]
	inDir := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(j.Dir, path)
	}
	if filepath.Base(name) != name {
		path, err := exec.LookPath(inDir(name))
		return path, errors.Unwrap(err)
	}
	for _, setting := range j.Env {
		search, ok := strings.CutPrefix(setting, "PATH=")
		if !ok {
			continue
		}
		for _, dir := range filepath.SplitList(search) {
			if path, err := exec.LookPath(inDir(filepath.Join(dir, name))); err == nil {
				return path, nil
			}
		}
	}
	return "", errors.New("the sandbox has no such program in its PATH")
}
