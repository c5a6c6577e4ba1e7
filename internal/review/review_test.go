package review

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lifecheck/lifecheck/internal/check"
	"github.com/lifecheck/lifecheck/internal/grade"
	"github.com/lifecheck/lifecheck/internal/marks"
	"github.com/lifecheck/lifecheck/internal/program/sandbox"
	"github.com/lifecheck/lifecheck/internal/scenario"
	"github.com/lifecheck/lifecheck/internal/scenario/edit"
	"github.com/lifecheck/lifecheck/internal/support/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

const lab = `grid: 5
generations: 1
cases: [{name: one, points: 8, seed: {cells: [[3, 2], [3, 3], [3, 4]]}}]
program: {input: {file: in.txt, format: pairs}} # as the handout says
grading: {rubric: [{name: style, points: 2}]}
`

// course is a folder with lab.yaml, marks.csv and class/, and a review of it.
type course struct {
	testing.TB
	dir, url string
}

// newCourse has ann and bob, who handed in no program, so that nothing need be run.
func newCourse(t testing.TB, marksFile string) course {
	c := course{TB: t, dir: t.TempDir()}
	c.write("lab.yaml", lab)
	c.write("marks.csv", marksFile)
	c.write("class/ann/notes.md", "ann's\n")
	c.write("class/bob/notes.md", "bob's\n")
	return c
}

func (c course) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c course) write(name, text string) {
	c.Helper()
	c.must(os.MkdirAll(filepath.Dir(filepath.Join(c.dir, name)), 0o777))
	c.must(os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o666))
}

func (c course) read(name string) string {
	c.Helper()
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	c.must(err)
	return string(data)
}

// serve grades the class and reviews it until the test ends.
func (c course) serve() course {
	c.Helper()
	ctx, stop := context.WithCancel(c.Context())
	suite, err := check.Load(ctx, []string{filepath.Join(c.dir, "lab.yaml")}, check.Options{})
	c.must(err)
	request := grade.Request{Submissions: filepath.Join(c.dir, "class"), NoCache: true}
	plan, err := grade.NewPlan(suite, request)
	c.must(err)
	desk, err := plan.OpenDesk(ctx)
	if err != nil {
		testenv.Missing(c, err.Error())
	}
	graded, err := suite.Check(ctx)
	c.must(err)
	_, err = plan.Grade(ctx, graded)
	c.must(err)
	server, err := New(Class{graded, []*scenario.Scenario{suite.Entries[0].Scenario}, desk, c.dir + "/marks.csv"})
	c.must(err)
	listener, err := Listen(ctx, 0)
	c.must(err)
	ready, ended := make(chan string), make(chan error)
	go func() { ended <- server.Serve(ctx, listener, func(url string) { ready <- url }) }()
	c.Cleanup(func() {
		stop()
		c.must(<-ended)
		c.must(desk.Close())
	})
	c.url = <-ready
	return c
}

// ask posts a body, or gets where it is "", and returns the status and the answer.
func (c course) ask(path, body string, alter ...func(*http.Request)) (int, string) {
	c.Helper()
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(c.Context(), method, c.url+path, strings.NewReader(body))
	c.must(err)
	for _, change := range alter {
		change(request)
	}
	response, err := http.DefaultClient.Do(request)
	c.must(err)
	data, err := io.ReadAll(response.Body)
	c.must(err)
	c.must(response.Body.Close())
	return response.StatusCode, string(data)
}

func answerTo[Value any](c course, path, body string) (value Value) {
	c.Helper()
	status, text := c.ask(path, body)
	if status != http.StatusOK {
		c.Fatalf("%s: status %d: %s", path, status, text)
	}
	c.must(json.Unmarshal([]byte(text), &value))
	return value
}

func asJSON[Value any](value Value) string {
	data, _ := json.Marshal(value) // The requests are plain text and lists.
	return string(data)
}

func changing(changes ...change) string { return asJSON(marksRequest{changes}) }

