package cache

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"
)

// Self identifies lifecheck's own build: any change to its code changes it, and
// copying or reinstalling the same executable does not.
func Self() ([]byte, error) {
	id, err := self()
	if err != nil {
		return nil, fmt.Errorf("cannot identify lifecheck's own build: %w", err)
	}
	return slices.Clone(id), nil
}

var self = sync.OnceValues(func() ([]byte, error) {
	if runtime.GOOS == "linux" {
		// This is the running build even after an upgrade has replaced the file.
		return identify("/proc/self/exe")
	}
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return identify(path)
})

// identify returns the build ID that the go command puts near the start of an
// executable, whose last part is a hash of the contents. Where a build has left
// it out, it hashes the whole file.
func identify(path string) (_ []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	start, err := io.ReadAll(io.LimitReader(f, 32<<10))
	if err != nil {
		return nil, err
	}
	// It is in a note in ELF, and after these words in other formats.
	buildID := regexp.MustCompile(`Go(?:\x00\x00| build ID: ")((?:[\w-]{20}/){3}[\w-]{20})`)
	if match := buildID.FindSubmatch(start); match != nil {
		return match[1], nil
	}
	h := sha256.New()
	h.Write(start)
	_, err = io.Copy(h, f)
	return h.Sum(nil), err
}
