package report

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	terminal "github.com/lifecheck/lifecheck/internal/report/text"
	"github.com/lifecheck/lifecheck/internal/result"
)

// fixture is a result of version 1. Never edit it: it stands for users' files.
const fixture = "../result/testdata/version-1.json"

// The fixture's submissions.
const (
	right = iota
	inPlace
	unbuilt
	unlucky
	crashes
)

// hostile is text that would do harm wherever it was not kept as text.
const hostile = "=1+1</script><script>document.title='owned'</script><img src=x " +
	"onerror=\"document.title='owned'\">]]>&\x1b[2J\x00\xff\u009b\u202e\uffff\r\n::error::forged\n" +
	" \u00a0::stop-commands::x\n##[error]forged [[ATTACHMENT|/x]]"

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sample() *result.Result { return must(result.Read(fixture)) }

// graded is the sample's class alone, with every check passed.
func graded() *result.Result {
	r := sample()
	r.Shard, r.Scenarios, r.Orphans = nil, r.Scenarios[:1], nil
	return r
}

func only(i int) *result.Result {
	r := graded()
	r.Submissions = r.Submissions[i : i+1]
	return r
}

// twoParts grades the class on a second scenario, on which all get 10 of 10.
func twoParts() *result.Result {
	r := graded()
	second := r.Scenarios[0]
	second.File, second.Name, second.Digest = "scenarios/second.yaml", "Second", "d3"
	r.Scenarios = append(r.Scenarios, second)
	var all []result.Submission
	for _, s := range r.Submissions {
		extra := r.Submissions[right]
		extra.ID, extra.Name, extra.Scenario, extra.Notes = s.ID, s.Name, second.File, []string{}
		all = append(all, s, extra)
	}
	r.Submissions = all
	return r
}

// The texts of withHolds, which are for the instructor.
const (
	sawQuestion = `On the hidden case it asks "SECRET?". Give it an answer in program.overrides.`
	sawLibrary  = "It imports numpy. Run apt install python3-numpy."
)

// withHolds holds the student who passes for one reason, and the one who crashes for two.
func withHolds(r *result.Result) *result.Result {
	question := result.Hold{Reason: result.HeldQuestion, Text: sawQuestion}
	for i, s := range r.Submissions {
		switch {
		case s.Scenario != r.Scenarios[0].File:
		case s.Verdict == result.Pass:
			r.Submissions[i].Held = []result.Hold{question}
		case s.Verdict == result.Crashed:
			r.Submissions[i].Held = []result.Hold{question, {Reason: result.HeldMissingLibrary, Text: sawLibrary}}
		}
	}
	return r
}

// classOf repeats the sample's students.
func classOf(n int) *result.Result {
	r := graded()
	models := r.Submissions
	r.Submissions = nil
	for i := range n {
		s := models[i%len(models)]
		s.ID, s.Name, s.Cases = fmt.Sprint(10000+i), fmt.Sprintf("student%04d", i), slices.Clone(s.Cases)
		r.Submissions = append(r.Submissions, s)
	}
	return r
}

// poisoned has hostile text wherever a user's text can be.
func poisoned() *result.Result {
	r := sample()
	r.Skipped, r.Orphans = []string{hostile}, []string{hostile}
	for i := range r.Scenarios {
		s := &r.Scenarios[i]
		s.Name, s.Description, s.Notes = hostile, hostile, []string{hostile}
		s.Cases[0].Name = hostile
	}
	f := &r.Scenarios[1].Cases[0].Failures[0]
	f.File, f.Message, f.Detail = hostile, hostile, hostile
	r.Submissions[right].Name = "::error::forged"
	r.Submissions[unbuilt].Message = hostile
	r.Submissions[unlucky].Name = hostile
	s := &r.Submissions[inPlace]
	s.ID, s.Name, s.Language, s.Notes = "../"+hostile, hostile, hostile, []string{hostile}
	s.Diagnosis.Mistakes[0].ID, s.Diagnosis.Mistakes[0].Text, s.Diagnosis.Facts = hostile, hostile, []string{hostile}
	r.Submissions[crashes].Held = []result.Hold{{Reason: hostile, Text: hostile}}
	a := &s.Cases[0]
	a.Name, a.Messages, a.Output, a.Stderr = hostile, []string{hostile}, hostile, hostile
	return r
}

// written returns a report's text and its notes.
func written(t testing.TB, kind Kind, r *result.Result) (text, notes string) {
	t.Helper()
	var out strings.Builder
	said, err := Write(Request{kind, standardOutput}, r, &out)
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), strings.Join(said, "\n")
}

func textOf(t testing.TB, kind Kind, r *result.Result) string {
	t.Helper()
	text, _ := written(t, kind, r)
	return text
}

// feedback returns the students' pages by file name.
func feedback(t testing.TB, r *result.Result) map[string]string {
	t.Helper()
	dir := t.TempDir()
	if _, err := Write(Request{"feedback", dir}, r, nil); err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, entry := range must(os.ReadDir(dir)) {
		pages[entry.Name()] = string(must(os.ReadFile(filepath.Join(dir, entry.Name()))))
	}
	return pages
}

func shown(t testing.TB, r *result.Result, style terminal.Style) string {
	t.Helper()
	var out strings.Builder
	if err := terminal.Terminal(&out, r, style); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func saved(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func has(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.2000s", want, text)
		}
	}
}

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, bad := range unwanted {
		if i := strings.Index(text, bad); i >= 0 {
			t.Errorf("%q is in: %q", bad, text[max(i-100, 0):min(i+200, len(text))])
		}
	}
}

func refuses(t testing.TB, err error, wants ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("no error, want %q", wants)
		return
	}
	has(t, err.Error(), wants...)
}

const byteOrderMark = "\uFEFF"
