package review

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/lifecheck/lifecheck/internal/report/gradebook"
	"github.com/lifecheck/lifecheck/internal/report/html"
	"github.com/lifecheck/lifecheck/internal/result"
)

// download is a file that the page offers. It is made from the marks as they are at that moment.
type download struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Help  string `json:"help"`
	// FillsIn says that the file is made from the export of platform.
	FillsIn bool `json:"fillsIn"`

	// platform is set where the file is of use only there.
	platform result.Platform
	render   func(*result.Result) (data []byte, notes []string, err error)
}

var downloads = []download{
	{Name: "grades.csv", Title: "Spreadsheet", Help: "A row for each student.", render: gradebook.Spreadsheet},
	{Name: "feedback.zip", Title: "Feedback", Help: "A page to send to each student.", render: feedbackZip},
	{Name: "report.html", Title: "Class report", Help: "One page for you, which works offline.", render: html.Report},
	{
		Name: "moodle-feedback.zip", Title: "Feedback for Moodle", Help: "The same pages, for its bulk upload.",
		platform: result.Moodle, render: html.MoodleZip,
	},
	filledIn(result.Canvas, "Canvas", "the gradebook that you exported"),
	filledIn(result.Moodle, "Moodle", "the grading worksheet that you downloaded"),
	filledIn(result.Brightspace, "Brightspace", "the grades that you exported"),
	filledIn(result.Blackboard, "Blackboard", "the Grade Center file that you downloaded"),
}

func filledIn(p result.Platform, title, export string) download {
	return download{Name: string(p), Title: title, Help: "Fills in " + export + ".", FillsIn: true, platform: p}
}

// downloadsFor leaves out the files for Moodle's own upload, unless the class came from there.
func downloadsFor(c result.Class) []download {
	return slices.DeleteFunc(slices.Clone(downloads), func(d download) bool {
		return !d.FillsIn && d.platform != "" && d.platform != c.Students[0].Platform
	})
}

type downloadAnswer struct {
	Data  []byte   `json:"data"`
	Notes []string `json:"notes"`
}

func (s *Server) download(r *http.Request) (downloadAnswer, error) {
	name := r.URL.Query().Get("name")
	i := slices.IndexFunc(downloads, func(d download) bool { return d.Name == name })
	if i < 0 {
		return downloadAnswer{}, fmt.Errorf("there is no download called %q", name)
	}
	marked, err := s.wholeClass()
	if err != nil {
		return downloadAnswer{}, err
	}
	for _, t := range result.NewClass(marked).Students {
		if _, err := s.handedIn(t.ID); errors.Is(err, errNewFiles) {
			return downloadAnswer{}, fmt.Errorf("%s: %w", t.Label(), err)
		}
	}
	d := downloads[i]
	if d.FillsIn {
		d.render = func(marked *result.Result) ([]byte, []string, error) { return fillIn(d.platform, r.Body, marked) }
	}
	data, notes, err := d.render(marked)
	return downloadAnswer{data, append([]string{}, notes...)}, err
}

func (s *Server) wholeClass() (*result.Result, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Somebody else's override, or new cases, would make these marks differ from a regrade's.
	for _, file := range s.scenarios {
		if _, err := file.load(); err != nil {
			return nil, err
		}
	}
	err := s.marks.reload()
	return s.marks.Marked(s.marks.IDs()...), err
}

func fillIn(p result.Platform, upload io.Reader, r *result.Result) (data []byte, notes []string, err error) {
	if data, err = io.ReadAll(upload); err != nil {
		return nil, nil, err
	}
	export, err := gradebook.Read(p, data)
	if err != nil {
		return nil, nil, err
	}
	return gradebook.FillIn(export, r)
}

func feedbackZip(r *result.Result) (data []byte, notes []string, err error) {
	var out bytes.Buffer
	archive, students := zip.NewWriter(&out), result.NewClass(r).Students
	for i, name := range html.FileNames(students) {
		page, trimmed, err := html.Feedback(r, students[i])
		if err != nil {
			return nil, nil, err
		}
		for _, note := range trimmed {
			notes = append(notes, students[i].Label()+": "+note)
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err != nil {
			return nil, nil, err
		}
		if _, err := entry.Write(page); err != nil {
			return nil, nil, err
		}
	}
	err = archive.Close()
	return out.Bytes(), notes, err
}
