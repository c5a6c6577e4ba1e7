package grade

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/textfile"
)

// marking is the scenarios that share a marks file, or that share a class and have none.
type marking struct {
	path, class string
	scenarios   []string
}

// markings divides the scenarios. Where a class has one marks file, it serves all the class's scenarios.
func (p *Plan) markings() []marking {
	var all []marking
	for _, c := range p.classes {
		var named []string
		for _, e := range c.entries {
			if e.Marks != "" {
				named = append(named, e.Marks)
			}
		}
		var shared string
		if len(slices.Compact(named)) == 1 {
			shared = named[0]
		}
		for _, e := range c.entries {
			path := cmp.Or(p.request.Marks, e.Marks, shared)
			i := slices.IndexFunc(all, func(m marking) bool {
				return m.path == path && (path != "" || m.class == c.path)
			})
			if i < 0 {
				i, all = len(all), append(all, marking{path: path, class: c.path})
			}
			all[i].scenarios = append(all[i].scenarios, filepath.ToSlash(e.File))
		}
	}
	return all
}

// marksFiles lists every marks file that is named, whether or not this run uses it, and their journals.
func (p *Plan) marksFiles() []string {
	paths := []string{p.request.Marks}
	for _, e := range p.suite.Entries {
		paths = append(paths, e.Marks)
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	for _, path := range slices.Clone(paths) {
		paths = append(paths, JournalPath(path))
	}
	return paths
}

// usesMarks is false for one program, whose author is checking it, and for part of the cases.
func (p *Plan) usesMarks() bool { return !p.request.IsOneProgram() && p.suite.Options.Run == nil }

// CheckMarks finds, before any grading, a marks file that cannot be read or that programs could read.
func (p *Plan) CheckMarks() error {
	var secrets scenario.Secrets
	for _, path := range p.marksFiles() {
		secrets.Add(path, "the marks file")
	}
	for _, e := range p.suite.Entries {
		if err := secrets.CheckSupport(e.Scenario); err != nil {
			return err
		}
	}
	if !p.usesMarks() {
		return nil
	}
	for _, m := range p.markings() {
		if _, err := p.readMarks(m.path); err != nil {
			return err
		}
	}
	return nil
}

// readMarks returns nil where there is no file, or none yet.
func (p *Plan) readMarks(path string) (*marks.File, error) {
	if path == "" || isMissing(path) && atomicfile.Same(path, p.request.NewMarks) {
		return nil, nil
	}
	return ReadMarks(path)
}

// ReadMarks reads a marks file.
func ReadMarks(path string) (*marks.File, error) {
	data, err := textfile.Read(path, marks.MaxFileSize)
	if os.IsNotExist(err) {
		return nil, check.InputErrorf("there is no marks file %s; correct the path, "+
			"or write a blank one with --report marks=%[1]s", path)
	}
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	f, err := marks.Parse(path, data)
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	journal, err := ReadJournal(path)
	if err != nil {
		return nil, check.InputError{Err: err}
	}
	return f.WithJournal(journal), nil
}

// ApplyMarks returns the result of Grade with its final marks. A rubric without a marks file holds
// the class as a blank file would, since the programs' marks alone are not the grades.
func (p *Plan) ApplyMarks(r *result.Result) (*result.Result, error) {
	if p.request.IsOneProgram() && p.request.DaysLate > 0 {
		return marks.ApplyLateness(r, p.request.DaysLate)
	}
	if !p.usesMarks() {
		return r, nil
	}
	for _, m := range p.markings() {
		f, err := p.readMarks(m.path)
		if err != nil {
			return nil, err
		}
		if r, err = marks.Apply(r, f, m.scenarios...); err != nil {
			return nil, check.InputError{Err: err}
		}
		for _, doubt := range f.Doubts(r) {
			p.request.warn("%s", doubt)
		}
	}
	return r, nil
}
