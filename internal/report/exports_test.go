package report

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/roster"
)

// gradedDownload gives each student of a zip the mark that is written in the program that roster hands over.
func gradedDownload(t *testing.T, files map[string]string) *result.Result {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range files {
		must(io.WriteString(must(archive.Create(name)), text))
	}
	must(0, archive.Close())
	class := must(roster.Open(saved(t, "download.zip", data.String())))
	defer func() { must(0, class.Close()) }()
	r := &result.Result{Scenarios: []result.Scenario{{File: "life.yaml", Name: "Life"}}}
	for _, s := range class.Students {
		var score float64
		for _, f := range must(s.Read()).Files {
			if f.Path == "life.py" {
				must(fmt.Sscanf(string(f.Data), "print(%g)", &score))
			}
		}
		r.Submissions = append(r.Submissions, result.Submission{
			ID: s.ID, Name: s.Name, Platform: s.Platform, PlatformID: s.PlatformID, Email: s.Email,
			Scenario: "life.yaml", Verdict: result.Pass, Score: &score, MaxScore: 10,
		})
	}
	return r
}

func TestMoodleGroups(t *testing.T) {
	r := gradedDownload(t, map[string]string{
		"Ada amp; Bob_33_assignsubmission_file/life.py": "print(1)",
		"Team C_34_assignsubmission_file/life.py":       "print(9)",
		"Eve amp; Fay_35_assignsubmission_file/life.py": "print(10)",
	})
	got, notes := fill(t, string(must(os.ReadFile("testdata/moodle-groups.csv"))), r)
	var marks []string
	for _, row := range must(csv.NewReader(strings.NewReader(strings.TrimPrefix(got, byteOrderMark))).ReadAll())[1:] {
		marks = append(marks, strings.TrimPrefix(row[0], "Participant ")+":"+row[5])
	}
	equal(t, strings.Join(marks, " "), "31:10.00 32:10.00 33:90.00 34:90.00 36:100.00 37:100.00 35:")
	has(t, notes, "handed in nothing: Gus G")
}

func TestMoodleFeedback(t *testing.T) {
	r := fromMoodle(graded())
	r.Submissions[0].Name, r.Submissions[4].Platform = "../a_b", ""
	data, notes := written(t, "moodle-feedback", r)
	has(t, notes, "no page: crashes")
	equal(t, textOf(t, "moodle-feedback", r), data)
	var names []string
	for _, entry := range must(zip.NewReader(strings.NewReader(data), int64(len(data)))).File {
		names = append(names, strings.TrimSuffix(entry.Name, "_assignsubmission_file/feedback.html"))
		page := string(must(io.ReadAll(must(entry.Open()))))
		has(t, page, "Feedback on your program")
		lacks(t, page, "SECRET")
	}
	equal(t, strings.Join(names, ", "), "a b_101, inplace_102, 山田太郎_103, unlucky_104")
}

func TestScenariosFillTheirOwnColumnsOrATotal(t *testing.T) {
	const export = "Student,ID,Section,%s (40),Second (41)\nPoints Possible,,,10,100\nx,102,A,%s\n"
	for title, want := range map[string]string{"Blinker": "7.00,100.00", "Total": "8.50,"} {
		q := Request{Kind: "canvas", Path: saved(t, "export.csv", fmt.Sprintf(export, title, ","))}
		must(0, CheckColumns([]Request{q}, twoParts().Scenarios, true))
		must(Write(q, twoParts(), nil))
		equal(t, string(must(os.ReadFile(q.Path))), fmt.Sprintf(export, title, want))
	}
	q := Request{Kind: "canvas", Path: saved(t, "export.csv", fmt.Sprintf(export, "Quiz", ","))}
	refuses(t, CheckColumns([]Request{q}, graded().Scenarios, true), "export.csv", `"Blinker", only "Quiz", "Second"`)
}
