// Package roster turns a class, as it was downloaded, into a list of students
// and the files that each handed in. It reads plain folders, archives of them,
// and the downloads of course platforms, packed or unpacked.
//
// It writes nothing, runs nothing, and reads a student's files only when they
// are asked for, so that a class in a folder or a zip is never in memory.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/lifecheck/lifecheck/internal/result"
)

// Student is one member of a class.
type Student struct {
	// ID is unique in the class. Name is empty under anonymous grading.
	ID, Name string
	// Platform, PlatformID and Email are as in [result.Submission].
	Platform          result.Platform
	PlatformID, Email string
	Late              bool

	uploads []upload
	// notes say what is in doubt about who this is.
	notes []string
}

// Class is a list of students. Their files can be read until it is closed.
type Class struct {
	// Students are sorted by ID.
	Students []Student
	// Skipped names the loose files that belong to no student.
	Skipped []string

	archives []io.Closer
}

// Refusal is an error that is the submission's own fault. Any other error from
// this package is the grader's or the machine's.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) error {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}

// Open lists the class in a folder or an archive.
func Open(path string) (*Class, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	c := &Class{}
	var items []item
	if info.IsDir() {
		items, err = diskItems(path)
	} else {
		items, err = c.listArchive(path, info)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.enrol(c.search(decodeName(filepath.Base(path)), items))
	slices.SortFunc(c.Students, func(a, b Student) int { return cmp.Compare(a.ID, b.ID) })
	slices.Sort(c.Skipped)
	return c, nil
}

// Single makes a class of one submission: a source file, a folder or an archive.
func Single(path string) (*Class, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Whoever named a link here meant what it points to.
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	it := diskItem(path, info)
	id := it.stem()
	return &Class{Students: []Student{{ID: id, Name: id, uploads: []upload{plainUpload(it)}}}}, nil
}

// Close releases the archives that the class was read from.
func (c *Class) Close() error {
	var errs []error
	for _, a := range c.archives {
		errs = append(errs, a.Close())
	}
	c.archives = nil
	return errors.Join(errs...)
}

// listArchive lists a packed class, looking through the folder that it was made from.
func (c *Class) listArchive(path string, info os.FileInfo) ([]item, error) {
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a folder nor an archive", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	c.archives = append(c.archives, f)
	entries, err := archiveEntries(f, info.Size(), maxClassBytes)
	if _, tooLarge := errors.AsType[*Refusal](err); tooLarge {
		return nil, fmt.Errorf("%s is too large to read as it is: unpack it, and give the folder", path)
	} else if err != nil {
		const hint = "download it again, or use --program for one submission"
		return nil, fmt.Errorf("%s is not a folder or a whole zip (%w): %s", path, err, hint)
	}
	items, strays := groupEntries(entries)
	c.Skipped = append(c.Skipped, strays...)
	at := slices.IndexFunc(items, item.isStudent)
	isOneFolder := countStudents(items) == 1 && items[at].folder
	if !isOneFolder || len(claims(items)) > 0 {
		return items, nil
	}
	inner, strays := groupEntries(items[at].entries)
	isWrapper := items[at].name == stem(filepath.Base(path)) || countStudents(inner) > 1
	if isWrapper && len(strays) == 0 {
		items = append(slices.Delete(items, at, at+1), inner...)
	}
	return items, nil
}

func countStudents(items []item) int {
	n := 0
	for _, it := range items {
		if it.isStudent() {
			n++
		}
	}
	return n
}
