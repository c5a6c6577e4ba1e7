package report

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lifecheck/lifecheck/internal/result"
)

const (
	githubBudget = 1 << 20
	// maxAnnotation is the length at which GitHub's runner cuts a message.
	maxAnnotation = 4000
)

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// severity is the workflow command that makes an annotation.
type severity string

const (
	severityError   severity = "error"
	severityWarning severity = "warning"
	severityNotice  severity = "notice"
)

type annotation struct {
	severity       severity
	file           string
	line           int
	title, message string
}

func (a annotation) String() string {
	place := ""
	if a.file != "" {
		place = "file=" + githubProperty.Replace(oneLine(fromRepositoryRoot(a.file))) + ","
		if a.line > 0 {
			place += fmt.Sprintf("line=%d,", a.line)
		}
	}
	return fmt.Sprintf("::%s %stitle=%s::%s\n", a.severity, place, githubProperty.Replace(oneLine(a.title)), githubMessage.Replace(clip(inert(a.message), maxAnnotation)))
}

// fromRepositoryRoot returns the path by which GitHub knows a file, wherever lifecheck was started.
// A file that is in no checkout keeps its path.
func fromRepositoryRoot(file string) string {
	absolute, err := filepath.Abs(file)
	if err != nil || !isPresent(absolute) {
		return path.Clean(file)
	}
	for dir := filepath.Dir(absolute); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		// A runner without git unpacks the repository in its workspace, with no .git.
		isRoot := isPresent(filepath.Join(dir, ".git")) || dir == os.Getenv("GITHUB_WORKSPACE")
		if relative, err := filepath.Rel(dir, absolute); isRoot && err == nil {
			return filepath.ToSlash(relative)
		}
	}
	return path.Clean(file)
}

func isPresent(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func renderGitHub(r *result.Result, _ string) (output, error) {
	return fit(r, githubBudget, func(r *result.Result) ([]byte, error) {
		c := result.NewClass(r)
		summary := append(caveats(r), checkCounts(r))
		if len(c.Students) > 0 {
			summary = append(summary, counts(c))
		}
		// The summary is first, because GitHub shows only ten of each severity.
		out := []byte(annotation{severity: severityNotice, title: "lifecheck", message: strings.Join(summary, "\n")}.String())
		for _, a := range append(checkAnnotations(r), annotations(c)...) {
			out = append(out, a.String()...)
		}
		return out, nil
	})
}

func checkAnnotations(r *result.Result) []annotation {
	var all []annotation
	for _, s := range r.Scenarios {
		for _, c := range s.FailedCases() {
			for _, f := range c.ForStudent(s.File).Failures {
				a := annotation{severityError, f.File, f.Line, fmt.Sprintf("%s: case %s", s.Name, c.Name), strings.TrimRight(f.Message+"\n"+f.Detail, "\n")}
				// A pull request that breaks a golden file has most often changed
				// the scenario, and that is where its reader looks.
				if f.File != s.File {
					all = append(all, annotation{severityError, s.File, c.Line, a.title, where(f) + ": " + a.message})
					a.severity, a.message = severityWarning, f.Message
				}
				all = append(all, a)
			}
		}
	}
	for _, orphan := range r.Orphans {
		all = append(all, annotation{severity: severityError, file: orphan, title: "Orphaned golden file", message: orphanMessage})
	}
	return all
}

// annotations gives each submission's mark, at the first case that it failed.
func annotations(c result.Class) []annotation {
	var all []annotation
	for _, t := range c.Students {
		for _, w := range t.Submissions {
			scenario := c.ScenarioOf(w)
			w = w.ForStudent()
			title := append([]string{t.Label(), marks(w.Score, w.MaxScore), string(w.Verdict)}, heldWords(w)...)
			a := annotation{severity: severityError, file: w.Scenario, title: strings.Join(title, " ")}
			a.message = plain(func(s sheet) { s.studentAccount(w, illustrated) })
			switch {
			case w.Verdict == result.Pass && !w.Final():
				a.severity = severityWarning
			case w.Verdict == result.Pass:
				a.severity, a.message = severityNotice, strings.TrimSpace(meanings[w.Verdict]+"\n"+a.message)
			case w.Verdict != result.GraderError && len(c.Students) > 1:
				// In a class, a wrong program is a result and fails nothing.
				a.severity = severityWarning
			}
			for _, attempt := range w.Cases {
				if attempt.Verdict != result.Pass && a.line == 0 {
					a.line = scenario.Case(attempt.Name).Line
				}
			}
			all = append(all, a)
		}
	}
	return all
}