func TestOnlyThePageIsAnswered(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id\n").serve()
	strangers := map[string]func(*http.Request){
		"no token":       func(r *http.Request) { r.URL.Path = "/" + strings.SplitN(r.URL.Path, "/", 3)[2] },
		"another token":  func(r *http.Request) { r.URL.Path = "/A" + r.URL.Path[1:] },
		"another host":   func(r *http.Request) { r.Host = "example.test:" + r.URL.Port() },
		"another origin": func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1:1") },
		"a frame":        func(r *http.Request) { r.Header.Set("Origin", "null") },
	}
	requests := map[string]string{
		"": "", "page/queue.js": "", "class": "", "student?id=ann": "", "original?id=ann&path=notes.md": "",
		"marks": changing(change{"ann", "style", "", "2"}), "download?name=grades.csv": "-",
	}
	for who, alter := range strangers {
		for path, body := range requests {
			status, text := c.ask(path, body, alter)
			if status != http.StatusForbidden || strings.Contains(text, "ann") {
				t.Errorf("%s, /%s: status %d: %s", who, path, status, text)
			}
		}
	}
	if text := c.read("marks.csv"); text != "id\n" {
		t.Errorf("a stranger changed the marks: %q", text)
	}
	for path, body := range requests {
		if status, text := c.ask(path, body); status != http.StatusOK {
			t.Errorf("the page, /%s: status %d: %s", path, status, text)
		}
	}
}

func TestAnEditMadeMeanwhileIsKept(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id,style\nann,\nbob,\n").serve()
	files := answerTo[studentView](c, "student?id=ann", "").Row.Files
	c.write("marks.csv", "Section;id;style;mine\r\nA;bob;0,5;x\r\nB;ann;;y\r\n")

	saved := answerTo[marksAnswer](c, "marks", changing(change{"ann", "style", "", "1.5"}))
	want := "Section;id;style;mine;files\r\nA;bob;0,5;x\r\nB;ann;1,5;y;" + files + "\r\n"
	if got := c.read("marks.csv"); got != want {
		t.Fatalf("the file is %q, want %q", got, want)
	}
	if section := saved.Rows[0].Cells[marks.Section]; section != "B" {
		t.Errorf("ann's section is %q", section)
	}
	for status, refused := range map[int]change{
		http.StatusConflict: {"bob", "style", "", "2"}, http.StatusUnprocessableEntity: {"bob", "style", "0,5", "3"},
	} {
		got, text := c.ask("marks", changing(change{"ann", "comment", "", "Good."}, refused))
		if got != status || c.read("marks.csv") != want {
			t.Errorf("%v: status %d (%s), and the file is %q", refused, got, text, c.read("marks.csv"))
		}
	}
	answerTo[marksAnswer](c, "marks", changing(saved.Undo...))
	if got := c.read("marks.csv"); !strings.HasSuffix(got, "B;ann;;y;\r\n") {
		t.Errorf("after undo the file is %q", got)
	}
}

func TestWhatASpreadsheetUndidIsNoticed(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id,style,adjust,files\nann,0.50,,f0\nbob,,,f0\n").serve()
	isLost := func(want ...marks.Edit) {
		t.Helper()
		if got := answerTo[classView](c, "class", "").Lost; !slices.Equal(got, want) {
			t.Errorf("lost %v, want %v", got, want)
		}
	}
	answerTo[marksAnswer](c, "marks", changing(change{"ann", "style", "0.50", "1"}, change{"ann", "adjust", "", "-1"}))
	answerTo[marksAnswer](c, "marks", changing(change{"ann", "style", "1", "2"}))
	answerTo[marksAnswer](c, "marks", changing(answerTo[marksAnswer](c, "marks",
		changing(change{"bob", "comment", "", "Taken back."})).Undo...))
	isLost()

	// The copy was opened before those edits, and adjust was decided anew in it.
	c.write("marks.csv", "id;style;adjust;files\nann;0,5;1;f0\nbob;1;;f0\n")
	isLost(marks.Edit{ID: "ann", Column: "style", From: "0,5", To: "2"})
	answerTo[marksAnswer](c, "marks", changing(change{"ann", "style", "0,5", "0,5"}))
	isLost()
}

func TestTwoReviewsShareAFile(t *testing.T) {
	t.Parallel()
	const saves = 20
	c := newCourse(t, "id\n")
	var group sync.WaitGroup
	for id, own := range map[string]course{"ann": c.serve(), "bob": c.serve()} {
		group.Go(func() {
			// Each save names the one before, so it is refused if that one was lost.
			for comment := ""; len(comment) < saves; comment += "x" {
				status, text := own.ask("marks", changing(change{id, "comment", comment, comment + "x"}))
				if status != http.StatusOK {
					t.Errorf("%s: status %d: %s", id, status, text)
				}
			}
		})
	}
	group.Wait()
	if text := c.read("marks.csv"); strings.Count(text, strings.Repeat("x", saves)) != 2 {
		t.Errorf("the file is %q", text)
	}
}

