package course

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/scenario"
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
	const cure = "give --binary the lifecheck from the linux-amd64 release archive, or one made by: " +
		"CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go install github.com/lifecheck/lifecheck/cmd/lifecheck@latest"
	f, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || f.Machine != elf.EM_X86_64 {
		return nil, fmt.Errorf("%s would not run on Gradescope, which is Linux on x86-64; %s", file, cure)
	}
	if slices.ContainsFunc(f.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		return nil, fmt.Errorf("%s is not static: it needs a C library that Gradescope may lack; %s", file, cure)
	}
	return data, nil
}

// gather reads all that the entries are made of, and their golden files, under
// their paths from the folder that holds them all. It also returns the scenarios' paths.
func gather(entries []*check.Entry) (files fileset.Set, scenarios []string, err error) {
	found := map[string]fileset.File{}
	var top string
	for _, e := range entries {
		sources := slices.Clone(e.Files)
		for _, c := range e.Cases {
			if _, err := os.Stat(e.Golden.File(c.Name)); err == nil {
				sources = append(sources, e.Golden.File(c.Name))
			}
		}
		for _, source := range sources {
			if source, err = filepath.Abs(source); err != nil {
				return nil, nil, err
			}
			top = enclosing(top, filepath.Dir(source))
			if err := collect(found, source); err != nil {
				return nil, nil, err
			}
		}
	}
	within := func(file string) string {
		absolute, _ := filepath.Abs(file)
		relative, _ := filepath.Rel(top, absolute)
		return filepath.ToSlash(relative)
	}
	for _, source := range slices.Sorted(maps.Keys(found)) {
		f := found[source]
		f.Path = within(source)
		files = append(files, f)
	}
	for _, e := range entries {
		// "./" keeps a name from being read as a flag or a command.
		scenarios = append(scenarios, "./"+within(e.File))
	}
	return files, scenarios, nil
}

// enclosing returns the nearest folder that holds both, where "" holds nothing.
func enclosing(top, dir string) string {
	if top == "" {
		return dir
	}
	for ; top != filepath.Dir(top); top = filepath.Dir(top) {
		if relative, err := filepath.Rel(top, dir); err == nil && filepath.IsLocal(relative) {
			break
		}
	}
	return top
}

func collect(found map[string]fileset.File, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		data, err := os.ReadFile(source)
		found[source] = fileset.File{Data: data, Executable: info.Mode()&0o100 != 0}
		return err
	}
	tree, err := fileset.Load(os.DirFS(source))
	for _, f := range tree {
		found[filepath.Join(source, f.Path)] = f
	}
	return err
}

// standsAlone refuses a scenario that reaches a file by an absolute path, which
// Gradescope would not have.
func standsAlone(course fileset.Set, scenarios []string) error {
	return staged(course, func(dir string) error {
		for _, name := range scenarios {
			s, err := scenario.Load(filepath.Join(dir, name))
			if err != nil {
				return err
			}
			for _, file := range s.Files {
				if !strings.HasPrefix(file, dir) {
					return check.InputError{Err: fmt.Errorf("%s names %s by an absolute path, which Gradescope will not have; make it relative", path.Clean(name), file)}
				}
			}
		}
		return nil
	})
}

func archive(files fileset.Set) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range files {
		// A fixed date gives the same zip for the same files.
		header := &zip.FileHeader{Name: f.Path, Method: zip.Deflate, Modified: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)}
		if header.SetMode(0o644); f.Executable {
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
