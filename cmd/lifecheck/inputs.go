package main

import (
	"slices"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/report"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
)

// inputsOf returns the scenarios' own files, their golden files and the classes that they name.
func inputsOf(entries []*check.Entry) atomicfile.Inputs {
	var inputs atomicfile.Inputs
	for _, e := range entries {
		inputs.Files = slices.Concat(inputs.Files, e.Files, goldenFiles(e))
		if e.Submissions != "" {
			inputs.Classes = append(inputs.Classes, e.Submissions)
		}
	}
	return inputs
}

func goldenFiles(e *check.Entry) []string {
	files := make([]string, len(e.Cases))
	for i, c := range e.Cases {
		files[i] = e.Golden.File(c.Name)
	}
	return files
}

// protect refuses a run whose reports or golden files would destroy something.
func (q *request) protect(suite *check.Suite) error {
	inputs := inputsOf(suite.Entries)
	inputs.Files = append(inputs.Files, q.grade.Command...)
	if q.grade.Program != "" {
		inputs.Files = append(inputs.Files, q.grade.Program)
	}
	if q.grade.Submissions != "" {
		inputs.Classes = append(inputs.Classes, q.grade.Submissions)
	}
	part := report.Part{OneProgram: q.grade.IsOneProgram(), Shard: q.isPartOfClass(), SomeCases: q.check.Run != nil}
	marksFiles := []string{q.grade.Marks}
	for _, e := range suite.Entries {
		marksFiles = append(marksFiles, e.Marks)
	}
	if err := spareMarks(q.reports, marksFiles...); err != nil {
		return err
	}
	if err := report.Protect(q.reports, inputs, part); err != nil || !q.check.Update {
		return badInput(err)
	}
	// A seed can look like a golden file, so the check of its form is not enough.
	for _, e := range suite.Entries {
		others := atomicfile.Inputs{Files: e.Files, Classes: inputs.Classes}
		for _, file := range goldenFiles(e) {
			if err := others.Spare(file); err != nil {
				return badInput(err)
			}
			if err := atomicfile.Check(file); err != nil {
				return badInput(err)
			}
		}
	}
	return nil
}

// spareMarks keeps every report but a blank marks file from the place of one. An empty path is none.
func spareMarks(requests []report.Request, paths ...string) error {
	inputs := atomicfile.Inputs{Files: slices.DeleteFunc(paths, func(path string) bool { return path == "" })}
	for _, q := range requests {
		if err := inputs.Spare(q.Path); err != nil && q.Kind != report.MarksFile {
			return badInput(err)
		}
	}
	return nil
}

// mayWrite refuses a file that would destroy something.
func mayWrite(path string, kind atomicfile.Kind, inputs atomicfile.Inputs) error {
	if err := inputs.Spare(path); err != nil {
		return badInput(err)
	}
	_, err := kind.Earlier(path)
	return badInput(err)
}
