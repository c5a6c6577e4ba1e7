// Package course writes into an instructor's own folder: a new course for init, and the cases that
// audit --fix adds. What leaves the folder is made by handout and export. It grades nothing.
package course

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/diagnose/audit"
	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/edit"
	"github.com/lifecheck/lifecheck/internal/support/fileset"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/scenarios"
)

const (
	// DefaultAssignment is the one that a course starts from unless another is named.
	DefaultAssignment = "life-20x20"
	schemaFile        = "lifecheck.schema.json"
	// baseDir holds what a variant extends. Within scenarios/ it would be graded too.
	baseDir = "base"
	// maxDraws bounds the search for keys whose boards audit clean.
	maxDraws = 200
	// keyLength is how many base-32 characters a key has: 75 bits, which no student can guess.
	keyLength = 15
)

// Course is what Init wrote, by paths within the course folder.
type Course struct {
	Scenario, Submissions, Marks string
}

// Init starts a course folder from a shipped assignment, or adds one to it. If
// any file is in the way, it writes nothing.
func Init(ctx context.Context, dir, from string) (Course, error) {
	a, err := findAssignment(from)
	if err != nil {
		return Course{}, err
	}
	c := Course{Scenario: "scenarios/" + a.Name + ".yaml", Submissions: "submissions", Marks: "marks.csv"}
	// A second assignment has a class folder of its own. Find fails for a new course, which has no scenarios.
	if others, _ := scenario.Find([]string{filepath.Join(dir, "scenarios")}); len(others) > 0 {
		c.Submissions += "-" + a.Name
		c.Marks = "marks-" + a.Name + ".csv"
	}
	for range maxDraws {
		files, clean, err := c.draw(ctx, a)
		if err != nil {
			return Course{}, err
		}
		if !clean {
			continue
		}
		if err := writeNew(dir, files); err != nil {
			return Course{}, err
		}
		return c, keepOutOfGit(dir)
	}
	return Course{}, fmt.Errorf("no random keys for %s audit clean in %d tries", a.Name, maxDraws)
}

// draw makes the course's files with fresh keys, and says whether they audit clean.
func (c Course) draw(ctx context.Context, a Assignment) (files fileset.Set, clean bool, err error) {
	if files, err = c.sources(a); err != nil {
		return nil, false, err
	}
	err = files.Staged(func(dir string) error {
		suite, err := check.Load(ctx, []string{filepath.Join(dir, c.Scenario)}, check.Options{Update: true})
		if err != nil {
			return err
		}
		findings, err := audit.Run(ctx, suite.Entries[0].Scenario)
		if err != nil || len(findings.Gaps) > 0 {
			return err
		}
		r, err := suite.Check(ctx)
		if err != nil {
			return err
		}
		if r.Failed() {
			return fmt.Errorf("the shipped assignment %s fails its own checks", a.Name)
		}
		if err := (fileset.Set{{Path: c.Marks, Data: marks.Blank(r)}}).Save(dir); err != nil {
			return err
		}
		clean = true
		files, err = fileset.Load(os.DirFS(dir))
		return err
	})
	return files, clean, err
}

// pathToLab matches the start of a variant's path to a file of the lab: "extends: ../".
var pathToLab = lazy.Regexp(`\b(extends|file): \.\./`)

func (c Course) sources(a Assignment) (fileset.Set, error) {
	files := fileset.Set{{Path: schemaFile, Data: scenario.Schema()}, {Path: c.Submissions + "/.gitkeep"}}
	partsDir := "scenarios"
	if slices.ContainsFunc(a.parts, func(part string) bool { return path.Ext(part) == ".yaml" }) {
		partsDir = baseDir
	}
	for _, name := range append([]string{a.file}, a.parts...) {
		data, err := fs.ReadFile(scenarios.Assignments, name)
		if err == nil && path.Ext(name) == ".yaml" {
			data, err = edit.Rekey(data, func() string { return "k" + strings.ToLower(rand.Text()[:keyLength]) })
			data = slices.Concat([]byte("# yaml-language-server: $schema=../"+schemaFile+"\n"), data)
		}
		if err != nil {
			return nil, err
		}
		if name != a.file {
			files = append(files, fileset.File{Path: path.Join(partsDir, name), Data: data})
			continue
		}
		data = pathToLab().ReplaceAll(data, []byte("$1: ../"+baseDir+"/"))
		data = fmt.Appendf(data, `
# The class: a folder, file or zip for each student, or the download from Canvas or Moodle.
submissions: ../%s

# Your own marks and comments. For a row for each student, grade once with --report marks=%s
marks: ../%[2]s

# After you change this file: lifecheck scenarios/ --update, then lifecheck audit scenarios/
`, c.Submissions, c.Marks)
		files = append(files, fileset.File{Path: c.Scenario, Data: data})
	}
	return files, nil
}

// writeNew writes those of the files that are not there already.
func writeNew(dir string, files fileset.Set) error {
	var fresh fileset.Set
	var inTheWay []string
	for _, f := range files {
		target := filepath.Join(dir, filepath.FromSlash(f.Path))
		switch _, err := os.Lstat(target); {
		case errors.Is(err, fs.ErrNotExist):
			fresh = append(fresh, f)
		case err != nil:
			return check.InputError{Err: err}
		case !mayStay(target, f):
			inTheWay = append(inTheWay, target)
		}
	}
	if len(inTheWay) > 0 {
		return check.InputError{Err: fmt.Errorf("%s already exists, so nothing was written; name another folder",
			inTheWay[len(inTheWay)-1])}
	}
	return fresh.Save(dir)
}

// mayStay reports whether the file at target can stand in for f. A schema can, whichever release
// wrote it. A scenario never can, since it shows that the assignment is there already.
func mayStay(target string, f fileset.File) bool {
	if f.Path == schemaFile {
		return true
	}
	old, err := os.ReadFile(target)
	return err == nil && path.Ext(f.Path) != ".yaml" && bytes.Equal(old, f.Data)
}
