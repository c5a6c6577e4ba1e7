package cache

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
)

// Self identifies lifecheck's own build: any change to its code changes it, and
// copying or reinstalling the same executable does not.
func Self() ([]byte, error) {
	// On Linux this is the running build even after an upgrade has replaced the file.
	path := "/proc/self/exe"
	if runtime.GOOS != "linux" {
		var err error
		if path, err = os.Executable(); err != nil {
			return nil, fmt.Errorf("cannot find lifecheck's own file: %w", err)
		}
	}
	id, err := identify(path)
	if err != nil {
		return nil, fmt.Errorf("cannot identify lifecheck's own build: %w", err)
	}
	return id, nil
}

// buildIDReach is how far into an executable the go command itself looks for the build ID.
const buildIDReach = 32 << 10

// identify returns the build ID that the go command puts near the start of an
// executable, whose last part is a hash of the contents. Where a build has left
// it out, it hashes the whole file.
func identify(path string) (_ []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	start, err := io.ReadAll(io.LimitReader(f, buildIDReach))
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
