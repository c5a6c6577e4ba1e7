package main

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/lifecheck/lifecheck/internal/support/testenv/browser"
)

const reviewedLab = `# The lab.
grid: 6
generations: 2
submissions: class
marks: marks.csv
program:
  input: {file: in.txt, format: pairs}
grading:
  rubric: [{name: style, points: 2}]
cases:
  - {name: glider, points: 4, seed: {cells: [[2, 3], [3, 4], [4, 2], [4, 3], [4, 4]]}}
  - {name: block, points: 4, seed: {cells: [[2, 2], [2, 3], [3, 2]]}}
`

const rightProgram = `live = {tuple(map(int, line.split())) for line in open("in.txt") if line.strip()}
cells = [(r, c) for r in range(1, 7) for c in range(1, 7)]
for _ in range(2):
    near = {(r, c): sum((r + i, c + j) in live for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j) for r, c in cells}
    live = {cell for cell in cells if near[cell] == 3 or near[cell] == 2 and cell in live}
for r in range(1, 7):
    print("".join("*" if (r, c) in live else "." for c in range(1, 7)))
`

// startReview runs a review as a process of its own, and returns the address that it prints.
// kill gives it no time to save anything.
func startReview(t *testing.T, server *exec.Cmd) (url string, kill func()) {
	t.Helper()
	server.Stderr = t.Output()
	server.Env = append(server.Environ(), "XDG_CACHE_HOME="+t.TempDir(), "TMPDIR="+t.TempDir())
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	// The errors say only that it has been killed.
	kill = func() { _, _ = server.Process.Kill(), server.Wait() }
	t.Cleanup(kill)
	url, err = bufio.NewReader(out).ReadString('\n')
	if err != nil || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("it printed %q (%v), and not an address", url, err)
	}
	return strings.TrimSpace(url), kill
}

type reviewPage struct {
	browser.Tab
	kill func()
}

func openReview(t *testing.T, dir string) reviewPage {
	t.Helper()
	server := exec.Command("lifecheck", "review", "lab.yaml")
	server.Dir = dir
	url, kill := startReview(t, server)
	p := reviewPage{browser.Tab{T: t, Ctx: browser.Start(t)}, kill}
	p.Do(chromedp.Navigate(url))
	return p
}

// shows waits for the texts of the elements that a selector finds.
func (p reviewPage) shows(selector string, want ...string) {
	p.T.Helper()
	texts := fmt.Sprintf("[...document.querySelectorAll(%q)].map(node => node.textContent).join('|')", selector)
	p.Holds(texts, strings.Join(want, "|"))
}

func (p reviewPage) isAt(name, field string) {
	p.T.Helper()
	p.shows("#view #student-name", name)
	p.Holds("document.activeElement.name ?? ''", field)
}

// regraded returns "SCORE HELD" for each student of a plain regrade's gradebook.
func regraded(t *testing.T, dir string) map[string]string {
	t.Helper()
	grades := filepath.Join(dir, "grades.csv")
	lifecheck(t, exitOK, filepath.Join(dir, "lab.yaml"), "--no-cache", "--report", "csv="+grades,
		"--report", "feedback="+filepath.Join(dir, "feedback"))
	rows, err := csv.NewReader(strings.NewReader(read(t, grades))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]string{}
	for _, row := range rows[1:] {
		cell := func(title string) string { return row[slices.Index(rows[0], title)] }
		found[cell("id")] = strings.TrimSpace(cell("score") + " " + cell("held"))
	}
	return found
}

