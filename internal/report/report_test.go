package report

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lifecheck/lifecheck/internal/report/budget"
	"github.com/lifecheck/lifecheck/internal/report/ci"
	"github.com/lifecheck/lifecheck/internal/report/html"
	terminal "github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
	"github.com/lifecheck/lifecheck/internal/support/message"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestParseRequest(t *testing.T) {
	for arg, want := range map[string]Request{
		"json=-": {"json", "-"}, "html=a=b.html": {"html", "a=b.html"}, "github": {"github", "-"},
		"gradescope": {"gradescope", "results.json"},
	} {
		if got, err := ParseRequest(arg); err != nil || got != want {
			t.Errorf("%s: got %v, %v", arg, got, err)
		}
	}
	for arg, want := range map[string]string{
		"jsn=x": `did you mean "json"?`, "out.pdf": "use one of: json, html, feedback",
		"html": "--report html=report.html", "github=": "needs a path", "": "use one of",
	} {
		_, err := ParseRequest(arg)
		refuses(t, err, want)
	}
}

func TestEveryKindIsDocumented(t *testing.T) {
	manual := string(must(os.ReadFile(filepath.Join(testenv.Root(t), "docs", "reports.md"))))
	for _, kind := range Kinds() {
		has(t, manual, "`"+string(kind)+"`")
		if kind.Help() == "" {
			t.Errorf("%s has no help", kind)
		}
	}
	for _, limit := range []int{
		submissionBudget, html.ReportBudget, html.FeedbackBudget, ci.JUnitBudget, ci.GitHubBudget, ci.GradescopeBudget,
	} {
		has(t, manual, message.Size(limit))
	}
}

func TestCheck(t *testing.T) {
	plainFile := saved(t, "file", "")
	dir := filepath.Dir(plainFile)
	out := filepath.Join(dir, "out")
	for want, requests := range map[string][]Request{
		"both write to standard output": {{"json", "-"}, {"github", "-"}},
		"give each its own path":        {{"json", out}, {"html", dir + "/./out"}},
		"it is a folder":                {{"json", dir}},
		"--report html: cannot write":   {{"html", filepath.Join(plainFile, "x")}},
		"--report feedback: cannot":     {{"feedback", plainFile}},
		"cannot go to standard output":  {{"feedback", "-"}},
		"Download grading worksheet":    {{"moodle", out}},
		"unknown report":                {{"pdf", out}},
	} {
		refuses(t, Check(requests, false), want)
	}
	if err := Check([]Request{{"json", out}, {"json", "-"}, {"html", out + ".html"}}, true); err != nil {
		t.Error(err)
	}
	if left := must(os.ReadDir(dir)); len(left) != 1 {
		t.Errorf("Check left files: %v", left)
	}
}

func TestNoGradebookFromPartOfTheWork(t *testing.T) {
	someCases, someStudents, nobody := graded(), graded(), graded()
	someCases.Run, someStudents.Shard, nobody.Submissions = "middle", &result.Shard{Index: 1, Count: 2}, nil
	for _, kind := range []Kind{"csv", "canvas", "moodle"} {
		q := Request{kind, saved(t, "grades.csv", englishWorksheet)}
		refuses(t, Check([]Request{q}, true), "--run", "--shard")
		for _, r := range []*result.Result{someCases, someStudents} {
			_, err := Write(q, r, nil)
			refuses(t, err, "a gradebook is not written")
		}
		has(t, strings.Join(must(Write(q, nobody, nil)), ""), "nobody was graded")
		if string(must(os.ReadFile(q.Path))) != englishWorksheet {
			t.Errorf("%s replaced the file", kind)
		}
	}
}

// Boards that are damaged or absent cost a picture, never the report.
func TestDamagedBoards(t *testing.T) {
	for _, rle := range []string{"", "nonsense", "x = 9999999999, y = 9999999999\no!", "x = 2, y = 1\n2o!"} {
		r := only(inPlace)
		s := &r.Submissions[0]
		s.Cases[0].Boards[0].RLE, s.Diagnosis.Example.Start.RLE = rle, rle
		for _, kind := range []Kind{"html", "junit", "github", "gradescope"} {
			has(t, textOf(t, kind, r), "second array")
		}
		has(t, shown(t, r, terminal.Style{Detail: true}), "7/10")
	}
}

// bloated makes every submission far larger than any budget allows.
func bloated(r *result.Result, bytes int) *result.Result {
	flood := strings.Repeat("at Life.main(Life.java:12) <é>\n", bytes/32)
	for i := range r.Submissions {
		s := &r.Submissions[i]
		s.Cases = slices.Clone(s.Cases)
		if s.Verdict != result.Pass {
			s.Message, s.Cases[0].Output, s.Cases[0].Stderr = flood, flood, flood
		}
	}
	return r
}

func TestBudgetsDropDetailAndKeepMarks(t *testing.T) {
	r := bloated(only(inPlace), 600<<10)
	before := must(json.Marshal(r))
	for kind, want := range map[Kind]struct {
		limit int
		mark  string
	}{"json": {submissionBudget, `"score": 7,`}, "gradescope": {ci.GradescopeBudget, `"score": 7,`}} {
		text, notes := written(t, kind, r)
		if len(text) > want.limit {
			t.Errorf("%s has %d bytes", kind, len(text))
		}
		has(t, text, want.mark, "second array", "left out here", budget.TrimmedNote)
		has(t, notes, "left out")
	}
	page := feedback(t, r)["inplace_102.html"]
	if len(page) > html.FeedbackBudget || !strings.Contains(page, budget.TrimmedNote) {
		t.Errorf("the feedback page has %d bytes", len(page))
	}
	if !slices.Equal(before, must(json.Marshal(r))) {
		t.Error("a report changed the result")
	}

	text := textOf(t, "github", bloated(classOf(2000), 1<<10))
	if n := strings.Count(text, "title=student"); n != 2000 || len(text) > ci.GitHubBudget {
		t.Errorf("github has %d marks in %d bytes", n, len(text))
	}
}

func TestEveryAllowanceKeepsEveryMarkAndShrinks(t *testing.T) {
	r := bloated(sample(), 10<<10)
	last := len(textOf(t, "json", r))
	// No report fits in 0 bytes, so every allowance is tried.
	var tried []*result.Result
	_, _, err := budget.Fit(r, 0, func(less *result.Result) ([]byte, error) {
		tried = append(tried, less)
		return []byte("x"), nil
	})
	if err != nil || len(tried) < 2 {
		t.Fatalf("tried %d results: %v", len(tried), err)
	}
	for a, less := range tried[1:] {
		if got, want := textOf(t, "csv", less), textOf(t, "csv", r); got != want {
			t.Errorf("allowance %d changed the marks:\n%s", a, got)
		}
		for _, kind := range []Kind{"html", "junit", "github"} {
			has(t, textOf(t, kind, less), "7/10", "generation 1 differs")
		}
		now := len(textOf(t, "json", less))
		if now >= last {
			t.Errorf("allowance %d gives %d bytes, after %d", a, now, last)
		}
		last = now
	}
}

func BenchmarkReports(b *testing.B) {
	r := classOf(1000)
	for _, kind := range []Kind{"json", "html", "csv", "junit"} {
		b.Run(string(kind), func(b *testing.B) {
			for b.Loop() {
				must(Write(Request{kind, standardOutput}, r, io.Discard))
			}
		})
	}
}
