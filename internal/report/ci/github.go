package ci

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/lifecheck/lifecheck/internal/report/budget"
	"github.com/lifecheck/lifecheck/internal/report/inert"
	"github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/report/wording"
	"github.com/lifecheck/lifecheck/internal/result"
)

const (
	// GitHubBudget keeps a job's log readable.
	GitHubBudget = 1 << 20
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
		place = "file=" + githubProperty.Replace(inert.Line(fromRepositoryRoot(a.file))) + ","
		if a.line > 0 {
			place += fmt.Sprintf("line=%d,", a.line)
		}
	}
	title := githubProperty.Replace(inert.Line(a.title))
	body := githubMessage.Replace(wording.Clip(inert.Text(a.message), maxAnnotation))
	return fmt.Sprintf("::%s %stitle=%s::%s\n", a.severity, place, title, body)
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

// GitHub returns the workflow commands that annotate each failed check and each submission.
func GitHub(r *result.Result) (data []byte, notes []string, err error) {
	return budget.Fit(r, GitHubBudget, func(r *result.Result) ([]byte, error) {
		c := result.NewClass(r)
		summary := append(wording.Caveats(r), wording.CheckCounts(r))
		if len(c.Students) > 0 {
			summary = append(summary, wording.ClassCounts(c))
		}
		// The summary is first, because GitHub shows only ten of each severity.
		first := annotation{severity: severityNotice, title: "lifecheck", message: strings.Join(summary, "\n")}
		out := []byte(first.String())
		for _, a := range append(checkAnnotations(r), markAnnotations(c)...) {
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
				title := fmt.Sprintf("%s: case %s", s.Name, c.Name)
				a := annotation{severityError, f.File, f.Line, title, strings.TrimRight(f.Message+"\n"+f.Detail, "\n")}
				// A pull request that breaks a golden file has most often changed
				// the scenario, and that is where its reader looks.
				if f.File != s.File {
					located := wording.Place(f) + ": " + a.message
					all = append(all, annotation{severityError, s.File, c.Line, title, located})
					a.severity, a.message = severityWarning, f.Message
				}
				all = append(all, a)
			}
		}
	}
	for _, orphan := range r.Orphans {
		all = append(all, annotation{
			severity: severityError, file: orphan, title: "Orphaned golden file", message: wording.OrphanMessage,
		})
	}
	return all
}

// lineAnnotations puts each mistake, and a crash, on its line of the source, if that is in the checkout.
func lineAnnotations(d *result.Diagnosis, level severity) (all []annotation) {
	add := func(at *result.Place, message string) {
		// GitHub would count a notebook's lines in its JSON.
		if at != nil && at.Path != "" && at.Cell == 0 {
			all = append(all, annotation{level, at.Path, at.Line, "The line at fault", message})
		}
	}
	for _, m := range d.Proved() {
		add(m.At, m.Text)
	}
	for _, f := range d.Faults() {
		add(f.At, f.Cause)
	}
	return all
}

// markAnnotations gives each submission's mark, at the first case that it failed.
func markAnnotations(c result.Class) []annotation {
	var all []annotation
	for _, t := range c.Students {
		for _, w := range c.ForStudent(t).Submissions {
			scenario := c.ScenarioOf(w)
			title := []string{t.Label(), wording.Marks(w.Mark(), w.MaxMark()), string(w.Verdict)}
			title = append(title, wording.HeldWords(w)...)
			a := annotation{severity: severityError, file: w.Scenario, title: strings.Join(title, " ")}
			a.message = text.Submission(w, text.Illustrated)
			switch {
			case w.Verdict == result.Pass && !w.Final():
				a.severity = severityWarning
			case w.Verdict == result.Marked:
				a.severity = severityNotice
			case w.Verdict == result.Pass:
				a.severity, a.message = severityNotice, strings.TrimSpace(wording.Meaning(w.Verdict)+"\n"+a.message)
			case w.Verdict != result.GraderError && len(c.Students) > 1:
				// In a class, a wrong program is a result and fails nothing.
				a.severity = severityWarning
			}
			for _, grade := range w.Cases {
				if grade.Verdict != result.Pass && a.line == 0 {
					a.line = scenario.Case(grade.Name).Line
				}
			}
			all = append(append(all, a), lineAnnotations(w.Diagnosis, a.severity)...)
		}
	}
	return all
}
