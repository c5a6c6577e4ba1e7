package html

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/lazy"
)

var (
	// Moodle splits a folder's name at its underscores.
	unsafeInFolder = lazy.Regexp(`[_/\\:\pC]+|^\.+`)
	moodleNumber   = lazy.Regexp(`^\d+$`)
)

// MoodleZip puts each feedback page in a folder that is named as in Moodle's
// download, which is how Moodle finds whose it is.
func MoodleZip(r *result.Result) ([]byte, []string, error) {
	c := result.NewClass(r)
	uses := map[string]int{}
	for _, t := range c.Students {
		if t.Platform == result.Moodle {
			uses[t.Submissions[0].IDOnPlatform()]++
		}
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	var left []result.Student
	for _, t := range c.Students {
		id := t.Submissions[0].IDOnPlatform()
		hasOwnNumber := moodleNumber().MatchString(id) && uses[id] == 1
		if t.Platform != result.Moodle || !hasOwnNumber {
			left = append(left, t)
			continue
		}
		// A page that lost detail says so itself.
		page, _, err := Feedback(r, t)
		if err != nil {
			return nil, nil, err
		}
		name := strings.TrimSpace(unsafeInFolder().ReplaceAllString(t.Name, " "))
		entry, err := archive.CreateHeader(&zip.FileHeader{
			Name:   fmt.Sprintf("%s_%s_assignsubmission_file/feedback.html", name, id),
			Method: zip.Deflate,
			// The earliest date that a zip can hold, so that the same result gives the same bytes.
			Modified: time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC),
		})
		if err != nil {
			return nil, nil, err
		}
		if _, err := entry.Write(page); err != nil {
			return nil, nil, err
		}
	}
	if len(left) == len(c.Students) {
		return nil, nil, errors.New(`nobody has a Moodle number; grade the zip from "Download all submissions"`)
	}
	var notes []string
	if len(left) > 0 {
		notes = []string{"these have no Moodle number of their own, and so no page: " + wording.Names(left)}
	}
	err := archive.Close()
	return data.Bytes(), notes, err
}
