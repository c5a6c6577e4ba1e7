// Package atomicfile replaces a file so that a reader, or a run that is
// interrupted, finds either the old contents or the new. It also holds the
// rule for what a command's output may replace: see Inputs and Kind. It does no locking.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path, making its folder if need be. An existing
// file keeps its mode, and a link is written through. A device or a pipe, such
// as /dev/null, is written to and not replaced.
func Write(path string, data []byte) error {
	if isStream(path) {
		return appendTo(path, data)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return describe(path, err)
	}
	old, _ := os.Stat(path)
	temp, err := create(filepath.Dir(path), path)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if old != nil {
		err = errors.Join(err, temp.Chmod(old.Mode().Perm()))
	}
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return describe(path, err)
	}
	return nil
}

// isStream reports whether path is a device, a pipe, or one of this process's
// own outputs, which the shell may have sent to a file.
func isStream(path string) bool {
	if path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func appendTo(path string, data []byte) error {
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return describe(path, err)
	}
	_, err = stream.Write(data)
	return errors.Join(err, stream.Close())
}

// Check reports whether Write could write to path. It leaves no file and no folder.
func Check(path string) error {
	if isStream(path) {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", path)
	}
	dir := filepath.Dir(path)
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dir = filepath.Dir(dir)
	}
	temp, err := create(dir, path)
	if err != nil {
		return err
	}
	return errors.Join(temp.Close(), os.Remove(temp.Name()))
}

// create makes a temporary file in dir, on behalf of path.
func create(dir, path string) (*os.File, error) {
	temp, err := os.OpenFile(filepath.Join(dir, ".lifecheck-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, describe(path, err)
	}
	return temp, nil
}

// describe names the file that was asked for, not the temporary one.
func describe(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
