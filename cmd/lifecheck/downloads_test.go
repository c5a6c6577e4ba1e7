package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestPlatformDownloads grades each download as it is, and as hw1.zip in a class folder.
func TestPlatformDownloads(t *testing.T) {
	need(t, "sandbox", "python3")
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const dir = "testdata/downloads"
	// Some of these programs only print "hello".
	for name, want := range map[string][]string{
		"canvas-two-parts.zip": {"501234 doejane pass", "501235 roerick pass"},
		"canvas-groups.zip":    {"501234 team_3 pass", "501235 team_4 pass", "501236 doejane pass"},
		"canvas-text-entry.zip": {"501234 doejane pass", "501235 roerick pass",
			"501236 poeann no-entry-point held"},
		"canvas-quiz.zip":           {"501234 doe_jane pass", "501235 roe_rick pass"},
		"moodle-online-text.zip":    {"31 Jane Doe pass", "32 Rick Roe pass"},
		"moodle-groups.zip":         {"33 Ada amp; Bob no-board", "34 Team C pass", "35 Eve amp; Fay pass"},
		"brightspace.zip":           {"12345 Jane Doe pass", "12346 Rick Roe pass"},
		"gradescope-export.zip":     {"1 Jane Doe pass", "submission_457  pass"},
		"blackboard-underscore.zip": {"jane_doe Jane Doe pass", "john_doe John Doe no-board", "rroe  pass"},
		"blackboard-attempts.zip":   {"jdoe  pass", "rroe  pass"},
		"archives":                  {"BZip2 BZip2 pass", "seven seven pass"},
	} {
		classes := []string{filepath.Join(dir, name)}
		if strings.HasSuffix(name, ".zip") {
			data, err := os.ReadFile(classes[0])
			if err != nil {
				t.Fatal(err)
			}
			classes = append(classes, t.TempDir())
			if err := os.WriteFile(filepath.Join(classes[1], "hw1.zip"), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for _, class := range classes {
			var got []string
			r := resultOf(t, filepath.Join(dir, "scenario.yaml"), "--submissions", class)
			for _, s := range r.Submissions {
				line := fmt.Sprintf("%s %s %s", s.ID, s.Name, s.Verdict)
				if !s.Final() {
					line += " held"
				}
				got = append(got, line)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s in %s (-want +got):\n%s", name, class, diff)
			}
		}
	}
}
