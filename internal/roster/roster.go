// Package roster turns a class, as it was downloaded, into a list of students
// and the files that each handed in. It reads plain folders, zips of them, and
// downloads from Canvas, Moodle and Blackboard, packed or unpacked.
//
// It writes nothing, runs nothing, and reads a student's files only when they
// are asked for, so that a class is never in memory.
package roster

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/lazy"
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

// Open lists the class in a folder or a zip.
func Open(path string) (*Class, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	c := &Class{}
	var items []item
	if info.IsDir() {
		items, err = c.listFolder(path)
	} else {
		items, err = c.listZip(path)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.enrol(items)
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
	it := diskItem(path, info.Mode())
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

// downloadName matches what Canvas, Moodle and Blackboard call a download.
var downloadName = lazy.Regexp(`(?i)submissions|^gradebook_|-.*-\d+$`)

// listFolder lists a class folder. A download that was dropped into it whole
// stands for the students in it.
func (c *Class) listFolder(dir string) ([]item, error) {
	items, err := diskItems(dir)
	if err != nil {
		return nil, err
	}
	alone := countStudents(items) == 1
	var all []item
	for _, it := range items {
		if _, claimed := claimOf(it.name); !claimed && !it.link && (alone || downloadName().MatchString(it.stem())) {
			if inner := c.download(it); inner != nil {
				all = append(all, inner...)
				continue
			}
		}
		all = append(all, it)
	}
	return all, nil
}

// download returns the items in a folder or zip if a platform named them.
// What cannot be read is left to be reported as a student's.
func (c *Class) download(it item) []item {
	var inner Class
	var items []item
	if it.folder {
		items, _ = diskItems(it.disk)
	} else if extension(it.name) == ".zip" && it.regular {
		items, _ = inner.listZip(it.disk)
	}
	believed := false
	for _, claim := range claims(items) {
		believed = believed || !claim.doubtful || strings.Contains(strings.ToLower(it.name), "submissions")
	}
	if !believed {
		_ = inner.Close() // It was only read.
		return nil
	}
	c.archives = append(c.archives, inner.archives...)
	c.Skipped = append(c.Skipped, inner.Skipped...)
	return items
}

// listZip lists a class zip, looking through the folder that it was made from.
func (c *Class) listZip(path string) ([]item, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a folder nor a zip", path)
	}
	r, err := zip.OpenReader(path)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		if errors.Is(err, zip.ErrFormat) {
			return nil, fmt.Errorf("%s is not a folder or a whole zip: download it again, or use --program for one submission", path)
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.archives = append(c.archives, r)
	items, strays := groupEntries(zipEntries(&r.Reader))
	for depth := 0; countStudents(items) == 1 && len(claims(items)) == 0; depth++ {
		at := slices.IndexFunc(items, item.isStudent)
		inner, more := groupEntries(items[at].entries)
		named := depth == 0 && items[at].name == stem(filepath.Base(path))
		if !items[at].folder || len(more) > 0 || !named && len(claims(inner)) == 0 && (depth > 0 || countStudents(inner) < 2) {
			break
		}
		items = append(slices.Delete(items, at, at+1), inner...)
	}
	c.Skipped = append(c.Skipped, strays...)
	return items, nil
}

// enrol gives each item to a student, or skips it.
func (c *Class) enrol(items []item) {
	claimed := claims(items)
	byID := map[string]int{}
	var plain, loose []item
	for i, it := range items {
		claim, ok := claimed[i]
		switch {
		case ok:
			at, seen := byID[claim.id]
			if !seen {
				at, byID[claim.id] = len(c.Students), len(c.Students)
				c.Students = append(c.Students, Student{ID: claim.id, Name: claim.name, Platform: claim.platform})
			}
			s := &c.Students[at]
			s.Late = s.Late || claim.late
			s.uploads = append(s.uploads, upload{item: it, as: claim.file, order: claim.order, suffixed: claim.platform == result.Canvas})
		case it.isStudent():
			plain = append(plain, it)
		default:
			loose = append(loose, it)
		}
	}
	forgetPseudonyms(c.Students)

	uses := map[string]int{}
	for _, it := range plain {
		uses[it.stem()]++
		if it.name != it.stem() {
			uses[it.name]++
		}
	}
	for _, it := range plain {
		id := it.stem()
		if _, taken := byID[id]; taken || uses[id] > 1 {
			id = it.name
		}
		for n := 2; ; n++ {
			if _, taken := byID[id]; !taken {
				break
			}
			id = fmt.Sprintf("%s (%d)", it.name, n)
		}
		byID[id] = len(c.Students)
		c.Students = append(c.Students, Student{ID: id, Name: id, uploads: []upload{plainUpload(it)}})
	}
	for _, it := range loose {
		// ada.pdf beside ada.cpp is Ada's write-up.
		if at, ok := byID[it.stem()]; ok && it.regular && c.Students[at].Platform == "" {
			c.Students[at].uploads = append(c.Students[at].uploads, plainUpload(it))
		} else {
			c.Skipped = append(c.Skipped, it.name)
		}
	}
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
