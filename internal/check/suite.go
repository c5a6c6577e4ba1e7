// Package check runs scenarios through the engine and compares the answers with
// their expectations and golden files. It runs no student's program.
package check

import (
	"context"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lifecheck/lifecheck/internal/check/golden"
	"github.com/lifecheck/lifecheck/internal/diagnose/mistake"
	"github.com/lifecheck/lifecheck/internal/scenario"
)

// Options are the choices that checking shares with the command line.
type Options struct {
	// Run selects cases by "scenario/case". Nil selects all.
	Run            *regexp.Regexp
	Update, Strict bool
	// GoldenDir replaces the default folder of golden files, unless it is "".
	GoldenDir string
	// Jobs is how many things are done at once; 0 means one for each processor.
	Jobs int
}

// Workers returns how many things are done at once.
func (o Options) Workers() int {
	if o.Jobs > 0 {
		return o.Jobs
	}
	return runtime.GOMAXPROCS(0)
}

// Suite is the scenarios under some paths, in the order of their files.
type Suite struct {
	Entries []*Entry
	Options Options
	paths   []string
}

// Entry is one scenario of a Suite.
type Entry struct {
	*scenario.Scenario
	Golden golden.Place
	// Selected are the cases that Options.Run chose.
	Selected []*scenario.Case
	// Graded says that the run will grade programs, so that a case needs neither
	// an expectation nor a golden file.
	Graded bool
}

// Load reads every scenario under the paths, and returns the faults of all of
// them at once.
func Load(ctx context.Context, paths []string, o Options) (*Suite, error) {
	files, err := scenario.Find(paths)
	if err != nil {
		return nil, InputError{err}
	}
	s := &Suite{Entries: make([]*Entry, len(files)), paths: paths, Options: o}
	faults := make([]error, len(files))
	err = s.each(ctx, len(files), func(_ context.Context, i int) error {
		s.Entries[i], faults[i] = load(files[i], o)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := joinDistinct(faults); err != nil {
		return nil, InputError{err}
	}
	if err := s.checkSupport(); err != nil {
		return nil, err
	}
	return s, s.distinctGoldens()
}

func load(file string, o Options) (*Entry, error) {
	s, err := scenario.Load(file)
	if err != nil {
		return nil, err
	}
	if err := mistake.CheckDeductions(s.Grading); err != nil {
		return nil, err
	}
	e := &Entry{Scenario: s}
	if e.Golden, err = golden.Locate(file, o.GoldenDir); err != nil {
		return nil, err
	}
	for _, c := range s.Cases {
		if o.Run == nil || o.Run.MatchString(e.Golden.Name+"/"+c.Name) || o.Run.MatchString(s.Name+"/"+c.Name) {
			e.Selected = append(e.Selected, c)
		}
	}
	return e, nil
}

// distinctGoldens ignores letter case, as the disks of Windows and macOS do.
func (s *Suite) distinctGoldens() error {
	owners := map[string]string{}
	for _, e := range s.Entries {
		dir, err := filepath.Abs(e.Golden.Dir())
		if err != nil {
			return err
		}
		dir = strings.ToLower(dir)
		if other, taken := owners[dir]; taken {
			const text = "%s and %s would share the golden files in %s; rename one"
			return InputErrorf(text, other, e.File, e.Golden.Dir())
		}
		owners[dir] = e.File
	}
	return nil
}

// HasProgram reports whether any of the cases can grade a program.
func HasProgram(cases []*scenario.Case) bool {
	return slices.ContainsFunc(cases, func(c *scenario.Case) bool { return c.Program != nil })
}

// Secrets lists what no submission may read: the scenarios, their seeds and their
// golden files. Support files are not among them, since programs are given those.
func (s *Suite) Secrets() []string {
	var secrets []string
	for _, e := range s.Entries {
		secrets = append(secrets, e.Golden.Root)
		for _, file := range e.Files {
			if !e.isSupport(file) {
				secrets = append(secrets, file)
			}
		}
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

func (e *Entry) isSupport(file string) bool {
	return slices.ContainsFunc(e.Cases, func(c *scenario.Case) bool {
		return c.Program != nil && slices.Contains(c.Program.Support, file)
	})
}

// each calls do for 0 to n-1, several at once.
func (s *Suite) each(ctx context.Context, n int, do func(context.Context, int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(s.Options.Workers())
	for i := 0; i < n && inner.Err() == nil; i++ {
		group.Go(func() error { return do(inner, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