func TestReviewFinishesTheGrading(t *testing.T) {
	t.Parallel()
	need(t, "sandbox", "python3")
	dir := t.TempDir()
	write(t, filepath.Join(dir, "lab.yaml"), reviewedLab)
	asks := strings.Replace(rightProgram, "range(2)", `range(int(input("How many generations? ")))`, 1)
	for name, text := range map[string]string{
		"asks/life.py": asks, "ruby/life.rb": "puts 1\n", "right/life.py": rightProgram, "twin/life.py": rightProgram,
	} {
		write(t, filepath.Join(dir, "class", name), text)
	}
	p := openReview(t, dir)
	p.shows("#queue h2 span:first-child", "Held: asks question", "Held: other language", "Rubric to mark")

	p.isAt("asks", "")
	p.Press("t")
	p.Holds("document.activeElement.name", "stdin")
	p.Press("2")
	p.Click(".try .primary")
	p.Click(".keep")
	p.shows("#total b", "8")
	p.isAt("asks", "")
	p.Press("m1.5" + kb.Enter + "Do not ask for what the task gives." + kb.Enter)

	p.isAt("ruby", "score")
	p.Press("99" + kb.Enter)
	p.Holds(`document.getElementById("trouble").textContent.includes("it must be from 0 to 8")`, "true")
	p.isAt("ruby", "score")
	p.Press("6" + kb.Enter + "1" + kb.Enter + "ask" + kb.ArrowDown + kb.Enter)

	p.isAt("right", "style")
	p.Press(kb.Escape + "x")
	p.shows("#view option", "twin")
	p.Click("#queue .link:not([hidden])")
	p.Press(kb.Tab + "2" + kb.Enter)
	p.shows("#count", "4 of 4 final")
	p.Holds(`document.getElementById("ruling").open`, "false")
	p.Press("s0" + kb.Escape)
	p.shows("#total b", "2")
	p.Press("u")
	p.shows("#total b", "10")
	p.kill()

	want := "map[asks:9.5 right:10 ruby:7 twin:10]"
	if got := fmt.Sprint(regraded(t, dir)); got != want {
		t.Errorf("the gradebook has %s, want %s", got, want)
	}
	for _, name := range []string{"asks.html", "ruby.html"} {
		if page := read(t, dir, "feedback", name); !strings.Contains(page, "Do not ask for what the task gives.") {
			t.Errorf("%s lacks the comment", name)
		}
	}

	write(t, filepath.Join(dir, "class/right/life.py"), "# Now with a comment.\n"+rightProgram)
	want = "map[asks:9.5 right:files-changed ruby:7 twin:10]"
	if got := fmt.Sprint(regraded(t, dir)); got != want {
		t.Errorf("after a resubmission the gradebook has %s, want %s", got, want)
	}
}

func TestReviewRestoresWhatASpreadsheetUndid(t *testing.T) {
	t.Parallel()
	need(t, "sandbox", "python3")
	dir := t.TempDir()
	lab, marksFile := filepath.Join(dir, "lab.yaml"), filepath.Join(dir, "marks.csv")
	write(t, lab, reviewedLab)
	write(t, filepath.Join(dir, "class/ann/life.py"), rightProgram)
	write(t, marksFile, "id,style,comment\nann,2,\n")
	p := openReview(t, dir)
	p.isAt("ann", "")
	p.Press("s3" + kb.Escape)
	p.shows("#total b", "5")

	write(t, marksFile, "id,style,comment\nann,1,From the spreadsheet.\n")
	const warning = `made in the review page went back to an older value`
	if said := lifecheck(t, exitOK, lab, "--no-cache"); !strings.Contains(said, warning) {
		t.Errorf("a regrade does not warn:\n%s", said)
	}
	p.Click("#open-downloads")
	p.shows("#lost[open] li:last-child", "ann: score was “3”, and is empty again")
	p.Click("#lost-restore")
	p.shows("#total b", "4")
	if said := lifecheck(t, exitOK, lab, "--no-cache"); strings.Contains(said, warning) {
		t.Errorf("a regrade still warns:\n%s", said)
	}
	if saved := read(t, marksFile); !strings.Contains(saved, "From the spreadsheet.") {
		t.Errorf("the spreadsheet's comment is gone:\n%s", saved)
	}
}

