// Package export writes what Gradescope and Slurm need to run the grader. It grades nothing and submits nothing.
package export

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

// backstop is how long after the budget the autograder kills lifecheck itself.
const backstop = 30 * time.Second

// Gradescope returns an autograder zip that grades against the entries, with the
// given lifecheck binary, within a budget of time for each submission.
func Gradescope(entries []*check.Entry, binary string, budget time.Duration) ([]byte, error) {
	program, err := linuxBinary(binary)
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	course, arguments, err := gather(entries)
	if err != nil {
		return nil, err
	}
	if err := standsAlone(course, arguments); err != nil {
		return nil, err
	}
	files, err := fillScripts("gradescope", struct {
		Arguments string
		Budget    time.Duration
		Backstop  int
	}{shellLine(arguments...), budget, int((budget + backstop).Seconds())})
	if err != nil {
		return nil, err
	}
	files = append(files, fileset.File{Path: "lifecheck", Data: program, Executable: true})
	for _, f := range course {
		f.Path = "course/" + f.Path
		files = append(files, f)
	}
	return archive(files)
}

func linuxBinary(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	const hint = "give --binary the lifecheck from the linux-amd64 release archive, or one made by: " +
		"CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go install github.com/lifecheck/lifecheck/cmd/lifecheck@latest"
	f, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || f.Machine != elf.EM_X86_64 {
		return nil, fmt.Errorf("%s would not run on Gradescope, which is Linux on x86-64; %s", file, hint)
	}
	if slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return nil, fmt.Errorf("%s is not static: it needs a C library that Gradescope may lack; %s", file, hint)
	}
	return data, nil
}

func archive(files fileset.Set) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		// A fixed date gives the same zip for the same files.
		date := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
		header := &zip.FileHeader{Name: f.Path, Method: zip.Deflate, Modified: date}
		header.SetMode(0o644)
		if f.Executable {
			header.SetMode(0o755)
		}
		entry, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f.Data); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// Autograder is the zip that Gradescope returns.
var Autograder = atomicfile.Kind{Name: "autograder zip", Proof: atomicfile.NoProof, Resembles: isAutograder}

// isAutograder wants one date on every entry, as archive gives them: a file that somebody put in has its own.
func isAutograder(data []byte) bool {
	packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	for _, name := range []string{"lifecheck", "run_autograder"} {
		if _, err := fs.Stat(packed, name); err != nil {
			return false
		}
	}
	for _, entry := range packed.File {
		if !entry.Modified.Equal(packed.File[0].Modified) {
			return false
		}
	}
	return true
}
