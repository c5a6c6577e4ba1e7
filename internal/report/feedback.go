package report

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/atomicfile"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
	"github.com/lifecheck/lifecheck/internal/support/message"
)

const (
	// feedbackBudget is for each page.
	feedbackBudget = 1 << 20
	// maxNamePart is the limit, in bytes, on the name and on the id in a file's name.
	maxNamePart = 80
)

var (
	unsafeInName = lazy.Regexp(`[^\pL\pM\pN._@-]+`)
	// Windows takes these names for devices, whatever follows the dot.
	deviceName = lazy.Regexp(`(?i)^(con|prn|aux|nul|(com|lpt)\pN)(\.|$)`)
)

func checkFolder(path string) error { return atomicfile.Check(filepath.Join(path, "student.html")) }

func renderFeedback(r *result.Result, dir string) (output, error) {
	var out output
	var trimmed []result.Student
	students := result.NewClass(r).Students
	for i, name := range pageNames(students) {
		page, err := fit(r.ForStudent(students[i]), feedbackBudget, feedbackPage)
		if err != nil {
			return output{}, err
		}
		if len(page.notes) > 0 {
			trimmed = append(trimmed, students[i])
		}
		out.files = append(out.files, file{name, page.data})
	}
	if len(trimmed) > 0 {
		out.notes = []string{fmt.Sprintf("some detail was left out to keep within %s for %s", message.Size(feedbackBudget), names(trimmed))}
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
		if data, err := os.ReadFile(filepath.Join(dir, entry.Name())); err == nil && isFeedbackPage(data) {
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
		partial = partial && isPartialPage(page.data)
	}
	return extentOf(len(pages), partial), errors.Join(errs...)
}

// feedbackPage renders the result of forStudent.
func feedbackPage(own *result.Result) ([]byte, error) {
	c, g := result.NewClass(own), newGallery()
	p := page{Title: strings.Join(titles(own.Scenarios), " + "), Subtitle: "Feedback on your program", Gallery: g, Student: g.student(c, c.Students[0], true)}
	if own.Run != "" {
		p.Caveats = []string{"Only some of the assignment's cases were used."}
	}
	return p.execute()
}

// pageNames returns a file name for each student that is safe on any system, and
// distinct even where letter case is not.
func pageNames(students []result.Student) []string {
	names, uses := make([]string, len(students)), map[string]int{}
	fold := func(name string) string { return strings.ToLower(strings.ToUpper(norm.NFKC.String(name))) }
	for i, t := range students {
		if names[i] = slug(t.ID); t.Name != t.ID {
			names[i] = slug(t.Name) + "_" + names[i]
		}
		uses[fold(names[i])]++
	}
	for i, t := range students {
		// An id that was changed could meet its double from another shard.
		if uses[fold(names[i])] > 1 || slug(t.ID) != t.ID {
			sum := sha256.Sum256([]byte(t.ID))
			names[i] += fmt.Sprintf("+%x", sum[:5])
		}
		names[i] += ".html"
	}
	return names
}

func slug(text string) string {
	text = unsafeInName().ReplaceAllString(text, "-")
	text = strings.Trim(strings.ToValidUTF8(text[:min(len(text), maxNamePart)], ""), ".-")
	if text == "" || deviceName().MatchString(text) {
		return "_" + text
	}
	return text
}