func TestReviewFiltersTheQueue(t *testing.T) {
	t.Parallel()
	need(t, "sandbox", "python3")
	dir := t.TempDir()
	write(t, filepath.Join(dir, "lab.yaml"), reviewedLab)
	write(t, filepath.Join(dir, "marks.csv"), "id,section\nann,A\nbob,B\ncy,A\ndan,B\n")
	for name, text := range map[string]string{
		"ann/life.py": rightProgram, "bob/life.py": rightProgram, "dan/life.rb": "puts 1\n",
		"cy/life.py": strings.Replace(rightProgram, "range(2)", "range(1)", 1),
	} {
		write(t, filepath.Join(dir, "class", name), text)
	}
	p := openReview(t, dir)
	lists := func(names ...string) { t.Helper(); p.shows("#queue .entry .name", names...) }
	choose := func(filter, start string) {
		t.Helper()
		p.Holds(fmt.Sprintf(`(list => {
			list.value = [...list.options].find(option => option.text.startsWith(%q)).value;
			return list.dispatchEvent(new Event("input", {bubbles: true}));
		})(document.getElementById(%q))`, start, filter), "true")
	}
	lists("dan", "ann", "bob", "cy")
	choose("mistake", "generations/")
	lists("cy")
	p.isAt("cy", "")
	choose("mistake", "Same code")
	lists("ann", "bob")
	choose("section", "B")
	lists("bob")
	p.isAt("bob", "")
	p.Do(chromedp.Reload())
	lists("bob")
	choose("mistake", "Any")
	lists("dan", "bob")
	choose("section", "Every")
	// A share goes by the first four bytes of the SHA-256 of the id.
	choose("share", "Share 1 of 2")
	lists("bob")
	choose("share", "Share 2 of 2")
	lists("dan", "ann", "cy")
	choose("share", "Whole")
	p.Click("#find")
	p.Press("AN")
	lists("dan", "ann")
	p.Press("z")
	p.shows("#queue", "Nobody fits these filters.")
}

// countConnections listens on this machine, and counts whoever calls.
func countConnections(t *testing.T) (address string, count *atomic.Int32) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	count = new(atomic.Int32)
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			count.Add(1)
			_ = connection.Close()
		}
	}()
	return "http://" + listener.Addr().String(), count
}

func TestReviewKeepsStudentsTextInert(t *testing.T) {
	t.Parallel()
	need(t, "sandbox", "python3")
	const markup = `<img class=planted src=x onerror=top.ran=1>`
	outside, connections := countConnections(t)
	dir := t.TempDir()
	write(t, filepath.Join(dir, "lab.yaml"), reviewedLab)
	write(t, filepath.Join(dir, "marks.csv"), "id,section,comment\n"+strings.Repeat(markup+",", 2)+markup+"\n")
	own := filepath.Join(dir, "class", markup)
	source := fmt.Sprintf("print(%q)", markup)
	write(t, filepath.Join(own, markup+".py"), source+"\n")
	write(t, filepath.Join(own, "about.html"), strings.ReplaceAll(`<meta http-equiv=refresh content="0;OUT">
		<link rel=preconnect href=OUT><link rel=stylesheet href=OUT>
		<style>@import "OUT"; p {background: url(OUT)}</style>
		<script>top.ran = 1; fetch("OUT")</script><iframe src=OUT></iframe><video poster=OUT></video>
		<p>My design</p><img src=OUT srcset="OUT 2x" onerror="document.body.textContent = 'ran'">`, "OUT", outside))

	p := openReview(t, dir)
	isInert := func() {
		t.Helper()
		p.Holds(`document.querySelectorAll(".planted").length + " " + top.ran`, "0 undefined")
	}
	p.shows(".entry .name, #student-name, #file-tabs :first-child", markup, markup+".py", markup)
	p.shows("#file .line", source)
	p.Holds(`document.querySelector("#fields textarea").value`, markup)
	isInert()
	p.Press("o")
	p.shows("#view .run:first-child .raw:last-child pre", markup)
	isInert()

	p.Holds(`document.addEventListener("load", e => { top.framed = e.target.src }, true)`, "undefined")
	p.Press("f")
	p.Holds(`top.framed.includes("about.html")`, "true")
	isInert()
	// Outside its frame, the description's own policy must do the same work.
	framed, err := chromedp.Run(p.Ctx, chromedp.Evaluate[string]("top.framed"))
	if err != nil {
		t.Fatal(err)
	}
	p.Do(chromedp.Navigate(framed))
	p.Holds(`document.body.innerText.trim() + " " + origin`, "My design null")
	if n := connections.Load(); n > 0 {
		t.Errorf("the description made %d connections", n)
	}
}
