package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

func checkFolder(path string) error { return atomicfile.Check(filepath.Join(path, "student.html")) }

func renderFeedback(r *result.Result, dir string) (output, error) {
	var out output
	var trimmed []result.Student
	students := result.NewClass(r).Students
	for i, name := range html.FileNames(students) {
		page, notes, err := html.Feedback(r, students[i])
		if err != nil {
			return output{}, err
		}
		if len(notes) > 0 {
			trimmed = append(trimmed, students[i])
		}
		out.files = append(out.files, file{name, page})
	}
	if len(trimmed) > 0 {
		out.notes = []string{fmt.Sprintf("some detail was left out to keep within %s for %s",
			message.Size(html.FeedbackBudget), wording.Names(trimmed))}
	}
	// A shard cannot tell a student who has left from one in another shard.
	if left := otherPages(dir, out.files); len(left) > 0 && !r.Sharded() {
		out.notes = append(out.notes, fmt.Sprintf(
			"%s still has pages of students who were not graded in this run; delete those of any who have left: %s",
			dir, strings.Join(left, ", ")))
	}
	return out, nil
}

// savedPages reads the feedback pages in a folder, changed or not.
func savedPages(dir string) []file {
	var pages []file
	// What cannot be read is not replaced either.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || filepath.Ext(entry.Name()) != ".html" {
			continue
		}
		if data, err := os.ReadFile(filepath.Join(dir, entry.Name())); err == nil && html.IsFeedback(data) {
			pages = append(pages, file{entry.Name(), data})
		}
	}
	return pages
}

// otherPages names the pages in a folder that are not among those to be written.
func otherPages(dir string, written []file) []string {
	var others []string
	for _, page := range savedPages(dir) {
		if !slices.ContainsFunc(written, func(f file) bool { return f.name == page.name }) {
			others = append(others, page.name)
		}
	}
	return others
}

// folderExtent refuses a folder in which somebody has changed a page.
func folderExtent(dir string) (extent, error) {
	var errs []error
	pages, partial := savedPages(dir), true
	for _, page := range pages {
		_, err := Kind("feedback").file().Earlier(filepath.Join(dir, page.name))
		errs = append(errs, err)
		partial = partial && html.IsPartial(page.data)
	}
	return extentOf(len(pages), partial), errors.Join(errs...)
}
