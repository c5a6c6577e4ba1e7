// Package handout writes what students get: the task in plain words, a sample of each visible case, and a
// scenario to check themselves with. All of it is made from the scenario, and none gives away a hidden case.
package handout

import (
	"context"
	"fmt"
	"path"

	"al.essio.dev/pkg/shellescape"

	"github.com/lifecheck/lifecheck/internal/answer"
	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/pattern"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/edit"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
)

var handoutFolder = fileset.Folder{Name: "handout", Manifest: ".lifecheck-handout"}

// startFile lists the start of a sample that has no input.
const startFile = "starting-cells.txt"

// Write writes what students get into dir: for each scenario the task, a sample
// of each visible case, and the scenario without its hidden cases. Several
// scenarios get a folder each. It returns the paths of the files within dir.
func Write(ctx context.Context, entries []*check.Entry, dir string, inputs atomicfile.Inputs) ([]string, error) {
	var files fileset.Set
	for _, e := range entries {
		if scenario.Within(dir, e.File) || scenario.Within(dir, e.Golden.File(e.Cases[0].Name)) {
			return nil, check.InputError{Err: fmt.Errorf("%s holds %s or its golden files, "+
				"which students must not get; "+
				"name a folder of its own with --output", dir, e.File)}
		}
		own, err := filesOf(ctx, e.Scenario)
		if err != nil {
			return nil, err
		}
		for _, f := range own {
			if len(entries) > 1 {
				f.Path = path.Join(e.Golden.Name, f.Path)
			}
			files = append(files, f)
		}
	}
	var names []string
	for _, f := range files {
		names = append(names, f.Path)
	}
	if err := handoutFolder.Replace(dir, files, inputs); err != nil {
		return nil, check.InputError{Err: err}
	}
	return names, nil
}

// sample is a visible case with what its program is given and must print.
type sample struct {
	*scenario.Case
	call   scenario.Invocation
	key    *answer.Key
	output string
	// start lists the live cells, where the program is not given them.
	start []byte
}

func filesOf(ctx context.Context, s *scenario.Scenario) (fileset.Set, error) {
	var files fileset.Set
	var samples []sample
	for _, c := range s.Cases {
		if c.Hidden || c.Program == nil {
			continue
		}
		one, err := newSample(ctx, c)
		if err != nil {
			return nil, err
		}
		samples, files = append(samples, one), append(files, one.files()...)
	}
	if len(samples) == 0 {
		return nil, check.InputError{Err: fmt.Errorf("every case of %s is hidden, "+
			"so there is no sample to hand out; make one visible", s.File)}
	}
	visible, _ := byVisibility(gradedCases(s))
	files = append(files, starters(visible)...)
	withheld, err := withheldSupport(s, visible)
	if err != nil {
		return nil, err
	}
	public, err := edit.Public(s.File)
	if err != nil {
		return nil, err
	}
	for _, f := range public {
		f.Path = path.Join(checkDir, f.Path)
		files = append(files, f)
	}
	return append(fileset.Set{{Path: "README.md", Data: []byte(task(s, samples, withheld))}}, files...), nil
}

func newSample(ctx context.Context, c *scenario.Case) (s sample, err error) {
	s.Case = c
	if s.call, err = c.Invocation("", ""); err != nil {
		return s, err
	}
	if !c.HasInput() && !c.Program.OwnStart {
		format, options := pattern.Pairs, pattern.WriteOptions{Glyphs: c.StateGlyphs()}
		if options.Glyphs != "" {
			format = pattern.Picture
		}
		if s.start, err = pattern.Write(format, c.Seed.Board, options); err != nil {
			return s, scenario.ErrorAt(c.Position, "the handout cannot list this start: "+err.Error())
		}
	}
	if s.key, err = answer.Compute(ctx, c, false); err != nil {
		return s, err
	}
	if c.HasCalls() {
		s.output, err = sampleValues(ctx, c)
		return s, err
	}
	s.output, err = s.key.Text()
	return s, err
}

func (s sample) dir() string { return "samples/" + s.Name }

func (s sample) files() fileset.Set {
	files := fileset.Set{{Path: s.dir() + "/expected-output.txt", Data: []byte(s.output)}}
	add := func(name string, data []byte) {
		files = append(files, fileset.File{Path: s.dir() + "/" + name, Data: data})
	}
	if s.call.InputFile != "" {
		add(s.call.InputFile, s.call.Input)
	}
	if len(s.start) > 0 {
		add(startFile, s.start)
	}
	if s.call.Stdin != "" {
		add("standard-input.txt", []byte(s.call.Stdin))
	}
	if len(s.call.Args) > 0 {
		add("arguments.txt", []byte(shellescape.QuoteCommand(s.call.Args)+"\n"))
	}
	return files
}