func TestACommentDoesNotConfirmMarksForOtherFiles(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id,score,style,files\nann,8,2,f00\nbob,,,f00\n").serve()
	ann := answerTo[marksAnswer](c, "marks", changing(change{"ann", "comment", "", "Good."})).Rows[0]
	if ann.Final || !ann.Resubmitted {
		t.Errorf("ann is %+v", ann)
	}
	if ann = answerTo[marksAnswer](c, "marks", changing(change{"ann", "files", "f00", ann.Files})).Rows[0]; !ann.Final {
		t.Errorf("once the marks stand, ann is %+v", ann)
	}
	first := changing(change{"bob", "score", "", "1"}, change{"bob", "style", "", "1"})
	if bob := answerTo[marksAnswer](c, "marks", first).Rows[0]; !bob.Final {
		t.Errorf("bob had no marks for the old files, and is %+v", bob)
	}
	c.write("class/bob/notes.md", "newer\n")
	if _, text := c.ask("file?id=bob&path=notes.md", ""); !strings.Contains(text, "changed since they were graded") {
		t.Errorf("files that were not graded are shown: %s", text)
	}
}

func TestKeptSettingsCanBeTakenBack(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id\n").serve()
	q := tryRequest{ID: "ann", Scenario: filepath.ToSlash(filepath.Join(c.dir, "lab.yaml"))}
	q.To = edit.Override{Stdin: "yes\n", Args: []string{"-n", "{{.Generations}}"}, Base: "0"}
	answerTo[tryAnswer](c, "try", asJSON(q))
	if c.read("lab.yaml") != lab {
		t.Error("a try changed the scenario")
	}
	answerTo[[]row](c, "keep", asJSON(q))
	kept, err := scenario.Load(q.Scenario)
	c.must(err)
	for id, want := range map[string]string{"ann": `"yes\n" [-n 1] 2 1`, "bob": `"" [] 3 2`} {
		given, err := kept.Cases[0].Invocation(id, "")
		c.must(err)
		if got := fmt.Sprintf("%q %v %.3s", given.Stdin, given.Args, given.Input); got != want {
			t.Errorf("%s is given %s, want %s", id, got, want)
		}
	}
	q.From, q.To = q.To, q.From
	answerTo[[]row](c, "keep", asJSON(q))
	if got := c.read("lab.yaml"); got != lab {
		t.Errorf("after undo the scenario is:\n%s", got)
	}

	edited := strings.Replace(lab, "points: 8", "points: 9", 1)
	c.write("lab.yaml", edited)
	q.From, q.To = q.To, q.From
	if status, _ := c.ask("keep", asJSON(q)); status != http.StatusConflict || c.read("lab.yaml") != edited {
		t.Errorf("a scenario that was edited meanwhile gave status %d", status)
	}
}

func TestDownloadsHaveTheMarks(t *testing.T) {
	t.Parallel()
	c := newCourse(t, "id,score,style,comment\nann,6,1,Neat work.\n").serve()
	export := "Student,ID,SIS User ID,SIS Login ID,Section,lab (7)\nPoints Possible,,,,,10\n" +
		"A,1,,ann,A,\nB,2,,bob,A,3\n"
	filled := string(answerTo[downloadAnswer](c, "download?name=canvas", export).Data)
	if !strings.HasSuffix(filled, "A,1,,ann,A,7.00\nB,2,,bob,A,3\n") {
		t.Errorf("the export came back as:\n%s", filled)
	}
	data := answerTo[downloadAnswer](c, "download?name=feedback.zip", "-").Data
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	c.must(err)
	file, err := archive.Open("ann.html")
	c.must(err)
	if page, err := io.ReadAll(file); err != nil || !bytes.Contains(page, []byte("Neat work.")) {
		t.Errorf("ann's page lacks her comment (%v)", err)
	}

	for _, name := range []string{"class/ann/notes.md", "lab.yaml"} {
		graded := c.read(name)
		c.write(name, strings.ReplaceAll(graded, "points: 8", "points: 9")+"\n")
		if _, text := c.ask("download?name=grades.csv", "-"); !strings.Contains(text, "start lifecheck review again") {
			t.Errorf("after a change to %s, the old marks are handed out: %s", name, text)
		}
		c.write(name, graded)
	}
}
